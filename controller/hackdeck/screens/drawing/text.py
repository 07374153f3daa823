"""The panel's fonts, text as cached sprites, and cutting text to fit."""

import textwrap
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageFont

Sprite = Image.Image


class Font(NamedTuple):
    file: str
    width: int
    size: int
    top: int = 0  # blank rows left off, for the fonts that only show capitals and digits
    height: int = 0


SMALL = Font("5x8", 5, 8)
BODY = Font("6x10", 6, 10)
BOLD = Font("9x15B", 9, 15)
LARGE = Font("spleen-16x32", 16, 32, top=6, height=20)
HUGE = Font("spleen-32x64", 32, 64, top=12, height=40)


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("fonts") / f"{font.file}.pcf"
    return ImageFont.truetype(path, font.size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _glyph(letter: str, font: Font) -> Sprite:
    sprite = Image.new("1", (font.width, font.height or font.size))
    if font is BODY and letter in ".:;":  # its own are drawn as crosses
        sprite.paste(_glyph(letter, SMALL), (0, 1))
        return sprite
    mask, (x, y) = _face(font).getmask2(letter, mode="1")
    # Spleen's strokes are thin for their size, so they are struck twice.
    for nudge in (0, 1) if font.height else (0,):
        left, top = x + nudge, y - font.top
        sprite.im.paste(255, (left, top, left + mask.size[0], top + mask.size[1]), mask)
    return sprite


@lru_cache(maxsize=512)
def lettering(text: str, font: Font) -> Sprite:
    height = font.height or font.size
    sprite = Image.new("1", (font.width * len(text), height))
    paste, width = sprite.im.paste, font.width
    for index, letter in enumerate(text):
        paste(_glyph(letter, font).im, (index * width, 0, (index + 1) * width, height))
    return sprite


def clipped(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: max(letters - 1, 0)] + "…"


@lru_cache(maxsize=64)
def wrapped(text: str, letters: int, most_lines: int | None = None) -> list[str]:
    return textwrap.wrap(text, letters, max_lines=most_lines, placeholder="…")
