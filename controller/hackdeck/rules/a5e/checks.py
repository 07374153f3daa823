"""The game's d20 check."""

from typing import Annotated

from hackdeck.rules.dice import Check, Checked
from hackdeck.rules.fields import Flag, Number

Edge = Annotated[bool, Flag(more=True)]
Bonus = Annotated[int, Number(-10, 40)]


def d20(
    bonus: int,
    dc: int,
    advantage: bool = False,
    disadvantage: bool = False,
    expertise: bool = False,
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
        extra=(4,) if expertise else (),
        naturals=(20,) if critical else (),
        marks=marks,
        secret_dc=secret,
    )


def is_critical(check: Checked) -> bool:
    return check.passed and check.natural == 20
