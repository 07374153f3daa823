"""Notices, which are lines of text in a box over the foot of the screen, a page at a time."""

from typing import NamedTuple

from hackdeck.screens.drawing.canvas import HEIGHT, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.text import SMALL, cells, wrapped

LETTERS = (WIDTH - 6) // SMALL.width
PAGE_LINES = 6
MOST_LINES = 20 * PAGE_LINES
GLANCE = 1.0  # after this long on show, a page may give way to newer events
OVERFLOW = "…and more: see the Log"


class _Line(NamedTuple):
    text: str
    lasting: bool


class Notices:
    """A lasting notice waits until it has been shown. Any other gives way to the next."""

    def __init__(self) -> None:
        self._lines: list[_Line] = []
        self._since: float | None = None  # when the first page was first drawn
        self._on_show = 0  # the number of lines on that page

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, text: str, *, lasting: bool = False) -> None:
        self._lines += [_Line(line, lasting) for line in wrapped(text, LETTERS)]
        if len(self._lines) > MOST_LINES:
            self._lines[: -MOST_LINES + 1] = [_Line(OVERFLOW, True)]
        self._since = None

    def make_way(self, now: float) -> None:
        """Drop the page that has been read and all that is not lasting, for a new event."""
        if self._since is not None and now - self._since >= GLANCE:
            self._turn_page()
        self._lines = [line for line in self._lines if line.lasting]
        self._since = None

    def dismiss(self) -> None:
        """A press puts away the page that is on show."""
        if self._since is not None:
            self._turn_page()

    def clear(self) -> None:
        self._lines, self._since = [], None

    def draw(self, canvas: Canvas) -> None:
        if self._since is not None and canvas.now >= self._until(self._since) - 1e-6:
            self._turn_page()
        if not self._lines:
            return
        if self._since is None:
            self._since, self._on_show = canvas.now, min(len(self._lines), PAGE_LINES)
        draw_box(canvas, [line.text for line in self._lines[: self._on_show]])
        canvas.again_at(self._until(self._since))

    def _until(self, since: float) -> float:
        return since + 1.2 + sum(cells(line.text) for line in self._lines[: self._on_show]) / 20

    def _turn_page(self) -> None:
        self._lines, self._since = self._lines[self._on_show :], None


def draw_box(canvas: Canvas, lines: list[str]) -> None:
    top = HEIGHT - len(lines) * PAGE - 4
    canvas.fill(0, top - 4, WIDTH, 4, lit=False)
    canvas.box(0, top, WIDTH, HEIGHT - top)
    canvas.lines(lines, 4, top + 2)
