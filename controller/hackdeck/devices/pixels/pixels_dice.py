"""The dice that have been added, what was last heard of each, and their throws."""

import math
import threading
from collections.abc import Callable, Iterable, Mapping

from hackdeck.devices.errors import HardwareError
from hackdeck.devices.pixels.advertisement import Advertisement, Pixel, decode
from hackdeck.devices.pixels.scanner import Scanner
from hackdeck.devices.pixels.throws import Throw, Throws
from hackdeck.devices.worker import earliest

ASLEEP_AFTER = 10.0  # seconds of silence
LOW_BATTERY = 15  # percent


class PixelsDice:
    """The scanner's thread calls `hear` and `report`, which wake the loop only for news."""

    def __init__(
        self, scanner: Scanner, clock: Callable[[], float], wake: Callable[[], None]
    ) -> None:
        self._scanner, self._clock, self._wake = scanner, clock, wake
        self.added: Mapping[int, Pixel] = {}
        self.fault: HardwareError | None = None
        self.scanning = False
        self._listening = self._to_all = False
        self._lock = threading.Lock()
        self._throws = Throws()
        self._last: dict[int, tuple[float, Advertisement]] = {}
        self._awake: tuple[Advertisement, ...] = ()
        self._count_again_at: float | None = None

    def listen(self, added: Iterable[Pixel], to_all: bool = False) -> None:
        """Follow the added dice, or else all dice, and scan only if there are any to follow."""
        with self._lock:
            self.added, self._to_all = {die.number: die for die in added}, to_all
            self._last = {n: last for n, last in self._last.items() if n in self.added}
            self._count_again_at = -math.inf
        if (wanted := to_all or bool(self.added)) != self._listening:
            self._listening, self.fault, self.scanning = wanted, None, False
            self._scanner.listen(self if wanted else None)

    def hear(
        self, name: str | None, makers: Mapping[int, bytes], services: Mapping[str, bytes]
    ) -> None:
        if not (heard := decode(name, makers, services)):
            return
        number = heard.die.number
        with self._lock:
            if not (self._to_all or number in self.added):
                return
            now = self._clock()
            news = self._throws.hear(heard, now)
            if number in self.added:
                before = self._lately(number, now)
                if not before or _power(before) != _power(heard):
                    self._count_again_at, news = now, True
                self._last[number] = (now, heard)
        if news:
            self._wake()

    def report(self, fault: HardwareError | None) -> None:
        if self._listening and (str(fault), not fault) != (str(self.fault), self.scanning):
            self.fault, self.scanning = fault, not fault
            self._wake()

    def take(self, now: float) -> list[Throw]:
        """Return the new throws. After listening to all dice, some may be of dice not added."""
        with self._lock:
            return self._throws.take(now)

    def awake(self, now: float) -> tuple[Advertisement, ...]:
        """Return an advertisement of each added die that has been heard lately.

        Every press asks this, so the same tuple is returned until there may be news.
        """
        with self._lock:
            if self._count_again_at is not None and now >= self._count_again_at:
                last = [last for number, last in self._last.items() if self._lately(number, now)]
                self._awake = tuple(heard for _, heard in last)
                self._count_again_at = earliest(*(at + ASLEEP_AFTER for at, _ in last))
            return self._awake

    def at_hand(self, now: float) -> bool:
        """Whether an added die could be thrown now. One that is charging is in its case."""
        return any(not heard.charging for heard in self.awake(now))

    def deadline(self) -> float | None:
        """Return when to call `take` and `awake` next."""
        with self._lock:
            return earliest(self._throws.deadline(), self._count_again_at)

    def close(self) -> None:
        self._scanner.close()

    def _lately(self, number: int, now: float) -> Advertisement | None:
        last = self._last.get(number)
        return last[1] if last and now < last[0] + ASLEEP_AFTER else None


def is_low(heard: Advertisement) -> bool:
    return heard.battery <= LOW_BATTERY and not heard.charging


def _power(heard: Advertisement) -> tuple[int, bool]:
    return heard.battery, heard.charging
