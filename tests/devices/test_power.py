"""Shutting down, against the simulator's systemd."""

import pytest

from hackdeck.devices.power import power_off
from hackdeck.screens.drawing.text import SMALL
from hackdeck_sim import Deck
from hackdeck_sim.logind import Logind
from tests.firmware.pico import until
from tests.screens.panel_user import PanelUser, shows

APT = ("sleep:shutdown", "APT", "APT is installing or removing packages", "block")
DENIED = "Call to PowerOff failed: Access denied"
BUSY = "APT is busy: APT is installing or removing packages. Try again when that has finished."


@pytest.mark.parametrize(
    ("inhibitor", "permitted", "why"),
    [
        (APT, True, BUSY),
        (("shutdown", "Upgrades", "Stopping them", "delay"), True, None),
        (("shutdown", "Upgrades", "Stopping them", "delay"), False, DENIED),
        (("idle", "A film", "It is playing", "block"), False, DENIED),
    ],
)
def test_only_a_program_that_blocks_a_shutdown_is_blamed(inhibitor, permitted, why):
    off = []
    logind = Logind(lambda: off.append(True))
    logind.inhibitors.append(inhibitor)
    logind.permitted = permitted
    assert power_off(logind) == why
    assert bool(off) == (why is None)


def test_the_panel_names_the_busy_program_and_no_longer_says_to_unplug():
    with Deck(1) as deck:
        deck.board.run = logind = Logind(lambda: None)
        logind.inhibitors.append(APT)
        deck.run("timer Bomb length=5m")
        PanelUser(deck).press("back").pick("Shut down", "Yes")
        until(lambda: deck.wait(0) or shows(deck, "CANNOT SHUT DOWN"))
        assert shows(deck, "APT is busy", SMALL)
        deck.press("back")
        assert not shows(deck, "SHUTTING DOWN")
