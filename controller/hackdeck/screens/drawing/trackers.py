"""The pictures of clocks, usage dice, tension pools, codes and checks."""

import math
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from hackdeck.rules.dice import Die
from hackdeck.rules.dice_fields import USUAL_DICE
from hackdeck.rules.gauge import Gauge
from hackdeck.screens.drawing import gauges
from hackdeck.screens.drawing.canvas import PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.dice import Tray, die_sprite, unrolled
from hackdeck.screens.drawing.gauges import FULL, HALF
from hackdeck.screens.drawing.text import BODY, BOLD, LARGE, SMALL, Sprite, cells, clipped
from hackdeck.table.item_views import ItemView

MOST_SLICES, MOST_MARKS = 12, 6
LARGE_DIE = 46
_WORDS = {"?": "Hidden"}  # what stands beside a word, since the name is above it


def draw_item(canvas: Canvas, item: ItemView, height: int) -> None:
    gauge = item.gauge
    if item.verb == "check":
        _draw_check(canvas, item, height)
    elif gauge.kind in _PICTURES:
        _PICTURES[gauge.kind](canvas, gauge, height)
    else:
        gauges.draw_gauge(canvas, gauge._replace(label=_WORDS.get(gauge.text, "")), None, height)


def _fraction(canvas: Canvas, value: int, limit: int, height: int, large: bool = True) -> int:
    """Draw a value in large type with its limit beside it, and give the x at which it starts."""
    if large and height > HALF and limit < 10:
        end = canvas.right(f"/{limit}", WIDTH, height // 2 + 15, BOLD)
        return gauges.numeral(canvas, str(value), height, end - 2)
    top = PAGE + ((height if large else min(height, HALF)) - LARGE.height) // 2
    end = canvas.right(f"/{limit}", WIDTH, top + LARGE.height - BOLD.size + 2, BOLD)
    return canvas.right(str(value), end, top, LARGE)


def draw_clock(canvas: Canvas, gauge: Gauge, height: int, filled: float | None = None) -> None:
    """Draw a pie, or a bar if it has many segments. `filled` may be between two values."""
    filled = gauge.value if filled is None else filled
    if gauge.limit <= MOST_SLICES:
        canvas.put(_pie(height - 1, gauge.limit, round(filled * 360 / gauge.limit)), 6, PAGE)
        _fraction(canvas, gauge.value, gauge.limit, height)
        return
    start = _fraction(canvas, gauge.value, gauge.limit, height, large=False)
    top, width = (PAGE + HALF + 2, WIDTH) if height > HALF else (PAGE + 2, start - 4)
    if width > 8:
        tall = min(18, PAGE + height - top - 1)
        canvas.box(0, top, width, tall)
        canvas.fill(2, top + 2, math.ceil((width - 4) * filled / gauge.limit), tall - 4)


@lru_cache(maxsize=128)
def _pie(size: int, slices: int, degrees: int) -> Sprite:
    sprite = Image.new("1", (size, size))
    draw, edge, gap = ImageDraw.Draw(sprite), size - 1, 3 if size > HALF else 0
    draw.ellipse((0, 0, edge, edge), None, 255)
    if degrees:
        draw.pieslice((gap, gap, edge - gap, edge - gap), -90, degrees - 90, 255)
    for spoke in range(slices if slices > 1 else 0):
        angle, middle = 2 * math.pi * spoke / slices, edge / 2
        reach = middle - 1
        end = (round(middle + reach * math.sin(angle)), round(middle - reach * math.cos(angle)))
        dark = 0 < spoke * 360 / slices < degrees - 1 or degrees == 360
        draw.line([(middle, middle), end], 0 if dark else 255)
    return sprite


def draw_usage(canvas: Canvas, gauge: Gauge, height: int, die: Sprite | None = None) -> None:
    """Draw the die, and the sizes that it has yet to step through. `die` replaces its picture."""
    cell = min(LARGE_DIE, height - 2) if height > HALF else height
    if die or gauge.value:
        canvas.put(die or usage_die(gauge.value, cell), 2, PAGE + (height > HALF) * 2)
    if not gauge.value:
        canvas.right("SPENT", WIDTH, PAGE + (height - BOLD.size) // 2, BOLD)
        return
    top = PAGE + ((height - 36) // 2 if height > HALF else (height - LARGE.height) // 2)
    canvas.right("d", canvas.right(str(gauge.value), WIDTH - 8, top, LARGE), top + 8, BOLD)
    if height > HALF:
        x = WIDTH - 2
        for sides in (sides for sides in USUAL_DICE if sides <= gauge.limit):
            x -= len(str(sides)) * SMALL.width + 5
            (canvas.tag if sides == gauge.value else canvas.text)(str(sides), x, top + 29)
            if sides > gauge.value:
                canvas.fill(x - 1, top + 32, len(str(sides)) * SMALL.width + 1, 1)


@lru_cache(maxsize=16)
def usage_die(sides: int, cell: int) -> Sprite:
    """A die at rest, whose inner edges show its shape without a face."""
    if sides == 6 and cell <= HALF:
        return unrolled(cell)
    sprite = die_sprite(Die(sides), 0, cell).copy()
    draw, middle = ImageDraw.Draw(sprite), (cell - 3) // 2
    corners = {4: 3, 6: 4, 8: 4, 10: 5, 12: 5, 20: 3}[sides]
    centre = (middle, middle + (sides == 4) * max(2, cell // 10), cell / (6 if sides == 4 else 4))
    draw.regular_polygon(centre, corners, {8: 45, 12: 36}.get(sides, 0), 255)
    return sprite


def draw_bowl(canvas: Canvas, gauge: Gauge, height: int) -> Tray:
    """Draw a tension pool's bowl and its count, and return where its dice go."""
    tray = Tray(4, PAGE, 78 if gauge.limit < 10 else 64, 4 * PAGE if height > HALF else 2 * PAGE)
    foot = PAGE + height - 1
    canvas.right(f"/{gauge.limit}", WIDTH, foot - BODY.size - (height > HALF) * 10, BODY)
    end = WIDTH - BODY.width * (len(str(gauge.limit)) + 1)
    canvas.right(str(gauge.value), end, PAGE + (height - LARGE.height) // 2, LARGE)
    right = tray.x + tray.width - 8
    canvas.fill(2, foot - (height > HALF), right - 2, 1 + (height > HALF))
    for x in (0, right):
        canvas.fill(x, foot - height // 3, 2, height // 3)
    tray = tray._replace(width=tray.width - 8)
    lowest = max(y for _, y in tray.places(gauge.limit)) + tray.cell(gauge.limit)
    return tray._replace(y=tray.y + foot - 1 - lowest)


def draw_tension(canvas: Canvas, gauge: Gauge, height: int, falling: int | None = None) -> None:
    """Draw a die for each one in the pool and a dot for each to come.

    With `falling`, the newest die is that far above its place.
    """
    tray = draw_bowl(canvas, gauge, height)
    cell = tray.cell(gauge.limit)
    for index, (x, y) in enumerate(sorted(tray.places(gauge.limit), key=lambda at: -at[1])):
        if index >= gauge.value:
            canvas.fill(x + cell // 2 - 2, y + cell // 2 - 2, 2, 2)
        else:
            lift = falling or 0 if index == gauge.value - 1 else 0
            canvas.put(unrolled(cell), x, y - lift)


def draw_code(canvas: Canvas, gauge: Gauge, height: int, shake: int = 0, lift: int = 5) -> None:
    """Draw a padlock, whose shackle is raised by `lift` once it is open, and the tries left."""
    padlock = _padlock(lift if gauge.text else 0)
    if height < FULL:
        padlock = padlock.resize((padlock.width * height // FULL, height))
    canvas.put(padlock, 6 + shake, PAGE)
    if gauge.text:
        canvas.right(gauge.text, WIDTH - 4, PAGE + (height - LARGE.height) // 2, LARGE)
    elif gauge.limit > MOST_MARKS:
        start = gauges.numeral(canvas, str(gauge.value), height)
        canvas.right("tries", start - 2, PAGE + height // 2 - 2)
    else:
        pitch, top = min(72 // gauge.limit, 20), PAGE + (height // 3 if height > HALF else 9)
        canvas.right(
            "Tries left",
            WIDTH - 2,
            top - 11 + (height <= HALF) * 2,
            BODY if height > HALF else SMALL,
        )
        for mark in range(gauge.limit):
            draw = canvas.fill if mark < gauge.value else canvas.box
            draw(
                WIDTH - pitch * (gauge.limit - mark) + 1,
                top,
                pitch - 3,
                height // 2 if height > HALF else 10,
            )


@lru_cache(maxsize=16)
def _padlock(lift: int, scale: int = 2) -> Sprite:
    sprite = Image.new("1", (18 * scale, 24 * scale))
    draw = ImageDraw.Draw(sprite)

    def box(*corners: int, up: int = 0) -> tuple[int, int, int, int]:
        left, top, right, foot = (scale * corner for corner in corners)
        return left, top - up, right - 1, foot - 1 - up

    draw.rounded_rectangle(box(3, 3, 15, 20, up=lift), 6 * scale, None, 255, 2 * scale)
    if lift:
        draw.rectangle(box(12, 9, 16, 12), 0)
    draw.rounded_rectangle(box(0, 12, 18, 23), scale, 255)
    draw.ellipse(box(7, 14, 11, 18), 0)
    draw.rectangle(box(8, 17, 10, 21), 0)
    return sprite


def _draw_check(canvas: Canvas, item: ItemView, height: int) -> None:
    term, _, dc = item.standing.rpartition(" ")
    room = gauges.numeral(canvas, dc, height) - 2
    font = BOLD if cells(item.about) * BOLD.width <= room and height > HALF else BODY
    top = PAGE + (height - font.size - BODY.size) // 2
    canvas.text(clipped(item.about, room // font.width), 0, top, font)
    canvas.text("at most" if term != "DC" else "against DC", 0, top + font.size, BODY)


_PICTURES: dict[str, Callable[[Canvas, Gauge, int], None]] = {
    "clock": draw_clock,
    "usage": draw_usage,
    "tension": draw_tension,
    "code": draw_code,
}
