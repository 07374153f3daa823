"""The screens that list, add and forget Pixels dice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Protocol

from hackdeck.devices.pixels.advertisement import Pixel
from hackdeck.devices.pixels.throws import Throw
from hackdeck.screens.drawing.canvas import LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.text import BODY, wrapped
from hackdeck.screens.screen import Row, Screen, Ui
from hackdeck.screens.widgets.menu import Menu

TITLE = "Pixels dice"
MOST_LISTED = 4


class DiceBox(Protocol):
    added: Sequence[Pixel]
    states: Mapping[int, str]  # a word or two on each die that is awake
    problem: str | None  # why no die can be heard

    def keep(self, dice: Sequence[Pixel]) -> None:
        """Make these the added dice."""


def _count(number: int) -> str:
    return f"{number} {'die' if number == 1 else 'dice'}"


class AddDice(Screen):
    """Nothing is added until `ok`, so that the GM can see if another table's die was rolled."""

    def __init__(self, ui: Ui, box: DiceBox) -> None:
        self.ui, self._box = ui, box
        self._found: dict[int, Throw] = {}

    def see(self, throw: Throw) -> None:
        if any(die.number == throw.die.number for die in self._box.added):
            self.ui.notify(f"{throw.die.name} is added already")
        else:
            self._found.pop(throw.die.number, None)
            self._found[throw.die.number] = throw

    def press(self, button: str, repeats: int) -> None:
        if button == "back":
            self.ui.close()
        elif button in ("ok", "go") and not self._found:
            self.ui.refuse("roll a die first")
        elif button in ("ok", "go"):
            self._box.keep([*self._box.added, *(throw.die for throw in self._found.values())])
            self.ui.home()
            self.ui.notify(f"Added {_count(len(self._found))}")

    def draw(self, canvas: Canvas) -> None:
        canvas.heading("Add dice")
        throws = list(self._found.values())
        if throws:
            canvas.text(f"Heard {_count(len(throws))}", 0, PAGE + 2, BODY)
            for row, throw in enumerate(throws[-MOST_LISTED:]):
                y = 22 + row * PAGE
                canvas.text(canvas.fitted(f"{throw.die.kind:4}{throw.die.name}", LETTERS - 4), 0, y)
                canvas.right(str(throw.face), WIDTH, y)
            canvas.hints(("OK", "add"), ("BACK", "cancel"))
            return
        if self._box.problem:
            lines = wrapped(self._box.problem, LETTERS, 3)
            canvas.lines([*lines, "For the fix, run:", "hackdeck doctor"], 0, PAGE + 4)
        else:
            canvas.centred("Roll each Pixels die", 20, BODY)
            canvas.centred("that you want to add", 32, BODY)
        canvas.hints(("BACK", "leave"))


class DiceList(Menu):
    """Rolling a die moves the cursor to it, which tells it from others of its kind."""

    def __init__(self, ui: Ui, box: DiceBox) -> None:
        super().__init__(ui, TITLE, self._dice_rows)
        self._box = box

    def see(self, throw: Throw) -> None:
        numbers = [die.number for die in self._box.added]
        if throw.die.number in numbers:
            self.cursor = 1 + numbers.index(throw.die.number)

    def draw_heading(self, canvas: Canvas, page: str) -> None:
        canvas.heading("No Bluetooth" if self._box.problem else self.title, page)

    def _dice_rows(self) -> Iterator[Row]:
        box, hints = self._box, (("OK", "forget"), ("BACK", "leave"))
        yield Row("Add dice", lambda: self.ui.open(AddDice(self.ui, box)))
        for die in box.added:
            state: Callable[[], str] = partial(self._state, die)
            forget = partial(self._forget, [die])
            yield Row(f"{die.kind} {die.name}", forget, late_value=state, hint=lambda: hints)
        if len(box.added) > 1:
            yield Row("Forget all", partial(self._forget, box.added))

    def _state(self, die: Pixel) -> str:
        return self._box.states.get(die.number, "asleep")

    def _forget(self, dice: Sequence[Pixel]) -> None:
        self._box.keep([die for die in self._box.added if die not in dice])
        self.ui.notify(f"Forgot {dice[0].name if len(dice) == 1 else _count(len(dice))}")
        self.refresh()
