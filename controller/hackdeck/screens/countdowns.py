"""Menus for free pools and timers."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.clockface import reading
from hackdeck.screens.form import Form
from hackdeck.screens.moves import thing_menu
from hackdeck.screens.screen import Desk, Row
from hackdeck.table.forms import Request


def add_countdown(desk: Desk, verb: str, game: str = "") -> None:
    """Open the form for a new "timer" or "pool", in the game in play or in a new `game`."""
    desk.open(Form(desk, Request(verb, {"name": ""}), f"New {verb}", "Start", game=game))


def countdown_rows(desk: Desk) -> Iterator[Row]:
    def row(verb: str, name: str, value: str) -> Row:
        return Row(name, lambda: desk.open(thing_menu(desk, verb, name)), value)

    for timer in desk.view.timers:
        yield row("timer", timer.name, "" if timer.live else reading(timer))
    for pool in desk.view.pools:
        yield row("pool", pool.name, f"{pool.size}d6")
    yield Row("Add a timer", partial(add_countdown, desk, "timer"))
    yield Row("Add a pool", partial(add_countdown, desk, "pool"))
    yield Row("Hidden timers", desk.gm.open_hidden_timers)  # always there, so it tells nothing
