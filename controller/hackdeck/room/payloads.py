"""What the deck publishes. All of it is made from the players' view."""

from typing import get_args

from msgspec import Struct, json, structs

from hackdeck.rules.durations import whole
from hackdeck.rules.events import Cue
from hackdeck.rules.gauge import Gauge
from hackdeck.table.item_views import TimerView, by_urgency
from hackdeck.table.view import EventView, View

EVENT_TYPES = (*filter(None, get_args(Cue)), "roll", "note", "signal")


class Summary(Struct, frozen=True):
    status: str
    pool: int | None
    pool_name: str | None
    timer: int | None
    timer_name: str | None


def state(view: View) -> bytes:
    """The beats are left out, because a retained event would be an old alarm to a late reader.

    Times are rounded, because a hidden timer's end changes the last digits of the others.
    """
    timers = tuple(structs.replace(timer, left=round(timer.left, 3)) for timer in view.timers)
    return json.encode(structs.replace(view, beats=(), timers=timers))


def main_pool(view: View) -> Gauge | None:
    """Give the dice of the hack in hand, or else the first pool that is still in play."""
    gauges = (*view.gauges, *(item.gauge for item in view.items))
    pools = [gauge for gauge in gauges if gauge.kind == "dice"]
    return min(pools, key=lambda pool: not pool.value, default=None)


def nearest_timer(view: View) -> TimerView | None:
    return next(iter(by_urgency(view.timers)), None)


def summary(view: View) -> Summary:
    pool, timer = main_pool(view), nearest_timer(view)
    return Summary(
        _status(view),
        pool.value if pool else None,
        pool.label if pool else None,
        whole(timer.left) if timer else None,
        timer.name if timer else None,
    )


def _status(view: View) -> str:
    if view.ending:
        return "Won" if view.ending.won else "Lost"
    if view.on_break or view.held:
        return "Paused"
    return view.status or ("Playing" if view.gauges or view.items or view.timers else "Idle")


def event(told: EventView) -> bytes:
    parts = {name: getattr(told, name) for name in ("text", "who", "outcome", "banner", "score")}
    kind = told.cue or ("roll" if told.working else "note")
    return json.encode({"event_type": kind, **parts, "item": told.item})


def signal_event(name: str) -> bytes:
    return json.encode({"event_type": "signal", "name": name})
