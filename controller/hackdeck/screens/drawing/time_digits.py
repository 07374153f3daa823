"""Times in seven-segment digits. A tick changes few segments, so large digits stay cheap."""

from functools import cache
from typing import NamedTuple

from PIL import Image

from hackdeck.rules.durations import digits, whole
from hackdeck.rules.words import count
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.text import BODY, BOLD, SMALL, Sprite
from hackdeck.table.item_views import TimerView

_LIT = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
MOST_ROUNDS = 19


class Size(NamedTuple):
    width: int
    height: int
    stroke: int


NARROW = Size(12, 22, 3)
TALL = Size(20, 32, 4)
FULL = Size(30, 48, 6)


def time_text(timer: TimerView) -> str:
    """Return the time left as `4:05`, or as `4 rounds` for a short game timer."""
    seconds = whole(timer.left)
    if not timer.live and 0 < seconds <= MOST_ROUNDS * timer.round_seconds:
        return count(whole(seconds / timer.round_seconds), "round")
    return digits(seconds)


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


def _advance(letter: str, size: Size) -> int:
    if letter.isdigit() or letter == ":":
        return (size.stroke if letter == ":" else size.width) + size.stroke
    return (BODY if size is NARROW else BOLD).width if letter != " " else SMALL.width - 2


def width_of(text: str, size: Size) -> int:
    return sum(_advance(letter, size) for letter in text) - size.stroke * text[-1].isdigit()


def draw_time(canvas: Canvas, text: str, x: int, y: int, size: Size) -> None:
    """Draw the digits in segments, and any words in smaller type on the same line."""
    font = BODY if size is NARROW else BOLD
    for letter in text:
        if letter.isdigit() or letter == ":":
            canvas.put(_sprite(letter, size), x, y)
        else:
            canvas.text(letter, x, y + size.height - font.size + 2, font)
        x += _advance(letter, size)
