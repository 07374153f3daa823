"""The web's routes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from hackdeck.rules.refusal import Refusal
from hackdeck.table.scenarios import LARGEST_FILE
from hackdeck.table.session import Session
from hackdeck.web.access.auth import STATIC, Auth
from hackdeck.web.access.guard import LARGEST_BODY, Guard, refusal
from hackdeck.web.access.pairing import Pairing
from hackdeck.web.commands import CommandRunner, read_request
from hackdeck.web.console import routes as console
from hackdeck.web.live.change_tracker import ChangeTracker
from hackdeck.web.live.encoding import encode
from hackdeck.web.live.event_stream import Channel, Stream
from hackdeck.web.server import Loop

T = TypeVar("T")
CONSOLE = "/api/gm"
LARGEST_UPLOAD = 4 * LARGEST_FILE  # so that the scenario reader, not this, explains a large file


class App(Guard):
    """Made and run on the web's threads. It reaches the game only through `call`."""

    def __init__(self, loop: Loop, pairing: Pairing) -> None:
        self._loop = loop
        self._news = news = ChangeTracker(loop.session, loop.controller.stack, pairing)
        self._auth = auth = Auth(pairing, self.call)
        self._commands = CommandRunner(lambda: news.stamp)
        self._players, self._gm = Channel(news, False, self.call), Channel(news, True, self.call)
        self._web_loop: asyncio.AbstractEventLoop | None = None
        news.tell = self._tell
        loop.call(lambda: loop.watchers.append(news.watch))
        gm_only = [Middleware(auth.gm_only)]
        routes = [
            Route("/", RedirectResponse("/screen")),
            Route("/screen", _page("screen")),
            Route("/gm", _page("gm")),
            Route("/api/state", self._state),
            Route("/api/events", self._events),
            Route("/api/command", self._command, methods=["POST"], middleware=gm_only),
            Mount(CONSOLE, routes=console.routes(self.call, self._commands), middleware=gm_only),
            Mount("/static", StaticFiles(directory=STATIC)),
            *auth.routes,
        ]
        faults = dict.fromkeys((HTTPException, Refusal, ClientDisconnect, Exception), _explain)
        super().__init__(Starlette(routes=routes, exception_handlers=faults))

    async def call(self, work: Callable[[Session], T]) -> T:
        return await asyncio.wrap_future(self._loop.call(lambda: work(self._loop.session)))

    def largest_body(self, scope: Scope) -> int:
        upload = scope["path"].startswith(CONSOLE) and self._auth.is_gm(scope)
        return LARGEST_UPLOAD if upload else LARGEST_BODY

    def _channel(self, request: Request) -> Channel:
        gm = "players" not in request.query_params and self._auth.is_gm(request.scope)
        return self._gm if gm else self._players

    async def _state(self, request: Request) -> Response:
        return _json((await self._channel(request).fetch()).body)

    async def _events(self, request: Request) -> Stream:
        self._web_loop, channel = asyncio.get_running_loop(), self._channel(request)
        return Stream(channel, lambda: self._channel(request) is channel)

    async def _command(self, request: Request) -> Response:
        order = read_request(await request.body())
        reply = await self.call(lambda session: self._commands.carry_out(order, session))
        return _json(encode(reply), 409 if "stale" in reply else 200)

    def _tell(self) -> None:
        """On the daemon's loop."""
        if self._web_loop and (self._players.readers or self._gm.readers):
            with suppress(RuntimeError):  # it has just closed
                self._web_loop.call_soon_threadsafe(self._rouse)

    def _rouse(self) -> None:
        self._players.rouse()
        self._gm.rouse()


def _page(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def page(request: Request) -> Response:
        return FileResponse(STATIC / name / "index.html")

    return page


def _json(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    if isinstance(error, Refusal | ClientDisconnect):
        return refusal(400, str(error))
    return refusal(500, f"a bug stopped that ({type(error).__name__})")
