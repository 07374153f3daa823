"""The routes of the simulator's page, which shows the deck in a browser."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack
from importlib.resources import files

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from hackdeck.web.access.guard import Guard
from hackdeck.web.access.refusals import page_or_refusal, refusal, short_page
from hackdeck_sim.board import Board
from hackdeck_sim.page_input import Input, PageInput
from hackdeck_sim.page_output import PageOutput

FRAME = 1 / 60
PING_EVERY = 5.0


def make_page_app(board: Board, links: Callable[[], dict[str, str]]) -> ASGIApp:
    """Serve this on loopback only: its buttons need no credential."""
    controls = PageInput(board)

    async def index(_: Request) -> Response:
        return FileResponse(str(files("hackdeck_sim") / "static" / "index.html"))

    async def events(_: Request) -> Response:
        return StreamingResponse(_stream(board, controls), media_type="text/event-stream")

    async def take_input(request: Request) -> Response:
        try:
            await controls.do(msgspec.json.decode(await request.body(), type=Input))
        except (msgspec.DecodeError, ValueError) as why:
            return refusal(400, str(why))
        return Response(status_code=204)

    async def go_to(request: Request) -> Response:
        if request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return page_or_refusal(request.scope, 403, "open this from the simulator's page")
        return RedirectResponse(links()[request.url.path.lstrip("/")])

    async def unknown(_: Request, error: Exception) -> Response:
        return short_page("unknown", 404, server="simulator")

    routes = [
        Route("/", index),
        Route("/events", events),
        Route("/input", take_input, methods=["POST"]),
        Route("/screen", go_to),
        Route("/gm", go_to),
        Mount("/static/shared", StaticFiles(packages=[("hackdeck.web", "static/shared")])),
        Mount("/static/pair", StaticFiles(packages=[("hackdeck.web", "static/pair")])),
        Mount("/static", StaticFiles(packages=[("hackdeck_sim", "static")])),
    ]
    return Guard(Starlette(routes=routes, exception_handlers={404: unknown}))


async def _stream(board: Board, controls: PageInput) -> AsyncIterator[bytes]:
    """Send the board's state at most once a frame. At the end, release the page's buttons."""
    output = PageOutput(board)
    with controls.page() as page, ExitStack() as stack:
        board.watch(output.notice)
        stack.callback(board.unwatch, output.notice)
        last = None
        while True:
            if (state := output.state(page)) != last:
                yield b"data: " + msgspec.json.encode(last := state) + b"\n\n"
            while not await output.changes_within(PING_EVERY):
                yield b"event: ping\ndata:\n\n"
            await asyncio.sleep(FRAME)  # a picture comes in many bus writes
