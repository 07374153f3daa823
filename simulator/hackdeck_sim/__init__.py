"""Simulated hardware, which the real daemon drives through its bus, pins and serial ports."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hackdeck_sim.deck import Deck

__all__ = ["Deck"]


def __getattr__(name: str) -> object:
    # pytest imports this package in every project that has it installed, so it must cost nothing.
    if name != "Deck":
        raise AttributeError(name)
    from hackdeck_sim.deck import Deck

    return Deck
