"""Turning a picture into the fewest bus bytes that put it on the panel, without the driver.

The panel's memory is 8 pages of 128 bytes; a byte is a column of 8 pixels, top pixel lowest.
Every model is written a page at a time, the one way that they all understand. So an SH1106
that is taken for an SSD1306 is only two columns out, and its owner can still read the menu
that puts it right.
"""

from collections.abc import Sequence

from PIL.Image import Image, Transpose

WIDTH, HEIGHT, PAGES = 128, 64, 8
COMMANDS, DATA = b"\x00", b"\x40"
SET_PAGE = 0xB0
BLANK = (bytes(WIDTH),) * PAGES

# Skipping ahead in a page costs two addresses, two control bytes and two column commands.
# A gap no longer than that is cheaper to send again.
SKIP_COST = 6
_WORTH_SKIPPING = bytes(SKIP_COST + 1)
_ZERO_OR_ONE = b"\x00" + b"\x01" * 255
_COLUMN = [bytes((column & 15, 0x10 | column >> 4)) for column in range(132)]
_OPEN_PAGE = [COMMANDS + bytes((SET_PAGE | page,)) for page in range(PAGES)]

Pages = Sequence[bytes]


def pack(image: Image, flipped: bool) -> Pages:
    """A quarter turn makes each column a row, which Pillow then packs eight pixels to a byte."""
    columns = image.transpose(Transpose.ROTATE_90 if flipped else Transpose.ROTATE_270).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


def place(page: int, column: int) -> bytes:
    """The commands that say where the next data goes."""
    return bytes((SET_PAGE | page,)) + _COLUMN[column]


def whole(pages: Pages, offset: int) -> list[bytes]:
    """The writes that draw `pages` over anything."""
    return [
        write
        for page, pixels in enumerate(pages)
        for write in (COMMANDS + place(page, offset), DATA + pixels)
    ]


def changes(before: Pages, after: Pages, offset: int) -> list[bytes]:
    """The cheapest writes that turn one picture into the other."""
    writes: list[bytes] = []
    for opening, old, new in zip(_OPEN_PAGE, before, after, strict=True):
        if old == new:
            continue
        differing = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
        changed = differing.translate(_ZERO_OR_ONE) + _WORTH_SKIPPING
        start = changed.find(1)
        while start >= 0:
            end = changed.find(_WORTH_SKIPPING, start)
            writes += (opening + _COLUMN[start + offset], DATA + new[start:end])
            opening = COMMANDS
            start = changed.find(1, end)
    return writes
