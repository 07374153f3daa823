"""The items that are not trackers: the GM's own checks, and files for players to read."""

from collections.abc import Collection
from typing import Annotated, Self

from hackdeck.rules.dice import Check
from hackdeck.rules.dice_fields import Dice, amount_of
from hackdeck.rules.fields import Choice, Flag, Number, Paragraphs
from hackdeck.rules.game import Later
from hackdeck.rules.items import Item
from hackdeck.rules.records import record
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene

LONGEST_FILE = 2000


@record("deck.check")
class OwnCheck(Item):
    """Make or change a check of your own, which passes on reaching its DC."""

    roll: Annotated[str, Dice("1d20", "2d6", "1d10", "1d100")] = "1d20"
    dc: Annotated[int, Number(-1000, 3000, label="DC", start=10)] = 0
    under: Annotated[bool, Flag(label="Roll under")] = False
    secret: Annotated[bool, Flag(label="Secret DC")] = False

    needs = ("dc",)

    def edited(self, given: Collection[str]) -> Self:
        if not amount_of(self.roll).dice:
            reason = "a check needs dice, such as 1d20+3"
            raise Refusal(f"Roll: {reason}", typed=f"roll: {reason}")
        return self

    def throw(self) -> Check:
        dice, bonus = amount_of(self.roll)
        term, marks = ("at most", (self.dc + 1,)) if self.under else ("DC", ())
        return Check(
            bonus, self.dc, dice=(), extra=dice, marks=marks, secret_dc=self.secret, term=term
        )

    def is_passed_by(self, total: int) -> bool:
        return total <= self.dc if self.under else total >= self.dc


@record("deck.tally")
class Tally:
    """How the GM's own checks have gone in this scene, including those since cancelled."""

    passes: int = 0
    fails: int = 0


def _targets(scene: Scene) -> dict[str, str]:
    targets = scene.every(scene.rules.target, later=True) if scene.rules.target else []
    return {"": "None"} | {target.name: target.name for target in targets}


@record("deck.file")
class File(Item):
    """Make or change a text for players to read once it is unveiled or its target is breached."""

    text: Annotated[str, Paragraphs(LONGEST_FILE)] = ""
    target: Annotated[str, Choice(_targets, label="Found in")] = ""
    later: Later = True

    needs = ("text",)
