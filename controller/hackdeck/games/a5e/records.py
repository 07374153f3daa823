"""The records of hackers, devices, maneuvers and hacks, and the presets for devices."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any, Self

from hackdeck.api import (
    MOST_DICE,
    BaseTarget,
    Choice,
    Flag,
    Named,
    Number,
    Refusal,
    Scene,
    Selected,
    Span,
    Text,
    faces_for,
    record,
)

# Each preset has a label, a DC and a save bonus.
CONTESTED = {
    "automated-turret": ("Turret", 15, 2),
    "contested-computing-device": ("Guarded computer", 12, 1),
    "contested-communication-device": ("Guarded comms", 10, 0),
    "civilian-vehicle": ("Civilian vehicle", 12, 1),
    "military-vehicle": ("Military vehicle", 18, 3),
    "hackable-armor": ("Armor", 20, 4),
    "shielding-device": ("Shield", 25, 6),
}
UNCONTESTED = {
    "beverage-vending-machine": ("Vending machine", 5, 0),
    "automatic-doors": ("Automatic doors", 10, 0),
    "communication-device": ("Comms device", 10, 0),
    "computing-device": ("Computer", 12, 0),
    "private-apartment": ("Apartment", 15, 0),
    "warehouse-door": ("Warehouse door", 15, 0),
    "camera-system": ("Cameras", 20, 0),
    "private-encrypted-datapad": ("Encrypted datapad", 25, 0),
}
SHIP_DECK = "capital-ship-deck"
_LIKELIEST = ("automated-turret", "automatic-doors", "contested-computing-device", "camera-system")
PRESETS = dict.fromkeys(_LIKELIEST, "") | {n: r[0] for n, r in (CONTESTED | UNCONTESTED).items()}
PRESETS[SHIP_DECK] = "Ship deck"
ALERTS = {
    "private-datapad": "1d10 rounds",
    "commercial-hovercar": "1d10 minutes",
    "security-cameras": "1d10 hours",
    SHIP_DECK: "24 hours",
    "secure-military-installation": "1d10 days",
}
_VEHICLE = {"panel": True, "large": True, "alert": ALERTS["commercial-hovercar"]}
# Some presets also set values other than the DC and the save bonus.
_TRAITS: dict[str, dict[str, Any]] = {
    "civilian-vehicle": _VEHICLE,
    "military-vehicle": _VEHICLE,
    "camera-system": {"alert": ALERTS["security-cameras"]},
    "private-encrypted-datapad": {"alert": ALERTS["private-datapad"]},
    SHIP_DECK: {"contested": True, "large": True, "alert": ALERTS[SHIP_DECK]},
}


def _preset_values(name: str) -> dict[str, Any]:
    """Every value that a preset fills in, by the name of its attribute."""
    row = (CONTESTED | UNCONTESTED).get(name)
    numbers = {"dc": row[1], "save": row[2], "contested": name in CONTESTED} if row else {}
    return numbers | _TRAITS.get(name, {})


@record("assumed")
class Assumed:
    # What a locked-out hacker must change to try again.
    retry: Annotated[
        str, Choice({"either": "Tools or access", "both": "Tools and access"}, label="Retry needs")
    ] = "either"


def _usual_bonus(scene: Scene, values: Mapping[str, str]) -> int:
    return int(values["int"]) + int(values["proficiency"])


@record("hacker")
class Hacker(Named):
    int_: Annotated[int, Number(-5, 20, label="Int modifier", start=2)] = 0
    proficiency: Annotated[int, Number(0, 12)] = 2
    bonus: Annotated[int, Number(-10, 40, label="Hack bonus", follows=_usual_bonus)] = 0
    tools: Annotated[str, Text(more=True)] = ""

    @property
    def maneuver_dc(self) -> int:
        return 8 + self.proficiency + self.int_


@record("target")
class Target(BaseTarget):
    preset: Annotated[str | None, Choice(PRESETS)] = None
    dc: Annotated[int, Number(0, 50, label="DC", start=15)] = 0
    contested: Annotated[bool, Flag(start=True)] = False
    save: Annotated[int, Number(-10, 30)] = 0
    alert: Annotated[str, Span(ALERTS)] = "1d10 rounds"
    panel: Annotated[bool, Flag(label="Shut panel")] = False
    large: Annotated[bool, Flag()] = False
    filled_from: str = ""  # the preset whose values were filled in last

    def edited(self, given: Collection[str]) -> Self:
        twin = f"contested-{self.preset}" in CONTESTED and "contested" in given
        if not self.preset or not ("preset" in given or twin):
            return self
        name = f"contested-{self.preset}" if twin and self.contested else self.preset
        old = _preset_values(self.filled_from).items()
        values = {key: getattr(Target, key) for key, value in old if getattr(self, key) == value}
        values |= _preset_values(name)
        # A device's contested and uncontested presets have the same DC, so keep the GM's own DC.
        kept = given if "preset" in given else {*given, "dc"}
        new = replace(self, filled_from=name, **{k: v for k, v in values.items() if k not in kept})
        if name == SHIP_DECK and not new.dc:
            reason = "a deck takes its DC and save from the ship"
            raise Refusal(f"{reason}: give them", typed=f"{reason}: give dc= and save=")
        return new

    def suggested_name(self) -> str:
        """A preset's name would let players look a secret target's numbers up."""
        return PRESETS[self.preset] if self.preset and not self.secret else "Device"


@record("maneuver")
class Maneuver(Named):
    """Add a hacking maneuver, or replace a built-in one of the same name."""

    cost: Annotated[int, Number(0, 20)] = 0
    roll: Annotated[str, Choice(("check", "save"))] = "check"
    successes: Annotated[int, Number(1, 10)] = 1
    lasting: Annotated[bool, Flag()] = False
    effect: Annotated[str, Text(120)] = "it works"


@record("hack")
class Hack:
    """A hack that is under way. Its key is the hacker. An uncontested hack has no pool."""

    target: int
    pool: int | None
    access: str
    tools: str
    traces: int = 0
    effects: tuple[str, ...] = ()
    progress: tuple[str, ...] = ()  # a maneuver's name for each success towards it
    faces: tuple[int, ...] = ()  # as the pool's dice last fell

    def with_pool(self, size: int) -> Self:
        size = min(max(size, 0), MOST_DICE)
        return replace(self, pool=size, faces=faces_for(size, self.faces))

    @property
    def located(self) -> bool:
        return self.traces >= TRACES_TO_LOCATE


TRACES_TO_LOCATE = 3


@record("ended")
class Ended:
    """A hack as it ended, so that the GM can restore it. Its key is the target and the hacker."""

    hack: Hack
    locked_out: bool = False
    # If the lockout lengthened the alert, this is the game time at which it would have ended.
    alert_was_due: int | None = None


@record("device")
class Device:
    """What has happened to a device. Its key is the target."""

    powered: bool = True
    panel_open: bool = False
    barred: tuple[tuple[int, str, str], ...] = ()  # hacker, tools and access, until the alert ends


TARGET = Selected(Target, "target")
DEVICE = Selected(Device, "target")
