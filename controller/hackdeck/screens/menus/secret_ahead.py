"""The warning that comes before a screen with secrets, so that the panel can be turned away."""

from collections.abc import Callable

from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.text import BODY, BOLD
from hackdeck.screens.screen import Screen, Ui


class SecretAhead(Screen):
    def __init__(self, ui: Ui, screen: Callable[[], Screen]) -> None:
        self.ui, self._screen = ui, screen

    def press(self, button: str, repeats: int) -> None:
        if button not in ("up", "down"):
            self.ui.close()
        if button in ("ok", "go"):
            self.ui.open(self._screen())

    def draw(self, canvas: Canvas) -> None:
        canvas.centred("SECRETS NEXT", 10, BOLD)
        canvas.centred("Turn the panel away", 31, BODY)
        canvas.hints(("OK", "show"), ("BACK", "leave"))
