"""Describing a scenario as a story: how it opens, what leads to what, and what never can."""

import heapq
from collections.abc import Iterator, Mapping
from itertools import groupby

from hackdeck.rules import items, timers, triggers
from hackdeck.rules.checks_and_files import File
from hackdeck.rules.durations import digits
from hackdeck.rules.fields import values_of
from hackdeck.rules.game import game_of
from hackdeck.rules.items import Item
from hackdeck.rules.parser import quoted
from hackdeck.rules.records import Named, NotInRoster, Story, Timer
from hackdeck.rules.registry import title_of
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import Code, Pool, plain_code
from hackdeck.rules.triggers import Line, Trigger
from hackdeck.rules.verbs.item_verbs import KINDS, waiting_things
from hackdeck.rules.words import slug
from hackdeck.table.scenarios import Scenario

WARNING = "warning: "
_TOLD_BY_TRIGGERS = ("later", "reveal")
_TELLING = {"reveal": "they read", "finish": "the ending"}  # the verbs that show a text


def contents(scenario: Scenario) -> Iterator[str]:
    """Describe all that a scenario holds, with its presets filled in, in the order of play."""
    scene, game = scenario.scene, game_of(scenario.scene)
    story = scene.get(Story)
    yield f"{story.title or 'Untitled'} ({title_of(scenario.game)})"
    if story.intro:
        yield f"intro: {story.intro}"
    waiting: dict[str, list[str]] = {}
    for name, line, in_play in _things(scene):
        if in_play:
            yield line
        else:
            waiting.setdefault(slug(name), []).append(line)
    if game.assumed:
        yield f"assumed: {_listing(values_of(scene.get(game.assumed)))}"
    if story.reveal and not game.target:
        yield f"reveal: {story.reveal}"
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
        values = "from the roster, or else " * known + _described(thing)
        yield thing.name, f"{game.noun(type(thing))} {thing.name}: {values}", thing.in_play
    for _, timer in timers.every(scene, later=True):
        yield timer.name, f"timer {timer.name}: {_timer(scene, timer)}", not timer.later


def _described(thing: Named) -> str:
    """An item's usual values are left out, but for those that say what it is."""
    if isinstance(thing, File):
        return " / ".join(thing.text.splitlines())
    values = values_of(thing)
    usual = values_of(type(thing)()) if isinstance(thing, Item) else {}
    always = ["size", "die", "tries", "roll", "dc"]
    if isinstance(thing, Pool):
        always = ["size", "loses" if thing.loses else "speed"]
    shown = (name for name in values if values[name] != usual.get(name) or name in always)
    return _listing({name: values[name] for name in shown if name not in _TOLD_BY_TRIGGERS})


def _timer(scene: Scene, timer: Timer) -> str:
    rolled = timer.span and scene.duration(timer.span).dice
    length = timer.span if rolled else (digits if timer.live else scene.spoken)(timer.length)
    runs = {"live": "real time", "game": "game time", "both": "real and game time"}[timer.runs]
    hidden = ", its value hidden" if timer.listed else ", hidden"
    return f"{length} of {runs}{hidden * timer.hidden}{', repeating' * timer.repeat}"


def _what_follows(scene: Scene, waiting: dict[str, list[str]]) -> Iterator[str]:
    """Tell each trigger that can fire, and what it brings in. Then warn of all that is left."""
    untold = {
        place: trigger
        for place, trigger in enumerate(triggers.waiting(scene))
        if trigger.id or trigger.lines[0].verb != "call-response"
    }
    told = [untold.pop(place) for place in _in_story_order(scene, untold, {*waiting})]
    for cause, together in groupby(told, key=lambda trigger: trigger.cause(scene)):
        lines = [line for trigger in together for line in trigger.lines]
        yield f"{cause}: {'; '.join(map(_briefly, lines))}"
        for line in lines:
            if line.verb in _TELLING and line.args.get("text"):
                yield f"  {_TELLING[line.verb]}: {line.args['text']}"
            yield from (f"  {words}" for words in waiting.pop(_unveiled_by(line), ()))
    for verb, name in waiting_things(scene):
        if slug(name) in waiting:
            yield from waiting.pop(slug(name))
            yield f"{WARNING}nothing ever unveils the {verb} {name}"
    for trigger in untold.values():
        yield f"{WARNING}this can never fire by itself: {trigger.told(scene)}"


def _in_story_order(scene: Scene, every: Mapping[int, Trigger], waiting: set[str]) -> list[int]:
    """List the places of the triggers that can fire. Each follows whatever brings its subject in.

    They otherwise keep the order of the file, except that the endings come last.
    """
    made = {_made_by(line) for trigger in every.values() for line in trigger.lines}
    absent = waiting | (made - {slug(name) for name, _, _ in _things(scene)} - {""})
    blocked: dict[str, list[int]] = {}
    ready: list[tuple[bool, int]] = []

    def queue(place: int) -> None:
        name = "" if every[place].event == triggers.SIGNALLED else slug(every[place].name)
        if blocker := next(iter({name, name.removesuffix("-response")} & absent), None):
            blocked.setdefault(blocker, []).append(place)
        else:
            ends = any(line.verb == "finish" for line in every[place].lines)
            heapq.heappush(ready, (ends, place))

    for place in every:
        queue(place)
    order: list[int] = []
    while ready:
        order.append(heapq.heappop(ready)[1])
        for line in every[order[-1]].lines:
            changes_one_that_waits = _made_by(line) in waiting
            name = _unveiled_by(line) or ("" if changes_one_that_waits else _made_by(line))
            absent.discard(name)
            for place in blocked.pop(name, ()):
                queue(place)
    return order


def _unveiled_by(line: Line) -> str:
    unveils = line.verb == "unveil" or line.args.get("later") == "no"
    return slug(line.args.get("name", "")) if unveils else ""


def _made_by(line: Line) -> str:
    makes = line.verb in ("timer", "target", *KINDS) and len(line.args) > 1
    return slug(line.args.get("name", "")) if makes else ""


def _briefly(line: Line) -> str:
    """A text for the players is left out, because it gets a line of its own."""
    if line.verb in _TELLING:
        line = Line(line.verb, {key: text for key, text in line.args.items() if key != "text"})
    return line.text


def _listing(values: Mapping[str, str]) -> str:
    texts = ((name, " ".join(text.split())) for name, text in values.items() if text)
    return " ".join(f"{name}={quoted(text)}" for name, text in texts)
