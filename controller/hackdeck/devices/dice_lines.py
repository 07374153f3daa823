"""What a dice reader prints, turned into faces."""

import re
from dataclasses import dataclass, field
from typing import Literal

LONGEST_LINE = 512

# A whole line must match, and labels come from a short list: "roll count: 4" is no roll.
_LABEL = r"""
    (?: (?:(?:you|dice|die)\ )? roll(?:ed)? (?:\ (?:result|value))?
      | (?:dice|die)\ (?:result|value) )
    (?:\ (?:is|was))? (?:\ an?)?
"""
_GAP = r"(?:\ ?(?:[:=]|[-=]>)\ ?|\ )"
_FACE = r"(?:\d\d?|[1-9]\d\d)"
_ROLL = re.compile(
    rf"""
    (?P<label> {_LABEL} {_GAP} )?
    (?: (?P<count>[1-9]\d?\d?)? d (?P<sides>[1-9]\d?\d?) (?:\ {_LABEL})? {_GAP} )?
    (?P<faces> {_FACE} (?: (?:\ ?,\ ?|\ ) {_FACE} )* )
    (?(label) [.!]? )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_LINE_END = re.compile(rb"[\r\n]+")


@dataclass(frozen=True, slots=True)
class Reading:
    """Faces from the table. One that was not `asked` for may be shown, and fits no roll."""

    faces: tuple[int, ...]
    sides: int | None = None
    asked: bool = field(default=True, compare=False)


@dataclass(frozen=True, slots=True)
class PadKey:
    """A key of the dice pad that the deck acts on: rub-out takes back the last face."""

    key: Literal["rub-out"]


class Lines:
    """Cuts a stream into whole lines, and holds no more than one line's worth of it."""

    def __init__(self) -> None:
        self._begun = b""

    def feed(self, data: bytes) -> list[str]:
        *whole, rest = _LINE_END.split(self._begun + data)
        self._begun = rest[: LONGEST_LINE + 1]
        kept = (line for line in whole if 0 < len(line) <= LONGEST_LINE)
        return [line.decode("utf-8-sig", "replace") for line in kept]

    def spoil(self) -> None:
        """Lose the line that has begun, with whatever is still to come of it."""
        if self._begun.strip():
            self._begun = bytes(LONGEST_LINE + 1)


def parse(line: str) -> Reading | None:
    """The roll that this line reports, or None for any other line."""
    found = _ROLL.fullmatch(re.sub(r"[ \t]+", " ", line).strip(" "))
    if not found:
        return None
    faces = tuple(map(int, re.findall(r"\d+", found["faces"])))
    if found["count"] and int(found["count"]) != len(faces):
        return None
    return Reading(faces, int(found["sides"]) if found["sides"] else None)


def fit(reading: Reading, wanted: tuple[int, ...]) -> tuple[tuple[int, int], ...] | None:
    """Each face with its index into `wanted`, or None unless the whole reading fits."""
    places = [index for index, sides in enumerate(wanted) if reading.sides in (None, sides)]
    if not reading.asked or not 0 < len(reading.faces) <= len(places):
        return None
    pairs = tuple(
        (index, 10 if (face, wanted[index]) == (0, 10) else face)
        for index, face in zip(places, reading.faces, strict=False)
    )
    return pairs if all(1 <= face <= wanted[index] for index, face in pairs) else None
