"""The animations of pools. However many roll in a move, they roll together on one screen."""

from collections.abc import Sequence

from hackdeck.rules.dice import Shown
from hackdeck.screens.animation.animations import (
    BURN,
    STAND_OUT,
    TUMBLE,
    Animation,
    frame_at,
    next_frame,
    tumble,
)
from hackdeck.screens.drawing import gauges
from hackdeck.screens.drawing.canvas import FOOT, HEIGHT, LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.dice import BURN_FRAMES, Tray, burning, die_sprite, unrolled
from hackdeck.screens.drawing.text import BOLD, LARGE, SMALL, clipped
from hackdeck.table.view import EventView

LONGEST_ROLL = 3.0
READ_A_POOL = 0.35
MOST_ROWS = HEIGHT // PAGE
NAME_LETTERS = 12  # in a row that is one line tall


def pool_dice(event: EventView) -> Sequence[Shown]:
    """Return a pool's dice, which have no faces if its loss was called. Other events have none."""
    return event.dice if event.countdown else event.called_dice


class _Pool:
    """One pool's part in a roll. `burnt` is the frame of the burn, and is negative before it."""

    def __init__(self, event: EventView) -> None:
        self.event, self.dice = event, pool_dice(event)
        self.lost = sum(shown.fate == "lost" for shown in self.dice)
        self.before = event.before.value if event.before else len(self.dice)
        self.loss = f"{self.lost} lost" if self.lost else "None lost"

    def count(self, burnt: int) -> str:
        left = self.before - self.lost * (burnt >= BURN_FRAMES // 2)
        return str(left).rjust(len(str(self.before)))

    def lay_out(self, tray: Tray) -> None:
        """If the tray cannot hold every die, the lost ones are shown first."""
        self.tray, self.places = tray, list(tray.places(len(self.dice)))
        if len(self.places) < len(self.dice):
            self.dice = sorted(self.dice, key=lambda shown: shown.fate != "lost")

    def draw_dice(self, canvas: Canvas, time: float, burnt: int, first: int = 0) -> None:
        if self.event.thrown and time < TUMBLE:
            tumble(canvas, self.dice, self.tray, time, first)
            return
        cell = self.tray.cell(len(self.dice))
        for (x, y), (die, face, fate) in zip(self.places, self.dice, strict=False):
            if fate == "kept":
                canvas.put(die_sprite(die, face, cell) if face else unrolled(cell, die), x, y)
            elif burnt < 0:
                canvas.put(die_sprite(die, face, cell, True), x, y)
            elif burnt < BURN_FRAMES:
                canvas.put(burning(die, face, cell, burnt), x, y)


class _Roll(Animation):
    """The dice tumble. Lost ones stand out and burn away, and the rest stay for `rest` seconds."""

    def __init__(self, pools: Sequence[_Pool], rest: float) -> None:
        self.event, self.whole = pools[0].event, True
        self.lands = TUMBLE * any(pool.event.thrown for pool in pools)
        self.burns = self.lands + STAND_OUT
        loses = any(pool.lost for pool in pools)
        self.still = self.burns + BURN * loses
        self.length = min(self.still + rest, LONGEST_ROLL)
        self.read_by = self.length - 0.1
        self.cues = [(0.0, "tumble")] * bool(self.lands) + [(self.burns, "burn")] * loses

    def draw(self, canvas: Canvas, time: float) -> float:
        self.draw_pools(canvas, time, frame_at(time - self.burns))
        if self.lands <= time < self.burns:
            return self.burns
        return next_frame(time) if time < self.still else self.length

    def draw_pools(self, canvas: Canvas, time: float, burnt: int) -> None:
        raise NotImplementedError


class PoolRoll(_Roll):
    """A lone pool has the whole screen."""

    def __init__(self, event: EventView) -> None:
        self.pool = _Pool(event)
        self.pool.lay_out(gauges.pool_tray(self.pool.before, gauges.FULL))
        super().__init__([self.pool], 0.2)

    def draw_pools(self, canvas: Canvas, time: float, burnt: int) -> None:
        canvas.text(canvas.fitted(self.event.who, LETTERS), 0, 0)
        gauges.numeral(canvas, self.pool.count(burnt), gauges.FULL)
        self.pool.draw_dice(canvas, time, burnt)
        if time >= self.lands:
            canvas.centred(self.pool.loss, FOOT)


class PoolsRoll(_Roll):
    """Each pool has a row with its name, dice, loss and count.

    If there are too many, those that lose dice get the rows, and the last row sums up the others.
    """

    def __init__(self, events: Sequence[EventView]) -> None:
        pools = [_Pool(event) for event in events]
        super().__init__(pools, READ_A_POOL * len(pools))
        self.rows, self.others = pools, pools[:0]
        if len(pools) > MOST_ROWS:
            pools.sort(key=lambda pool: (not pool.lost, pool.before - pool.lost))
            self.rows, self.others = pools[: MOST_ROWS - 1], pools[MOST_ROWS - 1 :]
        self.tall, self.pitch = {2: (32, 32), 3: (16, 24), 4: (16, 16)}.get(len(pools), (8, 8))
        self.font = {32: LARGE, 16: BOLD}.get(self.tall, SMALL)
        digits = max(len(str(pool.before)) for pool in self.rows)
        self.end = WIDTH - digits * self.font.width - 4  # the x at which the losses end
        start, width, top = 0, self.end, PAGE
        if self.tall == PAGE:
            letters = min(NAME_LETTERS, max(len(pool.event.who) for pool in self.rows))
            start, top = letters * SMALL.width + 3, 0
            width = self.end - start - (digits + 1) * SMALL.width
        for row, pool in enumerate(self.rows):
            pool.lay_out(Tray(start, row * self.pitch + top, width, self.tall - top))

    @property
    def told(self) -> Sequence[EventView]:
        return [pool.event for pool in self.rows]

    def draw_pools(self, canvas: Canvas, time: float, burnt: int) -> None:
        font, landed = self.font, time >= self.lands
        for row, pool in enumerate(self.rows):
            y, loss, letters = row * self.pitch, f"-{pool.lost}" * bool(pool.lost), NAME_LETTERS
            if self.tall > PAGE:
                loss = pool.loss
                letters = self.end // SMALL.width - (len(loss) + 1) * landed
            canvas.text(clipped(pool.event.who, letters), 0, y)
            canvas.right(loss * landed, self.end, y)
            drop = PAGE + 2 if font is LARGE else int(font is BOLD)
            canvas.right(pool.count(burnt), WIDTH, y + drop, font)
            pool.draw_dice(canvas, time, burnt, row)
        if self.others:
            lost = f": {sum(pool.lost for pool in self.others) or 'none'} lost"
            canvas.text(f"{len(self.others)} more pools{lost * landed}", 0, FOOT)
