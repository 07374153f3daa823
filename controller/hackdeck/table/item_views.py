"""Timers and items, as the players see them or as the GM does."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from hackdeck.rules import items, timers
from hackdeck.rules.checks_and_files import OwnCheck
from hackdeck.rules.durations import MINUTE
from hackdeck.rules.gauge import Gauge
from hackdeck.rules.items import Item
from hackdeck.rules.records import Ending, Focus, Timer
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey
from hackdeck.rules.summary import standing
from hackdeck.rules.tracker_odds import chance_to_end
from hackdeck.rules.trackers import Clock, Code, Pool, Tension, Tick, Tracker
from hackdeck.table.choices import item_moves
from hackdeck.table.choices.hands import may_make
from hackdeck.table.choices.moves import Move
from hackdeck.table.choices.situation import Situation

PRESSING = 30 * MINUTE


class TimerView(Struct, frozen=True):
    name: str
    left: float
    length: int
    live: bool
    paused: bool
    own: bool  # the GM made it, rather than a rule
    round_seconds: int
    both: bool = False  # it is live, and follows game time as well
    repeat: bool = False
    loud: bool = True  # its end is an event for the whole table
    aside: bool = False  # a rule keeps it quietly, for something but the selected target


class PoolView(Struct, frozen=True):
    name: str
    size: int
    burns: int  # the lowest face that is lost
    faces: tuple[int, ...]  # what each die shows, and 0 for one that has no known face


class ItemView(Struct, frozen=True):
    """A tracker or a check. If its value is hidden, as a timer's may be, its gauge reads "?"."""

    verb: str  # the one that made it
    gauge: Gauge
    standing: str  # where it stands, in a few words: "3 of 6", "DC 12"
    about: str = ""  # how it works, in a few words: "Loses 1-3", "1d10+6"
    paused: bool = False
    finished: bool = False
    play: Move | None = None  # ticks, tries or enters it
    go: Move | None = None  # what `go` does while it is on show
    chance: float | None = None  # that a check passes, or that a tracker's next tick ends it


def timer_view(scene: Scene, key: RecordKey, timer: Timer, on_break: bool) -> TimerView:
    held = on_break or timer.id in scene.real.held or bool(scene.find(Ending))
    paused = timer.paused or (timer.live and held)
    left, own = timers.remaining(scene, timer), key[0] == timers.OWN
    seconds, switches = scene.rules.round_seconds, (timer.both, timer.repeat, timer.loud)
    aside = not (own or timer.loud or timer.live or scene.get(Focus).target in key)
    return TimerView(
        timer.name, left, timer.length, timer.live, paused, own, seconds, *switches, aside
    )


def open_timers(scene: Scene, on_break: bool = False) -> tuple[TimerView, ...]:
    return tuple(
        timer_view(scene, key, timer, on_break)
        for key, timer in timers.every(scene)
        if not timer.hidden and (timer.loud or not timer.over)
    )


def by_urgency(shown: Iterable[TimerView]) -> list[TimerView]:
    """Sort timers. Game time waits for the table, so a live one that is near its end leads."""

    def urgency(timer: TimerView) -> tuple[float, ...]:
        pressing = timer.live and timer.left <= PRESSING
        return (not timer.left, timer.aside, timer.paused, not pressing, timer.left)

    return sorted(shown, key=urgency)


def open_pools(scene: Scene) -> tuple[PoolView, ...]:
    pools = (pool for pool in scene.every(Pool) if pool.known)
    return tuple(PoolView(p.name, p.size, p.lost_faces[0], p.gauge().faces) for p in pools)


def open_items(now: Situation) -> tuple[ItemView, ...]:
    """List what the players see: those that can be played first, and finished ones last."""
    return tuple(sorted(_open_items(now), key=lambda item: (item.finished, not item.go)))


def _open_items(now: Situation) -> Iterator[ItemView]:
    for item in items.every(now.scene, Item):
        if isinstance(item, OwnCheck) or (isinstance(item, Tracker) and item.hidden != "yes"):
            yield item_view(now, item)
    for _, timer in timers.every(now.scene):
        if timer.hidden and timer.listed:
            yield ItemView("timer", Gauge(timer.name, "word", text="?"), "?")


def item_view(now: Situation, item: Tracker | OwnCheck) -> ItemView:
    verb, finished = now.scene.rules.noun(type(item)), item_moves.is_finished(item)
    play, go = (
        move if move and may_make(now, move.verb, move.args) else None
        for move in (item_moves.playing(item), item_moves.usual_move(item))
    )
    shows_odds = now.settings.odds or not now.for_players
    if isinstance(item, OwnCheck):
        secret = item.secret and now.for_players
        dc = f"{'At most' if item.under else 'DC'} {'?' if secret else item.dc}"
        gauge = (
            Gauge(item.name, "word", text="?") if secret else Gauge(item.name, "number", item.dc)
        )
        chance = _chance(item) if shows_odds and not secret else None
        return ItemView(verb, gauge, dc, item.roll, play=play, go=go, chance=chance)
    if now.for_players and not item.known:
        text = "OPEN" if finished else "?"
        gauge = Gauge(item.name, "word", text=text)
        return ItemView(verb, gauge, text.lower(), finished=finished, play=play, go=go)
    gauge = item.gauge()._replace(danger=_is_near_its_end(item))
    by_chance = not (item.ended or isinstance(item, Clock | Code))
    chance = _chance(item) if shows_odds and by_chance else None
    return ItemView(
        verb, gauge, standing(item), _about(item), item.paused, finished, play, go, chance
    )


@lru_cache(maxsize=1024)
def _chance(item: Tracker | OwnCheck) -> float:
    if isinstance(item, OwnCheck):
        return sum(odds for one, odds in item.throw().branches() if item.is_passed_by(one.total))
    return chance_to_end(item, Tick(), 1)


def _is_near_its_end(tracker: Tracker) -> bool:
    gauge = tracker.gauge()
    if tracker.rising:
        return gauge.value >= max(1, gauge.limit - 1)
    return gauge.value <= (4 if gauge.kind == "usage" else 1) and not gauge.text


def _about(tracker: Tracker) -> str:
    if isinstance(tracker, Pool):
        return f"Loses {tracker.loses_text}"
    if isinstance(tracker, Tension):
        return "Trouble on a 1"
    return "" if isinstance(tracker, Clock | Code) else "Shrinks on 1-2"
