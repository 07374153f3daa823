"""The line of the main screen that keeps the last roll and its outcome on show."""

from hackdeck.screens.drawing.canvas import FOOT, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.icons import draw_symbols
from hackdeck.screens.drawing.text import SMALL, cells
from hackdeck.table.view import Rolled, View

TOP = FOOT - PAGE


def draw_last_roll(canvas: Canvas, view: View) -> None:
    """Draw the fullest wording that fits. If none does, the shortest one scrolls."""
    first, x = view.last_rolls[0], 0
    if first.symbols:
        x = draw_symbols(canvas, first.symbols, 0, TOP, SMALL)
    wordings = _wordings(view)
    letters = (WIDTH - x) // SMALL.width
    text = next((text for text in wordings if cells(text) <= letters), wordings[-1])
    canvas.text(canvas.fitted(text, letters), x, TOP)


def _wordings(view: View) -> list[str]:
    rolls, roll = view.last_rolls, view.last_rolls[0]
    if rolls[1:]:
        return [", ".join(f"{one.item} {one.in_short}" for one in rolls)]
    told = _told(roll)
    if roll.item:
        return [
            f"{roll.item}: {told}",
            f"{roll.item}: {roll.outcome if _is_total(roll) else roll.in_short}",
        ]
    if view.seats[1:] and not roll.who.startswith(view.hacker):
        return [f"{roll.who}: {told}"]
    return [f"Rolled {told}"] * _is_total(roll) + [told[:1].upper() + told[1:]]


def _is_total(roll: Rolled) -> bool:
    return roll.in_short.lstrip("-").isdigit()


def _told(roll: Rolled) -> str:
    parts = filter(None, ("" if roll.symbols else roll.in_short, roll.outcome))
    return (": " if _is_total(roll) and not roll.item else ", ").join(parts)
