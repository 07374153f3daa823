"""What a check reports, and what it works with."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from hackdeck.devices.errors import HardwareError
from hackdeck.devices.platform import Platform

GLANCE = 0.01


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "FAULT", "skip", "now"]  # "now" asks the maker to do something
    subject: str
    text: str
    fix: str = ""


def fault(subject: str, error: HardwareError) -> Finding:
    return Finding("FAULT", subject, error.problem, error.fix)


@dataclass(frozen=True)
class Patient:
    """The deck under examination, and a way to let its time pass."""

    platform: Platform
    sleep: Callable[[float], None] = time.sleep

    def watching(self, seconds: float) -> Iterator[float]:
        """The time, again and again, for so many seconds."""
        end = self.platform.clock() + seconds
        while (now := self.platform.clock()) < end:
            yield now
            self.sleep(GLANCE)
