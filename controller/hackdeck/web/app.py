"""The routes of the big display, the console and the API."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from hackdeck.rules.refusal import Refusal
from hackdeck.table.scenarios import LARGEST_FILE
from hackdeck.table.session import Session
from hackdeck.web.access.auth import Auth
from hackdeck.web.access.guard import LARGEST_BODY, Guard
from hackdeck.web.access.pairing import Pairing
from hackdeck.web.access.refusals import STATIC, page_or_refusal
from hackdeck.web.commands import Call, CommandRequest, CommandRunner, read_body
from hackdeck.web.console import routes as console
from hackdeck.web.console import wifi_routes
from hackdeck.web.console.responses import json_response
from hackdeck.web.live.change_tracker import ChangeTracker
from hackdeck.web.live.event_stream import Channel
from hackdeck.web.network.phone_and_tv import PhoneAndTv

OpenDraft = Callable[[], tuple[Session, ChangeTracker]]
CONSOLE = "/api/gm"
DRAFT = "/api/draft"
LARGEST_UPLOAD = 4 * LARGEST_FILE  # so that the scenario reader, not this, explains a large file


def make_app(
    call: Call,
    changes: ChangeTracker,
    pairing: Pairing,
    open_draft: OpenDraft,
    phone_and_tv: PhoneAndTv,
) -> ASGIApp:
    """The app is made and run on the web's thread, and reaches the game only through `call`."""
    auth = Auth(pairing, call)

    async def console_page(request: Request) -> Response:
        unpaired = "draft" in request.query_params and not auth.is_gm(request.scope)
        return RedirectResponse("/gm") if unpaired else await _page(request)

    def largest_body(scope: Scope) -> int | None:
        if scope["path"] == f"{CONSOLE}/restore" and auth.is_gm(scope):
            return None
        upload = scope["path"] == f"{CONSOLE}/scenarios" and auth.is_gm(scope)
        return LARGEST_UPLOAD if upload else LARGEST_BODY

    routes = [
        Route("/", RedirectResponse("/screen")),
        Route("/screen", _page),
        Route("/gm", console_page),
        Mount(DRAFT, auth.gm_only(_DraftApi(call, open_draft, auth))),
        Mount(
            f"{CONSOLE}/wifi",
            routes=wifi_routes.routes(call, phone_and_tv),
            middleware=[Middleware(auth.gm_only)],
        ),
        Mount("/api", routes=_api(call, changes, auth, public=True)),
        Mount("/static", StaticFiles(directory=STATIC)),
        *auth.routes,
    ]
    faults = dict.fromkeys((HTTPException, Refusal, ClientDisconnect, Exception), _explain)
    return Guard(Starlette(routes=routes, exception_handlers=faults), largest_body)


def _api(call: Call, changes: ChangeTracker, auth: Auth, *, public: bool) -> list[BaseRoute]:
    """List the routes of one session. Unless it is `public`, only the GM may follow it."""
    commands = CommandRunner(lambda: changes.stamp)
    players, gm = Channel(changes, False, call), Channel(changes, True, call)

    def channel_for(request: Request) -> Channel:
        as_player = public and "players" in request.query_params
        return gm if not as_player and auth.is_gm(request.scope) else players

    async def state(request: Request) -> Response:
        return Response((await channel_for(request).fetch()).body, media_type="application/json")

    async def events(request: Request) -> Response:
        channel = channel_for(request) if public else gm
        stream = channel.events(lambda: channel_for(request) is channel)
        return StreamingResponse(stream, headers={"content-type": "text/event-stream"})

    async def command(request: Request) -> Response:
        reply = await call(partial(commands.run, read_body(await request.body(), CommandRequest)))
        return json_response(reply, 409 if "stale" in reply else 200)

    gm_only = [Middleware(auth.gm_only)]
    return [
        Route("/state", state),
        Route("/events", events),
        Route("/command", command, methods=["POST"], middleware=gm_only),
        Mount("/gm", routes=console.routes(call, commands), middleware=gm_only),
    ]


class _DraftApi:
    """Serves the same routes for the draft, which it opens at the first request."""

    def __init__(self, call: Call, open_draft: OpenDraft, auth: Auth) -> None:
        self._call, self._open_draft, self._auth = call, open_draft, auth
        self._router: Router | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._router or await self._open())(scope, receive, send)

    async def _open(self) -> Router:
        draft, changes = await self._call(lambda _: self._open_draft())

        def call(work: Callable[[Session], Any]) -> Awaitable[Any]:
            return self._call(lambda _: work(draft))

        self._router = self._router or Router(_api(call, changes, self._auth, public=False))
        return self._router


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / request.url.path.strip("/") / "index.html")


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return page_or_refusal(request.scope, error.status_code, error.detail)
    if isinstance(error, Refusal | ClientDisconnect):
        return page_or_refusal(request.scope, 400, str(error))
    return page_or_refusal(request.scope, 500, f"a bug stopped that ({type(error).__name__})")
