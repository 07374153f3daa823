"""Opening the deck to a network, and its own hotspot."""
