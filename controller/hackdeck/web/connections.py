"""The listening socket, and the limits on the connections that it accepts.

uvicorn has no option to limit one device, to time out a request that is never finished, or to cut
a connection, so those rules are applied to the sockets themselves.
"""

import os
import socket
import threading
import time
from contextlib import suppress

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
MOST_CONNECTIONS = 64  # from the network, and as many again from this machine
MOST_FROM_ONE_DEVICE = 16
STALL_TIMEOUT = 20.0  # seconds for which a connection may go with nothing written to it
SEND_BUFFER = 32 * 1024  # small, so that a slow client skips to the newest state

Address = tuple[str, int]


class CannotListen(Exception):
    """The port cannot be opened, most often because another program has it."""


class Connections:
    """The open connections, by their local and remote addresses."""

    def __init__(self) -> None:
        self._allowed: tuple[str, ...] = ()
        self._open: dict[tuple[Address, Address], socket.socket] = {}
        self._written: dict[tuple[Address, Address], float] = {}
        self._lock = threading.Lock()

    def allow(self, *addresses: str) -> None:
        """Cut and refuse connections to any other address of this machine. Any thread may call."""
        self._allowed = addresses
        self.prune()

    def prune(self) -> None:
        """Forget the connections that have closed, and cut those that are stalled or barred."""
        with self._lock:
            for ends, connection in [*self._open.items()]:
                stalled = time.monotonic() - self._written[ends] > STALL_TIMEOUT
                if connection.fileno() < 0 or stalled or not self._allows(ends[0][0]):
                    del self._open[ends], self._written[ends]
                    with suppress(OSError):
                        connection.shutdown(socket.SHUT_RDWR)

    def note_write(self, local: Address, remote: Address) -> None:
        with self._lock:
            if (local, remote) in self._open:
                self._written[local, remote] = time.monotonic()

    def admit(self, connection: socket.socket, remote: Address) -> bool:
        self.prune()
        local = connection.getsockname()
        own = local[0] == LOOPBACK
        with self._lock:
            peers = [far[0] for near, far in self._open if (near[0] == LOOPBACK) == own]
            greedy = not own and peers.count(remote[0]) >= MOST_FROM_ONE_DEVICE
            if greedy or len(peers) >= MOST_CONNECTIONS or not self._allows(local[0]):
                return False
            self._open[local, remote], self._written[local, remote] = connection, time.monotonic()
            return True

    def _allows(self, address: str) -> bool:
        return address in self._allowed or EVERYWHERE in self._allowed


class Listener(socket.socket):
    """A listening socket that hands on only the connections that are within the limits."""

    def __init__(self, address: str, port: int, connections: Connections) -> None:
        try:
            super().__init__(fileno=socket.create_server((address, port)).detach())
        except OSError as error:
            why = os.strerror(error.errno or 0)
            raise CannotListen(f"cannot listen on port {port}: {why}") from None
        self.address, self._connections = address, connections
        self.wanted, self.closed = True, threading.Event()
        self.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)  # connections inherit it
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a phone that left keeps a place for 15 minutes
            self.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(STALL_TIMEOUT * 1000))

    def accept(self) -> tuple[socket.socket, Address]:
        connection, remote = super().accept()
        if not self._connections.admit(connection, remote):
            connection.close()
            raise ConnectionAbortedError  # asyncio takes this for a client that hung up
        return connection, remote

    def close(self) -> None:
        super().close()
        self.closed.set()
