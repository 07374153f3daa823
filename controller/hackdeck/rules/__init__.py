"""The rules core: pure, and standard library only. Each game is a sub-package."""
