"""Turning moves into menu rows, and making the move that is picked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from hackdeck.screens.play.code_entry import CodeEntry
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu, percent
from hackdeck.screens.widgets.text_entry import TextEntry
from hackdeck.table.choices.forms import Request
from hackdeck.table.choices.moves import Move

MenuOf = Callable[[str, str], Iterable[Move]]
NAME_LETTERS = 40
_BUTTONS = {"assume": "Save", "hacker": "Save"}
_CHANGING = ("target", "timer", "pool", "clock", "usage", "tension", "code", "check", "file")


def make_move(ui: Ui, move: Move) -> None:
    if not move.verb:
        ui.refuse(move.label)
    elif move.prompt:
        _open_prompt(ui, move)
    elif move.opens == "options":
        start = (ui.players.likeliest(move.verb) or move).label
        ui.open(Menu(ui, move.label, partial(_option_rows, ui, move.verb), start))
    elif move.opens:
        _open_form(ui, move)
    elif ui.do(move.verb, move.args):
        ui.home()


def move_row(ui: Ui, move: Move) -> Row:
    return Row(move.label, partial(make_move, ui, move), move.note)


def _open_form(ui: Ui, move: Move) -> None:
    def rename(to: str) -> None:
        make_move(ui, Move("", "rename", {**move.fixed, "to": to}))

    request, name = Request(move.verb, dict(move.fixed), dict(move.args)), move.fixed.get("name")
    if move.verb == "rename":
        ui.open(TextEntry(ui, f"Rename {name}", NAME_LETTERS, rename))
    elif move.verb == "enter":
        ui.open(CodeEntry(ui, name or ""))
    elif name and move.verb in _CHANGING:
        ui.gm.open_form(request, name, "Save")
    else:
        ui.open(FormScreen(ui, request, name or move.label, _BUTTONS.get(move.verb, "Do it")))


def action_row(ui: Ui, move: Move) -> Row:
    """`go` makes the move at once. `ok` opens its options, or its form if that asks anything."""
    if move.opens == "options":
        return _options_row(ui, move)
    form = cache(lambda: FormScreen(ui, Request(move.verb, dict(move.fixed), dict(move.args))))

    def hint() -> Sequence[tuple[str, str]]:
        if summary := form().summary():
            return (("OK", "edit"), ("GO", summary))
        return (("GO", "do it"), ("OK", "options") if form().form.entries else ("BACK", "leave"))

    def ok() -> None:
        if form().form.entries:
            ui.open(form())
            form.cache_clear()  # what is typed there and never sent must not show on this row
        else:
            make_move(ui, move)

    odds = cache(lambda: percent(ui.players.odds(move)))
    return Row(move.label, ok, go=partial(make_move, ui, move), hint=hint, late_value=odds)


def _options_row(ui: Ui, move: Move) -> Row:
    """`go` takes the option that the game suggests, or else the likeliest."""

    @cache
    def quick() -> Move:
        suggested = ui.view.suggested
        if suggested and suggested.verb == move.verb and not suggested.opens:
            return suggested
        return ui.players.likeliest(move.verb) or move

    def hint() -> Sequence[tuple[str, str]]:
        return (("OK", "list"), ("GO", quick().label))

    return Row(move.label, partial(make_move, ui, move), "", lambda: make_move(ui, quick()), hint)


def _option_rows(ui: Ui, verb: str) -> Iterator[Row]:
    return (action_row(ui, move) for move in ui.players.options(verb))


def _open_prompt(ui: Ui, move: Move) -> None:
    """Offer the options that follow a roll. They may be declined, so `go` ends the turn."""
    end = partial(make_move, ui, Move("", "end-turn"))
    hints = (("OK", "choose"), ("GO", "end turn"))

    def rows() -> Iterator[Row]:
        return (row._replace(go=end, hint=lambda: hints) for row in _option_rows(ui, move.verb))

    ui.open(Menu(ui, move.label, rows))


def open_item(ui: Ui, verb: str, name: str, menu_of: MenuOf | None = None) -> None:
    """Open the menu of what can be done to a timer, a pool, a hacker or a target."""
    moves = partial(menu_of or ui.players.menu_of, verb, name)
    ui.open(Menu(ui, name, lambda: (move_row(ui, move) for move in moves())))
