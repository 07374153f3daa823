"""The big display and the GM's console."""
