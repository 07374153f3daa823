"""Pixels dice, which are read from their Bluetooth advertisements. See docs/pixels.md."""
