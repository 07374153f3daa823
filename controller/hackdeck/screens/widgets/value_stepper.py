"""Changing a form's value with `up` and `down`, and writing it in a few letters."""

from functools import cache

from hackdeck.rules.durations import digits, in_short, parse_duration
from hackdeck.rules.words import titled
from hackdeck.table.choices.forms import Entry

LENGTHS = ("span", "seconds")
STEPPED = ("number", *LENGTHS)
NONE = "None"
# The usual lengths. Any other is set with "Exact length".
_LONG = (
    *(f"{many}m" for many in (2, 3, 5, 10, 15, 20, 30)),
    *(f"{many}h" for many in (1, 2, 3, 4, 6, 8, 12)),
    *(f"{many}d" for many in (1, 2, 3, 7, 14, 30)),
)
_SHORT = ("5s", "10s", "15s", "20s", "30s", "45s", "1m", "90s")
_ROUNDS = [f"{many} rounds" for many in (*range(1, 11), "1d4", "1d6", "1d10")]
_BY_DICE = ("1d4 minutes", "1d10 minutes", "1d4 hours", "1d10 hours", "1d10 days")
REPEATS_A_STEP = 4  # a held button must not run past the length that is wanted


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
    if repeats % REPEATS_A_STEP:
        return value
    words = list(entry.options) if entry.type == "seconds" else []
    values = [*words, *_ladder(round_seconds, live, entry.type == "span", entry.low < 0)]
    size = _size(value, round_seconds)
    sizes = [_size(each, round_seconds) for each in values]
    if value in words or (size in sizes and size is not None):
        place = (values.index(value) if value in words else sizes.index(size)) + direction
    else:
        below = sum(each is None or each < (size or (0, False)) for each in sizes)
        place = below - (direction < 0) + (size is None and direction > 0)
    return values[max(0, min(place, len(values) - 1))]


@cache
def _ladder(round_seconds: int, live: bool, dice: bool, signed: bool) -> list[str]:
    """List the usual lengths in order. A live timer's with dice are out of the way, below 0."""
    usual = ("0", *(_SHORT if live else _ROUNDS), *_LONG, *(() if live else _BY_DICE))
    sized = {size: each for each in usual if (size := _size(each, round_seconds))}
    with_dice = dice and not signed
    lengths = [sized[size] for size in sorted(sized) if with_dice or not size[1]]
    if signed:
        return [*(f"-{each}" for each in reversed(lengths[1:])), *lengths]
    return [*reversed(_BY_DICE[:2]), *lengths] if live and dice else lengths


def _size(value: str, round_seconds: int) -> tuple[float, bool] | None:
    """Return a length's mean in seconds and whether it has dice, or None if it is a word."""
    if not (text := value.lstrip("+-"))[:1].isdigit():
        return None
    length = parse_duration(f"{text}s" if text.isdigit() else text, round_seconds)
    mean = length.fixed + sum(sides + 1 for sides in length.dice) / 2 * length.unit
    return -mean if value.startswith("-") else mean, bool(length.dice)


def seconds_in(value: str, round_seconds: int) -> int:
    """Return a length in seconds, which for one with dice is its mean."""
    return round((_size(value, round_seconds) or (0, False))[0])


def shown(entry: Entry, round_seconds: int, live: bool) -> str:
    if (value := entry.value) in entry.options:
        return entry.options[value]
    if entry.type in LENGTHS and (size := _size(value, round_seconds)) and not size[1]:
        seconds = abs(int(size[0]))
        words = digits(seconds) if live else in_short(seconds, round_seconds)
        return "-" * (size[0] < 0) + words if seconds else NONE
    if entry.type == "number" and value.isdigit() and entry.low < 0:
        return f"+{value}"
    if entry.type == "several":
        return ", ".join(entry.options.get(name, name) for name in value.split(",")) or NONE
    blank = {"name": "Automatic", "number": "Usual"}.get(entry.type, NONE)
    return titled(value) if entry.type == "choice" and value else value or blank
