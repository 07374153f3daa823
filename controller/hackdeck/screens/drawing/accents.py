"""Letters that a font lacks, mostly Vietnamese ones, made from a plain letter and its marks."""

from collections.abc import Callable
from unicodedata import normalize

from PIL import Image

GRAVE, ACUTE, CIRCUMFLEX, TILDE, BREVE = "\u0300", "\u0301", "\u0302", "\u0303", "\u0306"
DIAERESIS, HOOK, HORN, DOT_BELOW = "\u0308", "\u0309", "\u031b", "\u0323"
ABOVE = {
    "": "",
    GRAVE: ".#... ..#..",
    ACUTE: "..#.. .#...",
    DIAERESIS: ".#.#.",
    HOOK: ".##.. ..#..",
    TILDE: ".#.#. #.#..",
    CIRCUMFLEX: "..#.. .#.#.",
    CIRCUMFLEX + GRAVE: "#..#. .##.#",
    CIRCUMFLEX + ACUTE: ".#..# #.##.",
    CIRCUMFLEX + HOOK: ".#.## #.#.#",
    CIRCUMFLEX + TILDE: "##.## ..#.. .#.#.",
    BREVE: "#..#. .##..",
    BREVE + GRAVE: ".#... #..#. .##..",
    BREVE + ACUTE: "..#.. #..#. .##..",
    BREVE + HOOK: ".##.. #.##. .##..",
    BREVE + TILDE: "##.## #..#. .##..",
}
CAPITAL_TOP, LOWER_CASE_TOP = 1, 3  # the rows at which letters start, in the two small fonts


def accented(letter: str, plain: Callable[[str], Image.Image]) -> Image.Image | None:
    base, *marks = list(normalize("NFD", letter))
    above = "".join(mark for mark in marks if mark not in (HORN, DOT_BELOW))
    if not marks or above not in ABOVE:
        return None
    sprite = plain("\N{LATIN SMALL LETTER DOTLESS I}" if base == "i" and above else base).copy()
    top = CAPITAL_TOP if base.isupper() else LOWER_CASE_TOP
    if above and base.isupper():
        top += len(above)
        sprite = _lowered(sprite, len(above))
    width, height = sprite.size
    pixels = [
        (x, y)
        for y, row in enumerate(ABOVE[above].split())
        for x, pixel in enumerate(row)
        if pixel == "#"
    ]
    if HORN in marks:
        pixels += [(width - 1, top - 1), (width - 1, top)]
    if DOT_BELOW in marks:
        pixels.append((width - 1 if base == "y" else 2, height - 1))
    for pixel in pixels:
        sprite.putpixel(pixel, 255)
    return sprite


def _lowered(capital: Image.Image, marks: int) -> Image.Image:
    """Make room above a capital. It loses a repeated row, and sinks by one for a second mark."""
    width, height = capital.size
    rows = [capital.crop((0, y, width, y + 1)) for y in range(CAPITAL_TOP, height)]
    del rows[next((y for y in range(1, len(rows)) if rows[y] == rows[y - 1]), -1)]
    sprite = Image.new("1", capital.size)
    for y, row in enumerate(rows, CAPITAL_TOP + marks):
        sprite.paste(row, (0, y))
    return sprite
