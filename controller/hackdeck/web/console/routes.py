"""The routes under /api/gm, which the GM's console uses."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar
from urllib.parse import quote

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from hackdeck.rules.parser import number
from hackdeck.rules.registry import titles
from hackdeck.table.choices import forms, menus
from hackdeck.table.session import Reply, Session
from hackdeck.web.access.guard import refusal
from hackdeck.web.commands import Call, CommandRunner, read_body
from hackdeck.web.console import log, saves, scenario_files
from hackdeck.web.console.moves import listed

T = TypeVar("T")
_situation = partial(Session.situation, for_players=False)


class Load(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    id: str | None = None
    stamp: str | None = None


def routes(call: Call, commands: CommandRunner) -> list[Route]:
    """A route may raise Refusal, which the app turns into a 400 response."""

    async def read(work: Callable[[Session], object], request: Request) -> Response:
        return json_response(await call(work))

    async def form(request: Request) -> Response:
        wanted, now = read_body(await request.body(), forms.Request), await call(_situation)
        return json_response(await run_in_threadpool(forms.fill, now, wanted))

    async def menu(request: Request) -> Response:
        verb, name = (request.query_params.get(key, "") for key in ("verb", "name"))
        return json_response({"moves": menus.menu_of(await call(_situation), verb, name)})

    async def moves(request: Request) -> Response:
        return json_response(await run_in_threadpool(listed, await call(_situation)))

    async def log_page(request: Request) -> Response:
        asked = request.query_params.get("before")
        before = None if asked is None else number(asked, "before")
        return json_response(await call(lambda session: log.page(session, before)))

    async def log_file(request: Request) -> Response:
        secrets = "players" not in request.query_params
        headers = _download("hackdeck-log.md" if secrets else "hackdeck-log-for-players.md")
        return StreamingResponse(log.markdown(call, secrets), 200, headers, "text/markdown")

    async def in_folder(work: Callable[..., T], *args: object) -> T:
        """Call `work` on a spare thread, with the scenario folder as its first argument."""
        return await run_in_threadpool(work, await call(lambda s: s.scenario_folder), *args)

    async def scenarios(request: Request) -> Response:
        return json_response({"scenarios": await in_folder(scenario_files.listed)})

    async def scenario(request: Request) -> Response:
        file = await in_folder(scenario_files.fetch, request.query_params.get("key", ""))
        return json_response({"contents": await run_in_threadpool(scenario_files.describe, *file)})

    async def scenario_file(request: Request) -> Response:
        name, content = await in_folder(scenario_files.fetch, request.query_params.get("key", ""))
        return Response(content, 200, _download(name), "application/toml")

    async def upload(request: Request) -> Response:
        name, taken = (request.query_params.get(key, "") for key in ("name", "taken"))
        content = await request.body()
        try:
            key = await in_folder(scenario_files.keep, name or "scenario", content, taken)
        except scenario_files.NameTaken as why:
            return refusal(409, str(why), taken=True)
        return json_response({"ok": True, "key": key})

    async def play(request: Request) -> Response:
        load = read_body(await request.body(), Load)
        name, content = await in_folder(scenario_files.fetch, load.key)

        def begin(session: Session) -> Reply:
            events = session.change(lambda: session.load(content, name))
            return session.reply(events=[event.text for event in events])

        reply = await call(partial(commands.once, load.id, load.stamp, begin))
        return json_response(reply, 409 if "stale" in reply else 200)

    return [
        Route("/moves", moves),
        Route("/form", form, methods=["POST"]),
        Route("/menu", menu),
        Route("/roster", partial(read, _roster)),
        Route("/games", partial(read, lambda session: {"games": titles()})),
        *saves.routes(call),
        Route("/log", log_page),
        Route("/log.md", log_file),
        Route("/scenarios", scenarios),
        Route("/scenarios", upload, methods=["POST"]),
        Route("/scenario", scenario),
        Route("/scenario.toml", scenario_file),
        Route("/play", play, methods=["POST"]),
    ]


def _roster(session: Session) -> dict[str, list[str]]:
    return {"roster": [move.label for move in menus.from_roster(_situation(session))]}


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _download(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}"}
