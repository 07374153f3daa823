"""Finding and opening the GPIO chip that has the header's pins, whose number varies by kernel."""

import fcntl
import os
import struct
from pathlib import Path
from typing import Any, Protocol

from hackdeck.devices.errors import NoChipError, NoPermissionError

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4 and the rest
GET_CHIP_INFO = 0x8044B401  # linux/gpio.h
CHIP_INFO = struct.Struct("32s32sI")  # its name, its label and its number of lines


class Chips(Protocol):
    def numbers(self) -> list[int]: ...

    def label(self, number: int) -> str:
        """Raise OSError if the chip cannot be opened."""

    def open(self, number: int) -> Any:
        """Return a gpiozero pin factory that also has `send_cycles` and `stop_cycles`."""


def header_chip(chips: Chips) -> int:
    """Return the chip's number. lgpio has one error for a missing chip and a forbidden one."""
    others, forbidden = [], False
    for number in chips.numbers():
        try:
            label = chips.label(number)
        except OSError as error:
            forbidden |= isinstance(error, PermissionError)
            continue
        if label in HEADER_LABELS:
            return number
        others.append(label)
    if forbidden:
        raise NoPermissionError("the GPIO pins (/dev/gpiochip*)", "gpio")
    raise NoChipError(others)


class LinuxChips(Chips):
    """The devices /dev/gpiochipN."""

    def __init__(self, devices: str = "/dev") -> None:
        self._devices = Path(devices)

    def numbers(self) -> list[int]:
        endings = (path.name.removeprefix("gpiochip") for path in self._devices.glob("gpiochip*"))
        return sorted(int(ending) for ending in endings if ending.isdecimal())

    def label(self, number: int) -> str:
        file = os.open(self._devices / f"gpiochip{number}", os.O_RDWR)  # as lgpio will open it
        try:
            _, label, _ = CHIP_INFO.unpack(fcntl.ioctl(file, GET_CHIP_INFO, bytes(CHIP_INFO.size)))
        finally:
            os.close(file)
        return str(label.partition(b"\0")[0], errors="replace")

    def open(self, number: int) -> Any:
        # If it is left to choose a factory, gpiozero hides the real error behind its fallbacks.
        from hackdeck.devices.pins.lgpio_factory import LgpioFactory

        return LgpioFactory(number)
