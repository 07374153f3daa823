"""Backups: one zip that holds the whole deck, and adding its contents to a deck."""
