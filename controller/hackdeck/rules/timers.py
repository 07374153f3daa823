"""Timers and game time. A rule files its timer under a key of its own, such as ("alert", id)."""

import math
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from hackdeck.rules import items
from hackdeck.rules.durations import whole
from hackdeck.rules.records import Round, Timer
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey
from hackdeck.rules.triggers import timer_marks
from hackdeck.rules.words import slug

MOST_TIMERS = 500
OWN = "own"  # the key of a timer that the GM made begins with this
_COLOURS = ("Red", "Blue", "Green", "Gold", "White", "Pink", "Teal")
Marks = Mapping[str, set[int]]  # see triggers.timer_marks


def every(scene: Scene, *, later: bool = False) -> list[tuple[RecordKey, Timer]]:
    """List every timer in play with its key, oldest first. `later` adds those that wait."""
    found = (item for item in scene.state.get(Timer, {}).items() if later or not item[1].later)
    return sorted(found, key=lambda item: item[1].id)


def find(scene: Scene, name: str) -> tuple[RecordKey, Timer] | None:
    """Return the timer of that name with its key, even if it is waiting to be unveiled."""
    wanted = slug(name)
    return next((t for t in scene.state.get(Timer, {}).items() if slug(t[1].name) == wanted), None)


def _follows_game_time(timer: Timer) -> bool:
    return (timer.both or not timer.live) and not (timer.paused or timer.later or timer.over)


def _balance(scene: Scene, timer: Timer, clock: int | None) -> float:
    """Return the time left, which is below 0 if the timer's end has gone by."""
    time_left = timer.budget - scene.real.spent.get(timer.id, 0)
    if _follows_game_time(timer):
        time_left -= max(0, (scene.clock if clock is None else clock) - timer.since)
    return time_left


def remaining(scene: Scene, timer: Timer, clock: int | None = None) -> float:
    time_left = 0 if timer.over else _balance(scene, timer, clock)
    return time_left if time_left > 1e-6 else 0


def until_next(scene: Scene, running: Iterable[Timer], marks: Marks) -> float:
    """Return the seconds until one of these ends, or reaches a time that a trigger waits for.

    A repeating timer that no trigger waits on does not count, so a long wait can skip its ends.
    """
    clock, soonest = scene.clock, math.inf
    for timer in running:
        watched = marks.get(slug(timer.name), ()) if marks else ()
        if watched or not timer.repeat:
            time_left = remaining(scene, timer, clock)
            mark = max((m for m in watched if m < time_left - 1e-6), default=0) if watched else 0
            soonest = min(soonest, time_left - mark)
    return soonest


@contextmanager
def watching(scene: Scene, running: Iterable[Timer], marks: Marks) -> Iterator[None]:
    """Tell the triggers how far each timer that they wait on runs down meanwhile."""
    watched = [timer for timer in running if slug(timer.name) in marks] if marks else []
    before = [whole(remaining(scene, timer)) for timer in watched]
    yield
    for timer, was in zip(watched, before, strict=True):
        if (now := whole(remaining(scene, timer))) < was:
            scene.happen(timer.name, "reaches", was, now)


def left(scene: Scene, key: RecordKey) -> int:
    """Return the whole seconds left, or 0 if there is no such timer."""
    timer = scene.find(Timer, *key)
    return whole(remaining(scene, timer)) if timer else 0


def is_hidden(scene: Scene, key: RecordKey) -> bool:
    """Is there such a timer, with a time left that players may not know?"""
    timer = scene.find(Timer, *key)
    return bool(timer and timer.hidden and not timer.over)


def start(scene: Scene, key: RecordKey, name: str, seconds: int, *, loud: bool = False) -> None:
    """Start a game timer. If it replaces a running one, it stays live or hidden as that was."""
    old = scene.find(Timer, *key)
    if old is None:
        _make_room(scene)
    timer = Timer(
        scene.new_id(),
        free_name(scene, name, but=key),
        length=seconds,
        budget=seconds,
        since=scene.clock + scene.timer_delay,
        live=bool(old and old.live and not old.over),
        hidden=is_hidden(scene, key),
        loud=loud,
        over=seconds <= 0,
        set_for=seconds,
    )
    if old and not old.over:
        timer = replace(timer, both=old.both, listed=old.listed, repeat=old.repeat, later=old.later)
    scene.put(timer, *key)


def stop(scene: Scene, key: RecordKey) -> None:
    """Take a timer away, so that it never runs out."""
    scene.drop(Timer, *key)


def adjust(scene: Scene, key: RecordKey, seconds: float | None = None, **switches: bool) -> None:
    """Change a timer's time left, or its switches, such as `live`, `paused` or `hidden`."""
    timer = scene.state[Timer][key]
    time_left = remaining(scene, timer) if seconds is None else max(0, seconds)
    if seconds is not None:
        scene.happen(timer.name, "reaches", left(scene, key), whole(time_left))
    unveiled = timer.later and not switches.get("later", True)
    if unveiled or switches.get("live", timer.live) != timer.live:
        # Real time is kept by id, and must not count against the timer that undo brings back.
        timer = replace(timer, id=scene.new_id())
    timer = replace(
        timer,
        budget=time_left + scene.real.spent.get(timer.id, 0),
        since=scene.clock + scene.timer_delay if unveiled else max(timer.since, scene.clock),
        length=max(timer.length, whole(time_left)),
        over=timer.over and time_left == 0,
        set_for=timer.set_for or timer.length,
    )
    scene.put(replace(timer, **switches), *key)


def set_left(scene: Scene, key: RecordKey, name: str, seconds: int) -> None:
    """Give a timer this many seconds, starting it if need be. Overruling a fact uses this."""
    if scene.find(Timer, *key):
        adjust(scene, key, seconds)
    elif seconds:
        start(scene, key, name, seconds)


def advance(scene: Scene, seconds: int, *, triggers: bool = True) -> None:
    """Move game time. Each timer ends at its own moment, so what it starts runs from then.

    Triggers fire at those moments too. Without `triggers`, they wait for the end of the line.
    """
    until, scene.timer_delay = scene.clock + seconds, 0
    while True:
        clock, marks = scene.clock, timer_marks(scene)
        running = [t for t in scene.state.get(Timer, {}).values() if _follows_game_time(t)]
        step = whole(min(until - clock, until_next(scene, running, marks)))
        with watching(scene, running, marks):
            scene.update(Round, clock=clock + step)
        ended = end_due(scene)
        if triggers and scene.happenings:
            scene.run_triggers(scene)
        if not ended and scene.clock >= until:
            return


def work(scene: Scene, seconds: int, what: str) -> None:
    """Move game time for a piece of work, and log how long that took."""
    scene.say(f"{what} takes {scene.spoken(seconds)}", weight="detail")
    advance(scene, seconds)


def end_due(scene: Scene, but: Container[int] = ()) -> bool:
    """End each timer that has reached 0, unless its id is in `but`. Was there any?"""
    clock = scene.clock
    due = [
        (timer.id, key)
        for key, timer in scene.state.get(Timer, {}).items()
        if not (timer.over or timer.later or timer.id in but or remaining(scene, timer, clock))
    ]
    for number, key in sorted(due):
        if (timer := scene.find(Timer, *key)) and timer.id == number:
            _run_out(scene, key, timer)
    return bool(due)


def _run_out(scene: Scene, key: RecordKey, timer: Timer) -> None:
    if timer.repeat:
        ends = (1e-6 - _balance(scene, timer, None)) // timer.set_for + 1
        budget = timer.budget + ends * timer.set_for
        scene.put(replace(timer, budget=budget, length=timer.set_for), *key)
    else:
        scene.put(replace(timer, over=True), *key)
    scene.happen(timer.name, "ends")
    text = f"{timer.name} has run out"
    if timer.hidden:
        scene.say(text, public=None, cue="time-up")
    elif timer.loud:
        scene.say(text, cue="time-up", banner="TIME UP")
    else:
        scene.say(text)
    scene.rules.expired(scene, key)


def free_name(scene: Scene, name: str, but: RecordKey = ()) -> str:
    """Return `name`, with a number added if a timer or an item has that name already."""
    return numbered(name, _taken(scene, but))


def automatic_name(scene: Scene, name: str, unseen: bool = False) -> str:
    """Name a timer or an item. One that is `unseen` must not use up a name that players know."""
    return free_name(scene, f"Hidden {name.lower()}") if unseen else coloured(name, _taken(scene))


def _taken(scene: Scene, but: RecordKey = ()) -> set[str]:
    timers = scene.state.get(Timer, {})
    taken = {slug(timer.name) for key, timer in timers.items() if key != but}
    return taken | {slug(item.name) for item in items.every(scene, items.Item, later=True)}


def coloured(name: str, taken: set[str]) -> str:
    """Return `name`, or if that is taken, one such as "Red pool", which is easily told from it."""
    noun = name[0].lower() + name[1:] if name[1:2].islower() else name
    names = (name, *(f"{colour} {noun}" for colour in _COLOURS))
    return next((one for one in names if slug(one) not in taken), None) or numbered(name, taken)


def numbered(name: str, taken: set[str]) -> str:
    free, number = name, 1
    while slug(free) in taken:
        number += 1
        free = f"{name} {number}"
    return free


def _make_room(scene: Scene) -> None:
    if len(scene.state.get(Timer, ())) < MOST_TIMERS:
        return
    spent = next((key for key, timer in every(scene) if timer.over and key[0] != OWN), None)
    if spent is None:
        raise Refusal(f"there are {MOST_TIMERS} timers, which is the limit: cancel one first")
    stop(scene, spent)
