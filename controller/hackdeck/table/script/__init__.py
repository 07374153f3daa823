"""The script language: reading a line, and the commands that belong to no one game."""
