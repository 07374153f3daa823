"""The cable between the deck and a simulated reader or pad: in memory, or a pty."""

import errno
import os
import select
import threading
from collections.abc import Callable
from contextlib import suppress

from hackdeck.devices.pad_link import Wire
from hackdeck.devices.pad_serial import CHUNK, SerialWire


class MemoryCable:
    """Both ends at once: `Wire` for the deck, `send` and `receive` for the device."""

    def __init__(self, ready: Callable[[], None], receive: Callable[[bytes], None]) -> None:
        self.wire: Wire = self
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
    """pyserial at the deck's end, and a thread that listens for the device at the other."""

    def __init__(
        self, baud: int, ready: Callable[[], None], receive: Callable[[bytes], None]
    ) -> None:
        self._device, deck = os.openpty()
        os.set_blocking(self._device, False)
        self.wire: Wire = SerialWire(os.ttyname(deck), baud, ready)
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
                receive(os.read(self._device, CHUNK) or _hung_up())


def _hung_up() -> bytes:
    raise OSError(errno.EIO, os.strerror(errno.EIO))
