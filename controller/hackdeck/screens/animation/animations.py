"""The animations of rolls and banners. Each is a run of frames with cues at set moments."""

from collections.abc import Iterator, Sequence

from hackdeck.rules.dice import Shown
from hackdeck.screens.drawing import gauges
from hackdeck.screens.drawing.canvas import FOOT, HEIGHT, LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.dice import (
    BURN_FRAMES,
    TURNS,
    Tray,
    burning,
    die_sprite,
    symbol_tile,
)
from hackdeck.screens.drawing.icons import icon
from hackdeck.screens.drawing.text import BODY, BOLD, LARGE, SMALL, Sprite, cells, wrapped
from hackdeck.table.view import EventView

FRAME = 1 / 32
TUMBLE, STAND_OUT, BURN = 0.8, 0.4, 0.4
GLANCE = 0.5


class Animation:
    event: EventView
    length: float
    read_by: float  # the time by which its outcome has been on show long enough to be read
    whole: bool  # it draws all of the event's `brief`
    cues: Sequence[tuple[float, str]] = ()

    def draw(self, canvas: Canvas, time: float) -> float:
        """Draw the frame at `time`, and give the time of the next."""
        raise NotImplementedError


def tumble(canvas: Canvas, dice: Sequence[Shown], tray: Tray, time: float) -> float:
    """Dice take turns to flip, which keeps a frame within what a slow bus can carry."""
    frame, cell = int(time / FRAME + 1e-6), tray.cell(len(dice))
    for index, ((x, y), (die, _, _)) in enumerate(zip(tray.places(len(dice)), dice, strict=False)):
        flips = (frame + index) // 2
        face = (flips * 7 + index * 5) % die.sides + 1
        canvas.put(die_sprite(die, face, cell, False, TURNS[(flips + index) % len(TURNS)]), x, y)
    return (frame + 1) * FRAME


class PoolRoll(Animation):
    """The pool tumbles where it lay. Lost dice stand out, and then burn away."""

    def __init__(self, event: EventView) -> None:
        self.event = event
        self.lost = sum(shown.fate == "lost" for shown in event.dice)
        self.lands = TUMBLE * event.thrown
        self.burns = self.lands + STAND_OUT
        self.length = self.burns + (BURN + 0.2 if self.lost else 0.2)
        self.read_by, self.whole = self.length - 0.1, True
        self.cues = [(0.0, "tumble")] * event.thrown + [(self.burns, "burn")] * bool(self.lost)
        # If the tray cannot hold every die, the lost ones are shown first.
        self.count = event.before.value if event.before else len(event.dice)
        self.tray = gauges.pool_tray(self.count, gauges.FULL)
        crowded = len(list(self.tray.places(len(event.dice)))) < len(event.dice)
        self.dice = sorted(event.dice, key=lambda d: d.fate != "lost") if crowded else event.dice

    def draw(self, canvas: Canvas, time: float) -> float:
        tray, count = self.tray, len(self.dice)
        frame = int((time - self.burns) / BURN * BURN_FRAMES + 1e-6) if time >= self.burns else -1
        canvas.text(canvas.fitted(self.event.who, LETTERS), 0, 0)
        burnt = self.lost if frame >= BURN_FRAMES // 2 else 0
        gauges.numeral(canvas, str(self.count - burnt).rjust(len(str(self.count))), gauges.FULL)
        if time < self.lands:
            return tumble(canvas, self.dice, tray, time)
        cell = tray.cell(count)
        for (x, y), (die, face, fate) in zip(tray.places(count), self.dice, strict=False):
            if fate == "kept" or frame < 0:
                canvas.put(die_sprite(die, face, cell, fate == "lost"), x, y)
            elif frame < BURN_FRAMES:
                canvas.put(burning(die, face, cell, frame), x, y)
        canvas.centred(f"{self.lost} lost" if self.lost else "None lost", FOOT)
        return self.burns + (frame + 1) * BURN / BURN_FRAMES


def _tiles(dice: Sequence[Shown]) -> Iterator[tuple[Sprite, int, int]]:
    """Lay out dice with symbols in at most two rows. The opposing dice are drawn solid."""
    x, y = 0, PAGE + 1
    for die, face, _ in dice:
        opposing = any("threat" in names for names in die.symbols)
        tile = symbol_tile(die.symbols[face - 1], opposing)
        if x + tile.width > WIDTH:
            if y > 2 * PAGE:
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
        self.tiles = list(_tiles(event.dice)) if self.by_symbols else []
        self.below = self.tiles[-1][2] + 15 if self.tiles else 3 * PAGE  # the y below the tiles
        self.room = (HEIGHT - self.below - 18) // PAGE if self.by_symbols else 4
        self.whole = len(wrapped(self.outcome, LETTERS)) <= self.room
        self.cues = [(0.0, "tumble")] * bool(self.lands)
        self.cues += [(self.lands, event.cue)] * bool(event.cue and not event.banner)

    def draw(self, canvas: Canvas, time: float) -> float:
        event, landed = self.event, time >= self.lands
        canvas.text(canvas.fitted(event.who, LETTERS), 0, 0)
        tray = Tray(0, PAGE, WIDTH, 4 * PAGE) if self.by_symbols else Tray(0, PAGE, 80, 3 * PAGE)
        if not landed:
            return tumble(canvas, event.dice, tray, time)
        if self.by_symbols:
            for tile in self.tiles:
                canvas.put(*tile)
            self._net_symbols(canvas, self.below)
        else:
            self._dice(canvas, tray)
            canvas.right(event.score[:3], WIDTH, PAGE + 2, LARGE)
            self._in_words(canvas)
        return self.length

    def _in_words(self, canvas: Canvas) -> None:
        """Draw the outcome as large as it fits, below the working if there is room for both."""
        working = wrapped(self.event.working, LETTERS, 2)
        for font, above in ((BOLD, working), (BODY, working), (SMALL, working), (SMALL, [])):
            top = 4 * PAGE + len(above) * PAGE + (font is not SMALL)
            if len(wrapped(self.outcome, WIDTH // font.width)) * font.size <= HEIGHT - top:
                break
        canvas.lines(above, 0, 4 * PAGE)
        canvas.lines(wrapped(self.outcome, WIDTH // font.width, 4), 0, top, font)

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
        words = wrapped(self.outcome, LETTERS, self.room)
        canvas.lines(words, 0, HEIGHT - len(words) * PAGE)


class Banner(Animation):
    """Large words above their subject, with bars that close in on a loss or open on a win."""

    FRAMES, FRAME_SECONDS = 8, 0.05

    def __init__(self, event: EventView) -> None:
        self.event, self.good = event, event.cue in ("granted", "success", "hand-over")
        self.lines = wrapped(event.banner.upper(), WIDTH // LARGE.width)
        self.font = LARGE
        if len(self.lines) > 2 or max(map(cells, event.banner.split())) > WIDTH // LARGE.width:
            self.font, self.lines = BOLD, wrapped(event.banner.upper(), WIDTH // BOLD.width, 3)
        self.pitch = 22 if self.font is LARGE else 14
        room = 1 if len(self.lines) > 1 else 3
        self.about = wrapped(event.who if event.working else event.brief, LETTERS, room)
        self.whole = not event.working and len(wrapped(event.brief, LETTERS)) <= room
        self.length, self.read_by = 1.5, GLANCE
        self.cues = [(0.0, event.cue or "alarm")]

    def draw(self, canvas: Canvas, time: float) -> float:
        tall = len(self.lines) * self.pitch
        top = (HEIGHT - tall - len(self.about) * PAGE) // 2
        for row, line in enumerate(self.lines):
            canvas.centred(line, top + row * self.pitch, self.font)
        for row, line in enumerate(self.about):
            canvas.centred(line, top + tall + row * PAGE)
        frame = min(int(time / self.FRAME_SECONDS + 1e-6) + 1, self.FRAMES)
        reach = WIDTH // 2 * frame // self.FRAMES
        for y in (0, HEIGHT - 4):
            if self.good:
                canvas.fill(WIDTH // 2 - reach, y + 1, 2 * reach, 2)
            for x in range(0, 0 if self.good else reach, 8):
                canvas.fill(x, y, 5, 4)
                canvas.fill(WIDTH - 5 - x, y, 5, 4)
        return frame * self.FRAME_SECONDS if frame < self.FRAMES else self.length
