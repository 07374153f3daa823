"""Lists to pick from, and text to read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from hackdeck.screens.drawing.canvas import PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.icons import draw_symbols, icon, width_of_symbols
from hackdeck.screens.drawing.text import BODY, SMALL, Font, cells, clipped, wrapped
from hackdeck.screens.screen import Row, Screen, Ui

ROWS, TOP, PITCH, INDENT = 4, 11, 11, 7
HELD_HINT = (2.0, 5.0)  # the seconds of rest between which the foot says what holding does
LETTERS = (WIDTH - INDENT) // BODY.width


class Menu(Screen):
    """A list of rows, rebuilt whenever the game changes. The cursor is an arrow, to save bytes."""

    def __init__(
        self,
        ui: Ui,
        title: str,
        rows: Callable[[], Iterable[Row]],
        start: str | Callable[[], str] = "",
    ) -> None:
        self.ui, self.title, self._make = ui, title, rows
        self.cursor, self._start = 0, start
        self._rows: list[Row] = []
        self._made_at = -1

    @property
    def rows(self) -> list[Row]:
        if self._made_at != self.ui.players.revision:
            label = self._rows[self.cursor].label if self._rows else None
            self._rows, self._made_at = list(self._make()), self.ui.players.revision
            self.cursor = self._place_of(label)
        return self._rows

    def _place_of(self, label: str | None) -> int:
        """The cursor stays with its row, or goes back to the start if that row has gone."""
        labels = [row.label for row in self._rows]
        if labels[self.cursor : self.cursor + 1] == [label]:
            return self.cursor
        if label in labels:
            return labels.index(label)
        start = self._start() if callable(self._start) else self._start
        return labels.index(start) if start in labels else max(0, min(self.cursor, len(labels) - 1))

    def refresh(self) -> None:
        self._made_at = -1

    def press(self, button: str, repeats: int) -> None:
        rows = self.rows
        if button == "back":
            self.ui.close()
        elif rows and button in ("up", "down"):
            moved = self.cursor + (1 if button == "down" else -1)
            self.cursor = max(0, min(moved, len(rows) - 1)) if repeats else moved % len(rows)
        elif rows:
            row = rows[self.cursor]
            (row.go if button == "go" and row.go else row.ok)()

    def holds(self) -> Mapping[str, Callable[[], object]]:
        return {**super().holds(), **(self.rows[self.cursor].held if self.rows else {})}

    def held_hint(self) -> tuple[str, str] | None:
        return self.rows[self.cursor].held_hint if self.rows else None

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows
        page = self.cursor // ROWS
        self.draw_heading(canvas, f"{page + 1}/{-(-len(rows) // ROWS)}" * (len(rows) > ROWS))
        for place, row in enumerate(rows[page * ROWS : (page + 1) * ROWS]):
            self.draw_row(canvas, row, TOP + place * PITCH, place == self.cursor % ROWS)
        if not rows:
            canvas.centred("Nothing here", 27, BODY)
        held = self.held_hint()
        to_come = [at for at in HELD_HINT if held and canvas.now < canvas.since + at - 1e-6]
        canvas.hints(*([held] if held and len(to_come) == 1 else self.hints()))
        if to_come:
            canvas.again_at(canvas.since + to_come[0])

    def draw_heading(self, canvas: Canvas, page: str) -> None:
        canvas.heading(self.title, page)

    def draw_row(self, canvas: Canvas, row: Row, y: int, chosen: bool) -> None:
        """A row that is too long is drawn in smaller type, and scrolls if that is not enough."""
        fit = canvas.fitted if chosen else clipped
        value = row.late_value() if row.late_value else row.value
        end = WIDTH - width_of_symbols(row.symbols, BODY) + 2 * bool(row.symbols)
        draw_symbols(canvas, row.symbols, end, y, BODY)
        wanted = cells(row.label) + cells(value) + bool(value)
        font, top = (BODY, y) if wanted * BODY.width <= end - INDENT else (SMALL, y + 1)
        letters = (end - INDENT) // font.width
        if not chosen and cells(row.label) <= letters < wanted:
            value = ""  # the label tells it from the others, and its value shows once it is chosen
        value = fit(value, max(letters - cells(row.label) - 1, min(cells(value), 9)))
        canvas.right(value, end, top, font)
        canvas.text(fit(row.label, letters - cells(value) - bool(value)), INDENT, top, font)
        if chosen:
            canvas.put(icon("cursor"), 0, y + 1)

    def hints(self) -> Sequence[tuple[str, str]]:
        hint = self.rows[self.cursor].hint if self.rows else None
        return hint() if hint else (("OK", "choose"), ("BACK", "leave"))


def percent(chance: float | None) -> str:
    """Write a chance as a percentage. Only a certainty is called 0% or 100%."""
    if chance is None:
        return ""
    return f"{min(max(round(chance * 100), chance > 0), 99 + (chance > 1 - 1e-9)):d}%"


def submenu(ui: Ui, title: str, rows: Callable[[Ui], Iterable[Row]]) -> Row:
    return Row(title, lambda: ui.open(Menu(ui, title, partial(rows, ui))))


def picker(
    ui: Ui, title: str, options: Mapping[str, str], now: str, picked: Callable[[str], object]
) -> Menu:
    def pick(value: str) -> None:
        ui.close()
        picked(value)

    rows = [Row(label, partial(pick, value)) for value, label in options.items()]
    return Menu(ui, title, lambda: rows, start=options.get(now, ""))


class TextPages(Screen):
    """Shows paragraphs a page at a time. `ok` and `go` read on, and leave at the end."""

    def __init__(
        self, ui: Ui, title: str, texts: Iterable[str], font: Font = BODY, at_end: bool = False
    ) -> None:
        self.ui, self.title, self.font = ui, title, font
        lines = [line for text in texts for line in wrapped(text, WIDTH // font.width)]
        each = 6 if font is SMALL else 5
        spare = -len(lines) % each if at_end and len(lines) > each else 0
        lines = [""] * spare + lines
        self.pages = [lines[top : top + each] for top in range(0, len(lines), each)] or [[]]
        self.page = len(self.pages) - 1 if at_end else 0

    def press(self, button: str, repeats: int) -> None:
        last = len(self.pages) - 1
        if button == "back" or (button in ("ok", "go") and self.page == last):
            self.ui.close()
        else:
            self.page = max(0, min(self.page + (-1 if button == "up" else 1), last))

    def draw(self, canvas: Canvas) -> None:
        place = f"{self.page + 1}/{len(self.pages)}" * (len(self.pages) > 1)
        canvas.heading(self.title, place, button="GO")
        canvas.lines(self.pages[self.page], 0, PAGE + 4, self.font)
