"""gpiozero's lgpio factory, with what the deck adds to it. Importing this module loads lgpio."""

from contextlib import suppress

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory

FORTY_PIN_BOARD = 0x902120  # the revision code of a Pi Zero 2 W
HALF_ON = 50


class LgpioFactory(LGPIOFactory):  # type: ignore[misc]
    def send_cycles(self, pin: int, hertz: float, cycles: int) -> None:
        """Queue a square wave that ends by itself. gpiozero's own PWM cannot count cycles."""
        lgpio.tx_pwm(self._handle, pin, hertz, HALF_ON, pulse_cycles=cycles)

    def stop_cycles(self, pin: int) -> None:
        """Drop the wave and those queued behind it, and leave the pin low."""
        with suppress(lgpio.error):  # it refuses to stop a wave that has ended
            lgpio.tx_pwm(self._handle, pin, 0, 0)
        lgpio.gpio_write(self._handle, pin, 0)

    def _get_revision(self) -> int:
        """gpiozero wants the model only to name the pins, which all 40-pin Pis share."""
        return FORTY_PIN_BOARD
