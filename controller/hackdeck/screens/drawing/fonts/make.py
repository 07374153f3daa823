"""Make the `wide-*.bin` files from Galmuri 2.40.3 and GNU Unifont 15.0.01.

    npm pack galmuri@2.40.3 && tar xf galmuri-2.40.3.tgz
    apt-get download unifont && dpkg -x unifont_*.deb unifont
    python make.py package/dist unifont/usr/share/unifont/unifont.hex

Galmuri is drawn for these sizes, but lacks a third of the common simplified Chinese letters. A
letter that it lacks, or draws just like another, is Unifont's, shrunk. The bold file takes all its
Chinese letters from Unifont, which hardly needs shrinking at that size.
"""

import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from unicodedata import east_asian_width, is_normalized

from hackdeck.screens.drawing.wide_letters import CODE_BYTES, file_for

Rows = list[int]  # one number for each row of pixels, with the leftmost pixel as its highest bit

CHINESE = range(0x4E00, 0xA000)
SIGNS_AND_KANA, HANGUL = range(0x3000, 0x3190), range(0xAC00, 0xD7A4)
OTHERS = chain(range(0xFA0E, 0xFA2A), range(0xFF01, 0xFF61), range(0xFFE0, 0xFFE7))
CODES = [*SIGNS_AND_KANA, *CHINESE, *HANGUL, *OTHERS]
BDF_LETTER = re.compile(r"^ENCODING (\d+)$.*?^BBX (.*?)$.*?^BITMAP$(.*?)^ENDCHAR", re.M | re.S)


def read_galmuri(path: Path, width: int, height: int, left: int) -> dict[int, Rows]:
    """Read the letters that fit the size when they start `left` pixels in."""
    letters = {}
    for code, box, bitmap in BDF_LETTER.findall(path.read_text("utf-8")):
        wide, tall, x, y = map(int, box.split())
        if x + left >= 0 and x + left + wide <= width and y >= 0 and y + tall <= height:
            rows = [int(row, 16) >> -wide % 8 << width - left - x - wide for row in bitmap.split()]
            letters[int(code)] = [0] * (height - tall - y) + rows + [0] * y
    return letters


def read_unifont(path: Path) -> dict[int, Rows]:
    lines = (line.split(":") for line in path.read_text("ascii").split())
    return {
        int(code, 16): [int(bitmap[at : at + 4], 16) for at in range(0, 64, 4)]
        for code, bitmap in lines
        if len(bitmap) == 64
    }


def shrunk(rows: Rows, width: int, height: int) -> Rows:
    """Join neighbouring rows, and neighbouring columns, until the letter has the size."""
    row_spans, column_spans = [1] * len(rows), [1] * len(rows)
    while len(row_spans) > height or len(column_spans) > width:
        if len(row_spans) - height >= len(column_spans) - width:
            rows = _two_joined(rows, row_spans)
        else:
            columns = _two_joined(_turned(rows, len(column_spans)), column_spans)
            rows = _turned(columns, len(row_spans))
    return rows


def _two_joined(rows: Rows, spans: list[int]) -> Rows:
    """Join the two rows that lose least. `spans` counts the first rows that each one holds."""
    padded = [0, *rows, 0]

    def loss(at: int) -> float:
        above, first, second, below = padded[at : at + 4]
        squeeze = 0.7 * (spans[at] + spans[at + 1])
        if (at == 0 and not first) or (at == len(rows) - 2 and not second):
            return squeeze
        gaps_closed = (above & ~first & second | first & ~second & below).bit_count()
        strokes_lost = max(0, max(_strokes(first), _strokes(second)) - _strokes(first | second))
        tips_lost = _tips(first & ~above, second) + _tips(second & ~below, first)
        moved = (first ^ second).bit_count()
        return squeeze + 3 * gaps_closed + 1.5 * strokes_lost + 3 * tips_lost + 0.3 * moved

    at = min(range(len(rows) - 1), key=loss)
    spans[at : at + 2] = [spans[at] + spans[at + 1]]
    return [*rows[:at], rows[at] | rows[at + 1], *rows[at + 2 :]]


def _tips(row: int, beside: int) -> int:
    """Count the lone pixels of a row that stand out from a stroke in the row beside it."""
    return (row & ~(row << 1) & ~(row >> 1) & beside & beside << 1 & beside >> 1).bit_count()


def _strokes(row: int) -> int:
    return (row & ~(row >> 1)).bit_count()


def _turned(rows: Rows, width: int) -> Rows:
    return [sum((row >> x & 1) << y for y, row in enumerate(rows)) for x in range(width)]


def thickened(rows: Rows) -> Rows:
    """Strike each pixel again to its right, unless that would close a gap."""
    return [row | row >> 1 & ~(row << 1) for row in rows]


def records(
    galmuri: dict[int, Rows], unifont: dict[int, Rows], width: int, height: int, bold: bool
) -> Iterator[bytes]:
    def drawings(code: int) -> Iterator[Rows]:
        if code in galmuri and not (bold and code in CHINESE):
            yield galmuri[code]
        if code in unifont:
            for narrower in range(2 * bold, 2 * bold + 3):
                rows = shrunk(unifont[code], width - narrower, height)
                yield [row << (narrower + 1) // 2 for row in rows]

    taken: set[bytes] = set()
    for code in sorted(CODES, key=_rarity):
        if east_asian_width(chr(code)) not in "WF" or not is_normalized("NFC", chr(code)):
            continue
        for rows in drawings(code):
            bits = "".join(f"{row:0{width}b}" for row in (thickened(rows) if bold else rows))
            pixels = (int(bits, 2) << -len(bits) % 8).to_bytes(-(-len(bits) // 8))
            if pixels not in taken:  # a letter with no drawing of its own is left to its pattern
                taken.add(pixels)
                yield code.to_bytes(CODE_BYTES) + pixels
                break


def _rarity(code: int) -> int:
    """Count the national sets that lack the letter, so that common letters choose first."""
    sets = ("gb2312", "big5", "shift_jis", "iso2022_kr")
    return sum(not chr(code).encode(name, "ignore") for name in sets)


def main(galmuri_folder: Path, unifont_file: Path) -> None:
    unifont = read_unifont(unifont_file)
    for name, width, height, left in ("7", 9, 7, 1), ("9", 11, 9, 1), ("14", 17, 14, 0):
        galmuri = read_galmuri(galmuri_folder / f"Galmuri{name}.bdf", width, height, left)
        made = records(galmuri, unifont, width, height, bold=name == "14")
        file_for(width, height).write_bytes(b"".join(sorted(made)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
