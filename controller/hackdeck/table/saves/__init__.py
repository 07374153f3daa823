"""Saving: the data folder, the format of its files, and what happens when a disk fails."""
