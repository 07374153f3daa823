"""The recap, which is shown on a break, after a restart, and before a scenario begins."""

from hackdeck.screens.drawing.canvas import FOOT, LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.text import BOLD, wrapped
from hackdeck.screens.menus.main_menu import main_menu
from hackdeck.screens.screen import GameScreen, Ui

EVENTS = 3


class Recap(GameScreen):
    """Shows whose turn it is and the last three events. `up` and `down` show one in full."""

    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self._chosen: int | None = None

    def press(self, button: str, repeats: int) -> None:
        if button == "go" or (button == "ok" and self.ui.view.handed_over):
            if self.ui.do("continue"):
                self.ui.home()
        elif button == "back":
            self.ui.open(main_menu(self.ui))
        elif button != "ok":
            start, direction = (-1, 1) if button == "down" else (0, -1)
            self._chosen = (start if self._chosen is None else self._chosen) + direction
        elif not self.ui.view.on_break:
            self.ui.home()

    def draw(self, canvas: Canvas) -> None:
        view = self.ui.view
        if len(view.recent) == 1 and not view.on_break:
            self._title_card(canvas)
        else:
            canvas.heading("Break" if view.on_break else view.title, f"round {view.round}")
            canvas.centred(f"{view.hacker}'s turn" if view.hacker else "Paused", 10, BOLD)
            self._events(canvas)
        starts = view.held and not view.on_break
        if view.handed_over and view.on_break:
            canvas.centred("The GM ends the break", FOOT)
        else:
            later = [("OK", "not yet")] * (starts and not view.handed_over)
            canvas.hints(("GO", "start clock" if starts else "play on"), *later)

    def _events(self, canvas: Canvas) -> None:
        recent = self.ui.view.recent[-EVENTS:]
        if self._chosen is not None and recent:
            canvas.lines(wrapped(recent[self._chosen % len(recent)], LETTERS, EVENTS), 0, 30)
            return
        for row, text in enumerate(recent):
            canvas.text("•" + canvas.fitted(text, LETTERS - 1), 0, 30 + row * PAGE)

    def _title_card(self, canvas: Canvas) -> None:
        view = self.ui.view
        if view.intro:
            canvas.heading(view.title)
            lines = wrapped(view.intro, LETTERS, 6)
            canvas.lines(lines, 0, 4 * PAGE - len(lines) * PAGE // 2)
            return
        lines = wrapped(view.title, WIDTH // BOLD.width, 3)
        for row, line in enumerate(lines):
            canvas.centred(line, 27 - len(lines) * 8 + row * 16, BOLD)
