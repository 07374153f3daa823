"""A form made from declared fields. `go` sends it from any row."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hackdeck.screens.canvas import BODY, WIDTH, Canvas, clipped
from hackdeck.screens.menu import INDENT, LETTERS, Menu, picker
from hackdeck.screens.screen import Desk, Row
from hackdeck.screens.speller import Speller
from hackdeck.screens.steps import STEPPED, shown, stepped
from hackdeck.table.forms import Entry, to_send

Values = dict[str, str]


class Form(Menu):
    """It opens ready to change its first number, and `ok` walks on through the numbers that follow.

    Entries named in `settled` are sent but not shown. With no `button` each change is sent at once.
    """

    def __init__(
        self,
        desk: Desk,
        title: str,
        entries: Sequence[Entry],
        send: Callable[[Values], object],
        button: str = "",
        settled: Sequence[str] = (),
        extra: Sequence[Row] = (),
    ) -> None:
        super().__init__(desk, title, self._form_rows)
        self.entries, self._send, self.button = entries, send, button
        self.settled, self._extra = settled, extra
        self.values = {entry.name: entry.value for entry in entries}
        self.unfolded = all(entry.more for entry in self._applying())
        self.editing = self._stepped_at_cursor() if button else None

    def visible(self) -> list[Entry]:
        return [entry for entry in self._applying() if self.unfolded or not entry.more]

    def _applying(self) -> list[Entry]:
        mine = (e for e in self.entries if not e.after and e.name not in self.settled)
        return sorted((e for e in mine if e.applies(self.values)), key=lambda entry: entry.more)

    @property
    def _live(self) -> bool:
        return self.values.get("runs") == "live"

    def summary(self) -> str:
        """Its numbers, and whatever else is out of the ordinary."""
        return ", ".join(
            f"{entry.label} {self._shown(entry)}".removesuffix(" Yes")
            for entry in self.visible()
            if self.values[entry.name] != entry.unsaid or (entry.type in STEPPED and not entry.more)
        )

    def submit(self) -> None:
        self._send(to_send(self.entries, self.values))

    def _shown(self, entry: Entry) -> str:
        return shown(entry, self.values[entry.name], self._live)

    def _form_rows(self) -> Iterator[Row]:
        for entry in (visible := self.visible()):
            yield Row(entry.label, partial(self._change, entry), self._shown(entry))
        if len(visible) < len(self._applying()):
            yield Row("More…", self._unfold)
        yield from self._extra
        if self.button:
            yield Row(self.button, self.submit)

    def _unfold(self) -> None:
        self.unfolded = True
        self.refresh()

    def _stepped_at_cursor(self) -> Entry | None:
        here = self.visible()[self.cursor : self.cursor + 1]
        return here[0] if here and here[0].type in STEPPED else None

    def _change(self, entry: Entry) -> None:
        value, put = self.values[entry.name], partial(self._set, entry)
        options = dict(entry.options)
        if entry.type in STEPPED:
            self.editing = entry
        elif entry.type in ("name", "text"):
            self.desk.open(Speller(self.desk, entry.label, entry.high, put))
        elif entry.type == "several":
            self.desk.open(Menu(self.desk, entry.label, partial(self._ticks, entry)))
        elif len(options := ({"": "-"} if entry.unsaid == "" else {}) | options) <= 3:
            names = list(options) or [""]
            put(names[(names.index(value) + 1) % len(names)] if value in names else names[0])
        else:
            self.desk.open(picker(self.desk, entry.label, options, value, put))

    def _ticks(self, entry: Entry) -> Iterator[Row]:
        ticked = [name for name in self.values[entry.name].split(",") if name]

        def toggle(name: str) -> None:
            self._set(entry, ",".join(n for n in [*ticked, name] if (n != name) == (n in ticked)))
            self.desk.close()

        for name, label in entry.options.items():
            yield Row(label, partial(toggle, name), "Yes" * (name in ticked))

    def _set(self, entry: Entry, value: str) -> None:
        self.values[entry.name] = value
        self.refresh()
        if not self.button:
            self._send({entry.name: value})

    def press(self, button: str, repeats: int) -> None:
        entry = self.editing
        if button == "go" and self.button:
            self.submit()
        elif entry is None:
            super().press(button, repeats)
        elif button in ("up", "down"):
            direction = 1 if button == "up" else -1
            self._set(
                entry, stepped(entry, self.values[entry.name], direction, repeats, self._live)
            )
        elif button == "ok" and self.button:
            super().press("down", 0)
            self.editing = self._stepped_at_cursor()
        else:
            self.editing = None

    def draw_row(self, canvas: Canvas, row: Row, y: int, chosen: bool) -> None:
        if not (chosen and self.editing):
            super().draw_row(canvas, row, y, chosen)
            return
        value = canvas.fitted(row.value, max(LETTERS - len(row.label) - 1, 11))
        start = WIDTH - len(value) * BODY.width - 2
        canvas.text(clipped(row.label, (start - INDENT) // BODY.width), INDENT, y, BODY)
        canvas.fill(start, y, WIDTH - start, BODY.size)
        canvas.right(value, WIDTH, y, BODY, lit=False)

    def hints(self) -> Sequence[tuple[str, str]]:
        does = ("next" if self.button else "done") if self.editing else "change"
        last = ("GO", self.button.lower()) if self.button else ("BACK", "leave")
        return (("OK", does), last)
