"""CPU to pack a frame and hand it to the bus."""

from collections import deque
from collections.abc import Callable
from random import Random

from PIL import Image

from bench import peers
from bench.bus import played
from bench.measure import Figures, cpu, ms


def _pictures(*dots: bytes) -> list[Image.Image]:
    return [Image.frombytes("1", (128, 64), each) for each in dots] * (100 // len(dots))


def _each(driver: Callable[[peers.Tally], peers.Show], frames: list[Image.Image]) -> float:
    show = driver(peers.Tally())
    return min(cpu(lambda: deque(map(show, frames), 0)) for _ in range(3)) / len(frames)


def run() -> Figures:
    random = Random(1)
    films = {
        "a played scene": played("slicing", turns=8)[0],
        "noise": _pictures(*(random.randbytes(1024) for _ in range(20))),
        "all lit, then all dark": _pictures(b"\xff" * 1024, bytes(1024)),
        "a blinking stripe every 8 columns": _pictures(b"\x80" * 1024, bytes(1024)),
    }
    for name, frames in films.items():
        ours, luma = _each(peers.hackdeck, frames), _each(peers.luma, frames)
        adafruit = _each(peers.adafruit, frames[:20])
        yield name, f"{ms(ours)}, luma {ms(luma)} ({luma / ours:.1f}x), Adafruit {ms(adafruit)}"
