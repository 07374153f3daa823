"""The console's routes for saved games: listing, renaming and deleting them."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from hackdeck.rules.fields import Text
from hackdeck.rules.parser import number as parse_number
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import title_of
from hackdeck.table.saves.cast import cast_of
from hackdeck.table.saves.game_file import GameFile
from hackdeck.table.session import Session
from hackdeck.web.commands import Call, read_body
from hackdeck.web.console import backups

AT_ONCE = 30
LONGEST_NAME = 60
MOST_NAMES = 8  # of hackers, and as many of targets, in one game's row


class Chosen(Struct, frozen=True, forbid_unknown_fields=True):
    """A game as it was listed. A deleted game's number may pass to another, so `began` is sent."""

    number: Annotated[int, Meta(ge=1, le=1 << 62)]
    began: int


class Rename(Chosen, frozen=True, forbid_unknown_fields=True):
    name: str


def routes(call: Call) -> list[Route]:
    async def page(request: Request) -> Response:
        """The loop reads one game at a time, so that a press never waits for the whole list."""
        numbers: list[int] = await call(lambda session: session.save_folder.numbers())
        if (asked := request.query_params.get("before")) is not None:
            before = parse_number(asked, "before")
            numbers = [number for number in numbers if number < before]
        saved: list[dict[str, Any]] = []
        for number in numbers:
            if row := await call(partial(_row, number)):
                if len(saved) == AT_ONCE:
                    return JSONResponse({"saved": saved, "more": True})
                saved.append(row)
        return JSONResponse({"saved": saved, "more": False})

    async def rename(request: Request) -> Response:
        await call(partial(_rename, read_body(await request.body(), Rename)))
        return JSONResponse({"ok": True})

    async def delete(request: Request) -> Response:
        await call(partial(_delete, read_body(await request.body(), Chosen)))
        return JSONResponse({"ok": True})

    return [
        Route("/saved", page),
        Route("/saved/rename", rename, methods=["POST"]),
        Route("/saved/delete", delete, methods=["POST"]),
        *backups.routes(call),
    ]


def _row(number: int, session: Session) -> dict[str, Any] | None:
    def read(file: GameFile) -> dict[str, Any] | None:
        if (header := file.header).empty:
            return None
        row = {
            "number": number,
            "name": header.listed_name,
            "label": header.label,
            "title": header.name,
            "game": title_of(header.game),
            "steps": header.head,
            "began": header.began,
            "playing": number == session.number,
        }
        for role, members in cast_of(file)._asdict().items():
            shown = [{"name": one.name, "later": one.later} for one in members[:MOST_NAMES]]
            row[role] = {"shown": shown, "others": len(members) - len(shown)}
        return row

    try:
        return session.save_folder.use(number, read)
    except Refusal:  # It has been deleted, or the GM has been told why it cannot be read.
        return None


def _rename(wanted: Rename, session: Session) -> None:
    """A blank name gives the game its scene's title again."""
    name = Text(LONGEST_NAME).parse(wanted.name, session.scene())
    _check(wanted, session)
    session.save_folder.use(wanted.number, lambda file: file.rename(name))


def _delete(chosen: Chosen, session: Session) -> None:
    _check(chosen, session)
    session.save_folder.delete(chosen.number)


def _check(chosen: Chosen, session: Session) -> None:
    header = session.save_folder.header(chosen.number)
    if not header or header.began != chosen.began:
        raise Refusal("that game is no longer among the saved games")
