"""From starting the process to a lit panel, with no wire time."""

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


def _start(*saved: str, **options: str) -> tuple[float, float]:
    with live(*saved, BUS_HZ=str(NO_WIRE), **options) as deck:
        return deck.first_frame, deck.simulator


def run() -> Figures:
    ways: dict[str, Callable[[], tuple[float, float]]] = {
        "a new deck": _start,
        "resuming a5e": lambda: _start(*opening("a5e")),
        "resuming slicing": lambda: _start(*opening("slicing")),
        "resuming slicing, with no web server": lambda: _start(*opening("slicing"), NO_WEB=""),
    }
    rounds = [(_bare(), {name: way() for name, way in ways.items()}) for _ in range(ROUNDS)]
    bare = median(seconds for seconds, _ in rounds)
    yield "the bare import of its libraries", ms(bare)
    for name in ways:
        start, simulator = (median(times[name][part] for _, times in rounds) for part in (0, 1))
        yield name, f"{ms(start)} ({start / bare:.2f}x), of which the simulator {ms(simulator)}"
