"""The requests of the GM's console."""
