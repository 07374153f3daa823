"""A form on the panel. `go` sends it from any row."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from msgspec import structs

from hackdeck.screens.drawing.canvas import WIDTH, Canvas
from hackdeck.screens.drawing.text import BODY, SMALL, cells, clipped
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.length_entry import LengthEntry
from hackdeck.screens.widgets.menu import INDENT, LETTERS, Menu, percent, picker
from hackdeck.screens.widgets.name_list import naming
from hackdeck.screens.widgets.text_entry import TextEntry
from hackdeck.screens.widgets.value_stepper import (
    LENGTHS,
    NONE,
    STEPPED,
    seconds_in,
    shown,
    stepped,
)
from hackdeck.table.choices import forms
from hackdeck.table.choices.forms import Entry, Request


class FormScreen(Menu):
    """A form opens ready to change its first number, and `ok` moves to the next number.

    With no `button`, each change is sent at once. Holding `go` sends it with the flag `held` set.
    A new `game` begins only when the form is sent, and `then` is called after that. `fill` builds
    the form in place of the players' access, for a form that shows secrets.
    """

    def __init__(
        self,
        ui: Ui,
        request: Request,
        title: str = "",
        button: str = "Do it",
        *,
        game: str = "",
        then: Callable[[], object] | None = None,
        extra: Sequence[Row] = (),
        fill: Callable[[Request], forms.Form] | None = None,
        held: str = "",
    ) -> None:
        super().__init__(ui, title, self._form_rows)
        self.button, self._title, self._extra = button, title, extra
        self._held = held
        self._request = structs.replace(request, typed=dict(request.typed), picks=False)
        self._game, self._then = game, then or ui.home
        self._fill = fill or partial(ui.players.form, game=game)
        self._filled_at: int | None = None
        self._optional = {e.name for e in self.form.entries if e.unsaid == "" and not e.value}
        self.unfolded = all(entry.more for entry in self.form.entries)
        self.editing = self._stepped_at_cursor() if button else None

    @property
    def form(self) -> forms.Form:
        if self._filled_at != self.ui.players.revision:
            self._form, self._filled_at = self._fill(self._request), self.ui.players.revision
            self.title = self._title or self._form.label
        return self._form

    def visible(self) -> list[Entry]:
        """List the entries on show. The name is the last, or second after a timer's length."""
        entries = sorted(self.form.entries, key=lambda entry: (entry.more, entry.type == "name"))
        if entries and entries[0].type in LENGTHS:
            entries[1:] = sorted(entries[1:], key=lambda entry: entry.type != "name")
        return [entry for entry in entries if self.unfolded or not entry.more]

    def summary(self) -> str:
        """Describe the form's numbers, and any other value that is not the default."""
        return ", ".join(
            f"{entry.label} {self._shown(entry)}".removesuffix(" Yes")
            for entry in self.form.entries
            if entry.value != entry.unsaid or (entry.type in STEPPED and not entry.more)
        )

    def holds(self) -> Mapping[str, Callable[[], object]]:
        return {"go": self._submit_held} if self._held else super().holds()

    def held_hint(self) -> tuple[str, str] | None:
        return ("HOLD GO", f"{self.button.lower()} as {self._held}") if self._held else None

    def _submit_held(self) -> None:
        self._request.typed[self._held], self._filled_at = "yes", None
        self.submit()

    def submit(self) -> None:
        form = self.form
        if form.verdict.refusal:
            self.ui.refuse(form.verdict.refusal)
        elif form.unchanged or self.ui.do(self._request.verb, form.args, game=self._game):
            self._then()

    @property
    def _live(self) -> bool:
        """Are its lengths in real time?"""
        request, entries = self._request, self.form.entries
        names = (request.fixed.get("name"), *(n.removeprefix("timers.") for n in request.only))
        if runs := next((entry for entry in entries if entry.name == "runs"), None):
            return runs.value != "game"
        return any(timer.live for timer in self.ui.view.timers if timer.name in names)

    def _shown(self, entry: Entry) -> str:
        return shown(entry, self.ui.view.round_seconds, self._live)

    def _form_rows(self) -> Iterator[Row]:
        for entry in (visible := self.visible()):
            yield Row(entry.label, partial(self._change, entry), self._shown(entry))
        if length := next((entry for entry in visible if entry.type in LENGTHS), None):
            yield Row("Exact length…", partial(self._enter_length, length))
        if len(visible) < len(self.form.entries):
            yield Row("More…", self._unfold)
        yield from self._extra
        if self.button:
            yield Row(self.button, self.submit)

    def _enter_length(self, entry: Entry) -> None:
        self.cursor = self.visible().index(entry)
        seconds = seconds_in(entry.value, self.ui.view.round_seconds)
        self.ui.open(LengthEntry(self.ui, entry.label, seconds, partial(self._set, entry)))

    def _unfold(self) -> None:
        self.unfolded = True
        self.refresh()

    def _stepped_at_cursor(self) -> str | None:
        here = self.visible()[self.cursor : self.cursor + 1]
        return here[0].name if here and here[0].type in STEPPED else None

    def _change(self, entry: Entry) -> None:
        value, put = entry.value, partial(self._set, entry)
        options = dict(entry.options)
        if entry.type in STEPPED:
            self.editing = entry.name
        elif entry.type == "name":
            self.ui.open(naming(self.ui, entry.label, self._request.verb, put))
        elif entry.type == "text":
            self.ui.open(TextEntry(self.ui, entry.label, entry.high, put))
        elif entry.type == "several":
            self.ui.open(Menu(self.ui, entry.label, partial(self._ticks, entry)))
        elif len(options := ({"": NONE} if entry.name in self._optional else {}) | options) <= 3:
            names = list(options) or [""]
            put(names[(names.index(value) + 1) % len(names)] if value in names else names[0])
        else:
            self.ui.open(picker(self.ui, entry.label, options, value, put))

    def _ticks(self, entry: Entry) -> Iterator[Row]:
        ticked = [name for name in entry.value.split(",") if name]

        def toggle(name: str) -> None:
            self._set(entry, ",".join(n for n in [*ticked, name] if (n != name) == (n in ticked)))
            self.ui.close()

        for name, label in entry.options.items():
            yield Row(label, partial(toggle, name), "Yes" * (name in ticked))

    def _set(self, entry: Entry, value: str) -> None:
        if self.button:
            self._request.typed[entry.name], self._filled_at = value, None
            self.refresh()
        else:
            self.ui.do(self._request.verb, {entry.name: value})

    def press(self, button: str, repeats: int) -> None:
        entry = next((entry for entry in self.visible() if entry.name == self.editing), None)
        if button == "go" and self.button:
            self.submit()
        elif entry is None:
            self.editing = None
            super().press(button, repeats)
        elif button in ("up", "down"):
            direction, seconds = 1 if button == "up" else -1, self.ui.view.round_seconds
            self._set(entry, stepped(entry, direction, repeats, seconds, self._live))
        elif button == "ok" and self.button:
            super().press("down", 0)
            self.editing = self._stepped_at_cursor()
        else:
            self.editing = None

    def draw_row(self, canvas: Canvas, row: Row, y: int, chosen: bool) -> None:
        if not (chosen and self.editing):
            super().draw_row(canvas, row, y, chosen)
            return
        value = canvas.fitted(row.value, max(LETTERS - cells(row.label) - 1, 12))
        start = WIDTH - cells(value) * BODY.width - 2
        font = BODY if cells(row.label) * BODY.width <= start - INDENT else SMALL
        label = clipped(row.label, (start - INDENT) // font.width)
        canvas.text(label, INDENT, y + (font is SMALL), font)
        canvas.fill(start, y, WIDTH - start, BODY.size)
        canvas.right(value, WIDTH, y, BODY, lit=False)

    def hints(self) -> Sequence[tuple[str, str]]:
        does = ("next" if self.button else "done") if self.editing else "change"
        sends = f"{self.button.lower()} {percent(self.form.verdict.chance)}".strip()
        return (("OK", does), ("GO", sends) if self.button else ("BACK", "leave"))
