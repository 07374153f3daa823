"""uvicorn's HTTP protocol on a thread that sleeps when idle, as uvicorn's own server cannot."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.config import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from hackdeck.web.host import LOOPBACK

MOST_CONNECTIONS = 64  # from the network, and as many again from this machine
MOST_FROM_ONE_DEVICE = 16
PATIENCE = 20.0  # seconds for which a connection may go with nothing written to it
SEND_BUFFER = 32 * 1024  # small, so that a slow client skips to the newest state


class Engine:
    """Its methods are for other threads. `serves` says which of our addresses are open now."""

    def __init__(self, app: ASGIApp, serves: Callable[[str], bool]) -> None:
        self._serves = serves
        self._config = Config(
            partial(_noting_progress, app),
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            log_config=None,
            log_level="error",
            access_log=False,
        )
        self._config.load()
        self._state = ServerState()
        self._connections: set[_Connection] = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def adopt(self, accepted: socket.socket) -> None:
        asyncio.run_coroutine_threadsafe(self._adopt(accepted), self._loop)

    def cut_unserved(self) -> None:
        self._loop.call_soon_threadsafe(self._cut)

    def close(self) -> None:
        """Call it once nothing is served."""
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(2)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.get_loop().run_forever()
            runner.run(self._wind_down())

    async def _wind_down(self) -> None:
        """Handlers end by themselves once they find their clients gone."""
        await asyncio.sleep(0)
        if self._state.tasks:
            await asyncio.wait(self._state.tasks, timeout=0.5)

    def _cut(self) -> None:
        for connection in [*self._connections]:
            if not self._serves(connection.ours):
                connection.drop()

    async def _adopt(self, accepted: socket.socket) -> None:
        with suppress(OSError):  # it hung up at once
            ours, theirs = accepted.getsockname()[0], accepted.getpeername()[0]
            if self._serves(ours) and self._has_room(ours, theirs):
                _tune(accepted)
                connection = _Connection(self._config, self._state, self._connections, accepted)
                await self._loop.connect_accepted_socket(lambda: connection, accepted)
                return
        accepted.close()

    def _has_room(self, ours: str, theirs: str) -> bool:
        local = ours == LOOPBACK
        alike = [one.theirs for one in self._connections if (one.ours == LOOPBACK) == local]
        return len(alike) < MOST_CONNECTIONS and (
            local or alike.count(theirs) < MOST_FROM_ONE_DEVICE
        )


def _tune(accepted: socket.socket) -> None:
    accepted.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a phone that left holds its place for 15 minutes
        accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(PATIENCE * 1000))


class _Connection(H11Protocol):
    """One rule drops a client that never finishes asking and one that has stopped reading."""

    def __init__(
        self, config: Config, state: ServerState, others: set["_Connection"], ends: socket.socket
    ) -> None:
        super().__init__(config, state, {"progress": self._progress})
        self.ours, self.theirs = ends.getsockname()[0], ends.getpeername()[0]
        self._socket, self._others = ends, others
        others.add(self)
        self._timer = self.loop.call_later(PATIENCE, self.drop)

    def drop(self) -> None:
        if self.transport:
            self.transport.abort()
        else:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def connection_lost(self, exc: Exception | None) -> None:
        self._others.discard(self)
        self._timer.cancel()
        super().connection_lost(exc)

    def _progress(self) -> None:
        self._timer.cancel()
        if self in self._others:
            self._timer = self.loop.call_later(PATIENCE, self.drop)


async def _noting_progress(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    async def send_and_note(message: Message) -> None:
        await send(message)
        scope["state"]["progress"]()

    await app(scope, receive, send_and_note)
