"""An I2C bus with one panel on it, and the ways that it goes wrong."""

import errno
import os
import time
from collections.abc import Iterable

from hackdeck.devices.panel.frames import DATA
from hackdeck.devices.panel.i2c import Bus
from hackdeck.devices.panel.panel_refresh import REFRESH_MARK
from hackdeck_sim.clock import VirtualClock
from hackdeck_sim.panel import PanelChip

CLOCKS_A_BYTE = 9
LOG_LIMIT = 4_000  # writes, because the simulator may run for days
REMOTE_IO_ERROR = 121  # what a Pi reports for a byte that nobody acknowledged


class SimBus(Bus):
    """To cause a fault, set `enabled`, `permitted` or `stall` (in seconds), or call a method."""

    def __init__(self, panel: PanelChip, address: int, hz: int, clock: VirtualClock | None):
        self.log: list[bytes] = []
        self.enabled = self.permitted = self.plugged = True
        self.stall = 0.0
        self._sent_by = self._stalled_until = float("-inf")
        self._panel, self._address, self._hz, self._clock = panel, address, hz, clock
        self._bytes_to_failure: int | None = None

    @property
    def busy_until(self) -> float:
        """The virtual time when the bus is free. Ending a stall also frees the queued writes."""
        return self._stalled_until if self.stall else self._sent_by

    def finish(self) -> None:
        """Count the queued writes as sent, unless the panel is stalling."""
        self._sent_by = float("-inf")

    def unplug(self) -> None:
        self.plugged = False
        self._panel.power_cycle()

    def replug(self) -> None:
        self.plugged = True

    def fail_after(self, count: int) -> None:
        """Let this many more bytes through, then break off that one write."""
        self._bytes_to_failure = count

    def open(self) -> "SimBus":
        if not (self.enabled and self.permitted):
            code = errno.EACCES if self.enabled else errno.ENOENT
            raise OSError(code, os.strerror(code))
        return self

    def close(self) -> None:
        pass

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self._call(address)
        write = bytes(buffer[start:end])
        arrived = write[: self._bytes_to_failure]
        if (left := self._bytes_to_failure) is not None:
            self._bytes_to_failure = left - len(write) if arrived == write else None
        self._take_time(wire_seconds([arrived], self._hz))
        if self._clock is None and len(self.log) >= LOG_LIMIT:  # in real time nobody clears it
            del self.log[: LOG_LIMIT // 2]
        self.log.append(arrived)
        self._panel.receive(arrived)
        if arrived != write:
            raise _not_acknowledged()

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        self._call(address)

    def _call(self, address: int) -> None:
        if not (self.plugged and address == self._address and self._panel.answers):
            raise _not_acknowledged()

    def _take_time(self, seconds: float) -> None:
        if self._clock is None:
            time.sleep(self.stall + seconds)
        else:
            start = max(self.busy_until, self._clock.now)
            self._sent_by = max(self._sent_by, self._clock.now) + seconds
            self._stalled_until = start + self.stall + seconds


def wire_seconds(writes: Iterable[bytes], hz: int) -> float:
    """How long these writes hold the bus, each with its address byte."""
    return sum(1 + len(write) for write in writes) * CLOCKS_A_BYTE / hz


def without_refresh(writes: Iterable[bytes]) -> list[bytes]:
    """Leave out the commands that carry the refresh's mark, and the data that follows them."""
    kept, in_refresh = [], False
    for write in writes:
        if not write.startswith(DATA):
            in_refresh = write.startswith(REFRESH_MARK)
        if not in_refresh:
            kept.append(write)
    return kept


def _not_acknowledged() -> OSError:
    return OSError(REMOTE_IO_ERROR, "Remote I/O error")
