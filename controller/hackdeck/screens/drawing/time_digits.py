"""Times in large type. Real time has seven-segment digits, and game time has type and words.

A tick changes few segments, so large digits stay cheap on the bus.
"""

from functools import cache
from typing import NamedTuple

from PIL import Image

from hackdeck.rules.durations import digits, in_short, whole
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.text import BODY, BOLD, LARGE, Font, Sprite
from hackdeck.table.item_views import TimerView

_LIT = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
GAP = 2  # between words


class Size(NamedTuple):
    width: int
    height: int
    stroke: int


LOW = Size(11, 18, 3)
NARROW = Size(12, 22, 3)
TALL = Size(20, 32, 4)
FULL = Size(30, 48, 6)


def time_text(timer: TimerView) -> str:
    """Return the time left as `4:05`, or in words such as `4 rounds` if it is game time."""
    seconds = whole(timer.left)
    return digits(seconds) if timer.live else in_short(seconds, timer.round_seconds)


def next_tick(timer: TimerView, now: float) -> float:
    """When a running timer's reading next changes."""
    return now + timer.left - whole(timer.left) + 1


@cache
def _sprite(letter: str, size: Size) -> Sprite:
    width, height, stroke = size
    if letter == ":":
        dots = [(0, y - stroke // 2, stroke, stroke) for y in (height // 3, 2 * height // 3)]
        return _blocks(stroke, height, dots)
    half, across, right = height // 2, width - 2 * stroke + 2, width - stroke
    bars = {
        "a": (stroke - 1, 0, across, stroke),
        "g": (stroke - 1, half - stroke // 2, across, stroke),
        "d": (stroke - 1, height - stroke, across, stroke),
        "f": (0, 1, stroke, half - 1),
        "b": (right, 1, stroke, half - 1),
        "e": (0, half, stroke, half - 1),
        "c": (right, half, stroke, half - 1),
    }
    return _blocks(width, height, [bars[segment] for segment in _LIT[int(letter)]])


def _blocks(width: int, height: int, blocks: list[tuple[int, int, int, int]]) -> Sprite:
    sprite = Image.new("1", (width, height))
    for x, y, across, down in blocks:
        sprite.paste(255, (x, y, x + across, y + down))
    return sprite


def _runs(text: str, size: Size) -> list[tuple[str, Font]]:
    """Split a time in words into its numbers and its units, each with its font."""
    words, tall = text.split(), size.height > NARROW.height
    numbers = LARGE if tall or len(words) == 2 else BOLD
    return [(word, numbers if word.isdigit() else BOLD if tall else BODY) for word in words]


def _in_words(text: str) -> bool:
    return " " in text and text.partition(" ")[0].isdigit()


def _advance(letter: str, size: Size) -> int:
    if letter.isdigit() or letter == ":":
        return (size.stroke if letter == ":" else size.width) + size.stroke
    return BOLD.width if letter != " " else GAP


def width_of(text: str, size: Size) -> int:
    if _in_words(text):
        return sum(len(word) * font.width + GAP for word, font in _runs(text, size)) - GAP
    return sum(_advance(letter, size) for letter in text) - size.stroke * text[-1].isdigit()


def draw_time(canvas: Canvas, text: str, x: int, y: int, size: Size) -> None:
    """Draw a time whose foot is `size.height` below `y`."""
    foot = y + size.height
    if _in_words(text):
        foot += {LOW: 1, TALL: -6}.get(size, 0)
        for word, font in _runs(text, size):
            x = canvas.text(word, x, foot - (font.height or font.size - 2), font) + GAP
        return
    for letter in text:
        if letter.isdigit() or letter == ":":
            canvas.put(_sprite(letter, size), x, y)
        else:
            canvas.text(letter, x, foot - BOLD.size + 2, BOLD)
        x += _advance(letter, size)
