"""Serving an ASGI app with uvicorn, which is imported only when the first connection arrives."""

import select
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from hackdeck.web.connections import LOOPBACK, Connections, Listener

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Message, Receive, Scope, Send

PRUNE_EVERY = 1.0  # seconds between looks for stalled connections
CLOSE_TIMEOUT = 5.0
UPLOAD_PROGRESS = 128 * 1024  # bytes received that show, as a write does, that nothing has stalled


class Host:
    """Serves the app that `make_app` gives, on a thread of its own. Port 0 is any free one."""

    def __init__(self, make_app: Callable[[], "ASGIApp"], port: int) -> None:
        self.port, self._make_app = port, make_app
        self.connections = Connections()
        self._listeners: list[Listener] = []
        self._lock, self._closed = threading.RLock(), False
        self._wake, self._woken = socket.socketpair()  # a byte says that the listeners changed
        self._woken.setblocking(False)
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def __enter__(self) -> "Host":
        self.listen(LOOPBACK)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def listen(self, *addresses: str) -> None:
        """Listen on these addresses alone. Giving up an address blocks for up to 0.2 seconds."""
        with self._lock:
            self.connections.allow(*addresses)
            for listener in self._listeners:
                if listener.address not in addresses:
                    listener.wanted = False
                    self._wake_thread()
                    listener.closed.wait(CLOSE_TIMEOUT)
            self._listeners = [listener for listener in self._listeners if listener.wanted]
            for address in addresses:
                if not self._closed and all(one.address != address for one in self._listeners):
                    self._listeners.append(Listener(address, self.port, self.connections))
                    self.port = self._listeners[-1].getsockname()[1]
                    self._wake_thread()

    def close(self) -> None:
        with self._lock:
            self.listen()
            self._closed = True
        self._wake.close()
        self._thread.join(CLOSE_TIMEOUT)

    def _wake_thread(self) -> None:
        with suppress(OSError):  # The thread has ended.
            self._wake.send(b"!")

    def _run(self) -> None:
        with self._woken:
            while self._woken in select.select([self._woken, *self._wanted()], [], [])[0]:
                if not self._woken.recv(64):
                    return
            import asyncio

            asyncio.run(self._serve())

    def _wanted(self) -> list[Listener]:
        """Give the listeners that are still wanted, and close the others."""
        for listener in self._listeners:
            if not listener.wanted:
                listener.close()
        return [listener for listener in self._listeners if not listener.closed.is_set()]

    async def _serve(self) -> None:
        """Run a server for each listener. One that stops lets its open event streams run on."""
        import asyncio

        from uvicorn import Config, Server

        config = Config(
            self._noting_writes(self._make_app()),
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            date_header=False,
            log_config=None,
            log_level="error",
            access_log=False,
        )
        servers: dict[Listener, Server] = {}
        async with asyncio.TaskGroup() as tasks:
            while not self._closed:
                for listener in self._listeners:
                    if listener in servers:
                        servers[listener].should_exit = not listener.wanted
                    elif not listener.closed.is_set():
                        servers[listener] = Server(config)
                        tasks.create_task(servers[listener].serve([listener]))
                self.connections.prune()
                with suppress(TimeoutError):
                    async with asyncio.timeout(PRUNE_EVERY):
                        await asyncio.get_running_loop().sock_recv(self._woken, 64)

    def _noting_writes(self, app: "ASGIApp") -> "ASGIApp":
        async def noting(scope: "Scope", receive: "Receive", send: "Send") -> None:
            async def send_and_note(message: "Message") -> None:
                await send(message)
                self.connections.note_write(scope["server"], scope["client"])

            received = 0

            async def receive_and_note() -> "Message":
                nonlocal received
                message = await receive()
                if (received := received + len(message.get("body", b""))) >= UPLOAD_PROGRESS:
                    received = 0
                    self.connections.note_write(scope["server"], scope["client"])
                return message

            await app(scope, receive_and_note, send_and_note)

        return noting
