"""The routes under /api/gm, which the GM's console uses."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from hackdeck.rules.registry import title_of, titles
from hackdeck.table.choices import forms, menus
from hackdeck.table.choices.situation import Situation
from hackdeck.table.script.parser import number
from hackdeck.table.session import Reply, Session
from hackdeck.web.access.guard import refusal
from hackdeck.web.commands import Call, CommandRunner, read_body
from hackdeck.web.console import log
from hackdeck.web.console import moves as console_moves
from hackdeck.web.console import scenario_files as files

T = TypeVar("T")


class Load(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    id: str | None = None
    stamp: str | None = None


def routes(call: Call, commands: CommandRunner) -> list[Route]:
    """A route may raise Refusal, which the app turns into a 400 response."""
    console = _Console(call, commands)
    return [
        Route("/moves", console.moves),
        Route("/form", console.form, methods=["POST"]),
        Route("/menu", console.menu),
        Route("/roster", partial(console.read, _roster)),
        Route("/games", partial(console.read, lambda session: {"games": titles()})),
        Route("/saved", partial(console.read, _saved)),
        Route("/log", console.log_page),
        Route("/log.md", console.log_file),
        Route("/scenarios", console.scenarios),
        Route("/scenarios", console.upload, methods=["POST"]),
        Route("/scenario", console.scenario),
        Route("/scenario.toml", console.scenario_file),
        Route("/play", console.play, methods=["POST"]),
    ]


class _Console:
    def __init__(self, call: Call, commands: CommandRunner) -> None:
        self._call, self._commands = call, commands

    async def read(self, work: Callable[[Session], object], request: Request) -> Response:
        return json_response(await self._call(work))

    async def form(self, request: Request) -> Response:
        wanted, now = read_body(await request.body(), forms.Request), await self._call(_situation)
        return json_response(await run_in_threadpool(forms.fill, now, wanted))

    async def menu(self, request: Request) -> Response:
        verb, name = (request.query_params.get(key, "") for key in ("verb", "name"))
        return json_response({"moves": menus.menu_of(await self._call(_situation), verb, name)})

    async def moves(self, request: Request) -> Response:
        now = await self._call(_situation)
        return json_response(await run_in_threadpool(console_moves.listed, now))

    async def log_page(self, request: Request) -> Response:
        asked = request.query_params.get("before")
        before = None if asked is None else number(asked, "before")
        return json_response(await self._call(lambda session: log.page(session, before)))

    async def log_file(self, request: Request) -> Response:
        secrets = "players" not in request.query_params
        headers = _download("hackdeck-log.md" if secrets else "hackdeck-log-for-players.md")
        return StreamingResponse(log.markdown(self._call, secrets), 200, headers, "text/markdown")

    async def scenarios(self, request: Request) -> Response:
        return json_response({"scenarios": await self._in_folder(files.listed)})

    async def scenario(self, request: Request) -> Response:
        name, content = await self._in_folder(files.fetch, request.query_params.get("key", ""))
        return json_response({"contents": await run_in_threadpool(files.describe, name, content)})

    async def scenario_file(self, request: Request) -> Response:
        name, content = await self._in_folder(files.fetch, request.query_params.get("key", ""))
        return Response(content, 200, _download(name), "application/toml")

    async def upload(self, request: Request) -> Response:
        name, taken = (request.query_params.get(key, "") for key in ("name", "taken"))
        try:
            key = await self._in_folder(files.keep, name or "scenario", await request.body(), taken)
        except files.NameTaken as why:
            return refusal(409, str(why), taken=True)
        return json_response({"ok": True, "key": key})

    async def play(self, request: Request) -> Response:
        load = read_body(await request.body(), Load)
        name, content = await self._in_folder(files.fetch, load.key)

        def begin(session: Session) -> Reply:
            events = session.change(lambda: session.load(content, name))
            return session.reply(events=[event.text for event in events])

        reply = await self._call(partial(self._commands.once, load.id, load.stamp, begin))
        return json_response(reply, 409 if "stale" in reply else 200)

    async def _in_folder(self, work: Callable[..., T], *args: object) -> T:
        """Call `work` on a spare thread, with the scenario folder as its first argument."""
        folder = await self._call(lambda session: session.scenario_folder)
        return await run_in_threadpool(work, folder, *args)


def _situation(session: Session) -> Situation:
    return session.situation(for_players=False)


def _roster(session: Session) -> dict[str, list[str]]:
    return {"roster": [move.label for move in menus.from_roster(_situation(session))]}


def _saved(session: Session) -> dict[str, Any]:
    others = (game for game in session.run("games")["games"] if game["number"] != session.number)
    return {"saved": [game | {"game": title_of(game["game"])} for game in others]}


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _download(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}"}
