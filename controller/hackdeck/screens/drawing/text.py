"""The panel's fonts, text as cached sprites, and cutting text to fit.

Text is measured in cells. A Chinese, Japanese or Korean letter takes two, and most others one.
"""

import re
import textwrap
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import category, east_asian_width, normalize

from PIL import Image, ImageFont

from hackdeck.screens.drawing.accents import accented
from hackdeck.screens.drawing.wide_letters import wide_letter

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

MISDRAWN = {SMALL: "ЁЇ", BOLD: "Ừ"}  # these fonts draw each just like another letter
UNSEEN = re.compile("[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
HALF_WIDTH_KANA = re.compile("[\uff61-\uff9f]+")
# A line can break on either side of a Chinese or Japanese letter, but punctuation stays with its
# letter. Korean has spaces between its words.
UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff01-\uff60"
OPENING = "(“「『《【\uff08"
CLOSING = ",.!?:;)”…、。」』》】ー々\uff01\uff09\uff0c\uff1a\uff1b\uff1f"
WORD = f" ?[{OPENING}]*(?:[{UNSPACED}]|[^ {UNSPACED}]+)[{CLOSING}]*"  # compiled when first used


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("fonts") / f"{font.file}.pcf"
    return ImageFont.truetype(path, font.size, layout_engine=ImageFont.Layout.BASIC)


def _from_face(letter: str, font: Font) -> Sprite:
    sprite = Image.new("1", (font.width, font.height or font.size))
    mask, (x, y) = _face(font).getmask2(letter, mode="1")
    # Spleen's strokes are thin for their size, so they are struck twice.
    for nudge in (0, 1) if font.height else (0,):
        left, top = x + nudge, y - font.top
        sprite.im.paste(255, (left, top, left + mask.size[0], top + mask.size[1]), mask)
    return sprite


def _has(font: Font, letter: str) -> bool:
    """For a letter that it lacks, a font draws a box or nothing. A mark alone may not be seen."""
    if letter.isascii():
        return True
    if letter in MISDRAWN.get(font, "") or category(letter).startswith("M"):
        return False
    drawn = _from_face(letter, font)
    return drawn != _from_face("\uffff", font) and (letter.isspace() or bool(drawn.getbbox()))


@lru_cache(maxsize=1024)
def _glyph(letter: str, font: Font) -> Sprite:
    width, height = cells(letter) * font.width, font.height or font.size
    if font is BODY and letter in ".:;":  # its own are drawn as crosses
        return _glyph(letter, SMALL).crop((0, -1, width, height - 1))
    if width == font.width and _has(font, letter):
        return _from_face(letter, font)
    if font.height:
        return _enlarged(letter, font)
    if width == font.width:
        found = accented(letter, lambda plain: _glyph(plain, font))
    else:
        found = wide_letter(letter, width - 1, height - 1)
    return (found or _pattern(letter, width - 1, height - 1)).crop((0, 0, width, height))


@lru_cache(maxsize=128)
def _enlarged(letter: str, font: Font) -> Sprite:
    """Draw a letter of the body font in the cells of a large one."""
    small, scale = _glyph(letter, BODY), font.height // BODY.size
    large, width = small.resize((small.width * scale, font.height)), cells(letter) * font.width
    margin = (width - large.width) // 2
    return large.crop((-margin, 0, width - margin, font.height))


def _pattern(letter: str, width: int, height: int) -> Sprite:
    """Draw a bar over 24 dots that no other code point shares."""
    dots = 0xF << 24 | ord(letter) * 0x9E3779 % (1 << 24)  # an odd factor parts near neighbours
    rows = bytes(dots >> shift << 4 & 0xF0 for shift in range(24, -1, -4))
    return Image.frombytes("1", (4, 7), rows).resize((width, height))


def _letters(text: str) -> str:
    """Join marks to their letters and leave out what is never seen, as the panel draws it."""
    text = HALF_WIDTH_KANA.sub(lambda kana: normalize("NFKC", kana[0]), UNSEEN.sub("", text))
    return normalize("NFC", text)


def cells(text: str) -> int:
    """Measure the width of text, in cells of whichever font draws it."""
    return len(text) if text.isascii() else _cells_beyond_ascii(text)


@lru_cache(maxsize=1024)
def _cells_beyond_ascii(text: str) -> int:
    return sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in _letters(text))


@lru_cache(maxsize=512)
def lettering(text: str, font: Font) -> Sprite:
    height, glyph = font.height or font.size, _glyph
    sprite = Image.new("1", (font.width * cells(text), height))
    if not text.isascii():
        text = _letters(text)
        # The large fonts have no room for accents, and a word looks best in one font.
        if font.height and any(letter.isalpha() and not letter.isascii() for letter in text):
            glyph = _enlarged
    paste, x = sprite.im.paste, 0
    for letter in text:
        pixels = glyph(letter, font).im
        paste(pixels, (x, 0, x := x + pixels.size[0], height))
    return sprite


def split_at(text: str, room: int) -> tuple[str, str]:
    """Split text into as much as fits in so many cells, and the rest."""
    count = room
    if not text.isascii():
        text, count = _letters(text), 0
        while count < len(text) and (room := room - cells(text[count])) >= 0:
            count += 1
    return text[:count], text[count:]


def clipped(text: str, room: int) -> str:
    return text if cells(text) <= room else split_at(text, max(room - 1, 0))[0] + "…"


@lru_cache(maxsize=64)
def wrapped(text: str, room: int, most_lines: int | None = None) -> list[str]:
    if not text.isascii():
        text = _letters(text)
    if cells(text) == len(text):
        return textwrap.wrap(text, room, max_lines=most_lines, placeholder="…")
    lines = list(_wide_lines(text, room))
    if most_lines and len(lines) > most_lines:
        lines[most_lines - 1 :] = [clipped(lines[most_lines - 1] + "…", room)]
    return lines


def _wide_lines(text: str, room: int) -> Iterator[str]:
    """Wrap text that has wide letters, which `textwrap` would count as one cell each."""
    line, used = "", 0
    for word in re.findall(WORD, " ".join(text.split())):
        if line and used + cells(word) > room:
            yield line
            line, used, word = "", 0, word.lstrip()
        while not line and cells(word) > room and len(word) > 1:
            yield (start := split_at(word, room)[0] or word[0])
            word = word[len(start) :]
        line, used = line + word, used + cells(word)
    if line:
        yield line
