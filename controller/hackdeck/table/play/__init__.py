"""Playing an action, and what follows from it: waiting for dice, undo and the roster."""
