"""The line of the main screen that keeps the last roll and its outcome on show."""

import re
from collections.abc import Iterator

from hackdeck.screens.drawing.canvas import FOOT, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.icons import draw_symbols
from hackdeck.screens.drawing.text import SMALL, cells
from hackdeck.table.view import Rolled, View

TOP = FOOT - PAGE
_BY_CUE = {"success": "success", "granted": "success", "failure": "failure"}


def draw_last_roll(canvas: Canvas, view: View) -> None:
    """Draw the fullest wording that fits. If none does, the shortest one scrolls."""
    x = draw_symbols(canvas, view.last_rolls[0].symbols, 0, TOP, SMALL)
    letters = (WIDTH - x) // SMALL.width
    for text in _wordings(view):
        if cells(text) <= letters:
            break
    canvas.text(canvas.fitted(text[:1].upper() + text[1:], letters), x, TOP)


def _wordings(view: View) -> Iterator[str]:
    """List ways to tell of the last rolls, from the fullest to the shortest."""
    roll, *others = view.last_rolls
    if others:
        yield ", ".join(f"{one.item} {one.in_short}" for one in view.last_rolls)
        return
    name, dice = _subject(view, roll), "" if roll.symbols else roll.in_short
    is_total = dice.lstrip("-").isdigit()
    clause = re.split("[:,] | \\(", roll.outcome)[0]
    for outcome in filter(None, (roll.outcome, clause, _BY_CUE.get(roll.cue))):
        if name:
            yield f"{name}: {', '.join(filter(None, (dice, outcome)))}"
        elif is_total:
            yield from (f"Rolled {dice}: {outcome}", f"{dice}: {outcome}")
        else:
            yield ", ".join(filter(None, (dice, outcome)))
    if name and is_total and clause:
        yield f"{name}: {clause}"
    yield ": ".join(filter(None, (name, f"rolled {dice}" if is_total else dice)))


def _subject(view: View, roll: Rolled) -> str:
    """Return the item that was rolled, or else its hacker or target if another is selected now."""
    others = (seat.name for seat in view.seats if not seat.selected)
    hacker = max((name for name in others if roll.who.startswith(name)), default="")
    return roll.item or hacker or roll.target * (roll.target != view.target)
