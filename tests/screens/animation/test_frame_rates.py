"""Frames that reach the glass. Time here is virtual, so these are counts and not timings."""

import pytest

from hackdeck_sim import Deck
from tests.screens.animation.motions import MOTIONS, begin, frame_rate

every_motion = pytest.mark.parametrize("motion", MOTIONS.values(), ids=MOTIONS)


@every_motion
def test_nearly_every_frame_differs_and_arrives_at_400_khz(motion):
    assert 55 <= frame_rate(motion, 400_000) < 61


def test_six_dice_tumble_at_60_frames_a_second():
    assert frame_rate(MOTIONS["6 dice tumble"], 400_000) == 60


@every_motion
def test_a_slow_bus_drops_frames_but_keeps_time_and_ends_on_the_same_picture(motion):
    assert frame_rate(motion, 100_000) >= 20
    with Deck(seed=1, bus_hz=100_000) as slow, Deck(seed=1, bus_hz=400_000) as fast:
        for deck in (slow, fast):
            begin(deck, motion)
        pictures = []  # those of the fast deck, of which 20 span 0.1 s
        for _ in range(round((motion.end + 0.3) / 0.005)):
            pictures.append(fast.board.panel.image())
            for deck in (slow, fast):
                deck.wait(0.005)
            assert slow.board.panel.image() in [*pictures[-20:], fast.board.panel.image()]
        for deck in (slow, fast):
            deck.wait(10, frames=True)
        assert slow.board.panel.image() == fast.board.panel.image()
