"""The two menus that open from the game: `ok` for play, and `back` for everything else."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from hackdeck.screens.canvas import SMALL
from hackdeck.screens.cast import add_hacker, add_target, hacker_rows, target_rows
from hackdeck.screens.checkup import ButtonCheck
from hackdeck.screens.countdowns import countdown_rows
from hackdeck.screens.fix import open_fixes
from hackdeck.screens.form import Form
from hackdeck.screens.menu import Menu, Reader, submenu
from hackdeck.screens.moves import NAME_LETTERS, action_row, move_row
from hackdeck.screens.screen import Desk, Row
from hackdeck.screens.speller import Speller
from hackdeck.screens.starts import is_blank, start_rows
from hackdeck.table.forms import Request
from hackdeck.table.moves import Move

LOG_STEPS = 60
END_ROUND = Move("End round", "end-round")


class Ground(Menu):
    """A menu with nothing beneath it to go back to, so `back` opens the main menu."""

    def holds(self) -> Mapping[str, Callable[[], object]]:
        return {"back": self.desk.undo}

    def press(self, button: str, repeats: int) -> None:
        if button == "back":
            self.desk.open(main_menu(self.desk))
        else:
            super().press(button, repeats)

    def hints(self) -> Sequence[tuple[str, str]]:
        return (("OK", "choose"), ("BACK", "menu"))


def play_menu(desk: Desk) -> Menu:
    return Menu(desk, desk.view.hacker or "Play", partial(_play_rows, desk), partial(_start, desk))


def _start(desk: Desk) -> str:
    """The row to open on, which is never the defender's move or the GM's."""
    if not desk.view.hacker:
        return ""
    own = [move for move in desk.players.actions() if move.side == "hacker"]
    verb = desk.view.suggested and desk.view.suggested.verb
    likely = [move for move in own if move.verb == verb] or [move for move in own if move.decides]
    return likely[0].label if likely else _ending(desk).label


def _ending(desk: Desk) -> Move:
    return desk.view.go if len(desk.view.seats) > 1 else END_ROUND


def _play_rows(desk: Desk) -> Iterator[Row]:
    """The likeliest come first, and the next likeliest last, one press of `up` away."""
    has_cast = "hacker" in desk.players.verbs
    yield from (action_row(desk, move) for move in desk.players.actions())
    if not has_cast:
        yield from countdown_rows(desk)
    if desk.players.rolls_a_pool:
        yield move_row(desk, Move("Turn, not hacking", "end-turn", {"hacking": "no"}))
    yield Row("Skip time", lambda: desk.open(Form(desk, Request("advance"), button="Skip")))
    if has_cast:
        yield move_row(desk, Move("End scene", "end-scene"))
        yield submenu(desk, "Timers and pools", countdown_rows)
        yield _go_adds(submenu(desk, "Hackers", hacker_rows), partial(add_hacker, desk))
        yield _go_adds(submenu(desk, "Targets", target_rows), partial(add_target, desk))
    if (ending := _ending(desk)) != END_ROUND:
        yield move_row(desk, ending)
    yield move_row(desk, END_ROUND)


def _go_adds(row: Row, add: Callable[[], None]) -> Row:
    return row._replace(go=add, hint=lambda: (("OK", "list"), ("GO", "add one")))


def main_menu(desk: Desk) -> Menu:
    return Menu(desk, "Menu", partial(_main_rows, desk))


def _main_rows(desk: Desk) -> Iterator[Row]:
    if desk.view.asking:
        yield move_row(desk, Move("Abandon the roll", "undo"))
    else:
        yield Row("Fix", partial(open_fixes, desk))
    if desk.view.asking or is_blank(desk):  # when `ok` does not lead to them
        yield submenu(desk, "Timers", countdown_rows)
    yield Row("Break", lambda: desk.do("break"))
    yield submenu(desk, "New game", start_rows)
    yield Row("Log", partial(_open_log, desk))
    yield from desk.add_ons
    yield from _story_rows(desk)
    if any(_house_rows(desk)) and not desk.view.asking:
        yield submenu(desk, "House rules", _house_rows)
    yield Row("Shut down", partial(_confirm_shutdown, desk))
    yield Row("Settings", partial(_open_settings, desk))


def _story_rows(desk: Desk) -> Iterator[Row]:
    if desk.players.can_reveal and not desk.view.asking:
        yield Row("Reveal the text", lambda: desk.do("reveal"))
    if revealed := desk.view.revealed:
        yield Row("Read again", lambda: desk.open(Reader(desk, "Revealed", revealed)))


def _house_rows(desk: Desk) -> Iterator[Row]:
    for verb in desk.players.verbs:
        if verb == "assume":
            yield move_row(desk, Move("Assumed values", verb, opens="form"))
        elif (kind := verb.removeprefix("define-")) != verb:
            yield Row(f"Add a {kind}", partial(_name_entry, desk, verb, kind))


def _name_entry(desk: Desk, verb: str, kind: str) -> None:
    def define(name: str) -> None:
        desk.open(Form(desk, Request(verb, typed={"name": name}), name, "Add"))

    desk.open(Speller(desk, f"Name the {kind}", NAME_LETTERS, define))


def _open_log(desk: Desk) -> None:
    texts = [f"•{text}" for text in desk.players.log(LOG_STEPS)]
    desk.open(Reader(desk, "Log", texts, SMALL, at_end=True))


def _open_settings(desk: Desk) -> None:
    check = Row("Check hardware", lambda: desk.open(ButtonCheck(desk)))
    desk.open(Form(desk, Request("setting"), button="", extra=[check]))


def _confirm_shutdown(desk: Desk) -> None:
    rows = [Row("No, play on", desk.home), Row("Yes, shut down", lambda: desk.power_off())]
    desk.open(Menu(desk, "Shut down?", lambda: rows))
