"""Claiming pins through gpiozero, with its errors put in plain words."""

import math
from typing import Any

from hackdeck.devices.errors import HardwareError
from hackdeck.devices.pins.chips import header_chip
from hackdeck.devices.platform import Platform


class Buzzer:
    """Each note is a counted number of cycles, so it is heard whole however late it starts.

    lgpio's thread may take 20 ms to notice a note, and a click that was started and stopped by the
    clock would often be over by then. Nor can a slow save draw a counted note out.
    """

    def __init__(self, factory: Any, pin: int) -> None:
        self._factory, self._pin = factory, pin

    def sound(self, pitch: float, seconds: float) -> None:
        """Play a note, after any that has yet to end."""
        self._factory.send_cycles(self._pin, pitch, math.ceil(pitch * seconds))

    def silence(self) -> None:
        self._factory.stop_cycles(self._pin)


class Gpio:
    """The pins that we hold. Each method returns a device, or None if it is given no pin."""

    def __init__(self, platform: Platform) -> None:
        self._claimed: list[Any] = []
        chip = header_chip(platform.chips)
        try:
            self._factory = platform.chips.open(chip)
        except Exception as error:  # lgpio's own class cannot be named where it is missing
            raise _no_gpio(error) from error

    def switch(self, name: str, pin: int) -> Any:
        return self._claim("DigitalInputDevice", name, pin, pull_up=True)

    def output(self, name: str, pin: int | None, *, on: bool = False) -> Any:
        return self._claim("DigitalOutputDevice", name, pin, initial_value=on)

    def buzzer(self, pin: int | None) -> Buzzer | None:
        self.output("buzzer", pin)
        return None if pin is None else Buzzer(self._factory, pin)

    def encoder(self, a: int, b: int) -> Any:
        return self._claim("RotaryEncoder", "encoder", a, b, max_steps=0)

    def close(self) -> None:
        while self._claimed:
            self._claimed.pop().close()
        self._factory.close()

    def _claim(self, kind: str, name: str, *pins: int | None, **options: object) -> Any:
        import gpiozero

        if None in pins:
            return None
        try:
            # A device that fails half-way keeps its pins reserved, which would spoil the next try.
            for pin in pins:
                self._factory.pin(pin)
            device = getattr(gpiozero, kind)(*pins, pin_factory=self._factory, **options)
        except Exception as error:
            raise _no_pin(name, pins, error) from error
        self._claimed.append(device)
        return device


def _no_gpio(error: Exception) -> HardwareError:
    if isinstance(error, ImportError):
        return HardwareError(
            "The lgpio library, which reads the buttons, is not installed.",
            "On a Pi, run `sudo apt install python3-lgpio` and use a virtual environment made "
            "with --system-site-packages. With no Pi, run `hackdeck sim`.",
        )
    if isinstance(error, FileNotFoundError) and ".lgd-nfy" in str(error):
        return HardwareError(
            "lgpio cannot make its working file in the current folder.",
            "Change to a folder that this user can write to, such as /tmp.",
        )
    fix = "Reboot. If that fails, run the installer again."
    return HardwareError(f"The GPIO chip cannot be opened: {error}.", fix)


def _no_pin(name: str, pins: tuple[int | None, ...], error: Exception) -> HardwareError:
    return HardwareError(
        f"GPIO {' or '.join(map(str, pins))} ({name}) is in use by something else: {error}.",
        "`gpioinfo` names its owner. Stop that program, take its dtoverlay out of "
        f"/boot/firmware/config.txt, or move the {name} wire and give its new pin under [pins].",
    )
