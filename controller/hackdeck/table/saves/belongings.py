"""A hacker's belongings as the deck's notes hold them: a list of each record's tag and fields."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from msgspec import Raw, convert, json

from hackdeck.rules.migrations import Fields, SavedRecord, Upgrade
from hackdeck.rules.registry import game_named
from hackdeck.table.saves import record_rows

Belongings = tuple[Any, ...]


def encoded(game: str, records: Iterable[object]) -> list[tuple[str, object]]:
    return [(game_named(game).tag_of(type(record)), record) for record in records]


def decoded(game: str, version: int, saved: object) -> Belongings:
    """Return the records that a `version` of the game saved, or raise Mismatch."""
    if version > game_named(game).version:
        raise record_rows.too_new(game, version)
    try:
        pairs = convert(saved, list[tuple[str, Fields]])
    except ValueError:
        raise record_rows.lacking(game, "a form of belongings") from None
    keyless = [replace(one, key=tuple) for one in game_named(game).migrations[version - 1 :]]
    upgrade, records = Upgrade(keyless, None), enumerate(pairs)
    try:
        migrated = (upgrade.record(SavedRecord(tag, (n,), fields)) for n, (tag, fields) in records)
        rows = [(new.tag, new.key, Raw(json.encode(new.fields))) for new in migrated if new]
    except Exception as error:
        raise record_rows.failed(game, error) from None
    return tuple(record_rows.decoded(rows, game).values())


def as_text(game: str, records: Belongings) -> str:
    """Write belongings with the game's version, so that `from_text` can migrate them."""
    return json.encode((game_named(game).version, encoded(game, records))).decode()


def from_text(game: str, text: str) -> Belongings:
    return decoded(game, *json.decode(text)) if text else ()
