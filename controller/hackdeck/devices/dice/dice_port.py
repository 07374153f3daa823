"""The dice port: the configured reader and any dice pad, whenever they are plugged in."""

import errno
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from hackdeck.devices.dice.connection import Connection, Kind, Wire
from hackdeck.devices.dice.reader import Reader
from hackdeck.devices.dice.reader_lines import Ignored, Reading, RubOut
from hackdeck.devices.dice.serial_ports import SerialPorts
from hackdeck.devices.dice.waiting_roll import WaitingRoll
from hackdeck.dice_pattern import Pattern

PAD_BAUD = 115_200
FLOOD_BYTES = 1024
FLOOD_REST = 0.1
_CAUSES = {
    errno.ENOENT: "is missing",
    errno.EBUSY: "is busy: another program has it open",
    errno.EAGAIN: "is busy: another program has it open",
    errno.EACCES: "cannot be opened: no permission",
    errno.EPERM: "cannot be opened: no permission",
}


class Ports(Protocol):
    """Where serial devices are plugged in."""

    rescan_after: float | None
    """Seconds between looks for news, or None if `watch` tells of it all."""

    def watch(self, changed: Callable[[], None]) -> None: ...

    def stamp(self) -> int:
        """A number, cheap to get, that changes when anything is plugged or unplugged."""

    def picos(self) -> list[str]: ...

    def open(self, name: str, baud: int, ready: Callable[[], None]) -> Wire:
        """Open a port or raise OSError. `ready` is called when there is something to read."""


def real_ports() -> Ports:
    return SerialPorts()


class DicePort:
    """A worker. `link` says what is attached, and `trouble` why something is not.

    `link` is "pad" while a pad answers, and else "reader" while the configured port is open.
    """

    def __init__(
        self,
        port: str | None,
        baud: int,
        ports: Ports,
        wake: Callable[[], None],
        pattern: str | None = None,
    ) -> None:
        self.poke: Callable[[], None] = lambda: None
        self.link: Kind = "none"
        self.trouble: str | None = None
        self._configured, self._baud, self._ports, self._wake = port, baud, ports, wake
        self._lock = threading.RLock()
        self._roll = WaitingRoll()
        self._reader = Reader(self._roll, Pattern(pattern) if pattern else None)
        self._told: tuple[Kind, str | None, str] = (self.link, self.trouble, "")
        self._links: dict[str, Connection] = {}
        self._faults: dict[str, str] = {}
        self._picos: list[str] = []
        self._stamp: int | None = None
        self._rest_until = self._scan_at = float("-inf")
        self._closed = False
        ports.watch(self._poke)

    @property
    def typed(self) -> str:
        """The digits that a pad holds for the open question. They need not be a face yet."""
        with self._lock:
            return next((link.typed for link in self._links.values() if link.typed), "")

    def want(self, sides: tuple[int, ...]) -> None:
        """Name the dice still wanted. Call it after acting on `take`, and with () between rolls."""
        with self._lock:
            if self._roll.stands_at(sides):
                return
            if not self._roll.goes_on_as(sides):
                self._hear_out()
            self._roll.ask(sides)
        self.poke()

    def take(self) -> list[Reading | RubOut | Ignored]:
        """What has been heard since the last call."""
        with self._lock:
            return self._roll.take()

    def step(self, now: float) -> float | None:
        if self._closed:
            return None
        if now < self._rest_until:
            return self._rest_until
        due = self._serve(now)
        if self._scan(now):
            due = self._serve(now)
        before, self._told = self._told, (self.link, self.trouble, self.typed)
        if self._roll.has_news or before != self._told:
            self._wake()
        if self._ports.rescan_after is not None:
            due.append(self._scan_at)
        return self._rest_until if now < self._rest_until else min(due, default=None)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._roll.ask(())
            for name, link in list(self._links.items()):
                with suppress(OSError):
                    link.part()
                self._drop(name)
            self.link = "none"

    def _poke(self) -> None:
        self.poke()

    def _serve(self, now: float) -> list[float]:
        """Listen and speak on each link, and return the times at which they are next due."""
        due: list[float | None] = []
        with self._lock:
            for name, link in list(self._links.items()):
                with self._unless_unplugged(name):
                    if link.listen(now) >= FLOOD_BYTES:
                        self._rest_until = now + FLOOD_REST
                    due.append(link.speak(now))
                    self._judge(name, link)
            kinds = {link.kind for link in self._links.values()}
            self.link = "pad" if "pad" in kinds else "reader" if "reader" in kinds else "none"
            self.trouble = "; ".join(f"{name} {why}" for name, why in self._faults.items()) or None
        return [time for time in due if time is not None]

    def _judge(self, name: str, link: Connection) -> None:
        if link.spoke or not link.overdue:
            self._faults.pop(name, None)
        elif link.kind == "reader":
            self._faults[name] = "is silent: it has sent no roll yet"
        else:
            self._faults[name] = "is silent: it does not answer as a dice pad"
            if not link.greeted:  # Somebody else's Pico: leave it free until the next plug.
                self._picos = [pico for pico in self._picos if pico != name]
                self._drop(name)

    def _hear_out(self) -> None:
        """Use up all that came before a new roll, down to the line that has only begun."""
        for name, link in list(self._links.items()):
            with self._unless_unplugged(name):
                link.hear_out()

    @contextmanager
    def _unless_unplugged(self, name: str) -> Iterator[None]:
        try:
            yield
        except OSError:
            self._faults[name] = _CAUSES[errno.ENOENT]
            self._drop(name)

    def _drop(self, name: str) -> None:
        with suppress(OSError):
            self._links.pop(name).wire.close()

    def _scan(self, now: float) -> bool:
        """Open what is newly there, and say whether anything was tried."""
        stamp = self._ports.stamp()
        if stamp == self._stamp and now < self._scan_at:
            return False
        self._scan_at = now + (self._ports.rescan_after or 0)
        if news := stamp != self._stamp:
            self._stamp, self._picos, self._faults = stamp, self._other_picos(), {}
        names = [self._configured, *self._picos]
        shut = [name for name in names if name and name not in self._links]
        for name in shut:
            self._open(name, now)
        return news or bool(shut)

    def _other_picos(self) -> list[str]:
        configured = self._configured and os.path.realpath(self._configured)
        return [name for name in self._ports.picos() if os.path.realpath(name) != configured]

    def _open(self, name: str, now: float) -> None:
        configured = name == self._configured
        try:  # Opening takes a while, so the daemon's loop must not be locked out meanwhile.
            wire = self._ports.open(name, self._baud if configured else PAD_BAUD, self._poke)
        except OSError as error:
            self._faults[name] = _CAUSES.get(error.errno or 0, f"cannot be opened: {error}")
            return
        with self._lock:
            self._links[name] = Connection(
                wire, self._roll, now, self._reader if configured else None
            )
            if self._closed:
                self._drop(name)
