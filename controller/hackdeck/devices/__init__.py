"""Drivers for the panel, buttons, buzzer, lamp and dice port. They know nothing of games."""
