"""Games whose menus of options a GM has made longer, for the tests and the benchmark."""

from collections.abc import Callable
from typing import NamedTuple


class LongMenu(NamedTuple):
    verb: str
    most: int  # options that can be added
    lines: Callable[[int], list[str]]


def _maneuvers(added):
    hack = ["game a5e", "hacker Ada", "target Turret preset=automated-turret", "hack dice=19"]
    return [*hack, *(f"define-maneuver M{number} cost=1" for number in range(added))]


def _goals(added):
    return ["game swn", "hacker Ada", "target Hub", *(f"define-goal G{n}" for n in range(added))]


def _bays(added):
    bays = ",".join(f"Bay {number}" for number in range(added))
    ship = ["game futurepath", "hacker Ione", f'target Ark bays="{bays}"']
    return [*ship, "access total=20", "gather structure total=20"]


LONG_MENUS = {
    "more A5E maneuvers": LongMenu("maneuver", 50, _maneuvers),
    "more SWN goals": LongMenu("hack", 50, _goals),
    "FuturePath bays to disrupt": LongMenu("disrupt", 40, _bays),
    "FuturePath bays to gather": LongMenu("gather", 40, _bays),
}
