"""Describing a scenario as a story: how it opens, what leads to what, and what never can."""

from collections.abc import Iterator, Mapping

from hackdeck.rules import items, timers, triggers
from hackdeck.rules.durations import digits
from hackdeck.rules.fields import values_of
from hackdeck.rules.game import game_of
from hackdeck.rules.items import Item
from hackdeck.rules.parser import quoted
from hackdeck.rules.records import Named, NotInRoster, Story, Timer
from hackdeck.rules.registry import title_of
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import Code, Pool, plain_code
from hackdeck.rules.triggers import Trigger
from hackdeck.rules.verbs.item_verbs import KINDS, waiting_things
from hackdeck.rules.words import slug
from hackdeck.table.scenarios import Scenario

WARNING = "warning: "


def contents(scenario: Scenario) -> Iterator[str]:
    """Describe all that a scenario holds, with its presets filled in, in the order of play."""
    scene, game = scenario.scene, game_of(scenario.scene)
    story = scene.get(Story)
    yield f"{story.title or 'Untitled'} ({title_of(scenario.game)})"
    if story.intro:
        yield f"intro: {story.intro}"
    if story.reveal:
        yield f"reveal: {story.reveal}"
    waiting: dict[str, list[str]] = {}
    for name, line, in_play in _things(scene):
        if in_play:
            yield line
        else:
            waiting.setdefault(slug(name), []).append(line)
    if game.assumed:
        yield f"assumed: {_listing(values_of(scene.get(game.assumed)))}"
    yield from _what_follows(scene, waiting)
    for code in scene.every(Code, later=True):
        if not plain_code(code.answer).isascii():
            yield f"{WARNING}the buttons have only 0 to 9 and A to Z, and cannot enter {code.name}"


def _things(scene: Scene) -> Iterator[tuple[str, str, bool]]:
    """List each thing's name and description, and whether it is in play at the start."""
    game = game_of(scene)
    named: list[Named] = [
        thing
        for kind in filter(None, (game.hacker, game.target, *game.entries))
        for thing in scene.every(kind, later=True)
    ]
    for thing in (*named, *items.every(scene, Item, later=True)):
        known = type(thing) is game.hacker and not scene.find(NotInRoster, thing.id)
        values = "from the roster, or else " * known + _listing(_values(thing))
        yield thing.name, f"{game.noun(type(thing))} {thing.name}: {values}", thing.in_play
    for _, timer in timers.every(scene, later=True):
        yield timer.name, f"timer {timer.name}: {_timer(scene, timer)}", not timer.later


def _values(thing: Named) -> dict[str, str]:
    """An item's usual values are left out, but for those that say what it is."""
    values = values_of(thing)
    usual = values_of(type(thing)()) if isinstance(thing, Item) else {}
    always = ["size", "die", "tries", "roll", "dc"]
    if isinstance(thing, Pool):
        always = ["size", "loses" if thing.loses else "speed"]
    shown = (name for name in values if values[name] != usual.get(name) or name in always)
    return {name: values[name] for name in shown if name != "later"}


def _timer(scene: Scene, timer: Timer) -> str:
    rolled = timer.span and scene.duration(timer.span).dice
    length = timer.span if rolled else (digits if timer.live else scene.spoken)(timer.length)
    hidden = ", its value hidden" if timer.listed else ", hidden"
    return f"{length}, {timer.runs}{hidden * timer.hidden}{', repeating' * timer.repeat}"


def _what_follows(scene: Scene, waiting: dict[str, list[str]]) -> Iterator[str]:
    """Tell each trigger once what it waits on is in play, and then what it brings in."""
    untold = [one for one in triggers.waiting(scene) if one.id or one.lines[0].verb == "unveil"]
    made = (line for one in untold for line in one.lines if line.verb in ("timer", *KINDS))
    to_come = {slug(line.args.get("name", "")) for line in made if len(line.args) > 1}
    to_come -= {slug(name) for name, _, _ in _things(scene)}

    def can_fire(trigger: Trigger) -> bool:
        name = slug(trigger.name)
        return not {name, name.removesuffix("-response")} & {*waiting, *to_come}

    while ready := [trigger for trigger in untold if can_fire(trigger)]:
        untold = [trigger for trigger in untold if not can_fire(trigger)]
        for trigger in sorted(ready, key=_ends_the_scene):
            yield trigger.told(scene)
            for line in trigger.lines:
                name = slug(line.args.get("name", ""))
                if line.verb == "unveil" or line.args.get("later") == "no":
                    yield from (f"  {words}" for words in waiting.pop(name, ()))
                to_come.discard(name)
    for verb, name in waiting_things(scene):
        if slug(name) in waiting:
            yield from waiting.pop(slug(name))
            yield f"{WARNING}nothing ever unveils the {verb} {name}"
    for trigger in untold:
        yield f"{WARNING}this can never fire by itself: {trigger.told(scene)}"


def _ends_the_scene(trigger: Trigger) -> bool:
    return any(line.verb == "finish" for line in trigger.lines)


def _listing(values: Mapping[str, str]) -> str:
    texts = ((name, " ".join(text.split())) for name, text in values.items() if text)
    return " ".join(f"{name}={quoted(text)}" for name, text in texts)
