"""Showing what a move made happen: animations and notices."""
