"""The play menu, which `ok` opens: the legal actions, then timers, hackers and targets."""

from collections.abc import Callable, Iterator
from functools import partial

from hackdeck.screens.menus.countdowns import add_countdown, countdown_rows, file_rows, item_rows
from hackdeck.screens.menus.moves import action_row, move_row
from hackdeck.screens.menus.participants import add_hacker, add_target, hacker_rows, target_rows
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu, submenu
from hackdeck.table.choices.forms import Request
from hackdeck.table.choices.moves import END_ROUND, Move

NOT_HACKING = Move("End turn, no hacking", "end-turn", {"hacking": "no"})


def play_menu(ui: Ui, shown: str = "") -> Menu:
    """`shown` names the item that the main screen was showing, if there are no hackers."""
    rows = _players_rows if ui.view.handed_over else _play_rows
    start = shown or partial(_starting_label, ui)
    return Menu(ui, ui.view.hacker or "Play", partial(rows, ui), start)


def _starting_label(ui: Ui) -> str:
    """Return the row to open on, which is never the defender's move or the GM's."""
    if not ui.view.hacker:
        return ""
    own = [move for move in _usual_and_seldom(ui)[0] if move.side == "hacker"]
    verb = ui.view.suggested and ui.view.suggested.verb
    likely = [move for move in own if move.verb == verb] or [move for move in own if move.decides]
    return likely[0].label if likely else ui.players.turn_ending().label


def _action_rows(ui: Ui) -> Iterator[Row]:
    """List the game's actions, with those that are seldom wanted folded into one row."""
    usual, seldom = _usual_and_seldom(ui)
    yield from (action_row(ui, move) for move in usual)
    if seldom:
        yield submenu(
            ui, "More actions", lambda ui: map(partial(action_row, ui), _usual_and_seldom(ui)[1])
        )


def _usual_and_seldom(ui: Ui) -> tuple[list[Move], list[Move]]:
    every, likely = ui.players.actions(), ui.view.suggested and ui.view.suggested.verb
    seldom = [move for move in every if move.more and move.verb != likely]
    return ([move for move in every if move not in seldom], seldom) if seldom[1:] else (every, [])


def _play_rows(ui: Ui) -> Iterator[Row]:
    """The likeliest rows come first, and the next likeliest last, one press of `up` away."""
    has_hackers = "hacker" in ui.players.verbs
    yield from _action_rows(ui)
    if has_hackers:
        yield from (row for row in item_rows(ui) if row.go)
    yield from file_rows(ui)
    if not has_hackers:
        yield from countdown_rows(ui)
    yield Row("Skip time", lambda: ui.open(FormScreen(ui, Request("advance"), button="Skip")))
    if has_hackers:
        yield move_row(ui, Move("End scene", "end-scene"))
        timers = submenu(ui, "Timers and pools", countdown_rows)
        yield _go_adds(timers, partial(add_countdown, ui, "timer"), "add a timer")
        yield _go_adds(submenu(ui, "Hackers", hacker_rows), partial(add_hacker, ui))
        yield _go_adds(submenu(ui, "Targets", target_rows), partial(add_target, ui))
    if ui.players.turn_ending() != END_ROUND:
        yield move_row(ui, END_ROUND)
    yield from (move_row(ui, move) for move in _endings(ui))


def _endings(ui: Ui) -> list[Move]:
    """List the ways to end the turn. The one that `go` never makes is the nearest."""
    return [ui.players.turn_ending(), *[NOT_HACKING] * ui.players.rolls_a_pool]


def _players_rows(ui: Ui) -> Iterator[Row]:
    players, view = ui.players, ui.view
    yield from _action_rows(ui)
    yield from item_rows(ui)
    yield from file_rows(ui)
    others = (name for name in players.targets() if name != view.target)
    moves = [Move(f"Turn to {name}", "target", {"name": name}) for name in others]
    yield from (move_row(ui, move) for move in (*moves, *_endings(ui)) if players.may_make(move))


def _go_adds(row: Row, add: Callable[[], None], does: str = "add one") -> Row:
    return row._replace(go=add, hint=lambda: (("OK", "list"), ("GO", does)))
