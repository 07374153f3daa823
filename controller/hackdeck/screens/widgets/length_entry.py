"""Setting a length of time that is not one of the usual ones."""

from collections.abc import Callable

from hackdeck.rules.durations import HOUR, MINUTE
from hackdeck.screens.drawing.canvas import WIDTH, Canvas
from hackdeck.screens.drawing.text import LARGE
from hackdeck.screens.screen import Screen, Ui
from hackdeck.screens.widgets.value_stepper import stride

_PARTS = (("hours", HOUR, 100), ("minutes", MINUTE, 60), ("seconds", 1, 60))


class LengthEntry(Screen):
    """Shows hours, minutes and seconds. Each goes round, and `ok` moves to the next."""

    def __init__(self, ui: Ui, title: str, seconds: int, done: Callable[[str], object]) -> None:
        self.ui, self.title, self._done = ui, title, done
        self._sign = "-" * (seconds < 0)
        self._values = [abs(seconds) // unit % many for _, unit, many in _PARTS]
        self._place = 1

    def press(self, button: str, repeats: int) -> None:
        if button in ("up", "down"):
            many = _PARTS[self._place][2]
            change = stride(repeats, many) * (1 if button == "up" else -1)
            self._values[self._place] = (self._values[self._place] + change) % many
        elif button == "ok":
            self._place = (self._place + 1) % len(_PARTS)
        else:
            self.ui.close()
            if button == "go":
                parts = zip(self._values, _PARTS, strict=True)
                self._done(f"{self._sign}{sum(value * part[1] for value, part in parts)}s")

    def draw(self, canvas: Canvas) -> None:
        canvas.heading(self.title)
        canvas.text(":".join(f"{value:02}" for value in self._values), 0, 15, LARGE)
        x, name = 3 * LARGE.width * self._place, _PARTS[self._place][0]
        canvas.fill(x, 38, 2 * LARGE.width, 2)
        canvas.right(name, min(x + 2 * LARGE.width + 2, WIDTH), 43)
        canvas.hints(("▲▼", "set"), ("OK", "next"), ("GO", "done"))
