"""Entering a passcode with the five buttons and the dice pad."""

from collections.abc import Callable, Mapping
from string import ascii_uppercase, digits

from hackdeck.screens.drawing.canvas import WIDTH, Canvas
from hackdeck.screens.drawing.text import BODY, BOLD
from hackdeck.screens.screen import Ui
from hackdeck.screens.widgets.text_entry import TextEntry

LONGEST_CODE = 40
RUB_OUT, ENTER = "*", "#"


class CodeEntry(TextEntry):
    """Every code gets the same wheel and the same room, so neither tells of its answer.

    What is tried is what the panel shows, including a letter that is picked but not yet added.
    """

    wheel, shows_timer = digits + ascii_uppercase, True

    def __init__(self, ui: Ui, name: str) -> None:
        super().__init__(ui, name, LONGEST_CODE, self._enter)
        self.has_pad = False
        self.presses = 0  # of the buttons that change or try the text
        self.tried = False
        self.in_doubt = False  # whether a key of the pad may be missing or out of place
        self._picked = False  # whether the wheel has been turned since the text last changed
        self._begun = False
        self._edited = False  # whether a button has changed the text since the pad caught up
        self._sending = False  # whether `go` is waiting for the pad to catch up

    @property
    def waits_for_pad(self) -> bool:
        """Whether a button was pressed while an earlier key could still be on its way."""
        return self._edited or self._sending

    def press(self, button: str, repeats: int) -> None:
        if self._sending:
            return
        if button in ("up", "down"):
            super().press(button, repeats)
            self._picked = self._begun = True
            return
        self.presses += 1
        if button == "go":
            self._sending = True
        elif button == "ok":
            self._add(self._letter())
        elif self.text or self._picked:
            self._rub_out()
        elif self._begun:  # so that one tap too many, while rubbing out, does not leave
            self.ui.notify("Hold BACK to leave")
        else:
            self._leave()
        self._edited |= button != "go"
        if not self.has_pad:
            self.catch_up()

    def holds(self) -> Mapping[str, Callable[[], object]]:
        return {"back": self._leave}

    def press_key(self, key: str) -> None:
        """Handle a key of the dice pad."""
        self.in_doubt |= self._edited
        if key == ENTER:
            self._try()
        elif key == RUB_OUT:
            self._rub_out()
        else:
            self._add(key)

    def catch_up(self) -> None:
        """Note that every key pressed before the last button has come, so `go` can try the code."""
        self._edited = False
        if self._sending:
            self._try()

    def _add(self, letter: str) -> None:
        if len(self.text) < self.longest:
            self.text += letter
        else:
            self.ui.refuse(f"there is room for {self.longest}")
        self._picked, self._begun = False, True

    def _rub_out(self) -> None:
        if not self._pick():
            self.text = self.text[:-1]
        self._picked = False

    def _pick(self) -> str:
        return self._letter() if self._picked and len(self.text) < self.longest else ""

    def _leave(self) -> None:
        self.text = ""
        self.ui.close()

    def _try(self) -> None:
        answer, in_doubt = self.text + self._pick(), self.in_doubt
        self._sending = self.in_doubt = False
        if not answer:
            self.ui.refuse("add a digit first")
        elif in_doubt:
            self.ui.refuse("a key may be missing. Check the code first")
        else:
            self._enter(answer)

    def _enter(self, answer: str) -> None:
        if self.ui.do("enter", {"name": self.title, "answer": answer}):
            self.tried = True
            self.ui.home()

    def draw(self, canvas: Canvas) -> None:
        canvas.heading(self.title)
        pick = self._pick()
        font = BOLD if len(self.text) < WIDTH // BOLD.width else BODY
        across = WIDTH // font.width
        canvas.lines([self.text[:across], self.text[across:]], 0, 12, font)
        row, column = divmod(len(self.text), across)
        x, y = column * font.width, 12 + row * font.size
        if pick:
            canvas.fill(x, y, font.width, font.size)
        canvas.text(pick or "_", x, y, font, lit=not pick)
        self._draw_wheel(canvas)
        if self._begun:
            canvas.hints(("OK", "add"), ("BACK", "rub"), ("GO", "try"))
        else:
            canvas.hints(("OK", "add"), ("BACK", "leave"))
