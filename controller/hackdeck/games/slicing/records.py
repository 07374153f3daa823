"""Slicers, systems, and what the deck remembers of each."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Self

from hackdeck.api import BaseTarget, Choice, Flag, Named, Number, Scene, Selected, record
from hackdeck.games.slicing.narrative_dice import Side

INTRUDER, DEFENDER = "intruder", "defender"
MOST_PROGRAMS = 99
MOST_FRAGMENTS = 10
ACTIONS = {
    "access": "Access",
    "disable-program": "Disable program",
    "enact": "Enact command",
    "trace": "Trace user",
    "expel": "Expel user",
    "activate-program": "Activate program",
    "lockdown": "Lockdown",
    "restart": "Restart",
}
# Each preset has a label and a security rating. The likeliest come first.
PRESETS = {
    "common-shipboard-computer": ("Shipboard computer", 2),
    "cantina-terminal": ("Cantina terminal", 1),
    "military-base-network": ("Military base", 3),
    "datapad": ("Datapad", 1),
    "unsecured": ("Unsecured", 0),
    "passcode-known": ("Passcode known", 0),
    "local-holonet-hub": ("Local hub", 3),
    "starship-network": ("Starship network", 3),
    "imperial-datavault": ("Imperial datavault", 4),
    "regional-holonet-hub": ("Regional hub", 4),
    "ancient-archive": ("Ancient archive", 5),
}


def listed(actions: Iterable[str]) -> str:
    """Actions by their labels."""
    return ", ".join(ACTIONS[name] for name in actions)


def _missing_side(scene: Scene, values: Mapping[str, str]) -> str:
    return DEFENDER if {slicer.side for slicer in scene.every(Hacker)} == {INTRUDER} else INTRUDER


@record("hacker")
class Hacker(Named):
    intellect: Annotated[int, Number(0, 10, start=3)] = 0
    computers: Annotated[int, Number(0, 10, start=2)] = 0
    side: Annotated[str, Choice((INTRUDER, DEFENDER), follows=_missing_side)] = INTRUDER

    @property
    def intrudes(self) -> bool:
        return self.side == INTRUDER

    @property
    def skill(self) -> Side:
        lower, higher = sorted((self.intellect, self.computers))
        return Side(higher - lower, lower)

    def suggested_name(self) -> str:
        return self.side.capitalize()


@record("target")
class Target(BaseTarget):
    preset: Annotated[str | None, Choice({name: row[0] for name, row in PRESETS.items()})] = None
    security: Annotated[int, Number(0, 5, start=2)] = 0
    programs: Annotated[int, Number(0, MOST_PROGRAMS)] = 0
    defensive: Annotated[int, Number(0, 10)] = 0
    improved: Annotated[bool, Flag()] = False

    def edited(self, given: Collection[str]) -> Self:
        if self.preset and "preset" in given and "security" not in given:
            return replace(self, security=PRESETS[self.preset][1])
        return self

    def suggested_name(self) -> str:
        # A preset's name would give its security away.
        return PRESETS[self.preset][0] if self.preset and not self.secret else "System"


Cost = Annotated[int, Number(0, 9)]


@record("assumed")
class Assumed:
    """Each option's cost is in advantage or threat. At 0, only a Triumph or a Despair pays."""

    fragments: Annotated[int, Number(1, MOST_FRAGMENTS)] = 5
    boosts: Annotated[int, Number(1, 3)] = 1  # from an option that gives Boosts
    setbacks: Annotated[int, Number(1, 3)] = 1
    opportunity: Cost = 1
    valuable_data: Annotated[int, Number(0, 9, label="Data")] = 1
    bypass: Cost = 2
    cover_tracks: Cost = 2
    signature_spotted: Annotated[int, Number(0, 9, label="Spotted")] = 2
    decoys: Cost = 3
    backdoor: Cost = 3
    telltale: Cost = 3
    scripted_command: Annotated[int, Number(0, 9, label="Scripted")] = 0
    custom_encryption: Annotated[int, Number(0, 9, label="Harder action")] = 0
    evidence: Cost = 1
    authorized_only: Annotated[int, Number(0, 9, label="Authorized")] = 1
    dummy_signatures: Annotated[int, Number(0, 9, label="Dummy trail")] = 1
    false_data: Cost = 1
    limited_access: Annotated[int, Number(0, 9, label="Limit access")] = 2
    accidental_backdoor: Annotated[int, Number(0, 9, label="Accidental")] = 2
    major_alert: Cost = 3
    encryption: Cost = 3
    auto_lockdown: Annotated[int, Number(0, 9, label="Lockdown")] = 0
    key_vulnerability: Annotated[int, Number(0, 9, label="Foe commands")] = 0


@record("system")
class System:
    """What has happened to a system. Its key is the target."""

    users: tuple[int, ...] = ()  # the slicers with access
    locked_down: bool = False
    alerted: bool = False


@record("standing")
class Standing:
    """A slicer's effects in one system, keyed by both. Most numbers count an option's purchases."""

    expelled: bool = False
    backdoor: bool = False
    scripted_command: bool = False
    commands: int = 0
    opportunity: int = 0
    authorized_only: int = 0
    bypass: int = 0
    telltale: int = 0
    decoys: int = 0
    dummy_signatures: int = 0
    cover_tracks: int = 0
    evidence: int = 0
    valuable_data: int = 0
    false_data: int = 0
    attempted: tuple[str, ...] = ()
    encrypted: tuple[str, ...] = ()  # an action for each Custom Encryption on it
    limits: tuple[tuple[str, int], ...] = ()  # an action, and the game time at which it closes


@record("signature")
class Signature:
    """What the other side knows of a slicer, in any system."""

    fragments: int = 0
    located: bool = False


@record("last-roll")
class LastRoll:
    """A slicer's last roll, less the symbols spent."""

    system: int = 0
    pool: str = ""
    successes: int = 0
    advantage: int = 0
    triumph: int = 0
    despair: int = 0
    decoyed: bool = False  # it failed against decoys
    fresh: bool = False  # the turn in which it was made has not ended


HACKER = Selected(Hacker, "hacker")
TARGET = Selected(Target, "target")
STANDING = Selected(Standing, "hacker", "target")
SIGNATURE = Selected(Signature, "hacker")
LAST_ROLL = Selected(LastRoll, "hacker")
