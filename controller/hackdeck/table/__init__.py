"""The game in progress: lines, undo, saving, scenario files, and the GM's and players' views."""
