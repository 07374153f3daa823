"""The records that every game shares. Class and field names are part of the save format."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Self

from hackdeck.rules.fields import Flag, Span, Text

LONGEST_TEXT = 500


@dataclass(frozen=True)
class Named:
    """Something that the GM makes and names. Records about it hold its id, so it can be renamed."""

    id: int = 0
    name: str = ""
    gone: bool = False

    def edited(self, given: Collection[str]) -> Self:
        """Fill in what follows from the attributes just `given`, or refuse them."""
        return self

    def suggested_name(self) -> str:
        return type(self).__name__


@dataclass(frozen=True)
class BaseTarget(Named):
    secret: Annotated[bool, Flag()] = False
    response: Annotated[str, Span(more=True)] = "0"
    reveal: Annotated[str, Text(LONGEST_TEXT, more=True)] = ""


@dataclass(frozen=True)
class Focus:
    """The selected hacker and target, by id. 0 is none."""

    hacker: int = 0
    target: int = 0


@dataclass(frozen=True)
class Round:
    clock: int = 0
    number: int = 1
    done: tuple[int, ...] = ()


@dataclass(frozen=True)
class Order:
    """Hackers whom the GM has placed. The rest follow, oldest first."""

    first: tuple[int, ...] = ()


@dataclass(frozen=True)
class Result:
    success: bool | None = None


@dataclass(frozen=True)
class Story:
    title: str = ""
    reveal: str = ""
    revealed: tuple[str, ...] = ()
    intro: str = ""


@dataclass(frozen=True)
class Pool(Named):
    size: int = 0
    speed: str = "slow"
    full: int = 0  # the size that it was last filled to
    faces: tuple[int, ...] = ()  # as the dice that are left last fell


@dataclass(frozen=True)
class Timer:
    """Its time left is `budget`, less real time spent and game time run since `since`.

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


@dataclass(frozen=True)
class Remembered:
    """A field's last value, filed under its verb, its name and the hacker or target that has it."""

    value: str = ""


@dataclass(frozen=True)
class RosterChange:
    """What the latest step to change the roster did to one entry. An empty one is no entry."""

    id: int = 0
    before: dict[str, str] = field(default_factory=dict)
    after: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class NotInRoster:
    """Filed under a hacker who belongs to a scenario file, and so leaves the roster alone."""


CORE_RECORDS = (
    Focus,
    Round,
    Order,
    Result,
    Story,
    Pool,
    Timer,
    Remembered,
    RosterChange,
    NotInRoster,
)
