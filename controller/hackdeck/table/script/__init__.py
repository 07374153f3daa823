"""The commands of the script language that belong to no one game."""
