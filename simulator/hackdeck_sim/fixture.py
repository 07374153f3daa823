"""The `deck` fixture, which pytest finds by entry point."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from hackdeck_sim.deck import Deck


@pytest.fixture
def deck() -> "Iterator[Deck]":
    """A new simulated deck, with repeatable dice."""
    from hackdeck_sim.deck import Deck

    with Deck(seed=1) as new:
        yield new
