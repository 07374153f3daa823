"""Records, which are all that a game's state is made of, and those that every game shares."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Self, TypeVar, dataclass_transform

from hackdeck.rules.state import RecordKey

R = TypeVar("R")
LONGEST_TEXT = 500
ENGINE = "deck."  # the engine's tags begin with this, so that no game's can be the same
_TAGS: dict[type, str] = {}


class GameError(Exception):
    """A mistake in a game's code. Its message says how to mend it, and holds no secret."""


@dataclass_transform(frozen_default=True)
def record(tag: str) -> Callable[[type[R]], type[R]]:
    """Make a frozen dataclass that can be put in a scene. Saves know it only by its `tag`."""
    if not isinstance(tag, str):
        raise GameError('a record needs a tag, as in @record("lock")')

    def declare(kind: type[R]) -> type[R]:
        if tag.startswith(ENGINE) != kind.__module__.startswith("hackdeck.rules."):
            raise GameError(f'the tag of {kind.__name__} cannot begin with "{ENGINE}"')
        _TAGS[kind] = tag
        return dataclass(frozen=True)(kind)

    return declare


def records_in(package: str) -> dict[type, str]:
    """Return the tag of each record class that a package has declared."""
    return {k: tag for k, tag in _TAGS.items() if f"{k.__module__}.".startswith(f"{package}.")}


@dataclass(frozen=True)
class Named:
    """Something that the GM makes and names. Records about it hold its id, so it can be renamed."""

    id: int = 0
    name: str = ""
    gone: bool = False

    @property
    def in_play(self) -> bool:
        """Is it here, and neither removed nor waiting to be unveiled?"""
        return not (self.gone or getattr(self, "later", False))

    def edited(self, given: Collection[str]) -> Self:
        """Fill in what follows from the attributes just `given`, or refuse them."""
        return self

    def suggested_name(self) -> str:
        return type(self).__name__


@record("deck.focus")
class Focus:
    """The ids of the selected hacker and target. An id of 0 means that none is selected."""

    hacker: int = 0
    target: int = 0


@record("deck.round")
class Round:
    clock: int = 0
    number: int = 1
    done: tuple[int, ...] = ()


@record("deck.moved")
class Moved:
    """A hacker's latest move, filed under the hacker. It is this turn's while the clock stands."""

    target: int = 0
    clock: int = -1


@record("deck.order")
class TurnOrder:
    """Hackers whom the GM has placed. The rest follow, oldest first."""

    first: tuple[int, ...] = ()


@record("deck.result")
class Result:
    success: bool | None = None


@record("deck.story")
class Story:
    title: str = ""
    reveal: str = ""
    revealed: tuple[str, ...] = ()
    intro: str = ""


@record("deck.ending")
class Ending:
    """The scene is over, and nothing more can be done in it."""

    won: bool = False
    text: str = ""


@record("deck.breached")
class Breached:
    """Marks a target that a hack has succeeded against."""


@record("deck.timer")
class Timer:
    """A timer. It has `budget` left, less the real time spent and the game time from `since`.

    So time passing rewrites no timer, and real time stays outside the undo history.
    """

    id: int
    name: str
    length: int
    budget: float
    since: int
    live: bool = False
    paused: bool = False
    hidden: bool = False
    loud: bool = False  # its end is an event for the whole table
    over: bool = False  # its end has been dealt with
    set_for: int = 0  # the length that it started with, whereas `length` is the most that it had
    both: bool = False  # it is live, and follows game time as well
    repeat: bool = False  # it starts again as it ends, and so is never over
    later: bool = False  # it is not in play until it is unveiled
    listed: bool = False  # it is hidden, but players see that it exists
    span: str = ""  # the length as the GM wrote it, which may have dice

    @property
    def runs(self) -> str:
        return "both" if self.both else "live" if self.live else "game"

    @property
    def stopped(self) -> bool:
        return self.paused or self.later or self.over


@record("deck.remembered")
class Remembered:
    """A field's last value, filed under its verb, its name and the hacker or target that has it."""

    value: str = ""


@record("deck.roster-change")
class RosterChange:
    """What the latest step to change the roster did to one entry. An empty one is no entry."""

    id: int = 0
    before: dict[str, str] = field(default_factory=dict)
    after: dict[str, str] = field(default_factory=dict)


@record("deck.not-in-roster")
class NotInRoster:
    """Marks a hacker who belongs to a scenario file, and so never changes the roster."""


@record("deck.arrival")
class Arrival:
    """What a hacker brought from the roster, filed under the hacker. It is the GM's secret."""

    name: str = ""
    saved: str = ""  # their belongings, as the campaign had saved them
    told: str = ""  # the same for the log, or nothing if they brought nothing


@record("deck.departure")
class Departure:
    """When a hacker was removed, and the timers that went with them. Its key is the hacker."""

    clock: int = 0
    timers: tuple[tuple[RecordKey, Timer], ...] = ()


@record("deck.response")
class Response:
    """What called for the response that is on its way, filed under the target.

    A response with no such record cannot be called off.
    """

    causes: tuple[RecordKey, ...] = ()
