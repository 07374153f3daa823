"""CPU to pack a frame and hand it to the bus."""

from collections.abc import Callable
from random import Random

from PIL import Image

from bench import peers
from bench.bus import played
from bench.measure import Figures, ms


def _pictures(*dots: bytes) -> list[Image.Image]:
    return [Image.frombytes("1", (128, 64), each) for each in dots] * (100 // len(dots))


def _each(driver: Callable[[peers.Tally], peers.Show], frames: list[Image.Image]) -> float:
    return min(peers.cost(driver, frames).seconds for _ in range(3)) / (len(frames) - 1)


def run() -> Figures:
    random = Random(1)
    films = {
        "a played scene": played("slicing", turns=8).shots,
        "noise": _pictures(*(random.randbytes(1024) for _ in range(20))),
        "all lit, then all dark": _pictures(b"\xff" * 1024, bytes(1024)),
        "a blinking stripe every 8 columns": _pictures(b"\x80" * 1024, bytes(1024)),
    }
    for name, frames in films.items():
        ours, luma = _each(peers.hackdeck, frames), _each(peers.luma, frames)
        adafruit, displayio = _each(peers.adafruit, frames[:20]), _each(peers.displayio, frames)
        others = f"displayio {ms(displayio)} ({displayio / ours:.0f}x), Adafruit {ms(adafruit)}"
        yield name, f"{ms(ours)}, luma {ms(luma)} ({luma / ours:.1f}x), {others}"
