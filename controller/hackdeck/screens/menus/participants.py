"""Menus for hackers and targets: adding, picking and ordering them."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.menus.moves import make_move, open_item
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu, submenu
from hackdeck.table.choices.forms import Request
from hackdeck.table.choices.moves import Move

_NEW = {"select": "yes"}  # a target that is added on the deck is hacked next


def missing_participant(ui: Ui) -> str:
    """The first of "hacker" and "target" that the game needs and has not got."""
    if "hacker" not in ui.players.verbs:
        return ""
    return "hacker" if not ui.view.hacker else "target" if not ui.view.target else ""


def set_up(ui: Ui) -> None:
    """Ask for a hacker and then a target, if the game has none."""
    ui.home()
    if verb := missing_participant(ui):
        (add_hacker if verb == "hacker" else add_target)(ui)


def add_hacker(ui: Ui, game: str = "") -> None:
    """Add one to the game in play, or to a new `game`, which begins once it has its hacker."""

    def bring(move: Move) -> None:
        if ui.do(move.verb, move.args, game=game):
            set_up(ui)

    def make_new() -> None:
        request, then = Request("hacker"), partial(set_up, ui)
        ui.open(FormScreen(ui, request, "New hacker", "Add", game=game, then=then))

    if rows := [Row(move.label, partial(bring, move)) for move in ui.players.from_roster(game)]:
        ui.open(Menu(ui, "Who hacks?", lambda: [*rows, Row("Someone new…", make_new)]))
    else:
        make_new()


def add_target(ui: Ui) -> None:
    """Holding `go` adds it as a secret, so that its numbers are never on show."""

    def open_form(**fixed: str) -> None:
        request, then = Request("target", _NEW | fixed), partial(set_up, ui)
        held = "" if "secret" in fixed else "secret"
        ui.open(FormScreen(ui, request, "New target", "Add", then=then, held=held))

    def pick(move: Move, **more: str) -> None:
        if move.opens:
            open_form(**move.fixed, **more)
        elif ui.do(move.verb, {**move.args, **more}):
            set_up(ui)

    def row(move: Move) -> Row:
        held, hints = (
            {"go": partial(pick, move, secret="yes")},
            (("GO", "add"), ("HOLD GO", "secret")),
        )
        return Row(move.label, partial(pick, move), hint=lambda: hints, held=held)

    if rows := list(map(row, ui.players.presets())):
        rows.append(Row("Own numbers…", partial(open_form, preset="")))
        if not ui.view.target:  # the scene is still being set up
            rows.append(Row("Add a hacker first", partial(add_hacker, ui)))
        ui.open(Menu(ui, "Hack what?", lambda: rows))
    else:
        open_form()


def _participant_row(ui: Ui, verb: str, name: str, note: str) -> Row:
    select = partial(make_move, ui, Move("", verb, {"name": name}))
    hints = (("OK", "change"), ("GO", "select"))
    return Row(name, partial(open_item, ui, verb, name), note, select, lambda: hints)


def hacker_rows(ui: Ui) -> Iterator[Row]:
    yield Row("Add a hacker", partial(add_hacker, ui))
    for seat in ui.view.seats:
        yield _participant_row(ui, "hacker", seat.name, seat.badge)
    if len(ui.view.seats) > 1:
        yield submenu(ui, "Turn order", _order_rows)


def _order_rows(ui: Ui) -> Iterator[Row]:
    for place, seat in enumerate(ui.view.seats):
        earlier = partial(ui.do, "order", {"who": seat.name, "place": str(place or 1)})
        first = partial(ui.do, "order", {"who": seat.name, "place": "1"})
        hints = (("OK", "earlier"), ("GO", "first"))
        yield Row(seat.name, earlier, str(place + 1), first, partial(tuple, hints))


def target_rows(ui: Ui) -> Iterator[Row]:
    for name in ui.players.targets():
        yield _participant_row(ui, "target", name, "•" * (name == ui.view.target))
    yield Row("Add a target", partial(add_target, ui))
