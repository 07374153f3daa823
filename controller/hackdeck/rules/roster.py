"""How a game reads and changes the roster, which holds the hackers who outlast any one game.

The roster itself belongs to the deck. A rule only leaves a RosterChange in the game, and the table
carries it out, so that undo and redo reach the roster as they reach everything else.

In a game that has `pack` and `unpack`, the roster's hackers also have belongings: records that go
with them from game to game.
"""

from collections.abc import Collection, Mapping
from typing import Any

from hackdeck.rules.fields import fields_of, values_of
from hackdeck.rules.game import game_of
from hackdeck.rules.records import (
    Arrival,
    Departure,
    Named,
    NotInRoster,
    RosterChange,
    Round,
    Timer,
)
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


def arrive(scene: Scene, hacker: Named) -> None:
    """Give their belongings to a hacker who has just come from the roster, and tell the GM."""
    if not (unpack := game_of(scene).unpack):
        return
    without = scene.copy()
    without.drop(type(hacker), hacker.id)
    records, saved = scene.campaign(without, hacker.name)
    words = unpack(scene, hacker, records) if records else ""
    told = words and f"{hacker.name} brings {words}"
    scene.put(Arrival(hacker.name, saved, told), hacker.id)
    if told:
        scene.say(told, public=None)


def depart(scene: Scene, hacker: Named) -> None:
    """Keep the timers of a hacker who is about to be removed, since `pack` may need them."""
    if game_of(scene).pack:
        own = (item for item in scene.state.get(Timer, {}).items() if hacker.id in item[0])
        scene.put(Departure(scene.clock, tuple(own)), hacker.id)


def owners(scene: Scene) -> list[Named]:
    """List the hackers whose belongings can be packed, oldest first, removed ones included."""
    game = game_of(scene)
    return [
        hacker
        for key, hacker in (scene.each(game.hacker) if game.hacker and game.pack else ())
        if not scene.find(NotInRoster, *key)
        if not hacker.gone or scene.find(Departure, *key) is not None
    ]


def belongings(scene: Scene, hacker: Named) -> tuple[Any, ...]:
    """Return what a hacker holds now, or held as they were removed."""
    pack, draft = game_of(scene).pack, scene.copy()
    if departure := scene.find(Departure, hacker.id):
        draft.update(Round, clock=departure.clock)
        for key, timer in departure.timers:
            draft.put(timer, *key)
    return tuple(pack(draft, hacker)) if pack else ()


def _change(
    scene: Scene, hacker: Named, before: Mapping[str, str] | None, after: Mapping[str, str]
) -> None:
    if before != after and not scene.find(NotInRoster, hacker.id):
        scene.put(RosterChange(scene.new_id(), dict(before or {}), dict(after)))
