"""gpiozero's mock pins, with switches wired to them and a watch kept on the outputs."""

import errno
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from hackdeck.devices.worker import earliest
from hackdeck_sim.pwm import SimPwm


class SimPin(MockPin):  # type: ignore[misc]
    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        self.states.clear()  # the mock's history would grow without end
        return changed

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self.factory.output_changed(self.info.name)

    def close(self) -> None:
        self.factory.stop_cycles(int(self.info.name.removeprefix("GPIO")))
        super().close()

    def _set_pull(self, value: str) -> None:
        if self.info.name in self.factory.grounded:  # a closed switch beats the pull-up
            self._pull = value
            self.drive_low()
        else:
            super()._set_pull(value)


class SimPins(MockFactory):  # type: ignore[misc]
    """The GPIO chips, and the pins of the one that has the header.

    To cause a fault, change `labels`, add a chip's number to `forbidden`, add to `busy` the pins
    that others hold, or set `missing` to the error that loading lgpio gives.
    """

    def __init__(self, clock: Callable[[], float], output_changed: Callable[[str], None]) -> None:
        super().__init__(revision="902120", pin_class=SimPin)  # a Pi Zero 2 W
        self._clock, self.output_changed = clock, output_changed
        self._pwms: dict[int | None, SimPwm] = {}
        self.labels = {0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}
        self.forbidden: set[int] = set()
        self.grounded: set[str] = set()
        self.busy: set[int] = set()
        self.missing: Exception | None = None
        self._claimed: dict[int | None, SimPin] = {}

    def numbers(self) -> list[int]:
        return sorted(self.labels)

    def label(self, number: int) -> str:
        if number in self.forbidden:
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        return self.labels[number]

    def open(self, number: int) -> "SimPins":
        if self.missing:
            raise self.missing
        if number in self.forbidden or not self.labels.get(number, "").startswith("pinctrl-"):
            raise RuntimeError("can not open gpiochip")  # lgpio's one error, whatever the cause
        return self

    def pin(self, name: int, pin_class: Any = None, **kwargs: Any) -> SimPin:
        if name in self.busy:
            raise OSError("GPIO busy")
        self._claimed[name] = super().pin(name, pin_class, **kwargs)
        return self._claimed[name]

    def send_cycles(self, pin: int, hertz: float, cycles: int) -> None:
        if pin not in self._pwms:
            self._pwms[pin] = SimPwm(self._clock, partial(self.output_changed, f"GPIO{pin}"))
        self._pwms[pin].send(hertz, cycles)

    def stop_cycles(self, pin: int) -> None:
        if pin in self._pwms:
            self._pwms[pin].stop()

    def run_due(self) -> float | None:
        """Report the waves that have started or ended, and return when one next will."""
        return earliest(*(pwm.run_due() for pwm in self._pwms.values()))

    def set_switch(self, number: int, closed: bool) -> None:
        """Close or open the switch between a pin and ground."""
        (self.grounded.add if closed else self.grounded.discard)(f"GPIO{number}")
        if (pin := self._claimed.get(number)) and pin.function == "input":
            (pin.drive_low if closed else pin.drive_high)()

    def is_high(self, number: int | None) -> bool:
        pin = self._claimed.get(number)
        return pin is not None and pin.function == "output" and bool(pin.state)

    def frequency(self, number: int | None) -> float | None:
        return self._pwms[number].hertz if number in self._pwms else None
