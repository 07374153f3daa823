"""Who is in a saved game, read from its hackers' and targets' rows alone. It is for the GM."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import DecodeError, Struct, json

from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import game_named
from hackdeck.table.saves.database import Database
from hackdeck.table.saves.game_file import GameFile
from hackdeck.table.saves.record_rows import tag_of_format_1


class Member(Struct, frozen=True):
    """The fields that a hacker or a target has in any game and any version."""

    id: int
    name: str
    gone: bool
    later: bool = False


class Cast(NamedTuple):
    hackers: list[Member]
    targets: list[Member]


def cast_of(file: GameFile) -> Cast:
    hackers, targets = (
        sorted((member for member in _in_role(file, role) if not member.gone), key=lambda m: m.id)
        for role in ("hacker", "target")
    )
    return Cast(hackers, targets)


def _in_role(file: GameFile, role: str) -> list[Member]:
    tag = role
    with suppress(Refusal):  # The game's plug-in may be missing.
        game = game_named(file.header.game)
        if not (kind := getattr(game, role)):
            return []
        tag = game.tag_of(kind)
    database = file.database
    return _members(database, tag) or _members(database, _tag_of_selected(database, role))


def _members(database: Database, tag: str) -> list[Member]:
    return [member for _, _, body in _tagged(database, tag) if (member := _member(body))]


def _tag_of_selected(database: Database, role: str) -> str:
    """Find a tag that the installed code does not know, by the record of whoever is selected."""
    for _, _, focus in _tagged(database, "deck.focus"):
        with suppress(DecodeError, KeyError):
            selected = json.decode(focus, type=dict[str, int])[role]
            sql = "SELECT * FROM records WHERE key = ?"
            for tag, _, body in database.checked_rows(sql, json.encode([selected])):
                if (member := _member(body)) and member.id == selected:
                    return str(tag)
    return ""


def _tagged(database: Database, tag: str) -> list[tuple[str, bytes, bytes]]:
    if database.format == 1:
        names = (str(name) for [name] in database.rows("SELECT DISTINCT kind FROM records"))
        tag = next((name for name in names if tag_of_format_1(name) == tag), tag)
    return database.checked_rows("SELECT * FROM records WHERE kind = ?", tag)


def _member(body: bytes) -> Member | None:
    with suppress(DecodeError, UnicodeDecodeError, RecursionError):
        return json.decode(body, type=Member)
    return None
