"""The kinds of tracker: pools, clocks, usage dice, tension pools and codes.

A tick has three parts: `readied`, then any roll from `throw`, then `rolled`. Play and the odds both
go through those, so they cannot disagree.
"""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, NamedTuple, Self

from hackdeck.rules.dice import Countdown, Roll, Sum, notation
from hackdeck.rules.dice_fields import USUAL_DICE, Amount, Faces, Sides
from hackdeck.rules.events import Cue
from hackdeck.rules.fields import Choice, Flag, Number, Text
from hackdeck.rules.gauge import Gauge
from hackdeck.rules.items import Hidden, Item
from hackdeck.rules.records import record
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.words import count, dice_count

MOST_DICE, MOST_SEGMENTS, MOST_TENSION, MOST_TRIES = 100, 1000, 20, 100
SPEEDS = {"slow": "Slow: 6", "medium": "Medium: 5-6", "fast": "Fast: 4-6"}
USAGE_STEPS_ON = 2  # a usage die steps down on this face or less


class Tick(NamedTuple):
    """What a `tick` line asks for. `by` is for a clock, and `roll` is for a tension pool."""

    by: Amount = Amount((), 1)
    roll: bool = False


class Outcome(NamedTuple):
    text: str
    cue: Cue = ""
    banner: str = ""


@dataclass(frozen=True)
class Tracker(Item):
    hidden: Hidden = "no"
    paused: Annotated[bool, Flag(unlisted=True)] = False

    rising: ClassVar[bool] = False  # whether its value runs up to its end, or else down

    @property
    def known(self) -> bool:
        return self.hidden == "no" and not self.later

    @property
    def value(self) -> int:
        return self.gauge().value

    @property
    def ended(self) -> bool:
        return not self.value

    def gauge(self) -> Gauge:
        raise NotImplementedError

    def with_value(self, value: int) -> Self:
        """Return it with the value that the GM has set, or refuse one that it cannot have."""
        raise NotImplementedError

    def check_tick(self) -> None:
        """Refuse a tick, if it has nothing left to give."""

    def readied(self, tick: Tick) -> Self:
        return self

    def throw(self, tick: Tick) -> Roll[int] | None:
        return None

    def rolled(self, tick: Tick, outcome: int, kept: Sequence[int]) -> Self:
        """Return it after its roll. `kept` holds any known faces that were not lost."""
        return self

    def ends(self, after: Self, outcome: int) -> bool:
        """Is it an end to go from this to `after`, by a roll that gave `outcome`?"""
        return after.ended and not self.ended

    def tell(self, after: Self, outcome: int) -> Outcome:
        raise NotImplementedError

    def _at_most(self, value: int, most: int, what: str) -> int:
        if value > most:
            raise Refusal(
                f"{self.name} has room for {most} {what}, not {value}", "that is too many"
            )
        return value


def faces_for(size: int, faces: Sequence[int]) -> tuple[int, ...]:
    """Cut or pad a pool's faces to `size` dice. An added die has no face until it rolls."""
    return (*faces[:size], *[0] * (size - len(faces)))


def dice_left(before: int, now: int) -> Outcome:
    if now == 1 < before:
        return Outcome("one die left", "last-die", "LAST DIE")
    return Outcome(f"{dice_count(now)} left")


@record("deck.pool")
class Pool(Tracker):
    """Make or change a pool of dice that shrinks as it is rolled."""

    size: Annotated[int, Number(1, MOST_DICE, label="Dice", start=6, remember="game")] = 0
    speed: Annotated[str, Choice(SPEEDS, start="slow", remember="game")] = "slow"
    die: Annotated[int, Sides(any_size=True, more=True)] = 6
    loses: Annotated[str, Faces({"1": "1", "1-2": "1-2", "1-3": "1-3"}, more=True)] = ""
    most: Annotated[int, Number(0, MOST_DICE, label="Rolls at most", more=True)] = 0
    rolls: Annotated[str, Choice({"round": "Each round", "call": "When ticked"}, more=True)] = (
        "round"
    )
    full: int = 0  # the size that it was last filled to
    faces: tuple[int, ...] = ()  # as the dice that are left last fell

    needs = ("size",)

    @property
    def lost_faces(self) -> range:
        """The faces in `loses`, or else the top one, two or three by its `speed`."""
        if self.loses:
            low, _, high = self.loses.partition("-")
            return range(int(low), int(high or low) + 1)
        return range(max(1, self.die - list(SPEEDS).index(self.speed)), self.die + 1)

    @property
    def loses_text(self) -> str:
        return "-".join(map(str, sorted({self.lost_faces[0], self.lost_faces[-1]})))

    def edited(self, given: Collection[str]) -> Self:
        pool = replace(self, loses="") if "speed" in given and "loses" not in given else self
        if pool.lost_faces[0] < 1 or pool.lost_faces[-1] > pool.die:
            reason = f"a d{pool.die} cannot show {pool.loses}"
            raise Refusal(f"Loses: {reason}", typed=f"loses: {reason}")
        pool = replace(pool, faces=()) if {"size", "die"} & {*given} else pool
        return replace(pool, full=pool.size) if "size" in given else pool

    def gauge(self) -> Gauge:
        faces = faces_for(self.size, self.faces)
        return Gauge(self.name, "dice", self.size, faces=faces, sides=self.die)

    def with_value(self, value: int) -> Self:
        size = self._at_most(value, MOST_DICE, "dice")
        return replace(self, size=size, faces=self.faces[:size], full=self.full or self.size)

    def check_tick(self) -> None:
        if not self.size:
            raise Refusal(f"{self.name} is empty")

    def throw(self, tick: Tick) -> Countdown:
        thrown, lost = min(self.size, self.most or self.size), self.lost_faces
        return Countdown(thrown, lost[0], sides=self.die, up_to=lost[-1], spare=self.size - thrown)

    def rolled(self, tick: Tick, outcome: int, kept: Sequence[int]) -> Self:
        return replace(self.with_value(self.size - outcome), faces=tuple(kept))

    def tell(self, after: Self, outcome: int) -> Outcome:
        if after.size:
            return dice_left(self.size, after.size)
        return Outcome("it is empty", "time-up", "EMPTY")


@record("deck.clock")
class Clock(Tracker):
    """Make or change a clock, whose segments are filled by ticks."""

    size: Annotated[int, Number(1, MOST_SEGMENTS, label="Segments")] = 6
    filled: Annotated[int, Number(0, MOST_SEGMENTS)] = 0

    rising = True

    @property
    def ended(self) -> bool:
        return self.filled >= self.size

    def edited(self, given: Collection[str]) -> Self:
        return self.with_value(self.filled if "filled" in given else min(self.filled, self.size))

    def gauge(self) -> Gauge:
        return Gauge(self.name, "clock", self.filled, self.size)

    def with_value(self, value: int) -> Self:
        return replace(self, filled=self._at_most(value, self.size, "filled segments"))

    def throw(self, tick: Tick) -> Sum | None:
        dice, bonus = tick.by
        if dice and min(dice) < 0 < max(dice):
            raise Refusal("a tick's dice must all be added, or all be taken away")
        return Sum(*map(abs, dice), bonus=bonus if dice[0] > 0 else -bonus) if dice else None

    def rolled(self, tick: Tick, outcome: int, kept: Sequence[int]) -> Self:
        dice, bonus = tick.by
        change = bonus if not dice else outcome if dice[0] > 0 else -outcome
        return self.with_value(max(0, min(self.filled + change, self.size)))

    def tell(self, after: Self, outcome: int) -> Outcome:
        text = f"{after.filled} of {after.size}"
        if self.ends(after, outcome):
            return Outcome(f"{text}, so it is full", "time-up", "FULL")
        return Outcome(text, "fill" if after.filled >= self.filled else "step-down")


@record("deck.usage")
class Usage(Tracker):
    """Make or change a usage die, which steps down a size on a 1 or a 2."""

    die: Annotated[int, Sides(any_size=False)] = 8
    full: int = 0  # the size that it was last given

    def edited(self, given: Collection[str]) -> Self:
        return replace(self, full=self.die) if "die" in given or not self.full else self

    def gauge(self) -> Gauge:
        return Gauge(self.name, "usage", self.die, max(self.full, self.die))

    def with_value(self, value: int) -> Self:
        if value not in (0, *USUAL_DICE):
            sizes = ", ".join(map(str, USUAL_DICE))
            raise Refusal(f"a usage die has {sizes} or 0 sides, not {value}")
        return replace(self, die=value)

    def check_tick(self) -> None:
        if not self.die:
            raise Refusal(f"{self.name} is spent")

    def throw(self, tick: Tick) -> Sum:
        return Sum(self.die)

    def rolled(self, tick: Tick, outcome: int, kept: Sequence[int]) -> Self:
        smaller = max(sides for sides in (0, *USUAL_DICE) if sides < self.die)
        return self.with_value(smaller) if outcome <= USAGE_STEPS_ON else self

    def tell(self, after: Self, outcome: int) -> Outcome:
        if after.die == self.die:
            return Outcome(f"it stays a d{self.die}")
        if after.die:
            return Outcome(f"down to a d{after.die}", "step-down")
        return Outcome("it is spent", "time-up", "SPENT")


class _Ones(Countdown):
    """A tension pool's roll. The outcome is the number of ones, and no die is lost."""

    def __init__(self, size: int) -> None:
        super().__init__(size, 1, up_to=1)

    def tell(self, outcome: int, faces: Sequence[int], public: bool) -> str:
        thrown = " ".join(map(str, faces)) or notation(self.dice)
        return f"{thrown} shows {count(outcome, 'one') if outcome else 'no ones'}"

    def score(self, outcome: int) -> str:
        return str(outcome)

    def in_short(self, outcome: int) -> str:
        return count(outcome, "one") if outcome else "no ones"


@record("deck.tension")
class Tension(Tracker):
    """Make or change a tension pool, which gains a d6 each tick and is rolled when it is full."""

    size: Annotated[int, Number(1, MOST_TENSION, label="Full at")] = 6
    filled: Annotated[int, Number(0, MOST_TENSION, label="Dice in it", more=True)] = 0

    rising = True

    @property
    def ended(self) -> bool:
        return False

    def edited(self, given: Collection[str]) -> Self:
        return self.with_value(self.filled if "filled" in given else min(self.filled, self.size))

    def gauge(self) -> Gauge:
        return Gauge(self.name, "tension", self.filled, self.size)

    def with_value(self, value: int) -> Self:
        return replace(self, filled=self._at_most(value, self.size, "dice"))

    def readied(self, tick: Tick) -> Self:
        return self if tick.roll else self.with_value(min(self.filled + 1, self.size))

    def throw(self, tick: Tick) -> Countdown | None:
        return _Ones(max(1, self.filled)) if tick.roll or self.filled == self.size else None

    def rolled(self, tick: Tick, outcome: int, kept: Sequence[int]) -> Self:
        return self if tick.roll or self.filled < self.size else self.with_value(0)

    def ends(self, after: Self, outcome: int) -> bool:
        return outcome > 0

    def tell(self, after: Self, outcome: int) -> Outcome:
        if after.filled > self.filled:
            return Outcome(f"{after.filled} of {count(after.size, 'die', 'dice')}", "add-die")
        return Outcome("trouble comes", "alarm", "TROUBLE") if outcome else Outcome("all is quiet")


def plain_code(text: str) -> str:
    """Keep only a code's letters and digits, without their case and accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@record("deck.code")
class Code(Tracker):
    """Make or change a passcode. Each wrong entry costs a try."""

    answer: Annotated[str, Text()] = ""
    tries: Annotated[int, Number(1, MOST_TRIES)] = 3
    left: int = -1  # the tries that are left
    opened: bool = False

    needs = ("answer",)

    def edited(self, given: Collection[str]) -> Self:
        if not plain_code(self.answer):
            raise Refusal("a code's answer needs at least one letter or digit")
        code = replace(self, opened=False) if "answer" in given else self
        return replace(code, left=code.tries) if "tries" in given or code.left < 0 else code

    def gauge(self) -> Gauge:
        limit, text = max(self.tries, self.left), "OPEN" if self.opened else ""
        return Gauge(self.name, "code", self.left, limit, text)

    def with_value(self, value: int) -> Self:
        return replace(self, left=self._at_most(value, MOST_TRIES, "tries"))

    def check_tick(self) -> None:
        raise Refusal(f"{self.name} is a code, which is entered and not ticked")

    def tell(self, after: Self, outcome: int) -> Outcome:
        if after.left == self.left:
            return Outcome("it is right", "granted", "CODE RIGHT")
        if not after.left:
            return Outcome("wrong, with no tries left", "locked-out", "LOCKED OUT")
        text = f"wrong, with {count(after.left, 'try', 'tries')} left"
        return (
            Outcome(text, "last-die", "LAST TRY") if after.left == 1 else Outcome(text, "failure")
        )
