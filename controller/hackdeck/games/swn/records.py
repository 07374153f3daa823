"""The records of hackers, systems and goals, with the presets and the built-in goals."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any, Self

from hackdeck.api import (
    BaseTarget,
    Choice,
    Flag,
    Named,
    Number,
    Scene,
    Selected,
    Span,
    Text,
    record,
    slug,
    titled,
)

TYPES = {"personal": -1, "business": 0, "corporation": 1, "megacorp": 2}
# Each preset gives a type, the number of shunts needed, and whether the system is sensitive.
PRESETS = {
    "small-business": ("business", 0, False),
    "personal-device": ("personal", 0, False),
    "professional": ("business", 1, False),
    "corporation": ("corporation", 1, False),
    "government": ("corporation", 2, False),
    "megacorp": ("megacorp", 2, False),
    "black-site": ("megacorp", 3, True),
    "savvy-personal": ("business", 0, False),
    "infotech-corp": ("corporation", 2, False),
    "major-government": ("megacorp", 2, False),
}


@record("hacker")
class Hacker(Named):
    program: Annotated[int, Number(-1, 10, start=1)] = 0
    int_: Annotated[int, Number(-5, 10, label="Int modifier", start=1)] = 0
    expert: Annotated[bool, Flag()] = False
    specialist: Annotated[int, Number(0, 2)] = 0
    focus: Annotated[int, Number(0, 2, label="Hacker focus")] = 0

    @property
    def master(self) -> bool:
        """With Hacker focus 2, no protocols are needed and control lasts for tens of minutes."""
        return self.focus == 2


@record("target")
class Target(BaseTarget):
    preset: Annotated[str | None, Choice(list(PRESETS))] = None
    type: Annotated[str, Choice(list(TYPES))] = "business"
    shunts_needed: Annotated[int, Number(0, 3, label="Needs shunts")] = 0
    sensitive: Annotated[bool, Flag()] = False
    foreign: Annotated[bool, Flag()] = False
    world: Annotated[str, Text(more=True)] = ""  # systems of one world share their protocols

    def edited(self, given: Collection[str]) -> Self:
        if not self.preset or "preset" not in given:
            return self
        row = zip(("type", "shunts_needed", "sensitive"), PRESETS[self.preset], strict=True)
        filled: dict[str, Any] = {key: value for key, value in row if key not in given}
        return replace(self, **filled)

    def suggested_name(self) -> str:
        # A preset's name would give a secret system's modifier away.
        return titled(self.preset) if self.preset and not self.secret else "System"


HACKER = Selected(Hacker, "hacker")
TARGET = Selected(Target, "target")


@record("goal")
class Goal(Named):
    """Add a goal for hacks, or replace a built-in one of the same name."""

    difficulty: Annotated[int, Number(2, 30)] = 10
    effect: Annotated[str, Choice(("data", "control", "sabotage"))] = "data"
    shunts: Annotated[
        str, Choice({"usual": "As needed", "never": "Never", "always": "At least 1"})
    ] = "usual"
    takes: Annotated[str, Span(more=True)] = "0"
    gives: Annotated[str, Text(120, more=True)] = "it works"


BUILT_IN = {
    "suppress": Goal(0, "Suppress", False, 8, "control", gives="one kind of device is off"),
    "subvert": Goal(0, "Subvert", False, 10, "control", gives="one kind of device obeys"),
    "question": Goal(0, "Question", False, 8, shunts="never", gives="one question is answered"),
    "information": Goal(0, "Information", False, 10, gives="all that it has on one topic"),
    "database": Goal(0, "Database", False, 12, "data", "always", "1h", "a whole database"),
    "sabotage": Goal(0, "Sabotage", False, 10, "sabotage", gives="wrecked until it is repaired"),
}


def goals(scene: Scene) -> dict[str, Goal]:
    return BUILT_IN | {slug(own.name): own for own in scene.every(Goal)}
