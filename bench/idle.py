"""CPU of the whole process while nobody touches it, as a share of one core."""

import time
from contextlib import ExitStack

from bench.live import Live, live
from bench.measure import Figures
from hackdeck.screens.controller import SLEEP_AFTER

SECONDS = 16  # two of the saves that a running timer makes


def _deck(stack: ExitStack, timer: bool, pages: bool) -> Live:
    deck = stack.enter_context(
        live("game swn", "hacker Ada", "target Vault", WATCHDOG_USEC="30000000")
    )
    deck.press("go")
    if pages:
        for gm in (True, False):
            stack.enter_context(deck.follow(gm))
    if timer:
        deck.play("timer Bomb length=20m")
    else:
        deck.send(f"skip {SLEEP_AFTER}")
    return deck


def run() -> Figures:
    with ExitStack() as stack:
        decks = {
            name + ", two pages open" * pages: _deck(stack, timer, pages)
            for name, timer in (("asleep", False), ("one timer running", True))
            for pages in (False, True)
        }
        time.sleep(1)
        before = {name: deck.cpu() for name, deck in decks.items()}
        time.sleep(SECONDS)
        for name, deck in decks.items():
            yield name, f"{(deck.cpu() - before[name]) / SECONDS:.3%}"
