"""The main menu, which `back` opens: fixes, new games, the log, settings and shutting down."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.drawing.text import SMALL
from hackdeck.screens.menus.countdowns import countdown_rows, file_rows
from hackdeck.screens.menus.fix import open_fixes
from hackdeck.screens.menus.hardware_check import ButtonCheck
from hackdeck.screens.menus.moves import move_row
from hackdeck.screens.menus.new_game import is_blank, start_rows
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu, TextPages, submenu
from hackdeck.screens.widgets.name_list import naming
from hackdeck.table.choices.forms import Request
from hackdeck.table.choices.moves import Move

LOG_STEPS = 60


def main_menu(ui: Ui) -> Menu:
    if ui.view.handed_over:
        return Menu(ui, "Players' menu", partial(_players_rows, ui))
    return Menu(ui, "Menu", partial(_main_rows, ui))


def _players_rows(ui: Ui) -> Iterator[Row]:
    yield Row("Log", partial(_open_log, ui))
    yield from file_rows(ui)
    yield from _read_again(ui)


def _main_rows(ui: Ui) -> Iterator[Row]:
    if ui.view.asking:
        yield move_row(ui, Move("Abandon the roll", "undo"))
    else:
        yield Row("Fix", partial(open_fixes, ui))
    if not is_blank(ui):
        hints = (("OK", "give"), ("HOLD ▲+▼", "take back"))
        yield Row("Hand over", lambda: ui.do("hand-over"), hint=lambda: hints)
    yield Row("Break", lambda: ui.do("break"))
    if ui.view.asking or is_blank(ui):  # when `ok` does not lead to them
        yield submenu(ui, "Timers", countdown_rows)
    yield submenu(ui, "New game", start_rows)
    yield Row("Log", partial(_open_log, ui))
    yield from ui.add_ons
    yield from _story_rows(ui)
    if any(_house_rows(ui)) and not (ui.view.asking or ui.view.ending):
        yield submenu(ui, "House rules", _house_rows)
    yield Row("Shut down", partial(_confirm_shutdown, ui))
    yield Row("Settings", partial(_open_settings, ui))


def _story_rows(ui: Ui) -> Iterator[Row]:
    if ui.players.can_reveal and not (ui.view.asking or ui.view.ending):
        yield Row("Reveal the text", lambda: ui.do("reveal"))
    yield from _read_again(ui)
    if ui.view.ending:  # when `ok` does not lead to them
        yield from file_rows(ui)


def _read_again(ui: Ui) -> Iterator[Row]:
    if revealed := ui.view.revealed:
        yield Row("Read again", lambda: ui.open(TextPages(ui, "Revealed", revealed)))


def _house_rows(ui: Ui) -> Iterator[Row]:
    for verb in ui.players.verbs:
        if verb == "assume":
            yield move_row(ui, Move("Assumed values", verb, opens="form"))
        elif (kind := verb.removeprefix("define-")) != verb:
            yield Row(f"Add a {kind}", partial(_name_entry, ui, verb, kind))


def _name_entry(ui: Ui, verb: str, kind: str) -> None:
    def define(name: str) -> None:
        ui.open(FormScreen(ui, Request(verb, typed={"name": name}), name, "Add"))

    ui.open(naming(ui, f"Name the {kind}", kind, define))


def _open_log(ui: Ui) -> None:
    texts = [f"•{text}" for text in ui.players.log(LOG_STEPS)]
    ui.open(TextPages(ui, "Log", texts, SMALL, at_end=True))


def _open_settings(ui: Ui) -> None:
    check = Row("Check hardware", lambda: ui.open(ButtonCheck(ui)))
    ui.open(FormScreen(ui, Request("setting"), button="", extra=[check, *ui.more_settings]))


def _confirm_shutdown(ui: Ui) -> None:
    rows = [Row("No, play on", ui.home), Row("Yes, shut down", lambda: ui.power_off())]
    ui.open(Menu(ui, "Shut down?", lambda: rows))
