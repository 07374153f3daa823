"""Splitting a dice reader's output into lines, and reading the faces in them."""

import re
from dataclasses import dataclass, field

from hackdeck.dice_pattern import FACES, SIDES, Pattern

LONGEST_LINE = 512
LONGEST_SHOWN = 60
NOISE = "\ufffd"  # This stands for bytes that are not text, and marks a line that is not whole.

# A whole line must match, and labels come from a short list: "roll count: 4" is no roll.
# A number straight after a noun counts or names the thing, as in "Roll 1" and "Die 2". So a noun
# needs a sign, a verb, a bracket or a die's name between it and the faces.
_NOUN = r"(?: (?:(?:dice|die)\ )? (?:roll|throw|result) | dice | die | (?:top\ )? face )"
_PHRASE = rf"""
    (?: (?: (?:(?:you|dice|die)\ )? rolled (?:\ (?:result|value))? | you\ roll
          | (?:(?:you|dice|die)\ )? roll\ (?:result|value) | (?:dice|die)\ (?:result|value) )
        (?:\ (?:is|was))?
      | {_NOUN} \ (?:is|was) )
    (?:\ an?)?
"""
_SIGN = r"(?:\ ?(?:[:=]|[-=]>)\ ?)"
_GAP = rf"(?:{_SIGN}|\ )"
_NUMBER = r"(?:\ ?\#?\ ?\d+)"
_ROLL = re.compile(
    rf"""
    (?P<label> {_PHRASE} {_GAP}
      | (?P<die> (?:dice|die) {_NUMBER} ) (?: {_SIGN} | \ (?:rolled|is|was) (?:\ an?)? {_GAP} )
      | {_NOUN} {_NUMBER}? {_SIGN}
      | {_NOUN} \ (?= [\[(] | \d*d\d ) )?
    (?: (?P<count>{SIDES})? d (?P<sides>{SIDES}) (?:\ (?:{_PHRASE}|{_NOUN}))? {_GAP} )?
    (?: (?: (?P<square>\[) | (?P<round>\() ) \ ? )?
    (?P<faces> {FACES} )
    (?(square) \ ?\] ) (?(round) \ ?,?\ ?\) )
    (?(label) [.!]? )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_NUMBERED_DIE = re.compile(rf"(?:dice|die){_NUMBER}{_SIGN}(\d+)", re.IGNORECASE | re.ASCII)
_BETWEEN_DICE = re.compile(r" ?[,;|] ?| (?=di)", re.IGNORECASE)
_DIGIT = re.compile("[0-9]")
_LINE_END = re.compile(rb"[\r\n]+")


@dataclass(frozen=True, slots=True)
class Reading:
    """The faces of real dice. A reading that was not `asked` for is shown but fits no roll.

    `die` is what the reader calls the die, such as "Die 2", if it tells several apart.
    """

    faces: tuple[int, ...]
    sides: int | None = None
    asked: bool = field(default=True, compare=False)
    die: str | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class RubOut:
    """The dice pad's rub-out key was pressed, which takes back the last face."""


@dataclass(frozen=True, slots=True)
class Key:
    """A key of the dice pad that was pressed for a code.

    `name` is what is written on it. It is "missed" for keys that were pressed and will never
    come, and "none" when the pad was asked to answer at once and had no key left to send.
    """

    name: str


@dataclass(frozen=True, slots=True)
class Ignored:
    """A printable copy of a reader's line that came while a roll waited and is not a roll."""

    line: str


class LineSplitter:
    """Cuts a stream into lines, and holds no more than one line's worth of it.

    A line that is too long or spoilt comes out with `NOISE` in it.
    """

    def __init__(self) -> None:
        self._begun = b""
        self._spoilt = False

    @property
    def begun(self) -> str:
        """The text that has no line end yet."""
        return _decoded(self._begun)

    def feed(self, data: bytes) -> list[str]:
        *whole, rest = _LINE_END.split(self._begun + data)
        self._begun = rest[: LONGEST_LINE + 1]
        lines = [_decoded(line) for line in whole if line]
        if lines and self._spoilt:
            lines[0], self._spoilt = NOISE + lines[0], False
        return lines

    def spoil(self) -> None:
        """Keep the line that has begun, with whatever is still to come of it, from being a roll."""
        self._spoilt = bool(self._begun.strip())

    def drop(self) -> None:
        """Forget the text that has begun, so that what comes next starts a line."""
        self._begun, self._spoilt = b"", False


def _decoded(line: bytes) -> str:
    return line[:LONGEST_LINE].decode("utf-8-sig", "replace") + NOISE * (len(line) > LONGEST_LINE)


def is_text(line: str) -> bool:
    return NOISE not in line and line.replace("\t", " ").isprintable()


def ignored(line: str) -> Ignored:
    """The line as it can be shown: short, and with "?" for whatever cannot be printed."""
    shown = "".join(letter if is_text(letter) else "?" for letter in _tidy(line))
    return Ignored(shown if len(shown) <= LONGEST_SHOWN else f"{shown[: LONGEST_SHOWN - 3]}...")


def parse(line: str, pattern: Pattern | None = None, before: str = "") -> Reading | None:
    """The roll that this line reports, or None for any other line.

    A `pattern` takes the place of the usual forms, and may ask about the line `before` too.
    """
    if not (_DIGIT.search(line) and is_text(line)):
        return None
    if pattern:
        found = pattern.match(_tidy(line), _tidy(before))
        return Reading(*found) if found else None
    return _roll(line := _tidy(line)) or _numbered_dice(line)


def _tidy(line: str) -> str:
    return " ".join(line.split())


def _roll(line: str) -> Reading | None:
    if not (found := _ROLL.fullmatch(line)):
        return None
    faces = tuple(map(int, re.findall(r"\d+", found["faces"])))
    if found["count"] and int(found["count"]) != len(faces):
        return None
    return Reading(faces, int(found["sides"]) if found["sides"] else None, die=found["die"])


def _numbered_dice(line: str) -> Reading | None:
    """The faces of a line such as "Die 1: 4, Die 2: 5"."""
    faces = []
    for part in _BETWEEN_DICE.split(line):
        if not (found := _NUMBERED_DIE.fullmatch(part)) or len(found[1]) > 3:
            return None
        faces.append(int(found[1]))
    return Reading(tuple(faces))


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
