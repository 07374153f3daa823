"""One frame being drawn. Text and shapes are cached sprites, so a frame is only some pastes."""

import textwrap
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageFont

WIDTH, HEIGHT = 128, 64
PAGE = 8  # the panel's memory is in rows this tall, so what moves should line up with them
FOOT = HEIGHT - PAGE
SCROLL_STEP, SCROLL_REST, SCROLL_PASSES = 0.22, 5, 2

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


class Canvas:
    """`since` is when what is on show last changed. `due` is when it next needs drawing."""

    def __init__(self, now: float, since: float = 0.0) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.now, self.since = now, since
        self.due: float | None = None
        self._paste = self.image.im.paste  # Image.paste spends five times as long on its checks

    def again_at(self, when: float) -> None:
        self.due = when if self.due is None else min(self.due, when)

    def put(self, sprite: Sprite, x: int, y: int, lit: bool = True) -> None:
        width, height = sprite.size
        self._paste(255 if lit else 0, (x, y, x + width, y + height), sprite.im)

    def fill(self, x: int, y: int, width: int, height: int, lit: bool = True) -> None:
        if width > 0 and height > 0:
            self._paste(255 if lit else 0, (x, y, x + width, y + height))

    def box(self, x: int, y: int, width: int, height: int) -> None:
        self.fill(x, y, width, height)
        self.fill(x + 1, y + 1, width - 2, height - 2, lit=False)

    def text(self, text: str, x: int, y: int, font: Font = SMALL, lit: bool = True) -> int:
        """Gives the x at which it ends."""
        if text:
            self.put(lettering(text, font), x, y, lit)
        return x + len(text) * font.width

    def right(self, text: str, end: int, y: int, font: Font = SMALL, lit: bool = True) -> int:
        """Gives the x at which it starts."""
        self.text(text, x := end - len(text) * font.width, y, font, lit)
        return x

    def centred(self, text: str, y: int, font: Font = SMALL, lit: bool = True) -> None:
        text = self.fitted(text, WIDTH // font.width)
        self.text(text, (WIDTH - len(text) * font.width + 1) // 2, y, font, lit)

    def tag(self, text: str, x: int, y: int) -> int:
        """Dark on light, as a button's name is written."""
        self.fill(x, y, len(text) * SMALL.width + 1, PAGE)
        return self.text(text, x + 1, y, lit=False) + 2

    def hints(self, *pairs: tuple[str, str]) -> None:
        """What buttons do, along the foot."""
        x = 0
        for button, does in pairs:
            x = self.tag(button, x, FOOT)
            x = self.text(self.fitted(does, (WIDTH - x) // SMALL.width), x, FOOT) + 3

    def heading(self, title: str, note: str = "") -> None:
        end = self.right(note, WIDTH, 0)
        x = self.text(self.fitted(title.upper(), (end - 2 * bool(note)) // SMALL.width), 0, 0)
        self.fill(x + 2, 3, end - x - 5, 1)

    def lines(self, lines: list[str], x: int, y: int, font: Font = SMALL) -> None:
        for row, line in enumerate(lines):
            self.text(line, x, y + row * font.size, font)

    def fitted(self, text: str, letters: int) -> str:
        """Text that is too long scrolls by twice and then rests, so that an idle bus is quiet."""
        if (over := len(text) - letters) <= 0:
            return text
        steps = over + 2 * SCROLL_REST
        step = int((self.now - self.since) / SCROLL_STEP + 1e-6)
        if step >= SCROLL_PASSES * steps:
            return clipped(text, letters)
        self.again_at(self.since + (step + 1) * SCROLL_STEP)
        shift = min(max(step % steps - SCROLL_REST, 0), over)
        return text[shift : shift + letters] if shift else clipped(text, letters)
