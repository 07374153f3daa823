"""Running the daemon as a process: signals, systemd's watchdog, and a clean end."""

import gc
import os
import signal
from collections.abc import Callable
from contextlib import ExitStack, suppress

from hackdeck.daemon import Daemon


def serve(daemon: Daemon, started: Callable[[ExitStack], None] = lambda stack: None) -> None:
    """Run until SIGTERM or Ctrl-C, which save, blank the panel and silence the buzzer.

    `started` runs after the first frame, and puts whatever it must close on the stack.
    """
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: daemon.stop())
    with ExitStack() as stack:
        stack.callback(daemon.close)

        def ready() -> None:
            _tell_systemd("READY=1")
            gc.freeze()  # or a full collection walks all that was imported, in mid-press
            started(stack)

        if microseconds := os.environ.get("WATCHDOG_USEC"):
            daemon.watchers.append(_Watchdog(daemon.wires.clock, int(microseconds) / 3e6))
        daemon.run(ready)


class _Watchdog:
    def __init__(self, clock: Callable[[], float], every: float) -> None:
        self._clock, self._every, self._due = clock, every, clock()

    def __call__(self) -> float:
        if (now := self._clock()) >= self._due:
            _tell_systemd("WATCHDOG=1")
            self._due = now + self._every
        return self._due


def _tell_systemd(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        import socket

        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.sendto(message.encode(), address.replace("@", "\0", address[0] == "@"))
