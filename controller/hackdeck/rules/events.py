"""What a line made happen, for the log and for the table to see and hear."""

from typing import Literal, NamedTuple

from hackdeck.rules.dice import Shown

Cue = Literal[
    "", "success", "failure", "granted", "locked-out", "last-die", "alarm", "time-up", "undo"
]


class Event(NamedTuple):
    text: str  # the GM's account
    public: str | None  # the players' account; None if they may not know that it happened
    cue: Cue = ""
    banner: str = ""  # up to three short words for large type: "ACCESS GRANTED"
    dice: tuple[Shown, ...] = ()
    score: str = ""  # the roll's outcome, for large type
    thrown: bool = False  # the deck rolled the dice, so they tumble
    reveals: str = ""
    why: str = ""  # what the roll is for, which can be shown before its outcome
    quiet: bool = False  # the screen shows it anyway, so it needs no notice
