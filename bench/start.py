"""From starting the process to a lit panel."""

import subprocess
import sys
from collections.abc import Callable
from statistics import median

from bench.live import ENVIRONMENT, live
from bench.measure import Figures, ms, wall
from bench.playing import NO_WIRE, opening

LIBRARIES = "adafruit_ssd1306, click, gpiozero, msgspec, PIL.ImageFont, sqlite3, tomllib"
ROUNDS = 9


def _bare() -> float:
    code = f"import os, {LIBRARIES}; os._exit(0)"
    return wall(lambda: subprocess.run([sys.executable, "-c", code], env=ENVIRONMENT, check=True))


def _loop_to_frame(**options: str) -> float:
    """The web server opens only once the loop has begun, so this is all that it could delay."""
    with live(*opening("slicing"), **options) as deck:
        return deck.loop_to_frame


def _start(*saved: str) -> tuple[float, float]:
    with live(*saved, BUS_HZ=str(NO_WIRE)) as deck:
        return deck.first_frame, deck.simulator


def run() -> Figures:
    ways: dict[str, Callable[[], tuple[float, float]]] = {
        "a new deck": _start,
        "resuming a5e": lambda: _start(*opening("a5e")),
        "resuming slicing": lambda: _start(*opening("slicing")),
    }
    rounds = [(_bare(), {name: way() for name, way in ways.items()}) for _ in range(ROUNDS)]
    bare = median(seconds for seconds, _ in rounds)
    yield "the bare import of its libraries", ms(bare)
    for name in ways:
        start, simulator = (median(times[name][part] for _, times in rounds) for part in (0, 1))
        yield (
            f"{name}, with no wire time",
            f"{ms(start)} ({start / bare:.2f}x), of which the simulator {ms(simulator)}",
        )
    pairs = [(_loop_to_frame(), _loop_to_frame(NO_WEB="")) for _ in range(ROUNDS)]
    web, none = (ms(median(times)) for times in zip(*pairs, strict=True))
    yield (
        "from the loop's start, simulated at 100 kHz",
        f"{web} with the web server, {none} without",
    )
