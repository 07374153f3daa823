"""Kinds of roll. Rules ask for an outcome; faces, a called total or the odds can each supply it."""

import itertools
import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from hackdeck.rules.refusal import Refusal
from hackdeck.rules.words import dice_count

T = TypeVar("T")
UNKNOWN_BONUS = 10  # the most that a called total may owe to a bonus that the deck does not know


class Die(NamedTuple):
    sides: int
    name: str = ""  # for a die with symbols
    symbols: tuple[tuple[str, ...], ...] = ()  # on each face, from the first


class Shown(NamedTuple):
    """A die as it fell. Its `fate` is "kept" or "lost" in a pool, or "dropped" or "minus"."""

    die: Die
    face: int
    fate: str = ""


class Symbol(NamedTuple):
    many: int
    name: str


Symbols = tuple[Symbol, ...]


class Call(NamedTuple):
    """A number that a player can call out in place of the faces."""

    name: str
    label: str
    low: int
    high: int
    start: int
    rare: bool = False  # nearly always left at its start
    among: tuple[int, ...] = ()  # the only values that matter, if not all from `low` to `high`

    @property
    def allowed(self) -> range:
        if self.name == "total":
            return range(self.low, self.high + UNKNOWN_BONUS + 1)
        return range(self.low, self.high + 1)


class Roll(Generic[T]):
    dice: tuple[Die, ...]

    def read(self, faces: Sequence[int]) -> T:
        raise NotImplementedError

    def calls(self) -> tuple[Call, ...]:
        """List the fewest numbers that give the outcome. The first must always be called."""
        raise NotImplementedError

    def complete(self, values: Mapping[str, int]) -> dict[str, int]:
        """Return a value for each of `calls`, or refuse values that no throw could give.

        Each of `values` is within its own call's range already.
        """
        return {call.name: values.get(call.name, 0) for call in self.calls()}

    def called(self, values: Mapping[str, int]) -> T:
        """Return the outcome from a value for each of `calls`."""
        raise NotImplementedError

    def branches(self) -> Iterable[tuple[T, float]]:
        """List one outcome of each sort that can change the result, with that sort's chance."""
        raise NotImplementedError

    def tell(self, outcome: T, faces: Sequence[int], public: bool) -> str:
        """Put the roll into words. `faces` is empty when the outcome was called."""
        raise NotImplementedError

    def score(self, outcome: T) -> str:
        """Put the outcome into a few letters for large type, which players see."""
        return str(outcome)

    def in_short(self, outcome: T) -> str:
        """Put the outcome into a word or two, which stay on the panel until the next roll."""
        return self.score(outcome)

    def symbols(self, outcome: T) -> Symbols | None:
        """Return what is left after cancelling, if these are dice with symbols."""
        return None

    def show(self, faces: Sequence[int]) -> tuple[Shown, ...]:
        return tuple(map(Shown, self.dice, faces))

    def show_called(self, outcome: T) -> tuple[Shown, ...]:
        """Return dice with no faces, if a called outcome tells what became of them."""
        return ()

    def against(self) -> str:
        """Name the number that this is rolled against, as players may know it: "DC 15"."""
        return ""


def notation(dice: Iterable[Die]) -> str:
    return "+".join(f"{len(list(run))}d{die.sides}" for die, run in itertools.groupby(dice))


@lru_cache(maxsize=256)
def _sums(dice: tuple[int, ...]) -> Mapping[int, int]:
    """Count the ways to throw each total. A negative size is a die that is taken away."""
    lowest, ways = 0, [1]
    for sides in dice:
        lowest, size = lowest + min(sides, 1), abs(sides)
        so_far = list(itertools.accumulate([*[0] * size, *ways, *[0] * (size - 1)]))
        ways = [upto - below for upto, below in zip(so_far[size:], so_far, strict=False)]
    return dict(enumerate(ways, lowest))


def _kept(faces: Sequence[int], keep: int) -> list[int]:
    return sorted(faces, reverse=keep > 0)[: abs(keep)] if keep else list(faces)


@lru_cache(maxsize=64)
def _naturals(dice: tuple[int, ...], keep: int) -> Mapping[int, int]:
    throws = itertools.product(*(range(1, sides + 1) for sides in dice))
    return Counter(sum(_kept(faces, keep)) for faces in throws) if keep else _sums(dice)


def _added(terms: Iterable[int]) -> str:
    return " + ".join(map(str, terms)).replace("+ -", "- ")


class Sum(Roll[int]):
    """Dice added up: `Sum(6, 6)`, `Sum(4, bonus=2)`."""

    def __init__(self, *sides: int, bonus: int = 0) -> None:
        self.sides, self.bonus = sides, bonus
        self.dice = tuple(map(Die, sides))

    def read(self, faces: Sequence[int]) -> int:
        return sum(faces) + self.bonus

    def calls(self) -> tuple[Call, ...]:
        low, high = len(self.sides), sum(self.sides)
        return (Call("sum", "Dice show", low, high, (low + high) // 2),)

    def called(self, values: Mapping[str, int]) -> int:
        return values["sum"] + self.bonus

    def branches(self) -> Iterable[tuple[int, float]]:
        throws = math.prod(self.sides)
        return ((total + self.bonus, ways / throws) for total, ways in _sums(self.sides).items())

    def tell(self, outcome: int, faces: Sequence[int], public: bool) -> str:
        terms = [*(faces or [outcome - self.bonus]), *filter(None, [self.bonus])]
        working = f"{_added(terms)} = " if len(terms) > 1 else ""
        return f"{notation(self.dice)} gives {working}{outcome}"


class Incidental(Sum):
    """A sum that cannot change the action's result, so odds need follow only one total."""

    def branches(self) -> Iterable[tuple[int, float]]:
        return [(len(self.sides) + self.bonus, 1.0)]


class Checked(NamedTuple):
    total: int
    dc: int
    natural: int  # 20 or 1 when the kept d20 showed that, otherwise 0

    @property
    def passed(self) -> bool:
        return self.total >= self.dc

    @property
    def margin(self) -> int:
        return self.total - self.dc


class Check(Roll[Checked]):
    """Dice and a bonus against a difficulty.

    `keep` keeps that many of the best `dice`, or of the worst if negative. `extra` dice are then
    added, or taken away if negative. `naturals` lists the d20 faces that the rule cares about,
    and odds try every total. To make them quicker, give `marks`: every total besides the DC at
    which the result can change, which is `()` if only passing matters.
    """

    def __init__(
        self,
        bonus: int,
        dc: int,
        *,
        dice: tuple[int, ...] = (20,),
        keep: int = 0,
        extra: tuple[int, ...] = (),
        naturals: tuple[int, ...] = (),
        marks: tuple[int, ...] | None = None,
        secret_dc: bool = False,
        term: str = "DC",
    ) -> None:
        self.bonus, self.dc, self.main, self.keep, self.extra = bonus, dc, dice, keep, extra
        self.naturals, self.marks, self.secret_dc, self.term = naturals, marks, secret_dc, term
        self.dice = tuple(Die(abs(sides)) for sides in dice + extra)

    def _terms(self, faces: Sequence[int]) -> tuple[list[int], list[int]]:
        main, extra = faces[: len(self.main)], faces[len(self.main) :]
        signed = [face if size > 0 else -face for face, size in zip(extra, self.extra, strict=True)]
        return _kept(main, self.keep), signed

    def _outcome(self, total: int, natural: int) -> Checked:
        return Checked(total, self.dc, natural if natural in self.naturals else 0)

    def read(self, faces: Sequence[int]) -> Checked:
        kept, extra = self._terms(faces)
        return self._outcome(sum(kept) + sum(extra) + self.bonus, sum(kept))

    def calls(self) -> tuple[Call, ...]:
        main, extra = _naturals(self.main, self.keep), _sums(self.extra)
        low, high = min(main) + min(extra) + self.bonus, max(main) + max(extra) + self.bonus
        total = Call("total", "Total", low, high, (low + high) // 2)
        natural = Call(
            "natural", "Natural", 0, max(main), 0, True, (0, *sorted(self.naturals, reverse=True))
        )
        return (total, natural) if self.naturals else (total,)

    def naturals_by_total(self) -> dict[int, int]:
        """Map each total that tells its natural to that natural, or to 0 if no rule cares."""
        sorts: dict[int, set[int]] = {}
        for face in _naturals(self.main, self.keep) if self.naturals else ():
            for more in _sums(self.extra):
                sort = face if face in self.naturals else 0
                sorts.setdefault(face + more + self.bonus, set()).add(sort)
        return {total: min(faces) for total, faces in sorts.items() if len(faces) == 1}

    def complete(self, values: Mapping[str, int]) -> dict[str, int]:
        total, natural, extra = values["total"], values.get("natural"), _sums(self.extra)
        if natural:
            low, high = natural + self.bonus + min(extra), natural + self.bonus + max(extra)
            boosted = natural == max(_naturals(self.main, self.keep)) and total > high
            if not (low <= total <= high or boosted):
                gives = low if low == high else f"{low} to {high}"
                raise Refusal(f"a natural {natural} at {self.bonus:+} gives {gives}, not {total}")
        if natural is None:
            natural = self.naturals_by_total().get(total, 0)
        return {"total": total, "natural": natural}

    def called(self, values: Mapping[str, int]) -> Checked:
        return self._outcome(values["total"], values.get("natural", 0))

    def branches(self) -> Iterable[tuple[Checked, float]]:
        sorts = _sorts(self.main, self.keep, self.extra, self.naturals, self._cuts())
        return ((self._outcome(rolled + self.bonus, face), odds) for rolled, face, odds in sorts)

    def _cuts(self) -> tuple[int, ...]:
        if self.marks is None:
            total = self.calls()[0]
            return tuple(range(total.low - self.bonus, total.high - self.bonus + 1))
        return tuple(sorted(total - self.bonus for total in (self.dc, *self.marks)))

    def tell(self, outcome: Checked, faces: Sequence[int], public: bool) -> str:
        against = "" if public and self.secret_dc else f" against {self.term} {self.dc}"
        if not faces:
            natural = f" (natural {outcome.natural})" if outcome.natural else ""
            over = outcome.total - self.calls()[0].high
            extra_bonus = f" ({over} more than the dice can give)" if over > 0 else ""
            return f"called {outcome.total}{natural}{extra_bonus}{against}"
        kept, extra = self._terms(faces)
        thrown = ", ".join(map(str, faces[: len(self.main)]))
        keeping = f"{'best' if self.keep > 0 else 'worst'} of ({thrown}) " if self.keep else ""
        terms = [*kept, *extra, *([self.bonus] if self.bonus or self.main else [])]
        working = f"{_added(terms)} = " if len(terms) > 1 else ""
        return f"{keeping}{working}{outcome.total}{against}"

    def against(self) -> str:
        return f"{self.term} {'?' if self.secret_dc else self.dc}"

    def score(self, outcome: Checked) -> str:
        return str(outcome.total)

    def show(self, faces: Sequence[int]) -> tuple[Shown, ...]:
        kept = Counter(self._terms(faces)[0])
        fates = []
        for face in faces[: len(self.main)]:
            fates.append("" if kept[face] > 0 else "dropped")
            kept[face] -= 1
        fates += ["" if size > 0 else "minus" for size in self.extra]
        return tuple(map(Shown, self.dice, faces, fates))


@lru_cache(maxsize=512)
def _sorts(
    dice: tuple[int, ...],
    keep: int,
    extra: tuple[int, ...],
    naturals: tuple[int, ...],
    cuts: tuple[int, ...],
) -> tuple[tuple[int, int, float], ...]:
    """Group a check's throws by natural and by cuts reached, as (a total, natural, chance)."""
    sample: dict[tuple[int, int], int] = {}
    ways: Counter[tuple[int, int]] = Counter()
    for main, main_ways in _naturals(dice, keep).items():
        for more, more_ways in _sums(extra).items():
            sort = (main if main in naturals else 0, bisect(cuts, main + more))
            sample[sort] = main + more
            ways[sort] += main_ways * more_ways
    throws = ways.total()
    return tuple((sample[sort], sort[0], many / throws) for sort, many in ways.items())


class Countdown(Roll[int]):
    """A pool that loses each die showing `burns` or more. The outcome is the number lost.

    With `up_to`, no higher face is lost. `spare` more dice are in the pool, but are not rolled.
    """

    def __init__(
        self, size: int, burns: int = 6, *, sides: int = 6, up_to: int = 0, spare: int = 0
    ) -> None:
        self.size, self.spare, self.die = size, spare, Die(sides)
        self.loses = range(burns, (up_to or sides) + 1)
        self.dice = (self.die,) * size

    @property
    def chance_each(self) -> float:
        return len(self.loses) / self.die.sides

    def empty_within(self, rounds: int) -> float:
        return (1 - (1 - self.chance_each) ** rounds) ** self.size

    def read(self, faces: Sequence[int]) -> int:
        return sum(face in self.loses for face in faces)

    def calls(self) -> tuple[Call, ...]:
        low, high = self.loses[0], self.loses[-1]
        if low == high:
            label = {1: "Ones", 6: "Sixes"}.get(low, f"Showing {low}")
        else:
            label = f"{low} or more" if high == self.die.sides else f"{low} to {high}"
        return (Call("lost", label, 0, self.size, int(self.size * self.chance_each)),)

    def called(self, values: Mapping[str, int]) -> int:
        return values["lost"]

    def branches(self) -> Iterable[tuple[int, float]]:
        size, each = self.size, self.chance_each
        return (
            (lost, math.comb(size, lost) * each**lost * (1 - each) ** (size - lost))
            for lost in range(size + 1)
        )

    def tell(self, outcome: int, faces: Sequence[int], public: bool) -> str:
        thrown = " ".join(map(str, faces)) or notation(self.dice)
        return f"{thrown} loses {dice_count(outcome)}"

    def score(self, outcome: int) -> str:
        return str(self.size + self.spare - outcome)

    def in_short(self, outcome: int) -> str:
        return f"{outcome or 'none'} lost"

    def show(self, faces: Sequence[int]) -> tuple[Shown, ...]:
        return tuple(Shown(self.die, n, "lost" if n in self.loses else "kept") for n in faces)

    def show_called(self, outcome: int) -> tuple[Shown, ...]:
        kept, lost = Shown(self.die, 0, "kept"), Shown(self.die, 0, "lost")
        return (kept,) * (self.size - outcome) + (lost,) * outcome
