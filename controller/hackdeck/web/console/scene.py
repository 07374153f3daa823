"""The GM's lists of items, waiting things and triggers, which are made off the daemon's loop."""

from contextlib import suppress
from typing import Any

from hackdeck.rules import items, timers, triggers
from hackdeck.rules.checks_and_files import File, OwnCheck
from hackdeck.rules.fields import Span
from hackdeck.rules.items import Item
from hackdeck.rules.records import Timer
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.tracker_odds import chance_to_end
from hackdeck.rules.trackers import Code, Pool, Tick, Tracker
from hackdeck.rules.triggers import Trigger
from hackdeck.rules.verbs.item_verbs import waiting_things
from hackdeck.rules.verbs.timer_verbs import RUNS, timer_values
from hackdeck.rules.words import slug
from hackdeck.table.choices.item_moves import ready_made
from hackdeck.table.choices.situation import Situation
from hackdeck.table.choices.trigger_forms import in_words
from hackdeck.table.item_views import item_view

SOME_TICKS = 6  # the second of a tracker's odds is that it ends within so many


def in_play(now: Situation) -> dict[str, Any]:
    """List every item and timer that is in play, whether or not the players can see it."""
    shown = [_item(now, item) for item in items.every(now.scene, Item)]
    shown += [_timer(now, timer) for _, timer in timers.every(now.scene)]
    return {"things": shown, "ticks": SOME_TICKS, "ready_made": list(ready_made(now.scene))}


def _item(now: Situation, item: Item) -> dict[str, Any]:
    row: dict[str, Any] = {"verb": now.scene.rules.noun(type(item)), "name": item.name}
    if isinstance(item, File):
        return row | {"text": item.text}
    if not isinstance(item, Tracker | OwnCheck):
        return row
    view = item_view(now, item)
    row |= {name: getattr(view, name) for name in ("standing", "about", "paused", "play", "chance")}
    if isinstance(item, OwnCheck):
        return row | {"secret": "Secret DC" if item.secret else ""}
    row |= {"secret": _hiding(item.hidden), "danger": view.gauge.danger}
    if isinstance(item, Pool):
        row["size"] = item.size
    if isinstance(item, Code):
        row["answer"] = item.answer
    elif view.chance is not None:
        with suppress(Refusal):
            row["soon"] = chance_to_end(item, Tick(), SOME_TICKS)
    return row


def _hiding(hidden: str) -> str:
    return {"yes": "Hidden", "value": "Value hidden"}.get(hidden, "")


def _timer(now: Situation, timer: Timer) -> dict[str, Any]:
    values = timer_values(timer)
    return {
        "verb": "timer",
        "name": timer.name,
        "standing": Span().in_words(values["length"], now.scene),
        "about": RUNS[timer.runs].replace("Both", "Real and game time")
        + ", repeats" * timer.repeat,
        "paused": timer.paused,
        "secret": _hiding(values["hidden"]),
    }


def waiting(now: Situation) -> dict[str, Any]:
    """List the triggers, and what waits to be unveiled with the causes that would do that."""
    every, causes = triggers.waiting(now.scene), dict[str, list[str]]()
    for trigger in every:
        for line in trigger.lines:
            if line.verb == "unveil" or line.args.get("later") == "no":
                name = slug(line.args.get("name", ""))
                causes.setdefault(name, []).append(trigger.cause(now.scene))
    return {
        "later": [
            _later(now, verb, name) | {"causes": causes.get(slug(name), [])}
            for verb, name in waiting_things(now.scene)
        ],
        "triggers": [_trigger(now, one, number) for number, one in enumerate(every, 1)],
    }


def _later(now: Situation, verb: str, name: str) -> dict[str, Any]:
    if verb == "timer" and (found := timers.find(now.scene, name)):
        return _timer(now, found[1])
    item = items.find(now.scene, name) if verb != "target" else None
    return _item(now, item) if item else {"verb": verb, "name": name}


def _trigger(now: Situation, trigger: Trigger, number: int) -> dict[str, Any]:
    return {
        "number": number,
        "id": trigger.id,
        "cause": trigger.cause(now.scene),
        "lines": [in_words(now, line) for line in trigger.lines],
        "declared_by": None if trigger.id else _declaring_form(trigger),
    }


def _declaring_form(trigger: Trigger) -> dict[str, Any]:
    """Give the form for the field of a target, a file or the story that makes this trigger."""
    line = trigger.lines[0]
    if line.verb == "unveil":
        return {"verb": "file", "fixed": {"name": line.args["name"]}, "only": ["target"]}
    if not trigger.name:
        return {"verb": "story", "fixed": {}, "only": ["reveal"]}
    field = "reveal" if line.verb == "reveal" else "response"
    return {"verb": "target", "fixed": {"name": trigger.name}, "only": [field]}
