"""Turning moves into menu rows, and making the move that is picked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from hackdeck.screens.drawing.canvas import WIDTH, Canvas
from hackdeck.screens.drawing.icons import draw_symbols
from hackdeck.screens.drawing.text import SMALL
from hackdeck.screens.play.code_entry import CodeEntry
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu, TextPages, percent
from hackdeck.screens.widgets.name_list import naming
from hackdeck.table.choices.forms import Request
from hackdeck.table.choices.moves import Move

MenuOf = Callable[[str, str], Iterable[Move]]
_BUTTONS = {"assume": "Save", "hacker": "Save", "set": "Set"}
_CHANGING = ("target", "timer", "pool", "clock", "usage", "tension", "code", "check", "file")


class OptionMenu(Menu):
    """Lists an action's options. If they cost symbols, its heading shows those in hand."""

    def __init__(
        self, ui: Ui, move: Move, rows: Callable[[], Iterable[Row]], start: str = ""
    ) -> None:
        super().__init__(ui, ui.players.list_title(move), rows, start)

    def draw_heading(self, canvas: Canvas, page: str) -> None:
        if not (self.ui.view.symbols and any(row.symbols for row in self.rows)):
            super().draw_heading(canvas, page)
            return
        x = canvas.text(self.title.upper(), 0, 0) + SMALL.width
        x = draw_symbols(canvas, self.ui.view.symbols, x, 0, SMALL)
        canvas.fill(x, 3, canvas.right(page, WIDTH, 0) - x - 3, 1)


def make_move(ui: Ui, move: Move) -> None:
    if not move.verb:
        ui.refuse(move.label)
    elif move.prompt:
        _open_prompt(ui, move)
    elif move.opens == "options":
        start = (ui.players.likeliest(move.verb) or move).label
        ui.open(OptionMenu(ui, move, partial(_option_rows, ui, move.verb), start))
    elif move.opens:
        _open_form(ui, move)
    elif ui.do(move.verb, move.args):
        ui.home()


def move_row(ui: Ui, move: Move) -> Row:
    return Row(move.label, partial(make_move, ui, move), move.note)


def _open_form(ui: Ui, move: Move) -> None:
    def rename(to: str) -> None:
        make_move(ui, Move("", "rename", {**move.fixed, "to": to}))

    request = Request(move.verb, dict(move.fixed), dict(move.args), move.only)
    name = move.fixed.get("name")
    if move.verb == "rename":
        ui.open(naming(ui, f"Rename {name}", move.fixed["what"], rename))
    elif move.verb == "enter":
        ui.open(CodeEntry(ui, name or ""))
    elif name and move.verb in _CHANGING:
        ui.gm.open_form(request, name, "Save")
    else:
        ui.open(FormScreen(ui, request, name or move.label, _BUTTONS.get(move.verb, "Do it")))


def action_row(ui: Ui, move: Move) -> Row:
    """Return the row of one of the game's actions. Holding `ok` on it explains its rule."""

    def explain() -> None:
        ui.open(TextPages(ui, move.label, ui.players.explanation(move)))

    row = (_options_row if move.opens == "options" else _form_row)(ui, move)
    return row._replace(
        symbols=move.cost, held={"ok": explain}, held_hint=("HOLD OK", "explain it")
    )


def _form_row(ui: Ui, move: Move) -> Row:
    """`go` makes the move at once. `ok` opens its form, if that asks anything."""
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

    ui.open(OptionMenu(ui, move, rows))


def open_item(ui: Ui, verb: str, name: str, menu_of: MenuOf | None = None) -> None:
    """Open the menu of what can be done to a timer, a pool, a hacker or a target."""
    moves = partial(menu_of or ui.players.menu_of, verb, name)
    ui.open(Menu(ui, name, lambda: (move_row(ui, move) for move in moves())))
