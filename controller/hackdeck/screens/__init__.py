"""The panel's screens, which turn presses into commands and the players' view into pictures."""
