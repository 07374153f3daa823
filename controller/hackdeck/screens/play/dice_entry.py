"""The screens for an action that waits for real dice, or for a choice after its roll."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from hackdeck.rules.dice import Call, Die
from hackdeck.screens.drawing.canvas import LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.icons import SYMBOLS, icon
from hackdeck.screens.drawing.text import BODY, LARGE, cells, clipped, split_at, wrapped
from hackdeck.screens.menus.base_menu import BaseMenu
from hackdeck.screens.menus.main_menu import main_menu
from hackdeck.screens.screen import GameScreen, Row, Screen, Ui
from hackdeck.screens.widgets.menu import Menu
from hackdeck.screens.widgets.value_stepper import stride
from hackdeck.table.view import Question

LEAP = 5  # how far a tap of `go` moves the number
NOTE_SECONDS = 3.0
_HOLDING = ["Hold GO: the deck rolls", "Hold OK: menu and Break"]


class ChoiceMenu(BaseMenu):
    def __init__(self, ui: Ui, asking: Question) -> None:
        rows = [Row(label, partial(ui.do, "choose", {}, v)) for v, label in asking.options.items()]
        super().__init__(ui, asking.why, lambda: rows)


class GmIsChoosing(GameScreen):
    """Stands in for a choice that is the GM's, while the players hold the deck."""

    def __init__(self, ui: Ui, asking: Question) -> None:
        self.ui, self._why = ui, asking.why

    def press(self, button: str, repeats: int) -> None:
        if button == "back":
            self.ui.open(main_menu(self.ui))

    def draw(self, canvas: Canvas) -> None:
        canvas.heading(self._why)
        canvas.centred("The GM is choosing", 27, BODY)


class DiceEntry(Screen):
    """Asks one question at a time: for the fewest numbers that decide the roll, or for a face."""

    def __init__(self, ui: Ui, asking: Question) -> None:
        self.ui, self.asking = ui, asking
        # The pad takes faces, so the panel must ask for the same, or the two would be confused.
        die = asking.wanted[0]
        self.by_face = not asking.calls or (ui.link == "pad" and not die.symbols)
        face = Call("face", f"Next d{die.sides}", 1, die.sides, die.sides // 2)
        calls = (face,) if self.by_face else asking.calls
        self.values = {call.name: _start(call) for call in calls}
        self.asked = [call for call in calls if not call.rare]
        self.rare = [call for call in calls if call.rare]
        self.place = 0
        self._blank = True  # nothing is on offer yet, so `ok` cannot enter a number by mistake
        self._last = Menu(ui, "Anything else?", self._rare_rows)

    def holds(self) -> Mapping[str, Callable[[], object]]:
        rest = partial(self.ui.do, "roll", {}, "rest")
        return {"back": self.ui.undo, "go": rest, "ok": lambda: self.ui.open(main_menu(self.ui))}

    def press(self, button: str, repeats: int) -> None:
        if button == "back":
            self._back()
        elif self.place == len(self.asked):
            self._last.press(button, repeats)
        elif button != "ok":
            self._change(self.asked[self.place], button, repeats)
        elif self.by_face:
            self._send_face()
        elif self._blank:
            self._blank = False
        else:
            self._next()

    def _send_face(self) -> None:
        """Send the pad's digits, or else the number that the buttons have reached."""
        if face := self.ui.pad_digits or ("" if self._blank else str(self.values["face"])):
            self.ui.do("roll", {}, face)
        else:
            self.ui.refuse("give the die's face first")

    def _back(self) -> None:
        if self.place:
            self.place, self._blank = self.place - 1, False
        elif self.asking.entered or (self.asking.begun and not self.ui.view.handed_over):
            self.ui.do("roll", {}, "back")
        else:
            self.ui.open(main_menu(self.ui))

    def _change(self, call: Call, button: str, repeats: int) -> None:
        value, spread = self.values[call.name], call.high - call.low + 1
        if button == "go":
            value = call.low + (value - call.low + LEAP) % spread if spread > LEAP else value
        else:
            value += (1 if button == "up" else -1) * stride(repeats, spread)
            value = max(call.allowed[0], min(value, call.allowed[-1]))
        self.values[call.name], self._blank = value, False

    def _next(self) -> None:
        self.place += 1
        if self.place < len(self.asked):
            self._blank = True
            return
        if (natural := self._natural()) is not None:
            self.values["natural"] = natural
        elif self.rare:
            return
        self._send()

    def _natural(self) -> int | None:
        return self.asking.naturals.get(self.values["total"]) if "total" in self.values else None

    def _send(self) -> None:
        if not self.ui.do("roll", {name: str(value) for name, value in self.values.items()}):
            self.place = 0

    def _rare_rows(self) -> Iterator[Row]:
        yield Row("No, that is all", self._send, hint=lambda: (("OK", "enter"),))
        change = (("OK", "change"),)
        for call in self.rare:
            value = str(self.values[call.name] or "None")
            yield Row(call.label, partial(self._cycle, call), value, hint=lambda: change)

    def _cycle(self, call: Call) -> None:
        ring = call.among or call.allowed
        self.values[call.name] = ring[(ring.index(self.values[call.name]) + 1) % len(ring)]
        self._last.refresh()

    def draw(self, canvas: Canvas) -> None:
        if self.place == len(self.asked):
            self._last.draw(canvas)
            return
        call = self.asked[self.place]
        canvas.heading(self.asking.why)
        wanted = f"Roll {_in_words(self.asking.wanted) or self.asking.notation}"
        if self.asking.bonus and not self.by_face:
            wanted += f"{self.asking.bonus:+d}"
        wanted = ", ".join(filter(None, (wanted, self.asking.against)))
        if cells(wanted) <= WIDTH // BODY.width:
            canvas.text(wanted, 0, PAGE + 2, BODY)
        else:
            first = wrapped(wanted, LETTERS)[0]
            rest = split_at(wanted, cells(first))[1].lstrip()
            canvas.lines([first, canvas.fitted(rest, LETTERS)], 0, PAGE)
        value = "?" if self._blank else str(self.values[call.name])
        if self.by_face and self.ui.pad_digits:
            value = f"{self.ui.pad_digits}_"
        start = canvas.right(value, WIDTH, 3 * PAGE + 1, LARGE)
        canvas.text(clipped(self._label(call), (start - 2) // BODY.width), 0, 30, BODY)
        if symbol := next((name for name in SYMBOLS if call.name.startswith(name)), None):
            canvas.put(icon(symbol), start - 12, 30)
        entered = " ".join(str(shown.face) for shown in self.asking.entered)
        notes = [f"So far: {entered}"[-LETTERS:]] * bool(entered) + _HOLDING
        turn = int((canvas.now - canvas.since) / NOTE_SECONDS + 1e-6)
        if turn < len(notes):  # each is shown once, and then the first stays
            canvas.again_at(canvas.since + (turn + 1) * NOTE_SECONDS)
        canvas.text(notes[turn if turn < len(notes) else 0], 0, 6 * PAGE - 1)
        leap = [("GO", f"+{LEAP}")] if call.high - call.low >= LEAP else []
        canvas.hints(("▲▼", "±1"), *leap, ("OK", "enter"))

    def _label(self, call: Call) -> str:
        if (over := self.values[call.name] - call.high) > 0:
            return f"Total, {over} extra"
        natural = self._natural()
        return f"Natural {natural}!" if natural else call.label


def _start(call: Call) -> int:
    """A wide roll starts in the middle of a band of five, so no total is far from a leap."""
    if call.name not in ("total", "sum", "face") or call.high - call.low < 3 * LEAP:
        return call.start
    return call.start - (call.start - call.low) % LEAP + LEAP // 2


def _in_words(dice: Sequence[Die]) -> str:
    """Describe the dice that have names, as in `1 ability, 2 proficiency`."""
    names = [die.name for die in dice if die.name]
    crowded = len(set(names)) > 3
    return ", ".join(
        f"{names.count(name)} {name[:4] if crowded else name}" for name in dict.fromkeys(names)
    )
