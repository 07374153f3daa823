"""The kinds of field that hold dice: a size of die, a range of faces, and a sum such as 2d6+1."""

import re
from typing import NamedTuple, Unpack

from hackdeck.rules.durations import MOST_DICE, MOST_SIDES
from hackdeck.rules.fields import Choice, Hints, Number
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene

USUAL_DICE = (4, 6, 8, 10, 12, 20)
LARGEST_BONUS = 1000
_TERM = r"([+-])(?:([0-9]{0,3})d([0-9]{1,4}|%)|([0-9]{1,9}))"


def _plain(text: str) -> str:
    """Take out the spaces round signs, and mend the dashes that phones type."""
    return re.sub(r" ?([+-]) ?", r"\1", re.sub("[−–—]", "-", " ".join(text.casefold().split())))


class Sides(Choice):
    """A die, written `8` or `d8`. With `any_size` it need not be one of the usual six."""

    def __init__(self, any_size: bool, **hints: Unpack[Hints]) -> None:
        super().__init__({str(sides): f"d{sides}" for sides in USUAL_DICE}, **hints)
        self.takes_any = any_size

    def parse(self, text: str, scene: Scene) -> int:  # type: ignore[override]
        sides = re.sub(r"^1?d", "", _plain(text))
        if self.takes_any:
            return Number(2, MOST_SIDES).parse(sides, scene)
        return int(super().parse(sides, scene))


class Faces(Choice):
    """A face or a range of faces, as in `1` or `1-3`. It may be blank."""

    takes_any = True

    def parse(self, text: str, scene: Scene) -> str:
        if (plain := _plain(text)) and not re.fullmatch(r"[0-9]{1,3}(-[0-9]{1,3})?", plain):
            raise Refusal(f'"{text[:40]}" is not a face or a range of faces, such as 1 or 1-3')
        return "-".join(map(str, sorted({int(face) for face in plain.split("-") if face})))


class Amount(NamedTuple):
    """Dice and a bonus. A negative size is a die that is taken away."""

    dice: tuple[int, ...]
    bonus: int


def amount_of(text: str) -> Amount:
    plain = _plain(text[:200])
    signed = plain if plain.startswith(("+", "-")) else f"+{plain}"
    if len(text) > 200 or not re.fullmatch(f"(?:{_TERM})+", signed):
        raise Refusal(f'"{text[:40]}" is neither a whole number nor dice, such as 2d6+1')
    dice: list[int] = []
    bonus = 0
    for sign, many, sides, number in re.findall(_TERM, signed.replace("%", "100")):
        if number:
            bonus += int(sign + number)
        elif int(many or 1) < 1 or int(sides) < 2:
            raise Refusal(f"{many}d{sides} cannot be rolled")
        else:
            dice += [int(sign + sides)] * int(many or 1)
    if len(dice) > MOST_DICE or max(map(abs, dice), default=0) > MOST_SIDES:
        raise Refusal(f'"{text[:40]}" is past the limit of {MOST_DICE} dice of {MOST_SIDES} sides')
    if abs(bonus) > LARGEST_BONUS:
        raise Refusal(f"{bonus} is outside -{LARGEST_BONUS} to {LARGEST_BONUS}")
    return Amount(tuple(dice), bonus)


class Dice(Choice):
    """A whole number, or dice with a bonus. It is kept as text, and menus list a few."""

    takes_any = True

    def __init__(self, *usual: str, **hints: Unpack[Hints]) -> None:
        super().__init__({text: text for text in usual}, **hints)

    def parse(self, text: str, scene: Scene) -> str:
        amount_of(text)
        return _plain(text)
