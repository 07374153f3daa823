"""What a Pixels die says of itself, five times a second, to anyone who listens."""

import struct
from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

SERVICE = "0000180a-0000-1000-8000-00805f9b34fb"
COMPANIES = (0x0D39, 0xFFFF)  # Older firmware has the second, which is anyone's to use.
LAST_SCRAMBLED_FIRMWARE = 1_704_150_000
LONGEST_NAME = 16
KINDS = {1: "d4", 2: "d6", 3: "d8", 4: "d10", 5: "d00", 6: "d12", 7: "d20", 8: "d6"}
# The face for each index that a die may send. A d10's 0 is its ten.
_FACES = {
    **{f"d{sides}": dict(enumerate(range(1, sides + 1))) for sides in (4, 6, 8, 12, 20)},
    "d10": dict(enumerate((10, *range(1, 10)))),
    "d00": dict(enumerate(range(0, 100, 10))),
}
_SCRAMBLED = {2: dict(enumerate((1, 5, 4, 3, 2, 6))), 1: {0: 1, 3: 2, 2: 3, 5: 4}}  # by type


class Motion(IntEnum):
    UNKNOWN = 0
    LANDED = 1  # Older firmware also says this of a die that was only set down.
    HANDLED = 2
    ROLLING = 3
    CROOKED = 4
    SET_DOWN = 5


class Pixel(NamedTuple):
    """One die. Its `number` is given at the factory, and its `name` by its owner."""

    number: int
    kind: str
    name: str


class Advertisement(NamedTuple):
    die: Pixel
    motion: Motion
    face: int | None  # None if the die sent an index that none of its faces has
    battery: int  # in percent
    charging: bool


def decode(
    name: str | None, makers: Mapping[int, bytes], services: Mapping[str, bytes]
) -> Advertisement | None:
    """Return None for anything but a numbered die whose scan response has been heard too."""
    state = next((makers[company] for company in COMPANIES if company in makers), b"")
    identity = services.get(SERVICE, b"")
    if len(state) != 5 or len(identity) != 8:
        return None
    _, design, motion, index, battery = state
    if (die_type := design >> 4) not in KINDS or motion > Motion.SET_DOWN:
        return None
    number, firmware = struct.unpack("<II", identity)
    faces = _FACES[kind := KINDS[die_type]]
    if firmware <= LAST_SCRAMBLED_FIRMWARE:
        faces = _SCRAMBLED.get(die_type, faces)
    shown = "".join(filter(str.isprintable, name or "")).strip()[:LONGEST_NAME]
    die = Pixel(number, kind, shown or f"{number:08x}")
    return Advertisement(die, Motion(motion), faces.get(index), battery & 0x7F, battery >= 0x80)
