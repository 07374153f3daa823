"""Running the daemon as a process: signals, systemd's watchdog, and a clean end."""

import gc
import logging
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from hackdeck.daemon import Daemon
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import titles

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
log = logging.getLogger(__name__)


def serve(daemon: Daemon, started: Callable[[ExitStack], None] = lambda stack: None) -> None:
    """Run until SIGTERM or Ctrl-C, which save, blank the panel and silence the buzzer.

    `started` runs after the first frame, and puts whatever it must close on the stack.
    """
    with _on_stop_signal(daemon.stop), ExitStack() as stack:
        stack.callback(daemon.close)

        def ready() -> None:
            _tell_systemd("READY=1")
            gc.freeze()  # so that no garbage collection has to walk all that was imported
            started(stack)
            if daemon.config.mqtt.host:
                threading.Thread(target=_open_room, args=(daemon, stack), daemon=True).start()
            threading.Thread(target=_import_games, name="games", daemon=True).start()

        if microseconds := os.environ.get("WATCHDOG_USEC"):
            daemon.watchers.append(_Watchdog(daemon.platform.clock, int(microseconds) / 3e6))
        daemon.run(ready)


def _open_room(daemon: Daemon, stack: ExitStack) -> None:
    """This runs on a thread, since even its import would hold up a Pi's first press."""
    try:
        from hackdeck.room.room import Room
    except ModuleNotFoundError as missing:
        log.warning("[mqtt] needs %s: in a clone, run pip install '.[mqtt]'", missing.name)
        return
    with suppress(Refusal):  # the deck was stopped as soon as it had started
        daemon.call(lambda: stack.enter_context(Room(daemon))).result()


def _import_games() -> None:
    """The first Hack menu then need not wait for them, and a broken game is logged at the start."""
    titles()
    gc.freeze()


@contextmanager
def _on_stop_signal(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop` from a thread of its own.

    A Python handler runs only when the main thread next runs, and a signal that lands on another
    thread, or just before the loop sleeps, does not wake it. The wakeup socket is written to
    wherever and whenever the signal lands.
    """
    reading, writing = socket.socketpair()
    writing.setblocking(False)

    def listen() -> None:
        with reading:
            while number := reading.recv(1):
                if number[0] in STOP_SIGNALS:
                    stop()

    threading.Thread(target=listen, name="signals", daemon=True).start()
    with writing:
        before = signal.set_wakeup_fd(writing.fileno())
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: None)
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)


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
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.sendto(message.encode(), address.replace("@", "\0", address[0] == "@"))
