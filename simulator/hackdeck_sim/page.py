"""The simulator's own page: the prop, in a browser."""

import asyncio
from collections.abc import AsyncIterator, Callable
from importlib.resources import files

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from hackdeck.web.access.guard import Guard, refusal
from hackdeck_sim.board import Board
from hackdeck_sim.page_input import Input, PanelUser
from hackdeck_sim.page_output import Sight

FRAME = 1 / 60
PING_EVERY = 5.0


def prop_app(board: Board, links: Callable[[], dict[str, str]]) -> ASGIApp:
    """Serve this on loopback only: its buttons need no credential."""
    sight, user = Sight(board), PanelUser(board)

    async def index(_: Request) -> Response:
        return FileResponse(str(files("hackdeck_sim") / "static" / "index.html"))

    async def events(_: Request) -> Response:
        return StreamingResponse(_stream(sight, user), media_type="text/event-stream")

    async def take_input(request: Request) -> Response:
        try:
            await user.do(msgspec.json.decode(await request.body(), type=Input))
        except (msgspec.DecodeError, ValueError) as why:
            return refusal(400, str(why))
        return Response(status_code=204)

    async def go_to(request: Request) -> Response:
        if request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return refusal(403, "open this from the simulator's page")
        return RedirectResponse(links()[request.url.path.lstrip("/")])

    routes = [
        Route("/", index),
        Route("/events", events),
        Route("/input", take_input, methods=["POST"]),
        Route("/screen", go_to),
        Route("/gm", go_to),
        Mount("/static/shared", StaticFiles(packages=[("hackdeck.web", "static/shared")])),
        Mount("/static", StaticFiles(packages=[("hackdeck_sim", "static")])),
    ]
    return Guard(Starlette(routes=routes))


async def _stream(sight: Sight, user: PanelUser) -> AsyncIterator[bytes]:
    """The newest look, at most once a frame. When it ends, the page's buttons are let go."""
    with user.page() as page, sight.watcher() as watcher:
        last = None
        while True:
            if (look := watcher.look(page)) != last:
                yield b"data: " + msgspec.json.encode(last := look) + b"\n\n"
            while not await watcher.changes_within(PING_EVERY):
                yield b"event: ping\ndata:\n\n"
            await asyncio.sleep(FRAME)  # a picture comes in many bus writes
