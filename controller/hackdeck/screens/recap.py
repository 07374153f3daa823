"""Coming back: after a break, a restart, or to a scenario that has not begun."""

from collections.abc import Callable, Mapping

from hackdeck.screens.canvas import BOLD, PAGE, SMALL, WIDTH, Canvas, wrapped
from hackdeck.screens.menus import main_menu
from hackdeck.screens.screen import Desk, Screen

EVENTS = 3


class Recap(Screen):
    """Whose turn it is, and the last three events. `up` and `down` pick one to read in full."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._chosen: int | None = None

    def holds(self) -> Mapping[str, Callable[[], object]]:
        return {"back": self.desk.undo}

    def press(self, button: str, repeats: int) -> None:
        if button == "go":
            self.desk.do("continue")
            self.desk.home()
        elif button == "back":
            self.desk.open(main_menu(self.desk))
        elif button != "ok":
            start = -1 if button == "down" else 0
            step = 1 if button == "down" else -1
            self._chosen = (start if self._chosen is None else self._chosen) + step
        elif not self.desk.view.on_break:
            self.desk.home()

    def draw(self, canvas: Canvas) -> None:
        view = self.desk.view
        if len(view.recent) == 1 and not view.on_break:
            self._title_card(canvas)
        else:
            canvas.heading("Break" if view.on_break else view.title, f"round {view.round}")
            canvas.centred(f"{view.hacker}'s turn" if view.hacker else "Paused", 10, BOLD)
            self._events(canvas)
        later = [("OK", "not yet")] if view.held and not view.on_break else []
        canvas.hints(("GO", "start clock" if later else "play on"), *later)

    def _events(self, canvas: Canvas) -> None:
        recent, letters = self.desk.view.recent[-EVENTS:], WIDTH // SMALL.width
        if self._chosen is not None and recent:
            canvas.lines(wrapped(recent[self._chosen % len(recent)], letters, EVENTS), 0, 30)
            return
        for row, text in enumerate(recent):
            canvas.text("•" + canvas.fitted(text, letters - 1), 0, 30 + row * PAGE)

    def _title_card(self, canvas: Canvas) -> None:
        view = self.desk.view
        if view.intro:
            canvas.heading(view.title)
            lines = wrapped(view.intro, WIDTH // SMALL.width, 6)
            canvas.lines(lines, 0, 4 * PAGE - len(lines) * PAGE // 2)
            return
        lines = wrapped(view.title, WIDTH // BOLD.width, 3)
        for row, line in enumerate(lines):
            canvas.centred(line, 27 - len(lines) * 8 + row * 16, BOLD)
