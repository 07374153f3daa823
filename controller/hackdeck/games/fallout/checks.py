"""The Test, which is this game's name for a roll against a DC."""

from typing import NamedTuple

from hackdeck.api import Check, Scene
from hackdeck.games.fallout.records import Assumed, Hacker, Target


class Tested(NamedTuple):
    passed: bool
    critical: bool  # a CRIT if it passed, otherwise a CRITFAIL


def roll_test(
    scene: Scene, bonus: int, dc: int, why: str, *, secret_dc: bool = False, secret: bool = False
) -> Tested:
    assumed = scene.get(Assumed)
    crits = range(min(assumed.crit, assumed.die), assumed.die + 1)
    critfails = range(1, min(assumed.critfail + 1, crits.start))
    roll = Check(
        bonus, dc, dice=(assumed.die,), naturals=(*critfails, *crits), marks=(), secret_dc=secret_dc
    )
    check = scene.roll(roll, why, secret=secret)
    passed = check.natural in crits if check.natural and assumed.crits_decide else check.passed
    return Tested(passed, check.natural in (crits if passed else critfails))


def science_test(scene: Scene, hacker: Hacker, target: Target, why: str) -> Tested:
    return roll_test(scene, hacker.int_ + hacker.science, target.dc, why, secret_dc=target.secret)
