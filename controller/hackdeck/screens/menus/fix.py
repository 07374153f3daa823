"""The Fix menu, which mends an old mistake without losing the rolls that came after it."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.menus.moves import move_row
from hackdeck.screens.menus.participants import missing_participant
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.menu import Menu
from hackdeck.table.choices.forms import Request

_QUICKER = ("HOLD BACK", "undoes in play")


def open_fixes(ui: Ui) -> None:
    """The heading names the hacker and the target whose facts these are."""
    whose = "" if missing_participant(ui) else f"{ui.view.hacker} ▶ {ui.view.target}".strip(" ▶")
    ui.open(Menu(ui, f"Fix {whose}".strip(), partial(_fix_rows, ui)))


def _fix_rows(ui: Ui) -> Iterator[Row]:
    players = ui.players
    yield from (move_row(ui, move) for move in players.fixes() if not ui.view.ending)
    if players.redo_steps:
        yield Row("Redo", partial(_undo_or_redo, ui, "redo"))
    if players.undo_steps:
        yield Row("Undo", partial(_undo_or_redo, ui, "undo"), held_hint=_QUICKER)
    has_facts = ui.view.hacker and ui.view.target and not ui.view.ending
    for name, label, value in players.facts() if has_facts else ():
        title = f"Overrule: {ui.view.hacker}"
        yield Row(
            label, partial(ui.gm.open_form, Request("set", only=(name,)), title, "Set"), value
        )


def _undo_or_redo(ui: Ui, verb: str) -> None:
    """Leave the menu after the last one, or another row would slide under a second press."""
    players = ui.players
    if ui.do(verb) and not (players.undo_steps if verb == "undo" else players.redo_steps):
        ui.home()
