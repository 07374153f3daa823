"""Sending the game to pages as it changes."""
