"""CPU of the whole process while nobody touches it, as a share of one core.

The deck runs on simulated pins, so the threads that lgpio adds on a Pi are measured by themselves.
"""

import subprocess
import sys
import time
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

from bench.live import Live, live
from bench.measure import Figures, scratch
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


def _lgpio_threads() -> str:
    if not find_spec("lgpio"):
        return "not measured: run `.venv/bin/pip install lgpio` first"
    command = [sys.executable, str(Path(__file__).with_name("lgpio_threads.py")), str(SECONDS)]
    with scratch() as folder:  # Importing lgpio makes a pipe in the working directory.
        return subprocess.check_output(command, cwd=folder, text=True).strip()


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
    yield "lgpio's threads, which a Pi adds to each of these", _lgpio_threads()
