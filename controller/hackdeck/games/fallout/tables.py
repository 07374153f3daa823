"""The game's tables: security levels, commands and Glitches."""

from typing import NamedTuple

STRIKES = 3
HACK_AP = 5
ROBOT_BASE_DC = 10


class Security(NamedTuple):
    dc: int  # 0 means that nothing on the terminal takes a Test
    tested: tuple[str, ...] = ()  # the kinds of command that take a Test
    fatal: tuple[str, ...] = ()  # those whose first failure is a lockout


SECURITY = {
    "unsecured": Security(0),
    "easy": Security(10),
    "normal": Security(15, ("security",)),
    "hard": Security(20, ("basic", "security")),
    "impossible": Security(25, ("basic", "security"), ("security",)),
}

# Each thing that a command can operate needs one kind of command.
SYSTEMS = {
    "files": "basic",
    "doors": "basic",
    "lights": "basic",
    "cameras": "basic",
    "turrets": "security",
    "alarms": "security",
    "security-doors": "security",
    "robot-settings": "security",
}


class Effect(NamedTuple):
    name: str
    condition: str
    menu: str
    word: str
    banner: str


EFFECTS = {
    "optics": Effect("Optics fault", "Blinded", "Optics: Blinded", "BLINDED", "OPTICS FAULT"),
    "servo": Effect("Servo lock", "Slowed", "Servo: Slowed", "SLOWED", "SERVO LOCK"),
    "targeting": Effect("Targeting fault", "Distracted", "Aim: Distracted", "AIM OFF", "AIM FAULT"),
    "power": Effect("Power drain", "-3 AP for a turn", "Power: loses 3 AP", "-3 AP", "POWER DRAIN"),
    "transponder": Effect(
        "Transponder fault", "Marked", "Signal: Marked", "MARKED", "ROBOT MARKED"
    ),
    "iff": Effect("IFF fault", "Madness", "IFF: Madness", "MADNESS", "IFF FAULT"),
}
EFFECT_MENU = {name: effect.menu for name, effect in EFFECTS.items()}
