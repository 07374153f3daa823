"""Writing a name with five buttons."""

from collections.abc import Callable, Mapping

from hackdeck.screens.drawing.canvas import WIDTH, Canvas
from hackdeck.screens.drawing.text import BODY, BOLD
from hackdeck.screens.screen import Screen, Ui

WHEEL = "abcdefghijklmnopqrstuvwxyzàáâäåçèéêëíîïñóôöøúüß-'.,()0123456789 "
SIDE = 4  # letters shown on each side of the chosen one


class TextEntry(Screen):
    """The letters turn on a wheel, and the first letter of the text is always a capital."""

    wheel = WHEEL

    def __init__(self, ui: Ui, title: str, longest: int, done: Callable[[str], object]) -> None:
        self.ui, self.title, self.longest, self._done = ui, title, longest, done
        self.text, self.place = "", 0

    def _letter(self, offset: int = 0) -> str:
        letter = self.wheel[(self.place + offset) % len(self.wheel)]
        return letter if self.text or letter == "ß" else letter.upper()

    def press(self, button: str, repeats: int) -> None:
        if button in ("up", "down"):
            self.place += (1 if button == "down" else -1) * (1 if repeats < 10 else 2)
        elif button == "ok":
            self.text = (self.text + self._letter())[: self.longest]
        elif button == "back" and self.text:
            self.text = self.text[:-1]
        else:
            self.ui.close()
            if self.text.strip():
                self._done(self.text.strip())

    def holds(self) -> Mapping[str, Callable[[], object]]:
        return {"back": self.ui.close}

    def draw(self, canvas: Canvas) -> None:
        canvas.heading(self.title)
        canvas.text(f"{self.text}_"[-(WIDTH // BOLD.width) :], 0, 12, BOLD)
        self._draw_wheel(canvas)
        canvas.hints(("OK", "add"), ("BACK", "rub"), ("GO", "done"))

    def _draw_wheel(self, canvas: Canvas) -> None:
        canvas.box(56, 33, 15, 19)
        canvas.text(self._letter(), 59, 35, BOLD)
        for offset in (*range(-SIDE, 0), *range(1, SIDE + 1)):
            x = 61 + offset * 12 + (3 if offset > 0 else -3)
            canvas.text(self._letter(offset), x, 39, BODY)
