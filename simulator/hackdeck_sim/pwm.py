"""A model of the thread with which lgpio makes square waves.

With nothing to send, that thread sleeps for 20 ms at a time, and a new wave does not wake it. So a
wave starts late, and one that is stopped soon enough is never sent. Waves that are given while one
is under way wait in a short queue.
"""

import math
import threading
from collections.abc import Callable
from typing import NamedTuple

from hackdeck_sim.clock import VirtualClock

SLEEP = 0.02
QUEUE = 10


class Wave(NamedTuple):
    start: float
    end: float
    hertz: float


class SimPwm:
    """The waves of one pin. In virtual time, call `run_due` to have `changed` called on time."""

    def __init__(self, clock: Callable[[], float], changed: Callable[[], None]) -> None:
        self._clock, self._changed = clock, changed
        self._waves: list[Wave] = []
        self._idle_from = clock()
        self._told: float | None = None
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None

    @property
    def hertz(self) -> float | None:
        now = self._clock()
        return next((wave.hertz for wave in self._waves if wave.start <= now < wave.end), None)

    def send(self, hertz: float, cycles: int) -> None:
        """As in lgpio, 0 cycles means no end."""
        with self._lock:
            now = self._clock()
            waves = [wave for wave in self._waves if wave.end > now]
            if len(waves) >= QUEUE:
                raise RuntimeError("TX queue full")
            sleeps = math.floor((now - self._idle_from) / SLEEP) + 1
            start = waves[-1].end if waves else self._idle_from + sleeps * SLEEP
            self._waves = [*waves, Wave(start, start + (cycles or math.inf) / hertz, hertz)]
            self._idle_from = self._waves[-1].end
        self.run_due()

    def stop(self) -> None:
        with self._lock:
            now = self._clock()
            if waves := [wave for wave in self._waves if wave.end > now]:
                self._idle_from = now if waves[0].start <= now else waves[0].start - SLEEP
            self._waves = []
        self.run_due()

    def run_due(self) -> float | None:
        """Report any change of pitch, and return the time of the next."""
        with self._lock:
            now = self._clock()
            edges = (edge for wave in self._waves for edge in (wave.start, wave.end))
            due = next((edge for edge in edges if now < edge < math.inf), None)
            told, self._told = self._told, self.hertz
            if self._timer:
                self._timer.cancel()
            if due is not None and not isinstance(self._clock, VirtualClock):
                self._timer = threading.Timer(due - now, self.run_due)
                self._timer.daemon = True
                self._timer.start()
        if told != self._told:
            self._changed()
        return due
