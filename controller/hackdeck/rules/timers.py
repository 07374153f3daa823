"""Timers and game time. A rule files its timer under a key of its own, such as ("alert", id)."""

from collections.abc import Container
from dataclasses import replace

from hackdeck.rules.durations import whole
from hackdeck.rules.records import Pool, Round, Timer
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey
from hackdeck.rules.words import slug

MOST_TIMERS = 500
OWN = "own"  # the key of a timer that the GM made begins with this


def every(scene: Scene) -> list[tuple[RecordKey, Timer]]:
    """List every timer with its key, oldest first."""
    return sorted(scene.state.get(Timer, {}).items(), key=lambda item: item[1].id)


def remaining(scene: Scene, timer: Timer, clock: int | None = None) -> float:
    if timer.over:
        return 0
    time_left = timer.budget - scene.real.spent.get(timer.id, 0)
    if not (timer.live or timer.paused):
        time_left -= max(0, (scene.clock if clock is None else clock) - timer.since)
    return time_left if time_left > 1e-6 else 0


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
    scene.put(timer, *key)


def stop(scene: Scene, key: RecordKey) -> None:
    """Take a timer away, so that it never runs out."""
    scene.drop(Timer, *key)


def adjust(scene: Scene, key: RecordKey, seconds: float | None = None, **switches: bool) -> None:
    """Change a timer's time left, or whether it is `live`, `paused` or `hidden`."""
    timer = scene.state[Timer][key]
    time_left = remaining(scene, timer) if seconds is None else max(0, seconds)
    if switches.get("live", timer.live) != timer.live:
        # Real time is kept by id, and must not count against the game timer that undo brings back.
        timer = replace(timer, id=scene.new_id())
    timer = replace(
        timer,
        budget=time_left + scene.real.spent.get(timer.id, 0),
        since=max(timer.since, scene.clock),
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


def advance(scene: Scene, seconds: int) -> None:
    """Move game time. Each timer ends at its own moment, so what it starts runs from then."""
    until = scene.clock + seconds
    while True:
        clock = scene.clock
        running = (
            t for t in scene.state.get(Timer, {}).values() if not (t.live or t.paused or t.over)
        )
        soonest = min((remaining(scene, t, clock) for t in running), default=seconds)
        stop_at = min(until, clock + whole(soonest))
        scene.put(replace(scene.get(Round), clock=stop_at))
        if not end_due(scene) and stop_at == until:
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
        if not (timer.over or timer.id in but or remaining(scene, timer, clock))
    ]
    for number, key in sorted(due):
        if (timer := scene.find(Timer, *key)) and timer.id == number:
            _run_out(scene, key, timer)
    return bool(due)


def _run_out(scene: Scene, key: RecordKey, timer: Timer) -> None:
    scene.put(replace(timer, over=True), *key)
    text = f"{timer.name} has run out"
    if timer.hidden:
        scene.say(text, public=None, cue="time-up")
    elif timer.loud:
        scene.say(text, cue="time-up", banner="TIME UP")
    else:
        scene.say(text)
    scene.rules.expired(scene, key)


def free_name(scene: Scene, name: str, but: RecordKey = ()) -> str:
    """Return `name`, with a number added if a timer or a pool has that name already."""
    timers = scene.state.get(Timer, {})
    taken = {slug(timer.name) for key, timer in timers.items() if key != but}
    taken |= {slug(pool.name) for pool in scene.state.get(Pool, {}).values()}
    return numbered(name, taken)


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
