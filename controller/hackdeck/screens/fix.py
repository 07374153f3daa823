"""Mending an old mistake without losing the rolls that came after it."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.cast import lacking
from hackdeck.screens.menu import Menu
from hackdeck.screens.moves import move_row
from hackdeck.screens.screen import Desk, Row
from hackdeck.table.forms import Request


def open_fixes(desk: Desk) -> None:
    """The heading names the hacker and the target whose facts these are."""
    whose = "" if lacking(desk) else f"{desk.view.hacker} ▶ {desk.view.target}".strip(" ▶")
    desk.open(Menu(desk, f"Fix {whose}".strip(), partial(_fix_rows, desk)))


def _fix_rows(desk: Desk) -> Iterator[Row]:
    players = desk.players
    yield from (move_row(desk, move) for move in players.fixes())
    if players.redo_steps:
        yield Row("Redo", partial(_step, desk, "redo"))
    if players.undo_steps:
        yield Row("Undo", partial(_step, desk, "undo"))
    for name, label, value in () if lacking(desk) else players.facts():
        title = f"Overrule: {desk.view.hacker}"
        yield Row(
            label, partial(desk.gm.open_form, Request("set", only=(name,)), title, "Set"), value
        )


def _step(desk: Desk, verb: str) -> None:
    """The last undo or redo leaves the menu, or another row would slide under a second press."""
    players = desk.players
    if desk.do(verb) and not (players.undo_steps if verb == "undo" else players.redo_steps):
        desk.home()
