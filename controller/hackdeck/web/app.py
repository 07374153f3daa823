"""The routes of the big display, the console and the API."""

from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from hackdeck.rules.refusal import Refusal
from hackdeck.table.scenarios import LARGEST_FILE
from hackdeck.web.access.auth import STATIC, Auth
from hackdeck.web.access.guard import LARGEST_BODY, Guard, refusal
from hackdeck.web.access.pairing import Pairing
from hackdeck.web.commands import Call, CommandRequest, CommandRunner, read_body
from hackdeck.web.console import routes as console
from hackdeck.web.live.change_tracker import ChangeTracker
from hackdeck.web.live.event_stream import Channel

CONSOLE = "/api/gm"
LARGEST_UPLOAD = 4 * LARGEST_FILE  # so that the scenario reader, not this, explains a large file


def make_app(call: Call, changes: ChangeTracker, pairing: Pairing) -> ASGIApp:
    """The app is made and run on the web's thread, and reaches the game only through `call`."""
    auth, commands = Auth(pairing, call), CommandRunner(lambda: changes.stamp)
    players, gm = Channel(changes, False, call), Channel(changes, True, call)

    def channel_for(request: Request) -> Channel:
        secrets = "players" not in request.query_params and auth.is_gm(request.scope)
        return gm if secrets else players

    async def state(request: Request) -> Response:
        return Response((await channel_for(request).fetch()).body, media_type="application/json")

    async def events(request: Request) -> Response:
        channel = channel_for(request)
        stream = channel.events(lambda: channel_for(request) is channel)
        return StreamingResponse(stream, headers={"content-type": "text/event-stream"})

    async def command(request: Request) -> Response:
        reply = await call(partial(commands.run, read_body(await request.body(), CommandRequest)))
        return console.json_response(reply, 409 if "stale" in reply else 200)

    def largest_body(scope: Scope) -> int | None:
        if scope["path"] == f"{CONSOLE}/restore" and auth.is_gm(scope):
            return None
        upload = scope["path"] == f"{CONSOLE}/scenarios" and auth.is_gm(scope)
        return LARGEST_UPLOAD if upload else LARGEST_BODY

    gm_only = [Middleware(auth.gm_only)]
    routes = [
        Route("/", RedirectResponse("/screen")),
        Route("/screen", _page),
        Route("/gm", _page),
        Route("/api/state", state),
        Route("/api/events", events),
        Route("/api/command", command, methods=["POST"], middleware=gm_only),
        Mount(CONSOLE, routes=console.routes(call, commands), middleware=gm_only),
        Mount("/static", StaticFiles(directory=STATIC)),
        *auth.routes,
    ]
    faults = dict.fromkeys((HTTPException, Refusal, ClientDisconnect, Exception), _explain)
    return Guard(Starlette(routes=routes, exception_handlers=faults), largest_body)


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / request.url.path.strip("/") / "index.html")


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    if isinstance(error, Refusal | ClientDisconnect):
        return refusal(400, str(error))
    return refusal(500, f"a bug stopped that ({type(error).__name__})")
