"""The routes under /api/gm, which the GM's console uses."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from hackdeck.rules.parser import number
from hackdeck.rules.registry import titles
from hackdeck.table.choices import forms, menus, trigger_forms
from hackdeck.table.choices.situation import Situation
from hackdeck.table.draft import Draft, draft_menu
from hackdeck.table.session import Session
from hackdeck.web.commands import Call, CommandRunner, read_body
from hackdeck.web.console import log, saves, scenario_routes, scene
from hackdeck.web.console.moves import listed
from hackdeck.web.console.responses import download, json_response

T = TypeVar("T")
_situation = partial(Session.situation, for_players=False)


def routes(call: Call, commands: CommandRunner) -> list[Route]:
    """A route may raise Refusal, which the app turns into a 400 response."""

    async def read(work: Callable[[Session], object], request: Request) -> Response:
        return json_response(await call(work))

    async def work_out(work: Callable[[Situation], object], request: Request) -> Response:
        return json_response(await run_in_threadpool(work, await call(_situation)))

    async def form(
        fill: Callable[[Situation, T], object], kind: type[T], request: Request
    ) -> Response:
        wanted = read_body(await request.body(), kind)
        return await work_out(lambda now: fill(now, wanted), request)

    def form_route(path: str, fill: Callable[[Situation, T], object], kind: type[T]) -> Route:
        return Route(path, partial(form, fill, kind), methods=["POST"])

    async def menu(request: Request) -> Response:
        verb, name = (request.query_params.get(key, "") for key in ("verb", "name"))
        menu_of = draft_menu if await call(lambda s: isinstance(s, Draft)) else menus.menu_of
        return json_response({"moves": menu_of(await call(_situation), verb, name)})

    async def log_page(request: Request) -> Response:
        asked = request.query_params.get("before")
        before = None if asked is None else number(asked, "before")
        return json_response(await call(lambda session: log.page(session, before)))

    async def log_file(request: Request) -> Response:
        secrets = "players" not in request.query_params
        headers = download("hackdeck-log.md" if secrets else "hackdeck-log-for-players.md")
        return StreamingResponse(log.markdown(call, secrets), 200, headers, "text/markdown")

    return [
        Route("/moves", partial(work_out, listed)),
        Route("/things", partial(work_out, scene.in_play)),
        Route("/waiting", partial(work_out, scene.waiting)),
        form_route("/form", forms.fill, forms.Request),
        form_route("/trigger-form", trigger_forms.trigger_form, trigger_forms.TriggerRequest),
        form_route("/line-form", trigger_forms.line_form, trigger_forms.LineRequest),
        Route("/menu", menu),
        Route("/roster", partial(read, _roster)),
        Route("/games", partial(read, lambda session: {"games": titles()})),
        *saves.routes(call),
        Route("/log", log_page),
        Route("/log.md", log_file),
        *scenario_routes.routes(call, commands),
    ]


def _roster(session: Session) -> dict[str, list[str]]:
    return {"roster": [move.label for move in menus.from_roster(_situation(session))]}
