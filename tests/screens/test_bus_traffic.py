"""What the screens cost on the wire. Time here is virtual, so these are counts and not timings."""

import pytest

from hackdeck.screens.widgets.menu import ROWS
from hackdeck_sim.bus import without_refresh
from tests.screens.play.test_main_screen import run


def sent(deck):
    """Bytes on the wire since the last call, address bytes included and the refresh left out."""
    writes = without_refresh(deck.bus_log)
    deck.bus_log.clear()
    return sum(len(write) + 1 for write in writes)


@pytest.mark.parametrize("lines", [[], ["pool Doom size=5"]])
@pytest.mark.parametrize("length", ["5m", "25m", "3h"])
def test_a_tick_averages_at_most_70_bytes(deck, lines, length):
    run(deck, *lines, f"timer Bomb length={length}")
    sent(deck)
    deck.wait(240, frames=True)
    assert 20 < sent(deck) / 240 <= 70


def test_a_cursor_move_costs_at_most_70_bytes(deck, user):
    user.press("go")
    sent(deck)
    for _ in range(ROWS - 1):
        user.press("down")
        assert 0 < sent(deck) <= 70
