"""The records of hackers and ships, and of what happens to them in a combat."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Self

from hackdeck.api import (
    LONGEST_TEXT,
    BaseTarget,
    Choice,
    Named,
    Number,
    Refusal,
    Selected,
    Text,
    record,
)
from hackdeck.games.futurepath.parts import Part, PartList, read_part
from hackdeck.games.futurepath.tables import ADVANTAGE_DICE, BASE_DC, MOST_BATTLE_DAMAGE, MOST_EDGES

Modifier = Annotated[int, Number(-10, 30)]


@record("assumed")
class Assumed:
    critical_failure: Annotated[int, Number(0, 19, label="Fumbles up to")] = (
        1  # this d20 face or less
    )
    assist: Annotated[int, Number(0, MOST_EDGES)] = 1  # advantages


@record("hacker")
class Hacker(Named):
    electronics: Annotated[int, Number(-10, 30, start=4)] = 0
    sensors: Annotated[int, Number(-10, 30, start=2)] = 0
    int_: Annotated[int, Number(0, 50, label="Int score", start=14)] = 10
    die: Annotated[str, Choice({die: die for die in ADVANTAGE_DICE}, label="Advantage die")] = "d2"
    ship: Annotated[str, Text(more=True, label="Own ship")] = ""

    @property
    def int_modifier(self) -> int:
        return self.int_ // 2 - 5


@record("target")
class Target(BaseTarget):
    electronics: Annotated[int, Number(-10, 30, start=2)] = 0
    sensors: Annotated[int, Number(-10, 30, start=2)] = 0
    misc: Annotated[int, Number(-10, 30, label="Misc defence")] = 0
    engines: Modifier = 0
    weapons: Modifier = 0
    structure: Modifier = 0
    shields: Modifier = 0
    engineer: Annotated[int, Number(-10, 30, label="Crew bonus")] = 0
    battle_damage: Annotated[
        int, Number(0, MOST_BATTLE_DAMAGE, label="Battle damage", more=True)
    ] = 1
    bays: Annotated[tuple[str, ...], PartList()] = ()
    hardpoints: Annotated[tuple[str, ...], PartList()] = ()
    engine_boost: Annotated[str, Text(120, more=True)] = ""
    orders: Annotated[str, Text(LONGEST_TEXT, more=True)] = ""

    @property
    def inner_dc(self) -> int:
        return BASE_DC + self.electronics + self.misc

    @property
    def access_dc(self) -> int:
        return self.inner_dc + self.sensors

    def modifier(self, system: str) -> int:
        return int(getattr(self, system))

    def parts(self, kind: str = "") -> list[Part]:
        """The listed hardpoints and bays, or those of one kind."""
        lists = {"hardpoint": self.hardpoints, "bay": self.bays}
        return [read_part(k, entry) for k in lists if kind in ("", k) for entry in lists[k]]

    def edited(self, given: Collection[str]) -> Self:
        bays = {bay.key for bay in self.parts("bay")}
        for hardpoint in self.parts("hardpoint"):
            if hardpoint.key in bays:
                raise Refusal(f'"{hardpoint.name}" cannot be both a bay and a hardpoint')
        return self

    def suggested_name(self) -> str:
        return "Ship"


@dataclass(frozen=True)
class Stay:
    """One unbroken stay inside a ship. All of it is lost on leaving."""

    pressure: int = 0
    from_rounds: int = 0  # the pressure that came from rounds passing, which is never secret
    disadvantage: int = 0
    counter_bonus: int = 0
    bays: tuple[str, ...] = ()  # under the hacker's control
    habit: str = "gather"  # the action last tried
    aim: str = ""  # the system last aimed at


@record("hack")
class Hack:
    """What a hacker has done to a ship in this combat. Its key is the hacker and the target."""

    stay: Stay | None = None
    bad_tries: int = 0
    harmed: bool = False
    gathered: tuple[str, ...] = ()
    gathers: int = 0
    consoles: tuple[str, ...] = ()
    total: int = BASE_DC
    dc: int | None = None
    amount: int | None = None
    acted_at: int | None = None  # by the game clock
    countered_at: int | None = None
    last_stay: Stay | None = None  # as it ended, so that the GM can restore it

    @property
    def status(self) -> str:
        if self.stay:
            return "inside"
        return "barred" if self.bad_tries >= MOST_EDGES else "outside"

    @property
    def disadvantage(self) -> int:
        return self.stay.disadvantage if self.stay else self.bad_tries

    @property
    def pressure(self) -> int:
        return self.stay.pressure if self.stay else 0

    @property
    def rise(self) -> int:
        """How much pressure each round, or each bad miss, adds."""
        return 2 if self.harmed else 1


@dataclass(frozen=True)
class Fault:
    """Damage that waits for an engineer."""

    name: str
    repair_dc: int | None
    points: int = 0
    battle_damage: int = 0  # how much it took from the ship, which its repair gives back


@record("ship")
class Ship:
    """What has happened to a ship in this combat. Its key is the target."""

    aware: bool = False
    battle_done: bool = False
    faults: tuple[Fault, ...] = ()  # the latest comes last
    hits: tuple[tuple[str, int], ...] = ()  # each system damaged at `hit_at`, and by how much
    hit_at: int = 0
    repair_dc: int | None = None
    console: str | None = None


@record("outage")
class Outage:
    """A disruption, keyed by its name and target. It lasts while the timer with that key runs."""

    note: str = ""
    points: int = 0


TARGET = Selected(Target, "target")
HACK = Selected(Hack, "hacker", "target")
SHIP = Selected(Ship, "target")
