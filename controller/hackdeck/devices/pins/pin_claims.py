"""The worker that claims the deck's pins, and keeps trying for any that it could not have."""

from collections.abc import Callable, Iterable

from hackdeck.devices.errors import HardwareError
from hackdeck.devices.pins.gpio import Gpio
from hackdeck.devices.platform import Platform

RETRY = 2.0

Claim = Callable[[Gpio], None]
"""Claims the pins of one part, and hands them to that part's driver."""


class PinClaims:
    """Each part is claimed by itself, so one busy pin leaves the other parts working."""

    def __init__(
        self, claims: Iterable[Claim], platform: Platform, wake: Callable[[], None]
    ) -> None:
        self.poke: Callable[[], None] = lambda: None
        self._waiting, self._platform, self._wake = list(claims), platform, wake
        self._gpio: Gpio | None = None
        self.fault = self._claim()
        self._retry_at = platform.clock() + RETRY

    def run_due(self, now: float) -> float | None:
        if self.fault and now >= self._retry_at:
            self._retry_at = now + RETRY
            if str(fault := self._claim()) != str(self.fault):
                self.fault = fault
                self._wake()
        return self._retry_at if self.fault else None

    def close(self) -> None:
        if self._gpio:
            self._gpio.close()

    def _claim(self) -> HardwareError | None:
        """Try each claim that is waiting, and return the first fault."""
        try:
            gpio = self._gpio = self._gpio or Gpio(self._platform)
        except HardwareError as fault:
            return fault
        faults = {}
        for claim in self._waiting:
            try:
                claim(gpio)
            except HardwareError as fault:
                faults[claim] = fault
        self._waiting = list(faults)
        return next(iter(faults.values()), None)
