"""The pulses on the panel's RES pin. An SSD1309 does nothing after power-up until it has had one.

The chip itself needs microseconds, so the first pulse is short and the first frame does not wait.
Some boards need far longer, and u8g2 gives them a pulse of 100 ms and a wait of 100 ms. So a panel
that stays silent gets long pulses, with time to start after each.
"""

import time
from typing import Any

SHORT_PULSE, SHORT_WAIT = 0.001, 0.2
LONG_PULSE, LONG_WAIT = 0.1, 0.9


class PanelReset:
    """The pulses of one search for the panel. `pin` is None if RES is not wired."""

    def __init__(self, pin: Any) -> None:
        self.pin = pin
        self.due = float("inf") if pin is None else float("-inf")
        self.holding = False
        self._pulses = 0

    @property
    def is_owed(self) -> bool:
        return self.pin is not None and not self._pulses

    @property
    def had_its_chance(self) -> bool:
        """Whether the panel has had both kinds of pulse, and the whole wait after each."""
        return self.pin is None or self._pulses > 2

    def advance(self, now: float) -> None:
        if now < self.due:
            return
        if self.holding:
            self.pin.on()
            self.holding, self.due = False, now + LONG_WAIT
            return
        self._pulses += 1
        self.pin.off()
        if self._pulses > 1:
            self.holding, self.due = True, now + LONG_PULSE
        else:
            time.sleep(SHORT_PULSE)
            self.pin.on()
            time.sleep(SHORT_PULSE)
            self.due = now + SHORT_WAIT
