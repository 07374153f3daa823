"""The console's routes for scenario files."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hackdeck.rules.records import Story
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.overrule import story
from hackdeck.table.scenario_writer import write_scenario
from hackdeck.table.session import Reply, Session
from hackdeck.web.access.refusals import refusal
from hackdeck.web.commands import Call, CommandRunner, read_body
from hackdeck.web.console import scenario_files
from hackdeck.web.console.responses import download, json_response

T = TypeVar("T")


class Load(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    id: str | None = None
    stamp: str | None = None


class Save(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    taken: str = ""
    roster: bool = True


class Rename(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    title: str


class Delete(Struct, frozen=True, forbid_unknown_fields=True):
    key: str


def routes(call: Call, commands: CommandRunner) -> list[Route]:
    async def in_folder(work: Callable[..., T], *args: object) -> T:
        """Call `work` on a spare thread, with the scenario folder as its first argument."""
        return await run_in_threadpool(work, await call(lambda s: s.scenario_folder), *args)

    async def scenarios(request: Request) -> Response:
        return json_response({"scenarios": await in_folder(scenario_files.listed)})

    async def scenario(request: Request) -> Response:
        key = request.query_params.get("key", "")
        file = await in_folder(scenario_files.fetch, key)
        lines = await run_in_threadpool(scenario_files.describe, *file)
        title = await in_folder(scenario_files.title_of, key)
        return json_response({"contents": lines, "title": title})

    async def scenario_file(request: Request) -> Response:
        name, content = await in_folder(scenario_files.fetch, request.query_params.get("key", ""))
        return Response(content, 200, download(name), "application/toml")

    async def keep(name: str, content: bytes, taken: str) -> Response:
        try:
            key = await in_folder(scenario_files.keep, name or "scenario", content, taken)
        except scenario_files.NameTaken as why:
            return refusal(409, str(why), taken=True)
        return json_response({"ok": True, "key": key})

    async def upload(request: Request) -> Response:
        name, taken = (request.query_params.get(key, "") for key in ("name", "taken"))
        return await keep(name, await request.body(), taken)

    async def preview(request: Request) -> Response:
        scene, game = await call(_standing)
        use_roster = request.query_params.get("roster") != "false"
        shown = await run_in_threadpool(_preview, scene, game, use_roster)
        name = await in_folder(scenario_files.name_for, scene.get(Story).title)
        return json_response(shown | {"name": name})

    async def save(request: Request) -> Response:
        wanted, (scene, game) = read_body(await request.body(), Save), await call(_standing)
        written = await run_in_threadpool(write_scenario, scene, game, use_roster=wanted.roster)
        name = wanted.name or await in_folder(scenario_files.name_for, scene.get(Story).title)
        return await keep(name, written.content, wanted.taken)

    async def rename(request: Request) -> Response:
        wanted, (scene, _) = read_body(await request.body(), Rename), await call(_standing)
        title = story.field("title").parse(wanted.title, scene)
        key = await in_folder(scenario_files.rename, wanted.key, title)
        return json_response({"ok": True, "key": key})

    async def delete(request: Request) -> Response:
        await in_folder(scenario_files.delete, read_body(await request.body(), Delete).key)
        return json_response({"ok": True})

    async def play(request: Request) -> Response:
        load = read_body(await request.body(), Load)
        name, content = await in_folder(scenario_files.fetch, load.key)

        def begin(session: Session) -> Reply:
            events = session.change(lambda: session.load(content, name))
            return session.reply(events=[event.text for event in events])

        reply = await call(partial(commands.once, load.id, load.stamp, begin))
        return json_response(reply, 409 if "stale" in reply else 200)

    return [
        Route("/scenarios", scenarios),
        Route("/scenarios", upload, methods=["POST"]),
        Route("/scenario", scenario),
        Route("/scenario.toml", scenario_file),
        Route("/scenario/rename", rename, methods=["POST"]),
        Route("/scenario/delete", delete, methods=["POST"]),
        Route("/as-scenario", preview),
        Route("/as-scenario", save, methods=["POST"]),
        Route("/play", play, methods=["POST"]),
    ]


def _standing(session: Session) -> tuple[Scene, str]:
    return session.scene(), session.game


def _preview(scene: Scene, game: str, use_roster: bool) -> dict[str, Any]:
    """Tell the story of the file that would be saved, by reading that file back."""
    content, left_out, from_roster = write_scenario(scene, game, use_roster=use_roster)
    lines = scenario_files.describe("The scenario", content)
    return {"contents": lines, "left_out": left_out, "from_roster": from_roster}
