"""The rules engine that every game is built on. It uses only the standard library."""
