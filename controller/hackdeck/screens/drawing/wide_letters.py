"""Chinese, Japanese and Korean letters, read one at a time from the files in `fonts/`.

A file is a row of records of one length, in the order of their code points. A record is a code
point in two bytes, and then the letter's pixels, row after row. `fonts/make.py` writes the files.
"""

from bisect import bisect_left
from functools import cache
from mmap import ACCESS_READ, mmap
from pathlib import Path

from PIL import Image

CODE_BYTES = 2


def file_for(width: int, height: int) -> Path:
    return Path(__file__).with_name("fonts") / f"wide-{width}x{height}.bin"


@cache
def _records(width: int, height: int) -> mmap:
    with file_for(width, height).open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


def wide_letter(letter: str, width: int, height: int) -> Image.Image | None:
    records, length = _records(width, height), CODE_BYTES + -(-width * height // 8)

    def code_at(start: int) -> int:
        return int.from_bytes(records[start : start + CODE_BYTES])

    start = length * bisect_left(range(0, len(records), length), ord(letter), key=code_at)
    if code_at(start) != ord(letter):
        return None
    row = Image.frombytes("1", (width * height, 1), records[start + CODE_BYTES : start + length])
    return Image.frombytes("1", (width, height), row.tobytes("raw", "L"), "raw", "1;8")
