"""The roster: each game's hackers, kept among the deck's notes so that they outlast the game."""

from collections.abc import Mapping
from typing import Any

from msgspec import convert

from hackdeck.rules.fields import fields_of
from hackdeck.rules.registry import game_named
from hackdeck.rules.words import slug
from hackdeck.table.saves.record_rows import Mismatch, failed, lacking, too_new
from hackdeck.table.saves.save_folder import SaveFolder

Roster = dict[str, dict[str, str]]
_Note: Any = Roster | tuple[int, Roster]  # Format 1 saved no game version with the entries.


def roster(save_folder: SaveFolder, game: str) -> Roster:
    """Return each hacker's values by name, with the most lately changed first."""
    return _usable(save_folder, game) or {}


def change(
    save_folder: SaveFolder, game: str, old: Mapping[str, str], new: Mapping[str, str]
) -> None:
    """Turn one entry from `old` into `new`. Each has a "name" among its values, or is empty.

    Undo can come long afterwards, so a value that another game has changed since is left alone.
    """
    if (known := _usable(save_folder, game)) is None:
        return
    entries = {slug(name): {"name": name, **held} for name, held in known.items()}
    now = entries.pop(slug((old or new)["name"]), {})
    if not (old and now):
        now = now or dict(new)
    elif new:
        unchanged = (name for name in (*old, *new) if now.get(name) == old.get(name))
        merged = now | {name: new.get(name) for name in unchanged}
        if slug(new["name"]) in entries:
            merged["name"] = now["name"]
        now = {name: value for name, value in merged.items() if value is not None}
    elif now == old:
        now = {}
    kept = {entry.pop("name"): entry for entry in (now, *entries.values()) if entry}
    save_folder.keep(f"roster {game}", (game_named(game).version, kept))


def _usable(save_folder: SaveFolder, game: str) -> Roster | None:
    """A roster that does not fit the installed game is neither read nor changed."""
    note: Any = save_folder.note(f"roster {game}", _Note, {})
    try:
        return migrated(game, *(note if isinstance(note, tuple) else (1, note)))
    except Mismatch as why:
        save_folder.tell(f"the roster is not in use, because it {why}")
        return None


def migrated(name: str, version: int, entries: Roster) -> Roster:
    """Bring entries to the installed game's version, or raise Mismatch."""
    game = game_named(name)
    if version > game.version:
        raise too_new(name, version)
    if version < game.version:
        upgrade = game.upgrade_from(version)
        try:
            new = [upgrade.roster_entry({"name": who, **held}) for who, held in entries.items()]
            entries = convert({entry.pop("name"): entry for entry in new}, Roster)
        except Exception as error:
            raise failed(name, error) from None
    known = [field.name for field in fields_of(game.hacker)] if game.hacker else []
    if unknown := set().union(*entries.values()).difference(known):
        raise lacking(name, f'the field "{min(unknown)}"')
    return entries
