"""The hardware check, which tries each button and then has the panel type picked by eye."""

from hackdeck.config import BUTTONS, MODELS
from hackdeck.devices.panel.check_pattern import panel_pattern
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.text import BODY, BOLD, SMALL
from hackdeck.screens.screen import Screen, Ui
from hackdeck.table.settings import PANELS


class ButtonCheck(Screen):
    """`go` is tried last. If it is pressed first, it skips the check."""

    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.pressed: set[str] = set()

    def press(self, button: str, repeats: int) -> None:
        if button != "go":
            self.pressed.add(button)
            return
        self.ui.players.note_hardware_checked()
        self.ui.close()
        if self.pressed:
            self.ui.open(PanelCheck(self.ui))

    def draw(self, canvas: Canvas) -> None:
        canvas.centred("hackdeck", 1, BOLD)
        canvas.centred("Try each button", 18, BODY)
        x = 3
        for button in BUTTONS:
            width, done = len(button) * SMALL.width + 7, button in self.pressed
            (canvas.fill if done else canvas.box)(x, 33, width, 14)
            canvas.text(button.upper(), x + 4, 36, lit=not done)
            x += width + 4
        canvas.hints(("GO", "next" if self.pressed else "skip, and play"))


class PanelCheck(Screen):
    def __init__(self, ui: Ui) -> None:
        self.ui, self._pattern = ui, panel_pattern()

    def press(self, button: str, repeats: int) -> None:
        if button not in ("up", "down"):
            self.ui.close()
        elif not repeats:
            place = MODELS.index(self.ui.model)
            direction = 1 if button == "down" else -1
            self.ui.do("setting", {"panel": MODELS[(place + direction) % len(MODELS)]})

    def draw(self, canvas: Canvas) -> None:
        canvas.put(self._pattern, 0, 0)
        canvas.centred("Is the frame whole?", 5, BODY)
        canvas.centred(PANELS[self.ui.model], 24, BOLD)
        canvas.centred("▲▼ no, try another", 44)
        canvas.centred("OK yes", 53)
