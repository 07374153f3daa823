"""The worker that finds and serves the configured reader and any dice pad."""

import errno
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from hackdeck.devices.dice.connection import Connection, Kind, OpenPort
from hackdeck.devices.dice.reader import Reader
from hackdeck.devices.dice.reader_lines import Ignored, Key, Reading, RubOut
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
    """The places where serial devices are plugged in."""

    rescan_after: float | None
    """The seconds between looks for new devices, or None if `watch` reports every change."""

    def watch(self, changed: Callable[[], None]) -> None: ...

    def plug_stamp(self) -> int:
        """Return a number, cheap to get, that changes whenever a device comes or goes."""

    def picos(self) -> list[str]: ...

    def open(self, name: str, baud: int, ready: Callable[[], None]) -> OpenPort:
        """Open a port or raise OSError. `ready` is called when there is something to read."""


class DicePort:
    """A worker whose `link` says what is attached, and whose `trouble` says why something is not.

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
        self._connections: dict[str, Connection] = {}
        self._faults: dict[str, str] = {}
        self._picos: list[str] = []
        self._stamp: int | None = None
        self._rest_until = self._scan_at = float("-inf")
        self._closed = False
        self._poke = lambda: self.poke()  # `poke` is replaced after this is handed out
        ports.watch(self._poke)

    @property
    def typed(self) -> str:
        """The digits that a pad holds for the open question. They need not be a face yet."""
        with self._lock:
            return next((link.typed for link in self._connections.values() if link.typed), "")

    @property
    def sends_keys(self) -> bool:
        """Whether a pad that can enter codes is answering."""
        with self._lock:
            return any(link.sends_keys for link in self._connections.values())

    def want(self, sides: tuple[int, ...]) -> None:
        """Name the dice still wanted. Call it after acting on `take`, and with () between rolls."""
        with self._lock:
            if self._roll.is_asking(sides):
                return
            if not self._roll.is_same_roll(sides):
                self._drain()
            self._roll.ask(sides)
        self.poke()

    def want_key(self, code: object, at_once: bool = False) -> None:
        """Ask for a key, in place of `want`. Keys that were pressed for another `code` never come.

        With `at_once`, a pad that has no key left to send says so.
        """
        with self._lock:
            before = self._roll.question, self._roll.at_once
            self._roll.ask_key(code, at_once)
            if before == (self._roll.question, at_once):
                return
        self.poke()

    def take(self) -> list[Reading | RubOut | Key | Ignored]:
        """Return what has arrived since the last call."""
        with self._lock:
            return self._roll.take()

    def run_due(self, now: float) -> float | None:
        if self._closed:
            return None
        if now < self._rest_until:
            return self._rest_until
        due = self._serve(now)
        if self._scan(now):
            due = self._serve(now)
        before, self._told = self._told, (self.link, self.trouble, self.typed)
        if self._roll.has_events or before != self._told:
            self._wake()
        if self._ports.rescan_after is not None:
            due.append(self._scan_at)
        return self._rest_until if now < self._rest_until else min(due, default=None)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._roll.ask(())
            for name, link in list(self._connections.items()):
                with suppress(OSError):
                    link.turn_off_led()
                self._drop(name)
            self.link = "none"

    def _serve(self, now: float) -> list[float]:
        """Read and write on each connection, and return the times at which they are next due."""
        due: list[float | None] = []
        with self._lock:
            for name, link in list(self._connections.items()):
                with self._unless_unplugged(name):
                    if link.listen(now) >= FLOOD_BYTES:
                        self._rest_until = now + FLOOD_REST
                    due.append(link.speak(now))
                    self._note_silence(name, link)
            kinds = {link.kind for link in self._connections.values()}
            self.link = "pad" if "pad" in kinds else "reader" if "reader" in kinds else "none"
            self.trouble = "; ".join(f"{name} {why}" for name, why in self._faults.items()) or None
        return [time for time in due if time is not None]

    def _note_silence(self, name: str, link: Connection) -> None:
        if link.spoke or not link.overdue:
            self._faults.pop(name, None)
        elif link.kind == "reader":
            self._faults[name] = "is silent: it has sent no roll yet"
        else:
            self._faults[name] = "is silent: it does not answer as a dice pad"
            if not link.version:  # This Pico is no pad, so leave it free until the next plug.
                self._picos = [pico for pico in self._picos if pico != name]
                self._drop(name)

    def _drain(self) -> None:
        """Use up all that came before a new roll, including a line that has only begun."""
        for name, link in list(self._connections.items()):
            with self._unless_unplugged(name):
                link.drain()

    @contextmanager
    def _unless_unplugged(self, name: str) -> Iterator[None]:
        try:
            yield
        except OSError:
            self._faults[name] = _CAUSES[errno.ENOENT]
            self._drop(name)

    def _drop(self, name: str) -> None:
        with suppress(OSError):
            self._connections.pop(name).port.close()

    def _scan(self, now: float) -> bool:
        """Open the ports that have appeared, and say whether anything was tried."""
        plug_stamp = self._ports.plug_stamp()
        if plug_stamp == self._stamp and now < self._scan_at:
            return False
        self._scan_at = now + (self._ports.rescan_after or 0)
        if replugged := plug_stamp != self._stamp:
            self._stamp, self._picos, self._faults = plug_stamp, self._other_picos(), {}
        names = [self._configured, *self._picos]
        unopened = [name for name in names if name and name not in self._connections]
        for name in unopened:
            self._open(name, now)
        return replugged or bool(unopened)

    def _other_picos(self) -> list[str]:
        configured = self._configured and os.path.realpath(self._configured)
        return [name for name in self._ports.picos() if os.path.realpath(name) != configured]

    def _open(self, name: str, now: float) -> None:
        reader = self._reader if name == self._configured else None
        try:  # Opening takes a while, so the daemon's loop must not be locked out meanwhile.
            port = self._ports.open(name, self._baud if reader else PAD_BAUD, self._poke)
        except OSError as error:
            self._faults[name] = _CAUSES.get(error.errno or 0, f"cannot be opened: {error}")
            return
        with self._lock:
            self._connections[name] = Connection(port, self._roll, now, reader)
            if self._closed:
                self._drop(name)
