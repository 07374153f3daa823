"""The `pattern` setting: a dice reader's line, written out with `{face}` for its number.

A pattern is not a regular expression. The expression that is built from it never goes back over
a `*` that it has passed, so matching takes little time whatever the pattern and the line.
"""

import re

FACE = r"(?:\d\d?|[1-9]\d\d)(?!\d)"
FACES = rf"{FACE}(?>(?:(?:\ ?,\ ?|\ ){FACE})*)"
SIDES = r"[1-9]\d?\d?"
LONGEST = 200
EXAMPLE = '"value: {face}"'

_PLACES = {"face": FACE, "faces": FACES, "sides": rf"{SIDES}(?!\d)"}
_PART = re.compile(r"\{\s*(?P<place>\w*)\s*\}|(?P<word>[^\W\d]+)|(?P<number>\d+)|\S")


class Pattern:
    """A parsed pattern. A text that is not a valid pattern raises ValueError with the cause."""

    def __init__(self, text: str) -> None:
        *earlier, last = [line.strip() for line in text.split("\n") if line.strip()] or [""]
        if len(text) > LONGEST:
            raise ValueError(f"expected at most {LONGEST} letters")
        if re.search(r"\\|^\^|(?<!\.)\.\*", text):
            raise ValueError(
                f"expected plain text such as {EXAMPLE}, not a regular expression; "
                "* is any text, and \\n needs double quotes"
            )
        if len(earlier) > 1:
            raise ValueError("expected one line, or two if a state comes on the line before")
        self._places = _places(last)
        if any(map(_places, earlier)):
            raise ValueError("only the last line may hold {face}, {faces} or {sides}")
        if not {"face", "faces"} & set(self._places):
            raise ValueError(
                f"expected the reader's line with {{face}} in place of the number, as in {EXAMPLE}"
            )
        if self._places.count("sides") > 1:
            raise ValueError("{sides} may come only once")
        self._before = _compile(earlier[0]) if earlier else None
        self._line = _compile(last)

    def match(self, line: str, before: str) -> tuple[tuple[int, ...], int | None] | None:
        """The faces and the sides, from lines with single spaces between their words."""
        found = self._line.fullmatch(line)
        if not found or (self._before and not self._before.fullmatch(before)):
            return None
        faces: list[int] = []
        sides = None
        for place, numbers in zip(self._places, found.groups(), strict=True):
            if place == "sides":
                sides = int(numbers)
            else:
                faces += map(int, re.findall(r"\d+", numbers))
        return tuple(faces), sides

    def announces(self, line: str) -> bool:
        """Whether this is the line that comes before a roll's own."""
        return bool(self._before and self._before.fullmatch(line))


def _places(line: str) -> list[str]:
    places = [part["place"] for part in _PART.finditer(line) if part["place"] is not None]
    for place in places:
        if place.casefold() not in _PLACES:
            raise ValueError(f"{{{place}}} is unknown; expected {{face}}, {{faces}} or {{sides}}")
    return [place.casefold() for place in places]


def _compile(line: str) -> re.Pattern[str]:
    """The text after a `*` is taken at the first place where it fits, once and for all."""
    first, *later = line.split("*")
    stretches = [_stretch(first)]
    for index, text in enumerate(later, 1):
        # What a * stands for does not end in the middle of "-4" or "3.3".
        start = r"(?<!-)(?<!\d\.)" if re.match(r"\s*\{\s*\w+\s*\}", text) else ""
        end = r"\Z" if index == len(later) else ""
        stretches.append(rf"(?>.*?{start}{_stretch(text)}{end})")
    return re.compile("".join(stretches), re.IGNORECASE)


def _stretch(text: str) -> str:
    return " ?+".join(map(_part, _PART.finditer(text)))


def _part(part: re.Match[str]) -> str:
    if part["place"]:
        return rf"(?<!\d)((?a:{_PLACES[part['place'].casefold()]}))(?!\.\d)"
    if part["word"]:
        return rf"(?<![^\W\d]){part[0]}(?![^\W\d])"
    return rf"(?<!\d){part[0]}(?!\d)" if part["number"] else re.escape(part[0])
