"""How a strip of lights should look at each point of a scene."""

import math
from typing import NamedTuple

from hackdeck.room.payloads import main_pool, nearest_timer
from hackdeck.rules.durations import whole
from hackdeck.screens.play.main_screen import last_seconds, running
from hackdeck.table.saves.save_folder import SaveFolder
from hackdeck.table.view import EventView, View

Colour = tuple[int, int, int]
GREEN, AMBER, RED, BLUE = (0, 255, 60), (255, 130, 0), (255, 0, 0), (0, 110, 255)
BLACK = (0, 0, 0)
NOTE = "strip pools"
_FLASHES: dict[str, Colour] = {
    **dict.fromkeys(("granted", "won"), GREEN),
    **dict.fromkeys(("locked-out", "alarm", "time-up", "last-die", "lost"), RED),
}


class Look(NamedTuple):
    percent: int  # how much of the strip has `colour`
    colour: Colour
    rest: Colour = BLACK


def flash_for(event: EventView, latest: View) -> Colour | None:
    """A full clock may be good news or bad, and whatever led to a win is good."""
    colour = _FLASHES.get(event.cue)
    if colour == RED and latest.ending and latest.ending.won:
        return None
    return AMBER if colour == RED and event.after and event.after.kind == "clock" else colour


class Looks:
    """The view does not say how large a pool began, so this saves the most that each has held."""

    def __init__(self, save_folder: SaveFolder) -> None:
        self._save_folder = save_folder
        self._game, self._largest = save_folder.note(NOTE, tuple[int, dict[str, int]], (0, {}))

    def of(self, view: View) -> Look | None:
        """Give None while no scene is under way."""
        if view.ending or view.on_break or view.held:
            return None
        if (left := self._share_left(view)) is not None:
            percent = _percent(left)
            return Look(percent, BLUE if percent > 50 else AMBER if percent > 20 else RED)
        gauges = (item.gauge for item in view.items if not item.finished)
        if clocks := [gauge.value / gauge.limit for gauge in gauges if gauge.kind == "clock"]:
            return Look(_percent(max(clocks)), AMBER, BLUE)
        return Look(100, BLUE) if view.gauges or any(item.go for item in view.items) else None

    def _share_left(self, view: View) -> float | None:
        """Follow a pool, or else the nearest timer, or else a usage die."""
        pool = main_pool(view)
        if pool and pool.value and not last_seconds(view):
            return pool.value / self._most(f"{view.target}/{pool.label}", pool.value)
        timer = next(iter(running(view)), None) or nearest_timer(view)
        if timer and timer.left and not timer.aside:
            return whole(timer.left) / max(timer.length, 1)
        gauges = (item.gauge for item in view.items if not item.finished)
        return min((g.value / g.limit for g in gauges if g.kind == "usage"), default=None)

    def _most(self, pool: str, size: int) -> int:
        if self._game != self._save_folder.current:
            self._game, self._largest = self._save_folder.current, {}
        if size > self._largest.get(pool, 0):
            self._largest[pool] = size
            self._save_folder.keep(NOTE, (self._game, self._largest))
        return self._largest[pool]


def _percent(share: float) -> int:
    return min(100, math.ceil(100 * share - 1e-9))
