"""What a line made happen, in parts, for the log and for the table to see and hear."""

from typing import Literal, NamedTuple, Self

from hackdeck.rules.dice import Shown, Symbols
from hackdeck.rules.gauge import Gauge

Cue = Literal[
    "", "success", "failure", "granted", "locked-out", "last-die", "alarm", "time-up", "undo",
    "fill", "step-down", "add-die", "unveil", "won", "lost", "hand-over", "take-back",
]  # fmt: skip
# An outcome is always drawn. A detail, such as a cost, is drawn beside the outcomes of its move and
# never in their place. A quiet event is only logged, because the screens show its effect anyway.
Weight = Literal["outcome", "detail", "quiet"]


class Account(NamedTuple):
    """An event in words. Screens lay the parts out, and only the log joins them all."""

    who: str = ""  # who does what: "Ada hacks Turret"
    working: str = ""  # how the dice added up: "10 + 5 = 15 against DC 15"
    outcome: str = ""  # what came of it: "five dice"
    finding: str = ""  # what was learnt, which takes time to read

    @property
    def text(self) -> str:
        before = ", ".join(filter(None, (self.who, self.working)))
        return ": ".join(filter(None, (before, self.outcome, self.finding)))

    @property
    def brief(self) -> str:
        """The text without the working, unless the working is all that there is to tell."""
        return self._replace(working="").text if self.outcome else self.text

    def with_outcome(self, more: str | None) -> Self:
        return self._replace(outcome=": ".join(filter(None, (self.outcome, more))))


class Event(NamedTuple):
    gm: Account
    players: Account | None  # None if they may not know that it happened
    weight: Weight = "outcome"
    cue: Cue = ""
    banner: str = ""  # up to three short words for large type: "ACCESS GRANTED"
    dice: tuple[Shown, ...] = ()
    score: str = ""  # the roll's outcome, for large type
    symbols: Symbols | None = None  # what a roll of dice with symbols came to
    thrown: bool = False  # the deck rolled the dice, so they tumble
    reveals: str = ""
    item: str = ""  # the name of the tracker or the check that this played
    before: Gauge | None = None  # the tracker that this changed, as it was
    after: Gauge | None = None  # and as it is now
    in_short: str = ""  # the roll's outcome in a word or two: "15", "2 lost"
    decided: bool = False  # it is the roll that decided its action
    alert: bool = False  # the GM must be told, since the table's screens say nothing of it
    called_dice: tuple[Shown, ...] = ()  # a pool whose loss was called: kept or lost, with face 0
    signal: str = ""  # the name of a signal that this sends to the room's props
    ends_scene: bool = False  # the GM has ended the scene, with no win or loss

    @classmethod
    def plain(cls, text: str, cue: Cue = "") -> Self:
        """Make an event that the GM and the players read in the same words."""
        return cls(Account(text), Account(text), cue=cue)

    @property
    def text(self) -> str:
        """The GM's entry in the log."""
        return self.gm.text

    @property
    def public(self) -> str | None:
        """The players' entry in the log."""
        return self.players.text if self.players else None
