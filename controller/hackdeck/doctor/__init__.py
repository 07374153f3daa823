"""`hackdeck doctor`: finds what is wrong with a deck's hardware, and says how to mend it."""
