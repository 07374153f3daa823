"""The socket and cable of a simulated reader or pad: in memory, or a pty."""

import errno
import os
import select
import threading
from collections.abc import Callable
from contextlib import suppress

from hackdeck.devices.dice.connection import OpenPort
from hackdeck.devices.dice.serial_ports import CHUNK, OpenSerialPort


class MemoryCable:
    """Both ends of a cable. The deck uses it as an `OpenPort`, and the device calls `send`."""

    early = b""

    def __init__(self, ready: Callable[[], None], receive: Callable[[bytes], None]) -> None:
        self.port: OpenPort = self
        self._ready, self._receive = ready, receive
        self._held = bytearray()
        self._pulled = False

    def send(self, data: bytes) -> None:
        self._held += data
        self._ready()

    def pull(self) -> None:
        self._pulled = True

    def read(self) -> bytes:
        self._check()
        data = bytes(self._held[:CHUNK])
        del self._held[: len(data)]
        if self._held:
            self._ready()
        return data

    def write(self, data: bytes) -> None:
        self._check()
        self._receive(data)

    def close(self) -> None:
        self.pull()

    def _check(self) -> None:
        if self._pulled:
            raise OSError(errno.EIO, os.strerror(errno.EIO))


class PtyCable:
    """A pty with pyserial at the deck's end, and a thread that reads at the device's end."""

    def __init__(
        self, baud: int, ready: Callable[[], None], receive: Callable[[bytes], None]
    ) -> None:
        self._device, deck = os.openpty()
        os.set_blocking(self._device, False)
        self.port: OpenPort = OpenSerialPort(os.ttyname(deck), baud, ready)
        os.close(deck)
        self._pulled, self._pull = os.pipe()
        self._listener = threading.Thread(target=self._listen, args=(receive,), daemon=True)
        self._listener.start()

    def send(self, data: bytes) -> None:
        with suppress(OSError):  # As on a real wire, what nobody reads is lost.
            os.write(self._device, data)

    def pull(self) -> None:
        os.close(self._pull)
        self._listener.join()
        os.close(self._pulled)
        os.close(self._device)

    def _listen(self, receive: Callable[[bytes], None]) -> None:
        with suppress(OSError):  # The deck closed its end.
            while self._pulled not in select.select([self._device, self._pulled], [], [])[0]:
                if not (data := os.read(self._device, CHUNK)):
                    return
                receive(data)


class Socket:
    """Where one device is plugged in. What it prints before the deck opens it is held till then."""

    def __init__(self, real_time: bool, receive: Callable[[bytes], None]) -> None:
        self.plugged = False
        self._on_pty = real_time
        self._receive = receive
        self._lock = threading.RLock()
        self._cable: MemoryCable | PtyCable | None = None
        self._unsent = b""

    def send(self, data: bytes) -> None:
        with self._lock:
            if self._cable:
                self._cable.send(data)
            else:
                self._unsent += data

    def open(self, baud: int, ready: Callable[[], None]) -> OpenPort:
        receive = self._receive
        cable = PtyCable(baud, ready, receive) if self._on_pty else MemoryCable(ready, receive)
        with self._lock:
            spare, self._cable = (self._cable, cable) if self.plugged else (cable, None)
            unsent, self._unsent = self._unsent, b""
            cable.send(unsent)
        if spare:
            spare.pull()
        return cable.port

    def unplug(self) -> None:
        with self._lock:
            cable, self._cable = self._cable, None
            self.plugged, self._unsent = False, b""
        if cable:  # Outside the lock, which the cable's thread may be waiting for.
            cable.pull()
