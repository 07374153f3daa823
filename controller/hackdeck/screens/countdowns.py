"""Menus for free pools and timers."""

from collections.abc import Iterator
from functools import partial

from hackdeck.rules import timers
from hackdeck.rules.game import Suggestion
from hackdeck.rules.records import Timer
from hackdeck.rules.verbs.countdowns import MOST_DICE, find_timer
from hackdeck.screens.cast import rename_row
from hackdeck.screens.clockface import reading
from hackdeck.screens.menu import Menu, submenu
from hackdeck.screens.moves import make, verb_form
from hackdeck.screens.screen import Desk, Row
from hackdeck.table.view import PoolView


def add_timer(desk: Desk) -> None:
    desk.open(verb_form(desk, "timer", title="New timer", button="Start"))


def add_pool(desk: Desk) -> None:
    desk.open(verb_form(desk, "pool", title="New pool", button="Start"))


def move_row(desk: Desk, move: Suggestion) -> Row:
    return Row(move.label, partial(make, desk, move))


def countdown_rows(desk: Desk) -> Iterator[Row]:
    for timer in desk.view.timers:
        yield _timer_row(desk, timer.name, "" if timer.live else reading(timer))
    for pool in desk.view.pools:
        menu = Menu(desk, pool.name, partial(_pool_rows, desk, pool.name))
        yield Row(pool.name, partial(desk.open, menu), f"{pool.size}d6")
    yield Row("Add a timer", partial(add_timer, desk))
    yield Row("Add a pool", partial(add_pool, desk))
    yield submenu(desk, "Hidden timers", _hidden_rows)  # always there, so it gives nothing away


def _hidden_rows(desk: Desk) -> Iterator[Row]:
    for _, timer in timers.every(desk.table.scene()):
        if timer.hidden:
            yield _timer_row(desk, timer.name, "")


def _timer_row(desk: Desk, name: str, value: str) -> Row:
    return Row(name, lambda: desk.open(Menu(desk, name, partial(_timer_rows, desk, name))), value)


def _timer_rows(desk: Desk, name: str) -> Iterator[Row]:
    if not (found := find_timer(desk.table.scene(), name)):
        return
    timer, named = found[1], {"name": name}
    if not timer.over:
        stopped = timer.paused or timer.id in desk.table.history.real.held
        verb = "resume" if stopped else "pause"
        yield move_row(desk, Suggestion(verb.capitalize(), verb, named))
    more = partial(verb_form, desk, "extend", named, title="More or less time")
    yield Row("More or less time", lambda: desk.open(more()))
    yield move_row(desk, Suggestion("Cancel it", "cancel", named))
    for move in _switches(timer):
        yield move_row(desk, move._replace(args={**named, **move.args}))
    yield rename_row(desk, "timer", name)


def _switches(timer: Timer) -> Iterator[Suggestion]:
    yield Suggestion("Start again", "timer", {"length": f"{timer.length}s"})
    if timer.live:
        yield Suggestion("Follow game time", "timer", {"runs": "game"})
    else:
        yield Suggestion("Follow real time", "timer", {"runs": "live"})
    if timer.hidden:
        yield Suggestion("Show to players", "timer", {"hidden": "no"})
    else:
        yield Suggestion("Hide from players", "timer", {"hidden": "yes"})


def die_moves(pool: PoolView, of: str = "") -> Iterator[Suggestion]:
    fact = f"pools.{pool.name}"
    if pool.size < MOST_DICE:
        yield Suggestion(f"Add a die{of}", "set", {fact: str(pool.size + 1)})
    if pool.size:
        yield Suggestion(f"Remove a die{of}", "set", {fact: str(pool.size - 1)})


def _pool_rows(desk: Desk, name: str) -> Iterator[Row]:
    if not (pool := next((pool for pool in desk.view.pools if pool.name == name), None)):
        return
    named = {"name": pool.name}
    for move in (*die_moves(pool), Suggestion("Cancel it", "cancel", named)):
        yield move_row(desk, move)
    yield Row("Fill again", lambda: desk.open(verb_form(desk, "pool", named, title=pool.name)))
    yield rename_row(desk, "pool", pool.name)
