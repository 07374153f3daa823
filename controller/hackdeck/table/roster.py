"""Hackers who outlast the game that they were made in."""

from hackdeck.rules.fields import fields_of
from hackdeck.rules.records import Named
from hackdeck.rules.words import slug, written
from hackdeck.table.shelf import Shelf

LONGEST_ROSTER = 50
Roster = dict[str, dict[str, str]]


def values_of(sheet: object) -> dict[str, str]:
    """A sheet's declared values, as a line would give them."""
    values = ((field.name, getattr(sheet, field.attribute)) for field in fields_of(type(sheet)))
    return {name: written(value) for name, value in values if value is not None}


def roster(shelf: Shelf, game: str) -> Roster:
    """Each hacker's values by name, the most lately changed first."""
    return shelf.note(f"roster {game}", Roster, {})


def recall(shelf: Shelf, game: str, name: str) -> dict[str, str]:
    known = roster(shelf, game).items()
    return next(({"name": who, **values} for who, values in known if slug(who) == slug(name)), {})


def enrol(shelf: Shelf, game: str, hacker: Named, was: Named | None) -> None:
    outdated = {slug(hacker.name), slug(was.name if was else "")}
    others = [row for row in roster(shelf, game).items() if slug(row[0]) not in outdated]
    shelf.keep(f"roster {game}", dict([(hacker.name, values_of(hacker)), *others][:LONGEST_ROSTER]))
