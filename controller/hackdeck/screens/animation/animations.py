"""The animations of rolls and banners. Each is a run of frames with cues at set moments."""

import math
from collections.abc import Iterator, Sequence

from hackdeck.rules.dice import Die, Shown
from hackdeck.screens.drawing.canvas import HEIGHT, LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.dice import CELLS, Tray, die_sprite, symbol_tile
from hackdeck.screens.drawing.icons import icon
from hackdeck.screens.drawing.text import BODY, BOLD, LARGE, SMALL, Sprite, cells, wrapped
from hackdeck.table.view import EventView

# Frames are drawn by the clock. A bus that cannot carry them all is sent the newest.
FRAME = 1 / 60
TURN_STEP = 5  # degrees
TUMBLE, STAND_OUT, BURN = 0.8, 0.4, 0.4
GLANCE = 0.5


class Animation:
    event: EventView
    length: float
    lands = 0.0  # the time until which its outcome is not yet known
    read_by: float  # the time by which its outcome has been on show long enough to be read
    whole: bool  # it draws all of the event's `brief`
    cues: Sequence[tuple[float, str]] = ()

    @property
    def told(self) -> Sequence[EventView]:
        """The events that need no notice once this has been seen."""
        return [self.event] * self.whole

    def draw(self, canvas: Canvas, time: float) -> float:
        """Draw the frame at `time`, and give the time of the next."""
        raise NotImplementedError


def frame_at(time: float) -> int:
    return math.floor(time / FRAME + 1e-6)


def next_frame(time: float) -> float:
    return (frame_at(time) + 1) * FRAME


def tumbling(die: Die, cell: int, time: float, index: int = 0) -> Sprite:
    """A die that spins ever more slowly until it lands. Neighbours spin opposite ways."""
    left = frame_at(TUMBLE) - frame_at(time)
    steps = left + left * left // (40 + index % 3 * 12)
    if cell == CELLS[-1]:  # these have few poses, so they take turns to change
        steps += index
    face = ((steps + index * 3) // 10 * 7 + index * 5) % die.sides + 1
    turn = (steps if index % 2 else -steps) * TURN_STEP % 180
    return die_sprite(die, face, cell, False, turn or 180)


def tumble(canvas: Canvas, dice: Sequence[Shown], tray: Tray, time: float, first: int = 0) -> float:
    cell = tray.cell(len(dice))
    for index, ((x, y), shown) in enumerate(zip(tray.places(len(dice)), dice, strict=False), first):
        canvas.put(tumbling(shown.die, cell, time, index), x, y)
    return next_frame(time)


def _tiles(dice: Sequence[Shown], top: int) -> Iterator[tuple[Sprite, int, int]]:
    """Lay out dice with symbols in at most two rows. The opposing dice are drawn solid."""
    x, y = 0, top + (top == PAGE)
    for die, face, _ in dice:
        opposing = any("threat" in names for names in die.symbols)
        tile = symbol_tile(die.symbols[face - 1], opposing)
        if x + tile.width > WIDTH:
            if y > top + PAGE:
                return
            x, y = 0, y + tile.height + 1
        yield tile, x, y
        x += tile.width + 1


class CheckRoll(Animation):
    """Any roll but a pool's. It shows the dice, then the outcome in large type and in words."""

    def __init__(self, event: EventView) -> None:
        self.event, self.lands = event, TUMBLE * (event.thrown and bool(event.dice))
        self.symbols, self.by_symbols = event.symbols or (), event.symbols is not None
        self.outcome = event.outcome[:1].upper() + event.outcome[1:]
        letters = cells(event.working) + cells(event.outcome)
        reading = 0.9 if event.banner else min(0.7 + letters / 25, 4)
        self.length = self.lands + reading + 1.2 * self.by_symbols
        self.read_by = self.lands + GLANCE
        self.heading = wrapped(event.who, LETTERS, 2)
        self.top = max(1, len(self.heading)) * PAGE
        self.tiles = list(_tiles(event.dice, self.top)) if self.by_symbols else []
        self.below = self.tiles[-1][2] + 15 if self.tiles else 3 * PAGE  # the y below the tiles
        self.room = (HEIGHT - (self.below + 18 if self.by_symbols else self.top + 24)) // PAGE
        self.whole = len(wrapped(self.outcome, LETTERS)) <= self.room
        self.cues = [(0.0, "tumble")] * bool(self.lands)
        self.cues += [(self.lands, event.cue)] * bool(event.cue and not event.banner)

    def draw(self, canvas: Canvas, time: float) -> float:
        event, landed = self.event, time >= self.lands
        canvas.lines(self.heading, 0, 0)
        tray = Tray(0, self.top, *((WIDTH, 4 * PAGE) if self.by_symbols else (80, 3 * PAGE)))
        if not landed:
            return tumble(canvas, event.dice, tray, time)
        if self.by_symbols:
            for tile in self.tiles:
                canvas.put(*tile)
            self._net_symbols(canvas, self.below)
        else:
            self._dice(canvas, tray)
            canvas.right(event.score[:3], WIDTH, self.top + 2, LARGE)
            self._in_words(canvas)
        return self.length

    def _in_words(self, canvas: Canvas) -> None:
        """Draw the outcome as large as it fits, below the working if there is room for both."""
        working = wrapped(self.event.working, LETTERS, 2)
        for font, above in ((BOLD, working), (BODY, working), (SMALL, working), (SMALL, [])):
            top = self.top + 3 * PAGE + len(above) * PAGE + (font is not SMALL)
            if len(wrapped(self.outcome, WIDTH // font.width)) * font.size <= HEIGHT - top:
                break
        canvas.lines(above, 0, self.top + 3 * PAGE)
        canvas.lines(wrapped(self.outcome, WIDTH // font.width, self.room), 0, top, font)

    def _dice(self, canvas: Canvas, tray: Tray) -> None:
        dice = self.event.dice
        cell = tray.cell(len(dice))
        for (x, y), (die, face, fate) in zip(tray.places(len(dice)), dice, strict=False):
            canvas.put(die_sprite(die, face, cell, fate == "minus"), x, y)
            if fate == "dropped":
                canvas.fill(x, y + cell // 2 - 2, cell - 2, 2)

    def _net_symbols(self, canvas: Canvas, y: int) -> None:
        x, scale = 0, 1 if len(self.symbols) > 3 else 2
        for number, name in self.symbols:
            x = canvas.text(str(number), x, y + 3, BOLD)
            canvas.put(icon(name, scale), x + 1, y + (5 if scale == 1 else 0))
            x += 9 * scale + 8
        if not self.symbols:
            canvas.text("No symbols left", 0, y + 4, BODY)
        words = wrapped(self.outcome, LETTERS) if self.whole else []  # or it follows as a notice
        canvas.lines(words, 0, HEIGHT - len(words) * PAGE)


class Banner(Animation):
    """Large words above their subject, with bars that close in on a loss or open on a win."""

    FRAMES = 24

    def __init__(self, event: EventView) -> None:
        self.event, self.good = event, event.cue in ("granted", "success", "hand-over")
        self.lines = wrapped(event.banner.upper(), WIDTH // LARGE.width)
        self.font = LARGE
        if len(self.lines) > 2 or max(map(cells, event.banner.split())) > WIDTH // LARGE.width:
            self.font, self.lines = BOLD, wrapped(event.banner.upper(), WIDTH // BOLD.width, 3)
        self.pitch = 21 if self.font is LARGE else 14
        room = min(3, (HEIGHT - 6 - len(self.lines) * self.pitch) // PAGE)
        self.whole = not event.working and len(wrapped(event.brief, LETTERS)) <= room
        self.about = wrapped(event.brief if self.whole else event.who, LETTERS, room)
        self.length, self.read_by = 1.5, GLANCE
        self.cues = [(0.0, event.cue or "alarm")]

    def draw(self, canvas: Canvas, time: float) -> float:
        tall = len(self.lines) * self.pitch
        top = (HEIGHT - tall - len(self.about) * PAGE) // 2
        for row, line in enumerate(self.lines):
            canvas.centred(line, top + row * self.pitch, self.font)
        for row, line in enumerate(self.about):
            canvas.centred(line, top + tall + row * PAGE)
        frame = min(frame_at(time) + 1, self.FRAMES)
        reach = WIDTH // 2 * frame // self.FRAMES
        thick = min(4, top - 1)
        for y in (0, HEIGHT - thick):
            if self.good:
                canvas.fill(WIDTH // 2 - reach, y + (thick - 2) // 2, 2 * reach, 2)
            for x in () if self.good else range(reach - 8, -5, -8):
                canvas.fill(x, y, 5, thick)
                canvas.fill(WIDTH - 5 - x, y, 5, thick)
        return next_frame(time) if frame < self.FRAMES else self.length
