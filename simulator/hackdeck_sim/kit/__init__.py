"""The tests that every game must pass, for its author to run under pytest."""

from hackdeck_sim.kit.game_tests import GameTests

__all__ = ["GameTests"]
