"""Narrative dice: their faces, how a pool is built, and what its symbols come to."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from math import prod
from operator import or_
from typing import NamedTuple

from hackdeck.api import Call, Die, Refusal, Roll, Symbol, Symbols

_SYMBOLS = {
    "S": "success",
    "A": "advantage",
    "!": "triumph",
    "F": "failure",
    "T": "threat",
    "?": "despair",
}


def _die(name: str, faces: str) -> Die:
    symbols = tuple(tuple(_SYMBOLS[mark] for mark in face.strip("-")) for face in faces.split())
    return Die(len(symbols), name, symbols)


DICE = {
    "a": _die("ability", "- S S SS A A SA AA"),
    "p": _die("proficiency", "- S S SS SS A SA SA SA AA AA !"),
    "b": _die("boost", "- - S SA AA A"),
    "d": _die("difficulty", "- F FF T T T TT FT"),
    "c": _die("challenge", "- F F FF FF T T FT FT TT TT ?"),
    "s": _die("setback", "- - F F T T"),
}


def dice_in_words(letters: str) -> str:
    counts = ((letters.count(letter), die.name) for letter, die in DICE.items())
    return " + ".join(f"{many} {name}" for many, name in counts if many)


class Net(NamedTuple):
    """Symbols after cancelling. Failure and threat are negative."""

    successes: int = 0
    advantage: int = 0
    triumph: int = 0
    despair: int = 0

    def plus(self, other: "Net") -> "Net":
        return Net(*map(int.__add__, self, other))

    @property
    def to_spend(self) -> "Net":
        return self._replace(successes=0)

    @property
    def symbols(self) -> Symbols:
        counted = (
            (abs(self.successes), "success" if self.successes > 0 else "failure"),
            (abs(self.advantage), "advantage" if self.advantage > 0 else "threat"),
            (self.triumph, "triumph"),
            (self.despair, "despair"),
        )
        return tuple(Symbol(many, name) for many, name in counted if many)

    def counts(self) -> list[str]:
        return [f"{many} {name}" for many, name in self.symbols]

    @property
    def score(self) -> str:
        return ", ".join(self.counts())

    @property
    def told(self) -> str:
        return self.score or "nothing"


NOTHING = Net()


def cancel(
    success: int, advantage: int, triumph: int, failure: int, threat: int, despair: int
) -> Net:
    """A Triumph is also a success, and a Despair is also a failure."""
    return Net(success + triumph - failure - despair, advantage - threat, triumph, despair)


def _net(symbols: Sequence[str]) -> Net:
    return cancel(*map(symbols.count, _SYMBOLS.values()))


class Side(NamedTuple):
    """The d8s, d12s and d6s of one side of a pool: for the slicer, or against."""

    plain: int = 0
    upgraded: int = 0
    extra: int = 0

    def upgrade(self, times: int) -> "Side":
        """Each turns a d8 into a d12, or adds a d8 when there is none."""
        turned = min(times, self.plain)
        added_and_turned, added = divmod(times - turned, 2)
        upgraded = self.upgraded + turned + added_and_turned
        return Side(self.plain - turned + added, upgraded, self.extra)

    def downgrade(self, times: int) -> "Side":
        turned = min(times, self.upgraded)
        return Side(self.plain + turned, self.upgraded - turned, self.extra)

    def add(self, plain: int = 0, extra: int = 0) -> "Side":
        return Side(self.plain + plain, self.upgraded, self.extra + extra)

    def remove(self, extra: int) -> "Side":
        return Side(self.plain, self.upgraded, max(0, self.extra - extra))

    def letters(self, three: str) -> str:
        return "".join(map(str.__mul__, three, self))


# A die's distribution is a polynomial packed into one integer, a coefficient every _BITS bits, so
# that multiplying integers combines dice. A face is worth -2 to 2, and is stored 2 higher.
MOST_DICE = 40
_BITS: int = (12**MOST_DICE).bit_length() + 1
_MASK = (1 << _BITS) - 1
_LIFT = 2
_FACES = {letter: tuple(map(_net, die.symbols)) for letter, die in DICE.items()}
_PACKED = {
    name: {
        letter: sum(1 << _BITS * (getattr(face, name) + _LIFT) for face in faces)
        for letter, faces in _FACES.items()
    }
    for name in ("successes", "advantage")
}
_DECISIVE = 4 * MOST_DICE  # more successes or failures than other dice and talents can cancel


def _packed(letters: str, name: str) -> int:
    return prod(die ** letters.count(letter) for letter, die in _PACKED[name].items())


def _chance(letters: str, needed: int) -> float:
    """The chance of at least that many net successes. `% _MASK` adds up the coefficients."""
    ways = _packed(letters, "successes")
    enough = ways >> _BITS * max(0, needed + _LIFT * len(letters))
    return (enough % _MASK) / (ways % _MASK)


def _call(letters: str, name: str) -> Call:
    packed, lift = _packed(letters, name), _LIFT * len(letters)
    ways = {net: packed >> _BITS * (net + lift) & _MASK for net in range(-lift, lift + 1)}
    possible = [net for net, many in ways.items() if many]
    return Call(
        name, name.capitalize(), possible[0], possible[-1], max(possible, key=ways.__getitem__)
    )


def _place(net: Net, dice: int) -> int:
    """Where the successes and advantage of so many dice fall in a grid that is read row by row."""
    lift = _LIFT * dice
    return (net.successes + lift) * _ROW + net.advantage + lift


_ROW = 2 * _LIFT * MOST_DICE + 1
_COMMON_PLACES = {
    letter: {_place(face, 1) for face in faces if not (face.triumph or face.despair)}
    for letter, faces in _FACES.items()
}


def _can_give(letters: str, net: Net) -> bool:
    """Does any throw come to `net`, each of whose numbers is within its own range?

    A die that shows a Triumph or a Despair shows nothing else, so those dice are set aside. The
    others are added one by one to `reached`, which has a bit for each place in the grid.
    """
    others = letters.replace("p", "", net.triumph).replace("c", "", net.despair)
    rest = Net(net.successes - net.triumph + net.despair, net.advantage)
    if max(map(abs, rest)) > _LIFT * len(others):
        return False
    reached = 1
    for letter in others:
        reached = reduce(or_, [reached << place for place in _COMMON_PLACES[letter]])
    return bool(reached >> _place(rest, len(others)) & 1)


class Narrative(Roll[Net]):
    """The dice in `letters`, which may be only a part of a check.

    The rest of it is the symbols that are there `before` them and the dice that come `after`.
    Those bear on the odds, but are no part of this roll's outcome, whether it is thrown or called.
    """

    def __init__(self, letters: str, before: Net = NOTHING, after: str = "") -> None:
        self.letters, self.before, self.after = letters, before, after
        self.dice = tuple(map(DICE.__getitem__, letters))

    def read(self, faces: Sequence[int]) -> Net:
        thrown = zip(self.dice, faces, strict=True)
        return _net([symbol for die, face in thrown for symbol in die.symbols[face - 1]])

    def calls(self) -> tuple[Call, ...]:
        rare = (
            Call(name, name.capitalize(), 0, self.letters.count(letter), 0, True)
            for name, letter in (("triumph", "p"), ("despair", "c"))
            if letter in self.letters
        )
        calls = (_call(self.letters, "successes"), _call(self.letters, "advantage"), *rare)
        if self.before == NOTHING:
            return calls
        return tuple(call._replace(label=f"Dice {call.name}") for call in calls)

    def complete(self, values: Mapping[str, int]) -> dict[str, int]:
        values = super().complete(values)
        if not _can_give(self.letters, net := Net(**values)):
            gives = f"exactly {net.score}" if net.score else "no symbols at all"
            raise Refusal(f"no throw of {dice_in_words(self.letters)} comes to {gives}")
        return values

    def called(self, values: Mapping[str, int]) -> Net:
        return Net(**values)

    def branches(self) -> Iterator[tuple[Net, float]]:
        """The chances that the whole pool passes and fails, as outcomes too large to reverse."""
        passes = _chance(self.letters + self.after, 1 - self.before.successes)
        if passes > 0:
            yield Net(_DECISIVE), passes
        if passes < 1:
            yield Net(-_DECISIVE), 1 - passes

    def tell(self, outcome: Net, faces: Sequence[int], public: bool) -> str:
        return f"{dice_in_words(self.letters)}, for {outcome.told}"

    def score(self, outcome: Net) -> str:
        return outcome.score

    def symbols(self, outcome: Net) -> Symbols:
        return outcome.symbols
