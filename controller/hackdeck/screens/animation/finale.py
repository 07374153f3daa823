"""The animation of a scene's ending."""

import math
from functools import cache
from random import Random

from PIL import Image, ImageDraw

from hackdeck.screens.animation.animations import Banner
from hackdeck.screens.drawing.canvas import HEIGHT, WIDTH, Canvas
from hackdeck.screens.drawing.text import LARGE, Sprite
from hackdeck.table.view import EventView

FRAMES, FRAME_SECONDS = 16, 0.125  # a whole frame takes 0.1 s on the slowest bus


class Finale(Banner):
    """Rings of sparks burst from a win. A loss is buried by bars that fall from the top."""

    def __init__(self, event: EventView) -> None:
        super().__init__(event)
        self.length, self.whole = FRAMES * FRAME_SECONDS + 0.5, True

    def draw(self, canvas: Canvas, time: float) -> float:
        frame = min(int(time / FRAME_SECONDS + 1e-6), FRAMES - 1)
        canvas.put(_sparks(frame) if self.event.cue == "won" else _bars(frame), 0, 0)
        words = self.event.banner
        wide = min(WIDTH, len(words) * LARGE.width + 6)
        canvas.fill((WIDTH - wide) // 2, 18, wide, LARGE.height + 8, lit=False)
        canvas.centred(words, 22, LARGE)
        return (frame + 1) * FRAME_SECONDS if frame < FRAMES - 1 else self.length


@cache
def _sparks(frame: int) -> Sprite:
    sprite = Image.new("1", (WIDTH, HEIGHT))
    draw = ImageDraw.Draw(sprite)
    for ring in range(frame % 3, frame + 1, 3):
        near, far = 16 + 5 * ring, 20 + 6 * ring
        for ray in range(24):
            angle = (ray + ring // 3 % 2 / 2) * math.pi / 12
            across, down = math.cos(angle), math.sin(angle) * 0.7
            ends = [(WIDTH / 2 + r * across, HEIGHT / 2 + r * down) for r in (near, far)]
            draw.line(ends, 255, 2)
    return sprite


@cache
def _bars(frame: int) -> Sprite:
    sprite, delays = Image.new("1", (WIDTH, HEIGHT)), Random(1)
    for x in range(2, WIDTH, 8):
        fallen = max(0, frame + 1 - delays.randrange(6)) ** 2
        sprite.paste(255, (x, 0, x + 3, min(HEIGHT, fallen)))
    return sprite
