"""The summary that an ending leaves. It holds only what the players may know."""

from collections.abc import Iterator

from hackdeck.rules import items, timers
from hackdeck.rules.checks_and_files import File, Tally
from hackdeck.rules.durations import digits, whole
from hackdeck.rules.records import Breached, Round
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import Code, Tracker
from hackdeck.rules.words import count

MOST_LINES = 12


def summary(scene: Scene) -> tuple[str, ...]:
    return tuple(_lines(scene))[:MOST_LINES]


def _lines(scene: Scene) -> Iterator[str]:
    if (rounds := scene.get(Round).number) > 1:
        yield f"Ended in round {rounds}"
    every = [target for _, target in scene.each(scene.rules.target)] if scene.rules.target else []
    breached = [target.name for target in every if scene.find(Breached, target.id)]
    if breached or any(target.in_play for target in every):
        yield f"Breached: {', '.join(breached) or 'nothing'}"
    tally = scene.get(Tally)
    if tally.passes or tally.fails:
        yield f"Checks: {tally.passes} passed, {tally.fails} failed"
    for _, timer in timers.every(scene):
        if timer.loud and not (timer.hidden or timer.repeat):
            left = whole(timers.remaining(scene, timer))
            time = (digits if timer.live else scene.spoken)(left)
            yield f"{timer.name}: {f'{time} left' if left else 'ran out'}"
    for tracker in items.every(scene, Tracker):
        if tracker.known:
            yield f"{tracker.name}: {standing(tracker)}"
    if files := scene.every(File):
        yield f"Found {count(len(files), 'file')}"


def standing(tracker: Tracker) -> str:
    """Say where a tracker stands, as in "3 of 6"."""
    gauge = tracker.gauge()
    if isinstance(tracker, Code):
        return "opened" if tracker.opened else f"{count(gauge.value, 'try', 'tries')} left"
    if gauge.kind == "usage":
        return f"d{gauge.value}" if gauge.value else "spent"
    if gauge.kind == "dice":
        return f"{count(gauge.value, 'die', 'dice')} left" if gauge.value else "empty"
    return f"{gauge.value} of {gauge.limit}"
