"""Presses become commands; the players' view becomes a picture and cues for sound and light."""
