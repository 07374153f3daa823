"""The screen of a scene that has ended: its text, and then its summary."""

from hackdeck.screens.drawing.canvas import LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.text import BODY, SMALL, wrapped
from hackdeck.screens.menus.main_menu import main_menu
from hackdeck.screens.screen import GameScreen, Ui
from hackdeck.table.view import EndingView

LINES = {BODY: 4, SMALL: 5}


class EndingScreen(GameScreen):
    def __init__(self, ui: Ui, ending: EndingView) -> None:
        self.ui, self.ending, self.page = ui, ending, 0
        text = wrapped(ending.text, WIDTH // BODY.width)
        summary = [line for fact in ending.summary for line in wrapped(f"•{fact}", LETTERS)]
        self.pages = [
            (font, lines[top : top + LINES[font]])
            for font, lines in ((BODY, text), (SMALL, summary))
            for top in range(0, len(lines), LINES[font])
        ] or [(BODY, ["The scene is over."])]

    def press(self, button: str, repeats: int) -> None:
        if button == "back":
            self.ui.open(main_menu(self.ui))
        else:
            self.page = (self.page + (-1 if button == "up" else 1)) % len(self.pages)

    def draw(self, canvas: Canvas) -> None:
        several = len(self.pages) > 1
        font, lines = self.pages[self.page]
        canvas.heading(
            "You win" if self.ending.won else "You lose",
            f"{self.page + 1}/{len(self.pages)}" * several,
        )
        canvas.lines(lines, 0, PAGE + 4, font)
        canvas.hints(*[("GO", "read on")] * several, ("BACK", "menu"))
