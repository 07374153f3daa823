"""The real scanner, which has no thread and imports nothing until it is first asked to listen."""

import threading
from collections.abc import Callable

from hackdeck.devices.pixels.scanner import Listener, NoBleakError

STOP_TIMEOUT = 1.0
IMPORT_AGAIN_AFTER = 30.0


class Bluetooth:
    def __init__(self) -> None:
        self._listener: Listener | None = None
        self._thread: threading.Thread | None = None
        self._closed = threading.Event()
        self._interrupt: Callable[[], None] = lambda: None
        self._lacks_bleak = False

    def listen(self, listener: Listener | None) -> None:
        self._listener = listener
        self._interrupt()
        if listener and self._lacks_bleak:
            listener.report(NoBleakError())
        if listener and not self._thread:
            self._thread = threading.Thread(target=self._run, name="Bluetooth", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self.listen(None)
        if self._thread:
            self._thread.join(STOP_TIMEOUT)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                from hackdeck.devices.pixels.bleak_scan import BleakScan
            except ImportError:
                self._lacks_bleak = True
                if listener := self._listener:
                    listener.report(NoBleakError())
                self._closed.wait(IMPORT_AGAIN_AFTER)
            else:
                scan = BleakScan(lambda: self._listener, self._closed.is_set)
                self._interrupt, self._lacks_bleak = scan.interrupt, False
                scan.run()
