"""Drawing dice: at rest, tumbling and burning away."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from hackdeck.rules.dice import Die
from hackdeck.screens.drawing.icons import icon
from hackdeck.screens.drawing.text import BODY, BOLD, LARGE, SMALL, Sprite, lettering

CELLS = (24, 20, 16, 8)  # the sizes that a die can take, with the gap that follows it
BURN_FRAMES = 24
D6 = Die(6)
_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # places on a 3x3 grid
_CORNERS = {4: 3, 6: 4, 8: 4, 10: 5, 12: 5, 20: 6}


class Tray(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def cell(self, dice: int) -> int:
        """The largest size at which they all fit, or else the smallest."""
        return next((size for size in CELLS if self._room(size) >= dice), CELLS[-1])

    def places(self, dice: int) -> Iterator[tuple[int, int]]:
        """Where each die goes, in even rows, for as many as there is room."""
        size = self.cell(dice)
        shown = min(dice, self._room(size))
        rows = math.ceil(shown / (self.width // size))
        top = self.y + (self.height - rows * size) // 16 * 8 + (self.height - size == 8) * 4
        for index in range(shown):
            row, column = divmod(index, math.ceil(shown / rows))
            yield self.x + column * size, top + row * size + (size == CELLS[0]) * 2

    def _room(self, size: int) -> int:
        return (self.width // size) * (self.height // size)


@lru_cache(maxsize=1024)
def die_sprite(die: Die, face: int, cell: int, solid: bool = False, turn: int = 0) -> Sprite:
    """A die showing a face or none, `solid` to stand out, and tilted by `turn` degrees."""
    if cell == CELLS[-1] and turn:
        return _tiny_turned(turn % 90)
    if cell == CELLS[-1]:
        return _tiny(_PIPS[face - 1] if die == D6 and face and not solid else "", solid)
    sprite = Image.new("1", (cell, cell))
    draw, side = ImageDraw.Draw(sprite), cell - 3 + (cell == 16)
    fill = 255 if solid else 0
    if die.sides == 6 and not turn:
        draw.rounded_rectangle((0, 0, side - 1, side - 1), 3, fill, 255)
    else:
        corners = _CORNERS.get(die.sides, 8)
        tilt = turn + (45 if die.sides == 8 else 0)
        middle = (
            side // 2,
            side // 2 + (corners == 3) * max(2, cell // 10),
            side / 2 + (corners > 4),
        )
        draw.regular_polygon(middle, corners, tilt, fill, 255)
    if not face:
        return sprite
    if die.symbols:
        for name in die.symbols[face - 1][:1]:
            sprite.paste(255 - fill, (side // 2 - 4, side // 2 - 4), icon(name))
    elif die.sides == 6:
        _pips(draw, face, side, turn, 255 - fill)
    else:
        font = (BOLD if face < 10 and die.sides > 8 else BODY) if cell > 20 else SMALL
        font = (LARGE if die.sides > 4 else BOLD) if cell > CELLS[0] else font
        label = lettering(str(face), font)
        at = (
            (side - label.width) // 2 + 1,
            (side - label.height + 1) // 2 + (die.sides == 4) * max(2, cell // 10),
        )
        sprite.paste(255 - fill, at, label)
    return sprite


@lru_cache(maxsize=32)
def unrolled(cell: int, die: Die = D6) -> Sprite:
    """A die with no known face. A d6 is a cube standing on a corner, unless it is tiny."""
    if cell == CELLS[-1] or die != D6:
        return die_sprite(die, 0, cell)
    sprite = Image.new("1", (cell, cell))
    draw = ImageDraw.Draw(sprite)
    half, rise = {24: (10, 5), 20: (8, 4)}.get(cell, (6, 3))
    wide, tall = 2 * half, 2 * half + (cell == 16) * 2
    top, middle = (half, 0), (half, 2 * rise)
    draw.polygon([top, (wide, rise), middle, (0, rise)], 255)
    outline = [(0, rise), (0, tall - rise), (half, tall), (wide, tall - rise), (wide, rise), top]
    draw.polygon(outline, None, 255)
    draw.line([middle, (half, tall)], 255)
    return sprite


def _tiny(pips: str, solid: bool) -> Sprite:
    sprite = Image.new("1", (CELLS[-1], CELLS[-1]))
    draw = ImageDraw.Draw(sprite)
    draw.rectangle((0, 0, 6, 6), 255 if solid else 0, 255)
    draw.point([(2 + int(at) % 3, 2 + int(at) // 3) for at in pips], 255)
    return sprite


@lru_cache(maxsize=32)
def _tiny_turned(turn: int) -> Sprite:
    sprite = Image.new("1", (CELLS[-1], CELLS[-1]))
    angles = (math.radians(45 - turn + 90 * corner) for corner in range(4))
    corners = [(round(3 + 3.4 * math.cos(a)), round(3 + 3.4 * math.sin(a))) for a in angles]
    ImageDraw.Draw(sprite).polygon(corners, 0, 255)
    return sprite


def _pips(draw: ImageDraw.ImageDraw, face: int, side: int, turn: int, ink: int) -> None:
    big, angle = side > 16, math.radians(-turn)
    gap, pip = ((4 if turn else 5) if big else 3), 1
    if side > CELLS[0]:
        gap, pip = (8 if turn else 11), 3
    for place in map(int, _PIPS[face - 1]):
        across, down = (place % 3 - 1) * gap, (place // 3 - 1) * gap
        x = side // 2 + round(across * math.cos(angle) - down * math.sin(angle))
        y = side // 2 + round(across * math.sin(angle) + down * math.cos(angle))
        draw.rectangle((x - pip, y - pip, x + pip * big, y + pip * big), ink)


@lru_cache(maxsize=64)
def symbol_tile(names: tuple[str, ...], solid: bool) -> Sprite:
    """A narrative die at rest: only as wide as its symbols, so that they are never cramped."""
    width = 3 + 10 * max(len(names), 1)
    tile = Image.new("1", (width, 13))
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, width - 1, 12), 2, 255 * solid, 255)
    for index, name in enumerate(names):
        tile.paste(255 - 255 * solid, (2 + 10 * index, 2), icon(name))
    return tile


@lru_cache(maxsize=256)
def burning(die: Die, face: int, cell: int, frame: int) -> Sprite:
    """A frame of a lost die that burns away from the bottom up."""
    sprite = die_sprite(die, face, cell, True)
    _, _, width, height = sprite.getbbox() or (0, 0, cell, cell)
    return ImageChops.logical_and(sprite, _unburnt(width, height, frame))


@lru_cache(maxsize=256)
def _unburnt(width: int, height: int, frame: int) -> Sprite:
    return _burn_times(width, height).point([0] * (frame + 1) + [255] * (255 - frame), "1")


@lru_cache(maxsize=32)
def _burn_times(width: int, height: int) -> Image.Image:
    """The frame in which each pixel burns. Every frame takes as many, behind a ragged edge."""
    grain, times = Random(width), bytearray(width * height)
    order = sorted(range(len(times)), key=lambda at: grain.random() * height / 2 - at // width)
    for rank, at in enumerate(order):
        times[at] = rank * (BURN_FRAMES + 1) // len(times)
    return Image.frombytes("L", (width, height), bytes(times))
