"""Watching all that the panel draws, for text that is cut off or drawn over."""

from PIL import Image, ImageChops

from hackdeck.screens.animation.animation_queue import AnimationQueue
from hackdeck.screens.drawing.canvas import HEIGHT, WIDTH, Canvas
from hackdeck.screens.drawing.text import SMALL, cells, lettering

# These end in dots because they lead to another screen.
OWN_DOTS = ("More…", "Exact length…", "Own numbers…", "Someone new…", "Spell a name…")


class TextWatch:
    """Collects `faults`. A text that scrolls by in full on a resting screen is not one."""

    def __init__(self, patch):
        self.faults = set()
        self._canvas, self._drawn, self._text, self._scrolling = None, [], None, set()
        for name in ("text", "put", "fill", "fitted"):
            patch.setattr(Canvas, name, self._watching(name, getattr(Canvas, name)))
        animate = AnimationQueue.draw

        def draw(queue, canvas):
            animate(queue, canvas)
            if canvas is self._canvas:  # an animation is over before its text could scroll by
                self.faults |= {f"cut short: {text}" for text in self._scrolling}

        patch.setattr(AnimationQueue, "draw", draw)

    def _watching(self, name, real):
        def watched(canvas, *args, **named):
            if canvas is not self._canvas:
                self._canvas, self._drawn, self._scrolling = canvas, [], set()
            return getattr(self, f"_on_{name}")(real, canvas, *args, **named)

        return watched

    def _on_fitted(self, real, canvas, text, letters):
        shown = real(canvas, text, letters)
        if cells(text) > letters:
            self._scrolling.add(shown)
        return shown

    def _on_text(self, real, canvas, text, x, y, font=SMALL, lit=True):
        if text.endswith("…") and text not in OWN_DOTS and text.lstrip("•") not in self._scrolling:
            self.faults.add(f"cut short: {text}")
        if box := text and lettering(text, font).getbbox():
            left, top, right, foot = x + box[0], y + box[1], x + box[2], y + box[3]
            if left < 0 or top < 0 or right > WIDTH or foot > HEIGHT:
                self.faults.add(f"past the edge: {text}")
        self._text = text
        try:
            return real(canvas, text, x, y, font, lit)
        finally:
            self._text = None

    def _on_put(self, real, canvas, sprite, x, y, lit=True):
        ink = Image.new("1", (WIDTH, HEIGHT))
        ink.paste(sprite, (x, y))
        for text, old in self._drawn:
            if (text or self._text) and ImageChops.logical_and(ink, old).getbbox():
                self.faults.add(f"overlap: {text or 'a picture'} / {self._text or 'a picture'}")
        self._drawn.append((self._text, ink))
        real(canvas, sprite, x, y, lit)

    def _on_fill(self, real, canvas, x, y, width, height, lit=True):
        """A filled box, such as a notice's, hides what was there on purpose."""
        for _, ink in self._drawn:
            ink.paste(0, (x, y, x + max(width, 0), y + max(height, 0)))
        real(canvas, x, y, width, height, lit)
