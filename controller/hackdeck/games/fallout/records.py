"""The records of hackers, terminals and robots, and of the Hacks made on them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any, Self

from hackdeck.api import (
    BaseTarget,
    Choice,
    Flag,
    Named,
    Number,
    Refusal,
    Scene,
    Selected,
    Text,
    numbered,
    record,
    slug,
    titled,
)
from hackdeck.games.fallout.tables import ROBOT_BASE_DC, SECURITY

MOST_AP = 30
PRESETS: dict[str, dict[str, Any]] = {
    **{f"{level}-terminal": {"kind": "terminal", "security": level} for level in SECURITY},
    "robot": {"kind": "robot"},
    "turret": {"kind": "robot"},
}
_PRESET_MENU = {name: titled(name) for name in PRESETS} | {"impossible-terminal": "Impossible"}
_BELONGS_TO = {"security": "terminal"} | dict.fromkeys(
    ("level", "legendary", "player", "composure"), "robot"
)
_TERMINAL = {"kind": ("terminal",)}
_ROBOT = {"kind": ("robot",)}


@record("assumed")
class Assumed:
    die: Annotated[int, Number(2, 20, label="Test die")] = 20
    crit: Annotated[int, Number(2, 20, label="CRIT from")] = 20
    critfail: Annotated[int, Number(0, 19, label="CRITFAIL to")] = 1
    crits_decide: Annotated[bool, Flag()] = True
    max_ap: Annotated[int, Number(1, MOST_AP, label="AP a turn")] = 10


@record("hacker")
class Hacker(Named):
    int_: Annotated[int, Number(-5, 20, label="INT", start=2)] = 0
    science: Annotated[int, Number(-5, 30, start=5)] = 0
    combat: Annotated[bool, Flag(label="In combat")] = False
    max_ap: Annotated[int | None, Number(1, MOST_AP, label="Max AP", more=True)] = None


class Network(Choice):
    """A network's name. Any name is allowed, but menus list some to save spelling with buttons."""

    takes_any = True

    def parse(self, text: str, scene: Scene) -> str:
        return "" if slug(text) == "none" else Text().parse(text, scene)


def new_network(scene: Scene) -> str:
    return numbered("Net", {slug(target.network) for target in scene.every(Target, later=True)})


def _networks(scene: Scene) -> Mapping[str, str]:
    used = {slug(t.network): t.network for t in scene.every(Target) if t.network}
    names = (*used.values(), numbered("Net", set(used)))
    return {name: name for name in names} | ({"none": "None"} if used else {})


@record("target")
class Target(BaseTarget):
    preset: Annotated[str | None, Choice(_PRESET_MENU)] = None
    level: Annotated[int, Number(0, 50, start=5, only=_ROBOT)] = 0
    # Every terminal is a preset, so whoever opens the form most likely wants a robot.
    kind: Annotated[str, Choice(("terminal", "robot"), start="robot")] = "terminal"
    security: Annotated[str, Choice(SECURITY.keys(), start="normal", only=_TERMINAL)] = "unsecured"
    network: Annotated[str, Network(_networks)] = ""
    legendary: Annotated[bool, Flag(only=_ROBOT)] = False
    player: Annotated[bool, Flag(label="A player", only=_ROBOT)] = False
    composure: Annotated[int, Number(-10, 30, only={**_ROBOT, "player": ("yes",)})] = 0

    @property
    def is_robot(self) -> bool:
        return self.kind == "robot"

    @property
    def dc(self) -> int:
        return ROBOT_BASE_DC + self.level if self.is_robot else SECURITY[self.security].dc

    def shares_network(self, other: "Target") -> bool:
        return bool(self.network) and slug(self.network) == slug(other.network)

    def edited(self, given: Collection[str]) -> Self:
        row = PRESETS[self.preset] if self.preset and "preset" in given else {}
        new = replace(self, **{key: value for key, value in row.items() if key not in given})
        if row and new.is_robot and not (new.level or "level" in given):
            reason = "a robot's DC is 10 + its level"
            raise Refusal(f"{reason}: give its level", typed=f"{reason}: give level=")
        for name in () if "kind" in given else given:
            if (owner := _BELONGS_TO.get(name, new.kind)) != new.kind:
                reason = f"only a {owner} has that"
                raise Refusal(
                    f"{titled(name)}: {reason}", typed=f"{name}: {reason}, so add kind={owner}"
                )
        return new

    def suggested_name(self) -> str:
        return "Turret" if self.is_robot and self.preset == "turret" else titled(self.kind)


@record("link")
class Link:
    """A hacker's status and strikes on a terminal. Its key is the terminal and the hacker."""

    status: str = "out"
    failures: int = 0
    trusted: bool = False
    thrown_out: bool = False  # the hacker was inside when they were locked out
    was_trusted: bool = False  # the hacker had full access when they were locked out


@record("glitch")
class Glitch:
    """A Glitch, which is in force while its timer runs. Its key is the robot and the hacker."""

    effect: str


@record("hack")
class Hack:
    """One Hack. It is stored only while it waits for AP, and its key is then the hacker."""

    verb: str
    target: int
    kind: str = "basic"
    system: str | None = None
    via: int = 0
    effect: str | None = None  # None means that it is chosen after the roll
    second: int | None = None  # None means the same here, and 0 means no second robot
    owed: int = 0


@record("turn")
class Turn:
    """What a hacker has done lately. Its key is the hacker."""

    spent: int = 0  # the AP spent in this round
    last: int = 0  # the target of their latest Hack


LINK = Selected(Link, "target", "hacker")
