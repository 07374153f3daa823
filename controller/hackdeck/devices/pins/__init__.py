"""What is wired to GPIO pins: the buttons, the buzzer and the lamp."""
