"""Menus for free pools and timers."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.drawing.time_digits import time_text
from hackdeck.screens.menus.moves import open_item
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.table.choices.forms import Request


def add_countdown(ui: Ui, verb: str, game: str = "") -> None:
    """Open the form for a new "timer" or "pool", in the game in play or in a new `game`."""
    ui.open(FormScreen(ui, Request(verb, {"name": ""}), f"New {verb}", "Start", game=game))


def countdown_rows(ui: Ui) -> Iterator[Row]:
    for timer in ui.view.timers:
        time = "" if timer.live else time_text(timer)
        yield Row(timer.name, partial(open_item, ui, "timer", timer.name), time)
    for pool in ui.view.pools:
        yield Row(pool.name, partial(open_item, ui, "pool", pool.name), f"{pool.size}d6")
    yield Row("Add a timer", partial(add_countdown, ui, "timer"))
    yield Row("Add a pool", partial(add_countdown, ui, "pool"))
    yield Row("Hidden timers", ui.gm.open_hidden_timers)  # always listed, so it reveals nothing
