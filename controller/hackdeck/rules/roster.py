"""How a game reads and changes the roster, which holds the hackers who outlast any one game.

The roster itself belongs to the deck. A rule only leaves a RosterChange in the game, and the table
carries it out, so that undo and redo reach the roster as they reach everything else.
"""

from collections.abc import Collection, Mapping
from typing import Any

from hackdeck.rules.fields import fields_of, values_of
from hackdeck.rules.records import Named, NotInRoster, RosterChange
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.words import slug


def entry(scene: Scene, name: str) -> dict[str, str] | None:
    """Return the roster's values for a name, with the name itself as the roster spells it."""
    known = scene.roster().items()
    return next(({"name": who, **values} for who, values in known if slug(who) == slug(name)), None)


def recall(scene: Scene, kind: type[Named], name: str) -> Named | None:
    """Return the roster's hacker of that name, not yet added to the game."""
    if not (values := entry(scene, name)):
        return None
    fields = (field for field in fields_of(kind) if field.name in values)
    parsed: dict[str, Any] = {f.attribute: f.parse(values[f.name], scene) for f in fields}
    return kind(name=values["name"], **parsed)


def enrol(scene: Scene, hacker: Named, given: Collection[str]) -> None:
    """Put a new hacker in the roster, or change only the `given` attributes of one who is there."""
    before, values = entry(scene, hacker.name), values_of(hacker)
    changed = {f.name: values[f.name] for f in fields_of(type(hacker)) if f.attribute in given}
    _change(scene, hacker, before, before | changed if before else {"name": hacker.name, **values})


def rename(scene: Scene, hacker: Named, to: str) -> None:
    if scene.find(NotInRoster, hacker.id):
        return
    before = entry(scene, hacker.name)
    if entry(scene, to) not in (None, before):
        raise Refusal(f"the roster has another hacker called {to}: choose a different name")
    _change(scene, hacker, before, {**(before or values_of(hacker)), "name": to})


def _change(
    scene: Scene, hacker: Named, before: Mapping[str, str] | None, after: Mapping[str, str]
) -> None:
    if before != after and not scene.find(NotInRoster, hacker.id):
        scene.put(RosterChange(scene.new_id(), dict(before or {}), dict(after)))
