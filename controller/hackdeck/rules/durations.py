"""Reading and writing lengths of time: `90s`, `1h30m`, `1:30`, `3 rounds`, `1d10 hours`."""

import math
import re
from typing import NamedTuple

from hackdeck.rules.refusal import Refusal
from hackdeck.rules.words import count

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
MOST_ROUNDS = 19
LONGEST = 3650 * DAY
MOST_DICE, MOST_SIDES = 20, 100

_NAMES = {
    1: "s sec second",
    MINUTE: "m min minute",
    HOUR: "h hr hour",
    DAY: "d day",
    WEEK: "w week",
    MONTH: "month",
}
_UNITS = {
    spelling: seconds
    for seconds, names in _NAMES.items()
    for name in names.split()
    for spelling in (name, name + "s" if len(name) > 1 else name)
}
_ROUND_NAMES = ("r", "round", "rounds", "turn", "turns")
_CLOCK = r"(?:(\d+):(?=\d\d:))?(\d+):([0-5]\d)"
_DICE = r"(\d{0,2})d(\d{1,3}) *(?:\+ *(\d+))? *([a-z]+)"
_PART = r"(\d+(?:\.\d+)?) *([a-z]+)(?:\.(?!\d))?[ ,]*(?:and (?=\d))?"
_PARTS = rf"(?:{_PART})+(?P<rest>[0-5]?\d)?"


class Duration(NamedTuple):
    """A length of time: `fixed` seconds, and `unit` more for each pip on `dice`."""

    fixed: int
    dice: tuple[int, ...] = ()
    unit: int = 0


def parse_duration(text: str, round_seconds: int) -> Duration:
    words = " ".join(text.casefold().split())
    fits = len(words) <= 40 and words.isascii()
    if fits and _days_or_dice(words):
        raise Refusal(
            f'"{words}" could be days or dice; write a space after the d for days ("1d 12h"),'
            ' or dice and one unit with a space between ("1d12 h")'
        )
    length = _parse(words, _UNITS | dict.fromkeys(_ROUND_NAMES, round_seconds)) if fits else None
    if length is None:
        raise Refusal(
            f'"{text[:40]}" is not a length of time; write 90s, 5m, 1:30, "3 rounds"'
            ' or "1d10 hours"'
        )
    if len(length.dice) > MOST_DICE or max(length.dice, default=0) > MOST_SIDES:
        raise Refusal(f'"{words}" is past the limit of {MOST_DICE} dice of {MOST_SIDES} sides')
    if length.fixed + sum(length.dice) * length.unit > LONGEST:
        raise Refusal(f'"{words}" is past the limit of {LONGEST // DAY} days')
    return length


def _days_or_dice(words: str) -> bool:
    """Could the d mean either days or dice, as in `2d12`, `1d12h` and `1d4 hours 30 minutes`?"""
    if re.fullmatch(r"\d+d\d+[hms]?", words):
        return True
    return bool(" " in words and re.search(r"\dd\d", words) and not re.fullmatch(_DICE, words))


def _parse(words: str, units: dict[str, int]) -> Duration | None:
    if words == "0":
        return Duration(0)
    if clock := re.fullmatch(_CLOCK, words):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups())
        return Duration(hours * HOUR + minutes * MINUTE + seconds)
    if dice := re.fullmatch(_DICE, words):
        many, sides, unit = int(dice[1] or 1), int(dice[2]), units.get(dice[4])
        if not (unit and many and sides > 1):
            return None
        return Duration(int(dice[3] or 0) * unit, (sides,) * many, unit)
    found = re.fullmatch(_PARTS, words)
    parts = [(float(number), units.get(unit, 0)) for number, unit in re.findall(_PART, words)]
    if not (found and all(unit for _, unit in parts)):
        return None
    if found["rest"]:  # as on a clock, minutes follow whole hours and seconds follow whole minutes
        number, unit = parts[-1]
        if unit not in (HOUR, MINUTE) or not number.is_integer():
            return None
        parts.append((int(found["rest"]), unit // 60))
    return Duration(whole(sum(number * unit for number, unit in parts)))


def whole(seconds: float) -> int:
    """Round up to whole seconds, ignoring the tiny error that adding floats leaves."""
    return max(0, math.ceil(seconds - 1e-6))


def spoken(seconds: int, round_seconds: int) -> str:
    """Write a length in words that parse back to it, as `4 rounds` or `1 hour 30 minutes`."""
    if 0 < seconds < 10 * round_seconds and seconds % round_seconds == 0:
        return count(seconds // round_seconds, "round")
    parts = []
    for unit, name in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")):
        many, seconds = divmod(seconds, unit)
        if many:
            parts.append(count(many, name))
    return " ".join(parts) or "0 seconds"


def in_short(seconds: int, round_seconds: int) -> str:
    """Write game time unlike a clock, in its two largest units: `4 rounds` or `1 hr 30 min`."""
    if 0 < seconds <= MOST_ROUNDS * round_seconds and (seconds < MINUTE or seconds % MINUTE):
        return count(whole(seconds / round_seconds), "round")
    parts: list[str] = []
    for unit, name in ((DAY, "day"), (HOUR, "hr"), (MINUTE, "min"), (1, "sec")):
        many, seconds = divmod(seconds, unit)
        if many or parts:
            parts.append((count(many, name) if unit == DAY else f"{many} {name}") * bool(many))
    return " ".join(part for part in parts[:2] if part) or "0 rounds"


def digits(seconds: int) -> str:
    """Write a length as a clock shows it: `4:05`, `1:04:05` or `2d 3h`."""
    if seconds >= 2 * DAY:
        return f"{seconds // DAY}d {seconds % DAY // HOUR}h"
    if seconds >= HOUR:
        return f"{seconds // HOUR}:{seconds % HOUR // MINUTE:02}:{seconds % MINUTE:02}"
    return f"{seconds // MINUTE}:{seconds % MINUTE:02}"
