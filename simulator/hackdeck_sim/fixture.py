"""The `deck` fixture, which pytest finds by entry point."""
