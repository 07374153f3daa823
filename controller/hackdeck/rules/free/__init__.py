"""No rule book: pools and timers only."""

from hackdeck.rules.game import Game

GAME = Game()
