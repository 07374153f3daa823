"""Time that moves only when it is told to."""

from dataclasses import dataclass


@dataclass
class VirtualClock:
    now: float = 0.0

    def __call__(self) -> float:
        return self.now
