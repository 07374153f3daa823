"""Turning a save's rows into today's records, and naming whatever in them this code does not know.

Players can see these messages, so they give the names of tags and fields and never a value.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Raw, ValidationError, convert, json

from hackdeck.rules.game import Game
from hackdeck.rules.migrations import REMEMBERED, SavedRecord, Upgrade
from hackdeck.rules.records import ENGINE, GameError
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import game_named
from hackdeck.rules.state import Changes, RecordKey
from hackdeck.rules.verbs import verbs_of

Row = tuple[str, RecordKey, Raw]  # a tag, a key, and the record's JSON or NO_RECORD
NO_RECORD = b"null"
_ENGINE_CLASSES_OF_FORMAT_1 = ("Focus", "Round", "Order", "Result", "Story", "Pool", "Timer")


class Mismatch(Exception):
    """Saved data that is sound, but does not fit the installed game. It follows a file's name."""


def lacking(game: str, what: str) -> Mismatch:
    return Mismatch(
        f"holds {what}, which the installed {game} does not know; install the release that saved"
        " it, or add a migration to the game"
    )


def too_new(game: str, version: int) -> Mismatch:
    return Mismatch(
        f"was saved by version {version} of {game}, and version {game_named(game).version} is"
        " installed; upgrade the game to use it"
    )


def failed(game: str, error: Exception) -> Mismatch:
    cause = error if isinstance(error, GameError) else type(error).__name__
    return Mismatch(f"needs a migration of {game} that fails ({cause}); mend that to use it")


def tag_of_format_1(class_name: str) -> str:
    """Format 1 filed records under the names that their classes had then, such as LastRoll."""
    prefix = ENGINE if class_name in _ENGINE_CLASSES_OF_FORMAT_1 else ""
    return prefix + re.sub(r"(?<=.)(?=[A-Z])", "-", class_name).lower()


def migrated(rows: Iterable[Row], upgrade: Upgrade, format_1: bool) -> list[Row]:
    found: dict[tuple[str, RecordKey], Raw] = {}
    for name, key, body in rows:
        tag = tag_of_format_1(name) if format_1 else name
        if new := upgrade.record(SavedRecord(tag, key, json.decode(body))):
            if (place := (new.tag, convert(new.key, RecordKey))) in found:
                raise GameError(f'two "{new.tag}" records would have the same key')
            found[place] = Raw(json.encode(new.fields))
    return [(*place, body) for place, body in found.items()]


def encoded(changes: Changes, game: Game) -> list[Row]:
    return [(game.tag_of(kind), key, Raw(json.encode(r))) for (kind, key), r in changes.items()]


def decoded(rows: Iterable[Row], game: str) -> Changes:
    """Return the record that each row holds, or raise Mismatch if any part of one would be lost."""
    classes = {tag: kind for kind, tag in game_named(game).records.items()}
    records: Changes = {}
    for tag, key, body in rows:
        if tag not in classes:
            raise lacking(game, f'the record "{tag}"')
        if tag == REMEMBERED:
            check_action(game, str(key[0]), [str(key[1])])
        try:
            record = None if bytes(body) == NO_RECORD else json.decode(body, type=classes[tag])
        except ValidationError as error:  # whose message ends with the field, as in `$.pins`
            field = str(error).rstrip("`").rpartition("`")[2].removeprefix("$.")
            raise lacking(game, f'another form of the field "{field}" of "{tag}"') from None
        if (read := json.encode(record)) != bytes(body):
            for field in _unread_fields(json.decode(body), json.decode(read)):
                raise lacking(game, f'the field "{field}" of "{tag}"')
        records[classes[tag], key] = record
    return records


def check_action(game: str, verb: str, arguments: Iterable[str]) -> None:
    if verb not in (verbs := verbs_of(game)):
        raise lacking(game, f'the action "{verb}"')
    for name in sorted(arguments):
        try:
            verbs[verb].field(name)
        except Refusal:
            raise lacking(game, f'the argument "{name}" of "{verb}"') from None


def _unread_fields(saved: Any, read: Any) -> Iterator[str]:
    """Decoding skips a field that the class lacks, at any depth, and says nothing."""
    if isinstance(saved, dict) and isinstance(read, dict):
        for name, value in saved.items():
            yield from _unread_fields(value, read[name]) if name in read else [name]
    elif isinstance(saved, list) and isinstance(read, list):
        for pair in zip(saved, read, strict=False):
            yield from _unread_fields(*pair)
