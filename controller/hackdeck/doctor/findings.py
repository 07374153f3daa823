"""The result of one check, and the deck that the checks are run on."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from hackdeck.devices.errors import HardwareError
from hackdeck.devices.platform import Platform

POLL_INTERVAL = 0.01


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "FAULT", "skip", "now"]  # "now" asks the maker to do something
    subject: str
    text: str
    fix: str = ""


def fault(subject: str, error: HardwareError) -> Finding:
    return Finding("FAULT", subject, error.problem, error.fix)


@dataclass(frozen=True)
class DeckUnderTest:
    """The deck's hardware, and a way to let time pass on it."""

    platform: Platform
    sleep: Callable[[float], None] = time.sleep

    def poll_times(self, seconds: float) -> Iterator[float]:
        """Yield the time every POLL_INTERVAL until this many seconds have passed."""
        end = self.platform.clock() + seconds
        while (now := self.platform.clock()) < end:
            yield now
            self.sleep(POLL_INTERVAL)
