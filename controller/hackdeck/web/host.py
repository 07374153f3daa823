"""Listening sockets. The web libraries are loaded only when the first connection arrives."""

import logging
import os
import selectors
import socket
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from starlette.types import ASGIApp

    from hackdeck.web.engine import Engine

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
REST_AFTER_A_FAULT = 0.5
log = logging.getLogger(__name__)


class CannotListen(Exception):
    """Says why in plain words."""


class Host:
    """Serves the ASGI app that `make_app` gives, off the caller's thread. Port 0 is any free one.

    with Host(lambda: Guard(app), 0) as host:
        print(host.url)
    """

    def __init__(self, make_app: Callable[[], "ASGIApp"], port: int) -> None:
        self.port, self._make_app = port, make_app
        self._engine: Engine | None = None
        self._loading = threading.Lock()
        self._doors: dict[str, _Door] = {}
        self._addresses: tuple[str, ...] = ()

    def __enter__(self) -> "Host":
        self.listen(LOOPBACK)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def listen(self, *addresses: str) -> None:
        """Listen on these addresses alone, and cut the connections that came by any other."""
        for address in self._doors.keys() - addresses:
            self._doors.pop(address).close()
        self._addresses = addresses
        if self._engine:
            self._engine.cut_unserved()
        for address in addresses:
            if address not in self._doors:
                listener = _bound(address, self.port)
                self.port = listener.getsockname()[1]
                self._doors[address] = _Door(listener, self._admit)

    def close(self) -> None:
        self.listen()
        with self._loading:
            if self._engine:
                self._engine.close()
                self._engine = None

    def _serves(self, address: str) -> bool:
        return address in self._addresses or EVERYWHERE in self._addresses

    def _admit(self, connection: socket.socket) -> None:
        with self._loading:
            if not self._engine and self._addresses:
                from hackdeck.web.engine import Engine

                self._engine = Engine(self._make_app(), self._serves)
            if self._engine:
                self._engine.adopt(connection)
            else:
                connection.close()


def _bound(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        raise CannotListen(
            f"cannot listen on port {port}: {os.strerror(error.errno or 0)}"
        ) from None


class _Door:
    """A thread that sleeps until someone connects. Closing frees the port and never waits."""

    def __init__(self, listener: socket.socket, admit: Callable[[socket.socket], None]) -> None:
        self._listener, self._admit = listener, admit
        listener.setblocking(False)
        self._bell, self._ear = socket.socketpair()
        self._selector = selectors.DefaultSelector()
        for source in (listener, self._ear):
            self._selector.register(source, selectors.EVENT_READ)
        threading.Thread(target=self._run, name="web door", daemon=True).start()

    def close(self) -> None:
        self._bell.close()
        self._listener.close()

    def _run(self) -> None:
        with self._selector, self._ear:
            while all(key.fileobj is not self._ear for key, _ in self._selector.select()):
                try:
                    self._admit(self._listener.accept()[0])
                except (BlockingIOError, ConnectionError):
                    continue
                except Exception:
                    if self._listener.fileno() >= 0:
                        log.exception("a connection could not be served")
                        time.sleep(REST_AFTER_A_FAULT)
