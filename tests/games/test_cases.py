"""The worked cases that belong to no one game. The kit plays each game's own."""

from pathlib import Path

import pytest

from hackdeck.rules.registry import titles
from hackdeck_sim.kit.cases import cases, play

FILES = sorted((Path(__file__).parent / "cases").glob("*.deck"))
SHARED = [path for path in FILES if not path.name.startswith(tuple(titles()))]


@pytest.mark.parametrize("script", cases(*SHARED))
def test_case(deck, script):
    play(deck.run, script)
