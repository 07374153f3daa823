from hackdeck_sim.kit import GameTests


class TestLockpick(GameTests):
    game = "lockpick"
