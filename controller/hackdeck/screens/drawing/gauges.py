"""Drawing a game's gauges and its nearest timer in large type."""

from functools import lru_cache
from itertools import chain, repeat

from hackdeck.rules.dice import Die
from hackdeck.rules.gauge import Gauge
from hackdeck.screens.drawing.canvas import LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.dice import Tray, die_sprite, unrolled
from hackdeck.screens.drawing.icons import icon
from hackdeck.screens.drawing.text import (
    BODY,
    BOLD,
    HUGE,
    LARGE,
    SMALL,
    Font,
    Sprite,
    cells,
    clipped,
    lettering,
    wrapped,
)
from hackdeck.screens.drawing.time_digits import LOW, NARROW, TALL, draw_time, time_text, width_of
from hackdeck.table.item_views import TimerView

# The body is FULL, or a page less while the last roll is on show. A timer may take half of it.
HALF, FULL = 3 * PAGE, 6 * PAGE


def in_short(gauge: Gauge) -> str:
    value = {"marks": f"{gauge.value}/{gauge.limit}", "word": gauge.text}.get(gauge.kind)
    return f"{gauge.label} {gauge.value if value is None else value}"


def numeral(canvas: Canvas, text: str, height: int, end: int = WIDTH) -> int:
    """Draw a number at the right of the body, and give the x at which it starts."""
    font = HUGE if height > HALF and cells(text) <= 2 else LARGE
    sprite = squeezed(text, font, min(font.height, height - 2 * (font.width // 16)))
    x = end + font.width // 16 - sprite.width
    canvas.put(sprite, x, PAGE + (height - sprite.height) // 2)
    return x


@lru_cache(maxsize=64)
def squeezed(text: str, font: Font, height: int) -> Sprite:
    """Squeeze large type a little, so that it does not touch the lines above and below."""
    sprite = lettering(text, font)
    return sprite.resize((sprite.width, height))


def pool_tray(dice: int, height: int) -> Tray:
    digits = len(str(dice))
    taken = digits * (HUGE if height > HALF and digits <= 2 else LARGE).width
    return Tray(0, PAGE, WIDTH - taken, height)


def draw_gauge(canvas: Canvas, gauge: Gauge, second: Gauge | None, height: int) -> bool:
    """Draw a gauge, and a `second` in small type if there is room. Was there?"""
    if gauge.kind == "dice":
        _pool(canvas, gauge, height)
        return False
    if height <= HALF and cells(gauge.text) > 2 and gauge.label.upper().startswith(gauge.text):
        canvas.centred(gauge.label.upper(), PAGE + (height - 14) // 2, BOLD)
        return False
    if room := (_word if gauge.kind == "word" else _number_or_marks)(canvas, gauge, height):
        return _labels(canvas, gauge, second, height, room)
    both = f"{gauge.label} · {in_short(second)}" if second else ""
    fits = 0 < cells(both) <= LETTERS
    canvas.centred(both if fits else gauge.label, height - 5)
    return fits


def _pool(canvas: Canvas, gauge: Gauge, height: int) -> None:
    numeral(canvas, str(gauge.value), height)
    tray = pool_tray(gauge.value, height)
    cell, die = tray.cell(gauge.value), Die(gauge.sides)
    for (x, y), face in zip(tray.places(gauge.value), chain(gauge.faces, repeat(0)), strict=False):
        canvas.put(die_sprite(die, face, cell) if face else unrolled(cell, die), x, y)
    if not gauge.value:
        canvas.text("EMPTY", 4, PAGE + (height - BOLD.size) // 2, BOLD)


def _number_or_marks(canvas: Canvas, gauge: Gauge, height: int) -> int:
    if gauge.kind == "number" or not 0 < gauge.limit <= 6:
        return numeral(canvas, str(gauge.value), height)
    pitch = min(66 // gauge.limit, 22)
    start, tall = WIDTH - pitch * gauge.limit + 3, height - (12 if height > HALF else 4)
    for mark in range(gauge.limit):
        draw = canvas.fill if mark < gauge.value else canvas.box
        draw(start + mark * pitch, PAGE + (height - tall) // 2, pitch - 3, tall)
    return start


def _word(canvas: Canvas, gauge: Gauge, height: int) -> int:
    """Draw a word, and return the room left for its label, or 0 if the label goes below."""
    word = gauge.text.upper()
    if cells(word) <= 2:
        return numeral(canvas, word, height)
    if height > HALF:
        canvas.centred(word, height // 2 - 8, LARGE if cells(word) <= 8 else BOLD)
        return 0
    font = LARGE if cells(word) <= 4 else BOLD
    return canvas.right(clipped(word, 9), WIDTH, PAGE + (height - (font.height or 14)) // 2, font)


def _labels(canvas: Canvas, gauge: Gauge, second: Gauge | None, height: int, room: int) -> bool:
    fits_bold = cells(gauge.label) * BOLD.width < room and (height >= HALF or not second)
    font = BOLD if fits_bold else BODY if cells(gauge.label) * BODY.width < room else SMALL
    label = wrapped(gauge.label, (room - 1) // font.width, height // font.size)
    longest = max(map(cells, in_short(second).split())) if second else 0
    font_below = BODY if height > HALF and longest * BODY.width < room else SMALL
    below = wrapped(in_short(second), (room - 1) // font_below.width) if second else []
    if (
        longest * SMALL.width >= room
        or len(label) * font.size + len(below) * font_below.size > height
    ):
        below = []
    tall = len(label) * font.size + len(below) * font_below.size
    top = PAGE + (height - tall) // 2
    canvas.lines(label, 0, top, font)
    canvas.lines(below, 0, top + len(label) * font.size, font_below)
    return bool(below)


def draw_timer_row(canvas: Canvas, timer: TimerView, height: int) -> None:
    """Draw a timer in the lower half of the body, with its name beside it."""
    text, top = time_text(timer), PAGE + height
    size = NARROW if height == HALF else LOW
    start = WIDTH - width_of(text, size)
    draw_time(canvas, text, start, top + 1, size)
    name = timer.name + " (paused)" * timer.paused
    lines = wrapped(name, (start - 3) // SMALL.width, height // PAGE)
    canvas.lines(lines, 0, top + (height - len(lines) * PAGE) // 2)


def draw_timer_alone(canvas: Canvas, timer: TimerView, height: int) -> None:
    text = time_text(timer)
    size = TALL if width_of(text, TALL) <= WIDTH else NARROW
    x = (WIDTH - width_of(text, size)) // 2
    draw_time(canvas, text, x, height // 2 - PAGE, size)
    if timer.paused and x >= 8:
        canvas.put(icon("pause"), 0, height // 2 + 4)
