"""How a strip of lights should look at each point of a scene."""

import math
from typing import NamedTuple

from hackdeck.room.payloads import main_pool, nearest_timer
from hackdeck.rules.durations import whole
from hackdeck.screens.play.main_screen import last_seconds, running
from hackdeck.table.view import View

Colour = tuple[int, int, int]
GREEN, AMBER, RED, BLUE = (0, 255, 60), (255, 130, 0), (255, 0, 0), (0, 110, 255)
BLACK = (0, 0, 0)
FLASHES: dict[str, Colour] = {
    **dict.fromkeys(("granted", "won"), GREEN),
    **dict.fromkeys(("locked-out", "alarm", "time-up", "last-die", "lost"), RED),
}


class Look(NamedTuple):
    percent: int  # how much of the strip is lit
    colour: Colour


class Looks:
    """A pool does not say how large it began, so this remembers the most that it has held."""

    def __init__(self) -> None:
        self._largest: dict[tuple[str, str], int] = {}

    def of(self, view: View) -> Look | None:
        """Give None while no scene is under way."""
        share = self._share(view)
        if view.ending or view.on_break or view.held:
            return None
        if share is None:
            return Look(100, BLUE) if view.gauges or any(item.go for item in view.items) else None
        percent = min(100, math.ceil(100 * share - 1e-9))
        return Look(percent, BLUE if percent > 50 else AMBER if percent > 20 else RED)

    def _share(self, view: View) -> float | None:
        """Follow a pool, or else the nearest timer, or else another tracker that runs down."""
        pool = main_pool(view)
        if pool and pool.value:
            key = view.target, pool.label
            self._largest = {key: max(pool.value, self._largest.get(key, 0))}
            if not last_seconds(view):
                return pool.value / self._largest[key]
        else:
            self._largest = {}
        timer = next(iter(running(view)), None) or nearest_timer(view)
        if timer and timer.left and not timer.aside:
            return whole(timer.left) / max(timer.length, 1)
        for gauge in (item.gauge for item in view.items if not item.finished):
            if gauge.kind in ("clock", "usage") and gauge.limit:
                share = gauge.value / gauge.limit
                return 1 - share if gauge.kind == "clock" else share
        return None
