"""Bytes and pins: the panel, buttons, buzzer, lamp and dice port. No game knowledge."""
