"""The roster: each game's hackers, kept among the deck's notes so that they outlast the game."""

from collections.abc import Mapping

from hackdeck.rules.words import slug
from hackdeck.table.saves.save_folder import SaveFolder

Roster = dict[str, dict[str, str]]


def roster(save_folder: SaveFolder, game: str) -> Roster:
    """Each hacker's values by name, the most lately changed first."""
    return save_folder.note(f"roster {game}", Roster, {})


def change(
    save_folder: SaveFolder, game: str, old: Mapping[str, str], new: Mapping[str, str]
) -> None:
    """Turn one entry from `old` into `new`. Each has a "name" among its values, or is empty.

    Undo can come long afterwards, so a value that another game has changed since is left alone.
    """
    entries = {
        slug(name): {"name": name, **held} for name, held in roster(save_folder, game).items()
    }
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
    save_folder.keep(f"roster {game}", kept)
