"""Menus for timers, trackers, checks and files."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.drawing.time_digits import time_text
from hackdeck.screens.menus.moves import make_move, open_item
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import TextPages, percent, submenu
from hackdeck.table.choices.forms import Request
from hackdeck.table.choices.moves import Move
from hackdeck.table.item_views import ItemView


def add_countdown(ui: Ui, verb: str, game: str = "") -> None:
    """Open the form for a new "timer" or "pool", in the game in play or in a new `game`."""
    ui.open(FormScreen(ui, Request(verb), f"New {verb}", "Start", game=game))


def countdown_rows(ui: Ui) -> Iterator[Row]:
    for timer in ui.view.timers:
        time = "" if timer.live else time_text(timer)
        yield Row(timer.name, partial(open_item, ui, "timer", timer.name), time)
    yield from item_rows(ui)
    yield Row("Add a timer", partial(add_countdown, ui, "timer"))
    yield Row("Add a pool", partial(add_countdown, ui, "pool"))
    yield submenu(ui, "Add a tracker", ready_made_rows)
    yield Row("Hidden things", ui.gm.open_hidden)  # always listed, so it reveals nothing


def item_rows(ui: Ui) -> Iterator[Row]:
    """List the trackers and checks. The players get only those that they can play."""
    for item in ui.view.items:
        if item.play or not ui.view.handed_over:
            yield _item_row(ui, item)


def _item_row(ui: Ui, item: ItemView) -> Row:
    name, gauge = item.gauge.label, item.gauge
    value = in_brief(item)
    change = ui.gm.open_hidden if gauge.text == "?" and item.verb != "check" else None
    change = change or partial(open_item, ui, item.verb, name)
    if not item.play:
        return Row(name, change, value)
    play = partial(make_move, ui, item.play)
    does = f"{doing(item.play, name)} {percent(item.chance) * item.play.decides}".strip().lower()
    if ui.view.handed_over:
        return Row(name, play, value, hint=lambda: (("GO", does), ("BACK", "leave")))
    return Row(name, change, value, play, lambda: (("OK", "change"), ("GO", does)))


def in_brief(item: ItemView) -> str:
    """Say where an item stands in as few letters as will do."""
    gauge = item.gauge
    if gauge.kind in ("clock", "tension"):
        return f"{gauge.value}/{gauge.limit}"
    if gauge.kind == "dice":
        return f"{gauge.value}d{gauge.sides}" if gauge.value else "empty"
    return item.standing.removesuffix(" left")


def doing(move: Move, name: str) -> str:
    """Return a move's label, without the name of the item if that is on show beside it."""
    return move.label.removesuffix(f" {name}")


def ready_made_rows(ui: Ui, game: str = "", timers: bool | None = None) -> Iterator[Row]:
    """List the ready-made kinds: all of them, or only the `timers`, or only the others."""

    def start(move: Move) -> None:
        if ui.do(move.verb, move.args, game=game):
            ui.home()

    def edit(move: Move) -> None:
        ui.open(
            FormScreen(
                ui, Request(move.verb, typed=dict(move.args)), move.label, "Start", game=game
            )
        )

    hints = (("OK", "set it up"), ("GO", "start"))
    for move in ui.players.ready_made(game):
        if timers in (None, move.verb == "timer"):
            yield Row(move.label, partial(edit, move), "", partial(start, move), lambda: hints)


def file_rows(ui: Ui) -> Iterator[Row]:
    def read(name: str) -> None:
        ui.open(pages := TextPages(ui, name, ui.players.file(name).splitlines()))
        pages.shows_timer = len(pages.pages) == 1

    for name in ui.view.files:
        yield Row(
            name, partial(read, name), "file", hint=lambda: (("OK", "read"), ("BACK", "leave"))
        )
