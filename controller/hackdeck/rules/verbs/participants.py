"""Making, changing and ordering hackers, targets and the GM's additions to a game's tables."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from hackdeck.rules import items, roster, timers, triggers
from hackdeck.rules.fields import Choice, Field, Flag, Name, Number, Several, fields_of
from hackdeck.rules.game import Action, Game, action, game_of
from hackdeck.rules.records import Focus, Named, Round, Timer, TurnOrder
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.item_verbs import KINDS, NAME
from hackdeck.rules.verbs.names import ANY_NAME, noun_of
from hackdeck.rules.verbs.turns import hackers
from hackdeck.rules.words import slug, titled

MOST_OF_A_KIND = 500
MOST_ENTRIES = 50  # a menu tries each against the rules, at a cost that grows with their square
SELECT = Field("select", "select", Flag(unlisted=True), True)


def verbs(game: Game) -> Iterator[Action]:
    if game.hacker and game.target:
        yield _editing_verb("hacker", game.hacker, "Add or change a hacker, and select them.")
        yield _editing_verb("target", game.target, "Add or change a target, and select it.")
        yield from (order, remove)
    for entry in game.entries:
        yield _editing_verb(f"define-{game.noun(entry)}", entry, entry.__doc__ or "")
    if game.assumed:
        summary = "Change a value that the game's sources do not give."
        yield Action("assume", "Assumed values", _assume, fields_of(game.assumed), summary)
    yield rename


def named_kinds(game: Game) -> dict[str, type[Named]]:
    """Map each verb that makes something with a name to the class of what it makes."""
    kinds = {"hacker": game.hacker, "target": game.target}
    kinds |= {f"define-{game.noun(entry)}": entry for entry in game.entries}
    return {verb: kind for verb, kind in kinds.items() if kind}


def add(scene: Scene, thing: Named) -> Named:
    """Add a new hacker, target or entry, numbering its name if that is taken."""
    kind, others = type(thing), scene.every(type(thing), later=True)
    most = MOST_ENTRIES if kind in scene.rules.entries else MOST_OF_A_KIND
    if len(others) >= most:
        raise Refusal(f"the limit is {most} {scene.rules.noun(kind)}s")
    taken = {slug(other.name) for other in others}
    if kind is scene.rules.hacker and not thing.name:
        taken |= set(map(slug, scene.roster()))
    if thing.name or not thing.in_play:
        name = timers.numbered(thing.name or "Hidden target", taken)
    else:
        name = timers.coloured(thing.suggested_name(), taken)
    thing = replace(thing, id=scene.new_id(), name=name)
    scene.put(thing, thing.id)
    return thing


def _editing_verb(verb: str, kind: type[Named], summary: str) -> Action:
    def edit(scene: Scene, name: str = "", select: bool = True, **values: Any) -> None:
        is_hacker, thing = kind is scene.rules.hacker, scene.look_up(kind, name, later=True)
        is_new = thing is None
        if thing is None:
            known = roster.recall(scene, kind, name) if is_hacker else None
            thing = add(scene, replace(known or kind(name=name), **values).edited(values))
            added = f"{thing.name} is added{' from the roster' if known else ''}"
            public = f"{thing.name} is added" if thing.in_play else None
            scene.note(added + _listed(scene, kind, values), public=public)
            if known:
                roster.arrive(scene, thing)
        elif not (values or thing.in_play or scene.sees_later):
            reason = f"{thing.name} is not in play until it is unveiled"
            raise Refusal(reason, f'no target called "{name}"')
        elif values:
            if values.get("later") and thing.in_play:
                _put_away(scene, thing)
            scene.put(thing := replace(thing, **values).edited(values), thing.id)
            scene.note(f"{thing.name} changes{_listed(scene, kind, values)}", public=None)
        if is_hacker and (values or is_new):
            roster.enrol(scene, thing, values)
        focus = scene.get(Focus)
        if is_hacker and (select or not focus.hacker):
            scene.select(thing)
        elif kind is scene.rules.target and thing.in_play and (select or not focus.target):
            scene.aim(thing)

    selects = [SELECT] if verb in ("hacker", "target") else []
    return Action(verb, titled(verb), edit, (NAME, *fields_of(kind), *selects), summary)


def _put_away(scene: Scene, thing: Named) -> None:
    """Take a hacker or a target out of play, with its timers, and select another if need be."""
    for hacker in hackers(scene):
        if hacker != thing and scene.rules.engaged(scene, hacker) == thing.id:
            raise Refusal(f"{hacker.name} is in the middle of hacking {thing.name}")
    for key in [key for key in scene.state.get(Timer, ()) if thing.id in key]:
        timers.stop(scene, key)
    others = (other for other in scene.every(type(thing)) if other.id != thing.id)
    if scene.get(Focus).hacker == thing.id:
        scene.select(next(others, Named()))
    elif scene.get(Focus).target == thing.id:
        scene.aim(next(others, Named()))


def _listed(scene: Scene, kind: type, values: dict[str, Any]) -> str:
    given = (field for field in fields_of(kind) if field.attribute in values)
    listed = ", ".join(f"{f.label}: {f.kind.in_words(values[f.attribute], scene)}" for f in given)
    return listed and f" ({listed})"


def _assume(scene: Scene, **values: Any) -> None:
    kind = scene.rules.assumed or object
    scene.update(kind, **values)
    scene.note(f"The assumed values change{_listed(scene, kind, values)}", public=None)


def _hacker_names(scene: Scene) -> dict[str, str]:
    return {hacker.name: hacker.name for hacker in hackers(scene)}


@action("Turn order", decides=False)
def order(
    scene: Scene,
    *,
    names: Annotated[tuple[str, ...], Several(_hacker_names, more=True)] = (),
    who: Annotated[str, Choice(_hacker_names)] = "",
    place: Annotated[int, Number(1, MOST_OF_A_KIND)] = 1,
) -> None:
    """Set the turn order: `order bo ada`, or move one hacker with `order who=bo place=1`."""
    if not (names or who):
        raise Refusal("order needs the hackers' names, first to last")
    ids = {hacker.name: hacker.id for hacker in hackers(scene)}
    placed = list(dict.fromkeys((*names, *ids)))
    if who:
        placed.remove(who)
        placed.insert(place - 1, who)
    scene.put(TurnOrder(tuple(ids[name] for name in placed)))
    if not scene.get(Round).done:
        scene.select(hackers(scene)[0])
    scene.note(f"The order is {', '.join(placed)}")


def _kinds_by_word(scene: Scene) -> dict[str, type[Named]]:
    return {scene.rules.noun(kind): kind for kind in named_kinds(game_of(scene)).values()}


def _thing_named(scene: Scene, name: str, what: str, kinds: dict[str, type[Named]]) -> Named:
    searched = [kind for word, kind in kinds.items() if what in ("", word)]
    found = [thing for kind in searched if (thing := scene.look_up(kind, name, later=True))]
    if len(found) > 1:
        reason = f"more than one thing is called {name}"
        raise Refusal(reason, typed=f"{reason}: say which with what=")
    if not found:
        raise unknown(what or "thing", name, (s.name for k in searched for s in scene.every(k)))
    return found[0]


@action("Rename", decides=False)
def rename(
    scene: Scene,
    *,
    name: Annotated[str, ANY_NAME],
    to: Annotated[str, Name(label="New name")],
    what: Annotated[str, Choice(lambda s: [*_kinds_by_word(s), *KINDS, "timer"], more=True)] = "",
) -> None:
    """Give a hacker, a target, a timer or an item another name."""
    kinds = {**_kinds_by_word(scene), **KINDS}
    is_thing = any(scene.look_up(kind, name, later=True) for kind in kinds.values())
    taken = Refusal(f"something is called {to} already")
    if (what == "timer" or not (what or is_thing)) and (found := timers.find(scene, name)):
        key, timer = found
        if timers.free_name(scene, to, but=key) != to:
            raise taken
        scene.put(replace(timer, name=to), *key)
        old, is_item, known = timer.name, True, not (timer.hidden or timer.later)
    else:
        thing = _thing_named(scene, name, what, kinds)
        old, is_item = thing.name, isinstance(thing, items.Item)
        known = thing.known if isinstance(thing, items.Item) else thing.in_play
        namesake = noun_of(scene, to) if is_item else scene.look_up(type(thing), to, later=True)
        if namesake and slug(to) != slug(old):
            raise taken
        _rename_thing(scene, thing, to)
    triggers.rename(scene, old, to, participant=not is_item)
    scene.say(f"{old} is now called {to}", public=... if known else None)


def _rename_thing(scene: Scene, thing: Named, to: str) -> None:
    if type(thing) is scene.rules.hacker:
        roster.rename(scene, thing, to)
    scene.put(replace(thing, name=to), thing.id)
    for key, timer in timers.every(scene):
        if thing.id in key and timer.name.startswith(thing.name):
            renamed = timers.free_name(scene, to + timer.name.removeprefix(thing.name), but=key)
            scene.put(replace(timer, name=renamed), *key)
            triggers.rename(scene, timer.name, renamed, participant=False)


@action("Remove", decides=False)
def remove(
    scene: Scene,
    *,
    name: Annotated[str, Name()],
    what: Annotated[str, Choice(lambda scene: list(_kinds_by_word(scene)), more=True)] = "",
) -> None:
    """Take a hacker or a target out of the scene, with its timers."""
    thing = _thing_named(scene, name, what, _kinds_by_word(scene))
    if type(thing) is scene.rules.hacker:
        roster.depart(scene, thing)
    _put_away(scene, thing)
    scene.put(replace(thing, gone=True), thing.id)
    scene.say(f"{thing.name} leaves the scene", public=... if thing.in_play else None)
