"""The animation of a scene's ending."""

import math
from random import Random

from PIL import ImageDraw

from hackdeck.screens.animation.animations import Banner, next_frame
from hackdeck.screens.drawing.canvas import HEIGHT, WIDTH, Canvas
from hackdeck.screens.drawing.text import LARGE
from hackdeck.table.view import EventView

MOVES_FOR, RING_EVERY = 2.0, 0.375
_RAYS = [(math.cos(ray * math.pi / 24), math.sin(ray * math.pi / 24) * 0.7) for ray in range(48)]
# Each bar's x, and how late it falls, from 0 to 1.
_BARS = list(zip(range(2, WIDTH, 8), iter(Random(1).random, None), strict=False))


class Finale(Banner):
    """Rings of sparks burst from a win. A loss is buried by bars that fall from the top."""

    def __init__(self, event: EventView) -> None:
        super().__init__(event)
        self.length, self.whole = MOVES_FOR + 0.5, True

    def draw(self, canvas: Canvas, time: float) -> float:
        (_sparks if self.event.cue == "won" else _bars)(canvas, min(time, MOVES_FOR))
        words = self.event.banner
        wide = min(WIDTH, len(words) * LARGE.width + 6)
        canvas.fill((WIDTH - wide) // 2, 18, wide, LARGE.height + 8, lit=False)
        canvas.centred(words, 22, LARGE)
        return next_frame(time) if time < MOVES_FOR else self.length


def _sparks(canvas: Canvas, time: float) -> None:
    draw = ImageDraw.Draw(canvas.image)
    for ring in range(int(time / RING_EVERY) + 1):
        age = time - ring * RING_EVERY
        near, far = 16 + 40 * age, 20 + 48 * age
        for across, down in _RAYS[ring % 2 :: 2]:
            if abs(near * across) < WIDTH / 2 and abs(near * down) < HEIGHT / 2:
                ends = [(WIDTH / 2 + r * across, HEIGHT / 2 + r * down) for r in (near, far)]
                draw.line(ends, 255, 2)


def _bars(canvas: Canvas, time: float) -> None:
    for x, delay in _BARS:
        falling = max(0, time + 0.15 - 1.35 * delay)
        canvas.fill(x, 0, 3, min(HEIGHT, round(HEIGHT * falling**2)))
