"""The two menus that open from the game: `ok` for play, and `back` for everything else."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from hackdeck.screens.drawing.canvas import SMALL
from hackdeck.screens.menus.countdowns import countdown_rows
from hackdeck.screens.menus.fix import open_fixes
from hackdeck.screens.menus.hardware_check import ButtonCheck
from hackdeck.screens.menus.moves import NAME_LETTERS, action_row, move_row
from hackdeck.screens.menus.new_game import is_blank, start_rows
from hackdeck.screens.menus.participants import add_hacker, add_target, hacker_rows, target_rows
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu, TextPages, submenu
from hackdeck.screens.widgets.text_entry import TextEntry
from hackdeck.table.choices.forms import Request
from hackdeck.table.choices.moves import Move

LOG_STEPS = 60
END_ROUND = Move("End round", "end-round")


class BaseMenu(Menu):
    """A menu with nothing beneath it to go back to, so `back` opens the main menu."""

    def holds(self) -> Mapping[str, Callable[[], object]]:
        return {"back": self.ui.undo}

    def press(self, button: str, repeats: int) -> None:
        if button == "back":
            self.ui.open(main_menu(self.ui))
        else:
            super().press(button, repeats)

    def hints(self) -> Sequence[tuple[str, str]]:
        return (("OK", "choose"), ("BACK", "menu"))


def play_menu(ui: Ui) -> Menu:
    return Menu(ui, ui.view.hacker or "Play", partial(_play_rows, ui), partial(_start, ui))


def _start(ui: Ui) -> str:
    """The row to open on, which is never the defender's move or the GM's."""
    if not ui.view.hacker:
        return ""
    own = [move for move in ui.players.actions() if move.side == "hacker"]
    verb = ui.view.suggested and ui.view.suggested.verb
    likely = [move for move in own if move.verb == verb] or [move for move in own if move.decides]
    return likely[0].label if likely else _ending(ui).label


def _ending(ui: Ui) -> Move:
    return ui.view.go if len(ui.view.seats) > 1 else END_ROUND


def _play_rows(ui: Ui) -> Iterator[Row]:
    """The likeliest come first, and the next likeliest last, one press of `up` away."""
    has_cast = "hacker" in ui.players.verbs
    yield from (action_row(ui, move) for move in ui.players.actions())
    if not has_cast:
        yield from countdown_rows(ui)
    if ui.players.rolls_a_pool:
        yield move_row(ui, Move("Turn, not hacking", "end-turn", {"hacking": "no"}))
    yield Row("Skip time", lambda: ui.open(FormScreen(ui, Request("advance"), button="Skip")))
    if has_cast:
        yield move_row(ui, Move("End scene", "end-scene"))
        yield submenu(ui, "Timers and pools", countdown_rows)
        yield _go_adds(submenu(ui, "Hackers", hacker_rows), partial(add_hacker, ui))
        yield _go_adds(submenu(ui, "Targets", target_rows), partial(add_target, ui))
    if (ending := _ending(ui)) != END_ROUND:
        yield move_row(ui, ending)
    yield move_row(ui, END_ROUND)


def _go_adds(row: Row, add: Callable[[], None]) -> Row:
    return row._replace(go=add, hint=lambda: (("OK", "list"), ("GO", "add one")))


def main_menu(ui: Ui) -> Menu:
    return Menu(ui, "Menu", partial(_main_rows, ui))


def _main_rows(ui: Ui) -> Iterator[Row]:
    if ui.view.asking:
        yield move_row(ui, Move("Abandon the roll", "undo"))
    else:
        yield Row("Fix", partial(open_fixes, ui))
    if ui.view.asking or is_blank(ui):  # when `ok` does not lead to them
        yield submenu(ui, "Timers", countdown_rows)
    yield Row("Break", lambda: ui.do("break"))
    yield submenu(ui, "New game", start_rows)
    yield Row("Log", partial(_open_log, ui))
    yield from ui.add_ons
    yield from _story_rows(ui)
    if any(_house_rows(ui)) and not ui.view.asking:
        yield submenu(ui, "House rules", _house_rows)
    yield Row("Shut down", partial(_confirm_shutdown, ui))
    yield Row("Settings", partial(_open_settings, ui))


def _story_rows(ui: Ui) -> Iterator[Row]:
    if ui.players.can_reveal and not ui.view.asking:
        yield Row("Reveal the text", lambda: ui.do("reveal"))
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

    ui.open(TextEntry(ui, f"Name the {kind}", NAME_LETTERS, define))


def _open_log(ui: Ui) -> None:
    texts = [f"•{text}" for text in ui.players.log(LOG_STEPS)]
    ui.open(TextPages(ui, "Log", texts, SMALL, at_end=True))


def _open_settings(ui: Ui) -> None:
    check = Row("Check hardware", lambda: ui.open(ButtonCheck(ui)))
    ui.open(FormScreen(ui, Request("setting"), button="", extra=[check]))


def _confirm_shutdown(ui: Ui) -> None:
    rows = [Row("No, play on", ui.home), Row("Yes, shut down", lambda: ui.power_off())]
    ui.open(Menu(ui, "Shut down?", lambda: rows))
