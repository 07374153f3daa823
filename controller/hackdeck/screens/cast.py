"""Menus for hackers and targets: adding, picking and ordering them."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.form import Form
from hackdeck.screens.menu import Menu, submenu
from hackdeck.screens.moves import make, thing_menu
from hackdeck.screens.screen import Desk, Row
from hackdeck.table.forms import Request
from hackdeck.table.moves import Move

_NEW = {"name": "", "select": "yes"}  # a target that is added in front of the table is hacked next


def lacking(desk: Desk) -> str:
    """The first of "hacker" and "target" that the game needs and has not got."""
    if "hacker" not in desk.players.verbs:
        return ""
    return "hacker" if not desk.view.hacker else "target" if not desk.view.target else ""


def set_up(desk: Desk) -> None:
    """Ask for whatever is lacking, one after the other."""
    desk.home()
    if verb := lacking(desk):
        (add_hacker if verb == "hacker" else add_target)(desk)


def add_hacker(desk: Desk, game: str = "") -> None:
    """To the game in play, or to a new `game`, which begins once it has its hacker."""

    def bring(move: Move) -> None:
        if desk.do(move.verb, move.args, game=game):
            set_up(desk)

    def make_new() -> None:
        request, then = Request("hacker", {"name": ""}), partial(set_up, desk)
        desk.open(Form(desk, request, "New hacker", "Add", game=game, then=then))

    if rows := [Row(move.label, partial(bring, move)) for move in desk.players.from_roster(game)]:
        desk.open(Menu(desk, "Who hacks?", lambda: [*rows, Row("Someone new…", make_new)]))
    else:
        make_new()


def add_target(desk: Desk) -> None:
    def open_form(**fixed: str) -> None:
        request = Request("target", _NEW | fixed)
        desk.open(Form(desk, request, "New target", "Add", then=partial(set_up, desk)))

    def pick(move: Move) -> None:
        if move.opens:
            open_form(**move.fixed)
        elif desk.do(move.verb, move.args):
            set_up(desk)

    if rows := [Row(move.label, partial(pick, move)) for move in desk.players.presets()]:
        own = Row("Own numbers…", partial(open_form, preset=""))
        desk.open(Menu(desk, "Hack what?", lambda: [*rows, own]))
    else:
        open_form()


def _sheet_row(desk: Desk, verb: str, name: str, note: str) -> Row:
    select = partial(make, desk, Move("", verb, {"name": name}))
    hints = (("OK", "change"), ("GO", "select"))
    return Row(name, lambda: desk.open(thing_menu(desk, verb, name)), note, select, lambda: hints)


def hacker_rows(desk: Desk) -> Iterator[Row]:
    yield Row("Add a hacker", partial(add_hacker, desk))
    for seat in desk.view.seats:
        yield _sheet_row(desk, "hacker", seat.name, seat.badge)
    if len(desk.view.seats) > 1:
        yield submenu(desk, "Turn order", _order_rows)


def _order_rows(desk: Desk) -> Iterator[Row]:
    for place, seat in enumerate(desk.view.seats):
        earlier = partial(desk.do, "order", {"who": seat.name, "place": str(place or 1)})
        first = partial(desk.do, "order", {"who": seat.name, "place": "1"})
        hints = (("OK", "earlier"), ("GO", "first"))
        yield Row(seat.name, earlier, str(place + 1), first, partial(tuple, hints))


def target_rows(desk: Desk) -> Iterator[Row]:
    for name in desk.players.targets():
        yield _sheet_row(desk, "target", name, "•" * (name == desk.view.target))
    yield Row("Add a target", partial(add_target, desk))
