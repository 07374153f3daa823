"""The animations of clocks, usage dice, tension pools and codes."""

import math

from hackdeck.rules.dice import Die
from hackdeck.rules.gauge import Gauge
from hackdeck.screens.animation.animations import (
    BURN,
    FRAME,
    STAND_OUT,
    TUMBLE,
    Animation,
    next_frame,
    tumble,
    tumbling,
)
from hackdeck.screens.drawing import trackers
from hackdeck.screens.drawing.canvas import FOOT, LETTERS, Canvas
from hackdeck.screens.drawing.dice import BURN_FRAMES, burning, die_sprite
from hackdeck.screens.drawing.gauges import FULL
from hackdeck.screens.drawing.trackers import LARGE_DIE
from hackdeck.table.view import EventView


class TrackerChange(Animation):
    """A tracker's name, its picture as it changes, and the outcome once the dice have landed."""

    moves_for = 0.3  # the seconds for which the picture moves, once any dice have landed
    rests_for = 0.15

    def __init__(self, event: EventView, before: Gauge, after: Gauge) -> None:
        self.event, self.before, self.after = event, before, after
        self.lands = TUMBLE * (event.thrown and after.kind != "clock")
        self.length = self.lands + self.moves_for + self.rests_for
        self.read_by, self.whole = self.lands, True
        self.cues = [(0.0, "tumble")] * bool(self.lands)
        self.cues += [(self.lands, event.cue)] * bool(event.cue and not event.banner)

    def draw(self, canvas: Canvas, time: float) -> float:
        canvas.text(canvas.fitted(self.after.label, LETTERS), 0, 0)
        if time < self.lands:
            self.draw_tumble(canvas, time)
        else:
            self.draw_move(canvas, min(1.0, (time - self.lands + FRAME) / self.moves_for))
            words = self.event.outcome
            canvas.centred(words[:1].upper() + words[1:], FOOT)
        moving = time < self.lands + self.moves_for
        return next_frame(time) if moving else self.length

    def draw_tumble(self, canvas: Canvas, time: float) -> None:
        raise NotImplementedError

    def draw_move(self, canvas: Canvas, done: float) -> None:
        """Draw the picture when the share `done` of its move is over."""
        raise NotImplementedError


class ClockFill(TrackerChange):
    """The light sweeps round the pie, or along the bar."""

    def draw_move(self, canvas: Canvas, done: float) -> None:
        filled = self.before.value + (self.after.value - self.before.value) * done
        trackers.draw_clock(canvas, self.after, FULL, filled)


class UsageRoll(TrackerChange):
    """The die tumbles and lands. On a 1 or a 2 it stands out, burns, and leaves a smaller one."""

    moves_for, rests_for = STAND_OUT + BURN, 0.3

    def draw_tumble(self, canvas: Canvas, time: float) -> None:
        sprite = tumbling(Die(self.before.value), LARGE_DIE, time)
        trackers.draw_usage(canvas, self.before, FULL, sprite)

    def draw_move(self, canvas: Canvas, done: float) -> None:
        die, face = Die(self.before.value), int(self.event.score)
        steps_down = self.after.value != self.before.value
        frame = int((done * self.moves_for - STAND_OUT) / BURN * BURN_FRAMES // 1)
        if frame < 0 or not steps_down:
            sprite = die_sprite(die, face, LARGE_DIE, steps_down)
            trackers.draw_usage(canvas, self.before, FULL, sprite)
        elif done < 1:
            sprite = burning(die, face, LARGE_DIE, min(frame, BURN_FRAMES - 1))
            trackers.draw_usage(canvas, self.before, FULL, sprite)
        else:
            trackers.draw_usage(canvas, self.after, FULL)


class TensionDrop(TrackerChange):
    """A die falls into the bowl, and bounces once."""

    DROP, BOUNCE = 13, 4  # pixels

    def draw_move(self, canvas: Canvas, done: float) -> None:
        falling, bouncing = 1 - (2 * done) ** 2, 1 - (4 * done - 3) ** 2
        height = max(self.DROP * falling, self.BOUNCE * bouncing)
        trackers.draw_tension(canvas, self.after, FULL, round(height))


class TensionRoll(TrackerChange):
    """The dice tumble in the bowl. Any that shows a 1 stands out and trembles."""

    moves_for, rests_for = 0.5, 0.5

    def draw_tumble(self, canvas: Canvas, time: float) -> None:
        tumble(canvas, self.event.dice, trackers.draw_bowl(canvas, self.before, FULL), time)

    def draw_move(self, canvas: Canvas, done: float) -> None:
        tray, dice = trackers.draw_bowl(canvas, self.before, FULL), self.event.dice
        shake = _shake(done, 2)
        for (x, y), (die, face, fate) in zip(tray.places(len(dice)), dice, strict=False):
            is_one = fate == "lost"
            canvas.put(die_sprite(die, face, tray.cell(len(dice)), is_one), x + shake * is_one, y)


class CodeTry(TrackerChange):
    """The padlock springs open, or shakes and loses a try."""

    moves_for, rests_for = 0.4, 0.5

    def draw_move(self, canvas: Canvas, done: float) -> None:
        if self.after.value == self.before.value:
            trackers.draw_code(canvas, self.after, FULL, lift=round(done * 5))
        else:
            shake = _shake(done, 6)
            trackers.draw_code(canvas, self.after if done > 0.5 else self.before, FULL, shake)


def _shake(done: float, pixels: int) -> int:
    """Swing from side to side three times, by less each time."""
    return round(pixels * (1 - done / 2) * math.sin(6 * math.pi * done))


def tracker_animation(event: EventView) -> Animation | None:
    """Return the animation of a change to a tracker other than a pool, if the event is one."""
    if not (event.before and event.after):
        return None
    kinds = {"clock": ClockFill, "usage": UsageRoll, "code": CodeTry, "tension": TensionDrop}
    kind = kinds.get(event.after.kind)
    if kind is TensionDrop and event.working:
        kind = TensionRoll if event.dice else None
    return kind(event, event.before, event.after) if kind else None
