"""Changing a form's value with `up` and `down`, and writing it in a few letters."""

from hackdeck.rules.durations import DAY, HOUR, MINUTE, digits, parse_duration, spoken
from hackdeck.rules.words import titled
from hackdeck.table.choices.forms import Entry

STEPPED = ("number", "span", "seconds")
_LONG = (
    *(90, *range(2 * MINUTE, 15 * MINUTE, MINUTE), *range(15 * MINUTE, HOUR, 5 * MINUTE)),
    *(HOUR, 90 * MINUTE, *range(2 * HOUR, DAY, HOUR), *range(DAY, 31 * DAY, DAY)),
)
BY_CLOCK = (0, 5, 10, 15, 20, 30, 45, 60, *_LONG)


def stride(repeats: int, spread: int) -> int:
    """A held button moves a number faster, and faster still over a wide range."""
    if repeats < 8 or spread <= 30:
        return 1
    return 5 if repeats < 20 or spread <= 200 else 10 ** min(repeats // 10, len(str(spread)) - 2)


def stepped(entry: Entry, direction: int, repeats: int, round_seconds: int, live: bool) -> str:
    value = entry.value
    if entry.type == "number":
        increment = direction * stride(repeats, entry.high - entry.low)
        return str(max(entry.low, min(int(value) + increment if value else 0, entry.high)))
    positive = BY_CLOCK if live else _by_rounds(round_seconds)
    durations = [*(-s for s in reversed(positive[1:]) if entry.low < 0), *positive]
    names = list(entry.options)
    values = [*names, *(f"{seconds}s" for seconds in durations)]
    if value in values:
        place = values.index(value) + direction * (1 if repeats < 12 else 2)
    else:
        seconds = _fixed(value, round_seconds) or 0
        below = sum(duration < seconds for duration in durations)
        place = len(names) + (below - 1 if direction < 0 else below + (seconds in durations))
    return values[max(0, min(place, len(values) - 1))]


def _by_rounds(round_seconds: int) -> tuple[int, ...]:
    rounds = range(0, 10 * round_seconds + 1, round_seconds)
    return (*rounds, *(seconds for seconds in _LONG if seconds > rounds[-1]))


def _fixed(value: str, round_seconds: int) -> int | None:
    """Return the seconds in a duration, or None if it has dice."""
    if not value.lstrip("+-")[:1].isdigit():
        return None
    length = parse_duration(value + "s" if value.isdigit() else value.lstrip("+-"), round_seconds)
    return None if length.dice else -length.fixed if value.startswith("-") else length.fixed


def shown(entry: Entry, round_seconds: int, live: bool) -> str:
    if (value := entry.value) in entry.options:
        return entry.options[value]
    if entry.type in ("span", "seconds") and (seconds := _fixed(value, round_seconds)) is not None:
        if not seconds:
            return "None"
        words = spoken(abs(seconds), round_seconds)
        in_rounds = "round" in words and not live
        return "-" * (seconds < 0) + (words if in_rounds else digits(abs(seconds)))
    if entry.type == "number" and value.isdigit() and entry.low < 0:
        return f"+{value}"
    if entry.type == "several":
        return ", ".join(entry.options.get(name, name) for name in value.split(",")) or "-"
    return titled(value) if entry.type == "choice" and value else value or "-"
