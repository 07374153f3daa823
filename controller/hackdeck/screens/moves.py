"""Moves as the rows of menus, and making them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from hackdeck.screens.form import Form
from hackdeck.screens.menu import Menu, percent
from hackdeck.screens.screen import Desk, Row
from hackdeck.screens.speller import Speller
from hackdeck.table.forms import Request
from hackdeck.table.moves import Move

NAME_LETTERS = 40
_BUTTONS = {"assume": "Save", "hacker": "Save", "pool": "Save"}


def make(desk: Desk, move: Move) -> None:
    if move.prompt:
        _open_prompt(desk, move)
    elif move.opens == "options":
        open_options(desk, move)
    elif move.opens:
        _open_form(desk, move)
    elif desk.do(move.verb, move.args):
        desk.home()


def move_row(desk: Desk, move: Move) -> Row:
    return Row(move.label, partial(make, desk, move), move.note)


def _open_form(desk: Desk, move: Move) -> None:
    def rename(to: str) -> None:
        make(desk, Move("", "rename", {**move.fixed, "to": to}))

    request, name = Request(move.verb, dict(move.fixed), dict(move.args)), move.fixed.get("name")
    if move.verb == "rename":
        desk.open(Speller(desk, f"Rename {name}", NAME_LETTERS, rename))
    elif move.verb == "target":
        desk.gm.open_form(request, name or "", "Save")
    else:
        desk.open(Form(desk, request, name or move.label, _BUTTONS.get(move.verb, "Do it")))


def action_row(desk: Desk, move: Move) -> Row:
    """`go` makes the move at once. `ok` opens its options, or its form if that asks anything."""
    if move.opens == "options":
        return _options_row(desk, move)
    form = cache(lambda: Form(desk, Request(move.verb, dict(move.fixed), dict(move.args))))

    def hint() -> Sequence[tuple[str, str]]:
        if summary := form().summary():
            return (("OK", "edit"), ("GO", summary))
        return (("GO", "do it"), ("OK", "options") if form().form.entries else ("BACK", "leave"))

    def ok() -> None:
        if form().form.entries:
            desk.open(form())
            form.cache_clear()  # what is typed there and never sent must not show on this row
        else:
            make(desk, move)

    odds = cache(lambda: percent(desk.players.odds(move)))
    return Row(move.label, ok, go=partial(make, desk, move), hint=hint, late_value=odds)


def _options_row(desk: Desk, move: Move) -> Row:
    """`go` takes the option that the game suggests, or else the likeliest."""

    @cache
    def quick() -> Move:
        suggested = desk.view.suggested
        if suggested and suggested.verb == move.verb and not suggested.opens:
            return suggested
        return desk.players.likeliest(move.verb) or move

    def hint() -> Sequence[tuple[str, str]]:
        return (("OK", "list"), ("GO", quick().label))

    return Row(move.label, partial(make, desk, move), "", lambda: make(desk, quick()), hint)


def _option_rows(desk: Desk, verb: str) -> Iterator[Row]:
    return (action_row(desk, move) for move in desk.players.options(verb))


def open_options(desk: Desk, move: Move) -> None:
    start = (desk.players.likeliest(move.verb) or move).label
    desk.open(Menu(desk, move.label, partial(_option_rows, desk, move.verb), start))


def _open_prompt(desk: Desk, move: Move) -> None:
    """Options that follow a roll and may be declined, so `go` ends the turn."""
    end: Callable[[], None] = partial(make, desk, Move("", "end-turn"))
    hints = (("OK", "choose"), ("GO", "end turn"))

    def rows() -> Iterator[Row]:
        return (row._replace(go=end, hint=lambda: hints) for row in _option_rows(desk, move.verb))

    desk.open(Menu(desk, move.label, rows))


def thing_menu(desk: Desk, verb: str, name: str) -> Menu:
    """What can be done to a timer, a pool, a hacker or a target."""
    moves = partial(desk.players.menu_of, verb, name)
    return Menu(desk, name, lambda: (move_row(desk, move) for move in moves()))
