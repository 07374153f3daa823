"""The game's d20 check."""

from typing import Annotated

from hackdeck.api import Check, Checked, Choice, Flag, Refusal, Scene

EXPERTISE_DICE = {1: 4, 2: 6, 3: 8}  # the sides of the die, by the number of sources
SOURCES = {"0": "None"} | {str(many): f"d{sides}" for many, sides in EXPERTISE_DICE.items()}


class Sources(Choice):
    """The number of sources of expertise. "Yes" means one source, and "no" means none."""

    def parse(self, text: str, scene: Scene) -> int:  # type: ignore[override]
        try:
            return int(Flag().parse(text, scene))
        except Refusal:
            return int(super().parse(text, scene))


Edge = Annotated[bool, Flag(more=True)]
Expertise = Annotated[int, Sources(SOURCES, more=True)]


def d20(
    bonus: int,
    dc: int,
    advantage: bool = False,
    disadvantage: bool = False,
    expertise: int = 0,
    *,
    secret: bool = False,
    critical: bool = False,
    marks: tuple[int, ...] = (),
) -> Check:
    keep = advantage - disadvantage
    return Check(
        bonus,
        dc,
        dice=(20, 20) if keep else (20,),
        keep=keep,
        extra=(EXPERTISE_DICE[expertise],) if expertise else (),
        naturals=(20,) if critical else (),
        marks=marks,
        secret_dc=secret,
    )


def is_critical(check: Checked) -> bool:
    return check.passed and check.natural == 20
