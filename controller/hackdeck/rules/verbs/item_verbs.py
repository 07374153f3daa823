"""The verbs that make items, and that pause, cancel and unveil items and timers alike."""

from dataclasses import replace
from typing import Annotated, Any

from hackdeck.rules import items, timers
from hackdeck.rules.checks_and_files import File, OwnCheck
from hackdeck.rules.events import Account, Event
from hackdeck.rules.fields import Field, Name, fields_of
from hackdeck.rules.game import Action, action, game_of
from hackdeck.rules.items import Item
from hackdeck.rules.records import Breached, Focus, Timer
from hackdeck.rules.refusal import Refusal, UnknownName, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import Clock, Code, Pool, Tension, Tracker, Usage
from hackdeck.rules.verbs.names import ANY_NAME, item_named, noun_of, timer_named
from hackdeck.rules.verbs.ticks import store
from hackdeck.rules.verbs.timer_verbs import extend, tell_of_timer, timer
from hackdeck.rules.words import count, dice_count, titled

KINDS: dict[str, type[Item]] = {
    "pool": Pool,
    "clock": Clock,
    "usage": Usage,
    "tension": Tension,
    "code": Code,
    "check": OwnCheck,
    "file": File,
}
NAME = Field("name", "name", Name())
EITHER = "timer or tracker"


def _making_verb(verb: str, kind: type[Item]) -> Action:
    def make(scene: Scene, name: str = "", **values: Any) -> None:
        old = scene.look_up(kind, name, later=True)
        new = replace(old or _new(scene, verb, name, values), **values).edited(values)
        if isinstance(new, File) and "later" not in values and _is_breached(scene, new.target):
            new = replace(new, later=False)
        if isinstance(old, Tracker) and isinstance(new, Tracker) and not (old.later or new.later):
            store(scene, old, new, old.ends(new, 0))
        else:
            scene.put(new, new.id)
        text = f"{new.name} is {_described(new)}"
        scene.note(text, public=text if new.known else None)

    summary = " ".join((kind.__doc__ or "").split())
    return Action(verb, titled(verb), make, (NAME, *fields_of(kind)), summary)


def _new(scene: Scene, verb: str, name: str, values: dict[str, Any]) -> Item:
    kind = KINDS[verb]
    if noun := noun_of(scene, name):
        raise Refusal(f"a {noun} is called {name} already")
    for field in fields_of(kind):
        if field.attribute in kind.needs and values.get(field.attribute) in (None, ""):
            typed = f"a new {verb} needs {field.name}="
            raise UnknownName(f"a new {verb} needs a value for {field.label}", typed=typed)
    if len(scene.state.get(kind, ())) >= items.MOST_OF_A_KIND:
        raise Refusal(f"the limit is {items.MOST_OF_A_KIND} of each kind: cancel a {verb} first")
    unseen = values.get("later", kind.later) or values.get("hidden") == "yes"
    name = name or timers.automatic_name(scene, titled(verb), unseen)
    return kind(scene.new_id(), name)


def _is_breached(scene: Scene, name: str) -> bool:
    target = scene.look_up(kind, name) if (kind := scene.rules.target) else None
    return bool(target and scene.find(Breached, target.id))


def _described(item: Item) -> str:
    """Say what an item is, without a code's answer or a secret DC."""
    match item:
        case Pool(loses="", die=6):
            return f"a {item.speed} pool of {dice_count(item.size)}"
        case Pool():
            return f"a pool of {item.size}d{item.die} that loses {item.loses_text}"
        case Clock():
            return f"a clock with {item.filled} of {count(item.size, 'segment')} filled"
        case Usage():
            return f"a usage d{item.die}" if item.die else "a usage die that is spent"
        case Tension():
            return f"a tension pool with {item.filled} of {count(item.size, 'die', 'dice')}"
        case Code():
            return f"a code with {count(item.left, 'try', 'tries')}"
        case OwnCheck():
            return f"a check of {item.roll}"
    return "a file"


def _set_paused(scene: Scene, name: str, paused: bool) -> None:
    if items.find(scene, name):
        tracker = item_named(scene, Tracker, name, EITHER)
        if tracker.paused != paused:
            scene.put(replace(tracker, paused=paused), tracker.id)
            text = f"{tracker.name} is {'paused' if paused else 'resumed'}"
            scene.note(text, public=text if tracker.known else None)
        return
    key, old = timer_named(scene, name, wanted=EITHER)
    if old.paused != paused or (old.id in scene.real.held and not paused):
        scene.released |= set() if paused else {old.id}
        timers.adjust(scene, key, paused=paused)
        tell_of_timer(scene, key, "is paused at" if paused else "runs on from")


@action("Pause", decides=False)
def pause(scene: Scene, *, name: Annotated[str, ANY_NAME]) -> None:
    """Stop a timer where it is, or keep a tracker from being rolled or ticked."""
    _set_paused(scene, name, True)


@action("Resume", decides=False)
def resume(scene: Scene, *, name: Annotated[str, ANY_NAME]) -> None:
    """Set a paused timer or tracker going."""
    _set_paused(scene, name, False)


@action("Cancel", decides=False)
def cancel(scene: Scene, *, name: Annotated[str, ANY_NAME]) -> None:
    """Take a timer or an item away. What a rule's timer was counting ends now."""
    if item := items.find(scene, name):
        scene.drop(type(item), item.id)
        tell = scene.say if isinstance(item, Tracker) else scene.note
        tell(f"{item.name} is cancelled", public=... if item.known else None)
        return
    key, old = timer_named(scene, name, later=True, wanted=EITHER)
    timers.stop(scene, key)
    scene.say(f"{old.name} is cancelled", public=None if old.hidden or old.later else ...)
    if not old.over:
        scene.rules.expired(scene, key)


def waiting_things(scene: Scene, *, found_files: bool = True) -> list[tuple[str, str]]:
    """List the verb and the name of all that waits to be unveiled, oldest first.

    Without `found_files`, it leaves out the files that a breach will unveil.
    """
    kind, own = scene.rules.target, items.every(scene, Item, later=True)
    things = [one for one in own if found_files or not (isinstance(one, File) and one.target)]
    waiting = (one for one in (*things, *(scene.every(kind, later=True) if kind else ())))
    found = [(one.id, scene.rules.noun(type(one)), one.name) for one in waiting if not one.in_play]
    found += [(t.id, "timer", t.name) for t in scene.state.get(Timer, {}).values() if t.later]
    return [(verb, name) for _, verb, name in sorted(found)]


@action("Unveil", decides=False)
def unveil(scene: Scene, *, name: Annotated[str, ANY_NAME]) -> None:
    """Bring into play something that was made for later."""
    kind, item, found = game_of(scene).target, items.find(scene, name), timers.find(scene, name)
    target = scene.look_up(kind, name, later=True) if kind else None
    if not (things := [one for one in (target, item, found and found[1]) if one]):
        raise unknown("waiting thing", name, (name for _, name in waiting_things(scene)))
    if not any(thing.later for thing in things):
        raise Refusal(f"{things[0].name} is in play already")
    if target and target.later:
        scene.put(replace(target, later=False), target.id)
        _announce(scene, "A new target", target.name, unseen=False)
        if not scene.get(Focus).target:
            scene.aim(target)
    if item and item.later:
        scene.put(replace(item, later=False), item.id)
        unseen = isinstance(item, Tracker) and item.hidden == "yes"
        _announce(
            scene, "A file to read" if isinstance(item, File) else "Now in play", item.name, unseen
        )
    if found and found[1].later:
        key, old = found
        timers.adjust(scene, key, later=False)
        _announce(scene, "Now in play", old.name, unseen=old.hidden and not old.listed)


def _announce(scene: Scene, what: str, name: str, unseen: bool) -> None:
    """It is a detail, since the thing itself comes on show, and the next move may put it away."""
    told = Account(what, outcome=name)
    scene.events.append(Event(told, None if unseen else told, "detail", "unveil"))


TIMER_VERBS = (timer, pause, resume, extend, cancel)
VERBS = (*(_making_verb(verb, kind) for verb, kind in KINDS.items()), *TIMER_VERBS, unveil)


def is_on_a_timer(scene: Scene, verb: Action, name: str) -> bool:
    """Does this line only work a timer, as it may while another waits for dice?"""
    return verb in TIMER_VERBS and not items.find(scene, name)
