"""Helpers that press the buttons as a player would, and read text off the panel's pixels."""

from hackdeck.screens.drawing import canvas, time_digits
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.gauges import squeezed
from hackdeck.screens.drawing.text import BODY, BOLD, HUGE, LARGE, SMALL, lettering

FONTS = (SMALL, BODY, BOLD, LARGE, HUGE)
SQUEEZED = {HUGE: 36, LARGE: 18}  # their heights above the line of the last roll


class PanelUser:
    """Presses at a human pace, and counts them."""

    def __init__(self, deck):
        self.deck, self.presses = deck, 0

    @property
    def stack(self):
        return self.deck.daemon.controller.stack

    def press(self, buttons, watch=True):
        """Press each of some buttons in turn, and watch any animation to its end."""
        for button in buttons.split():
            self.presses += 1
            self.deck.press(button)
            self.deck.wait(0.4 if watch else 0)
            while watch and self.stack.animations.playing(self.deck.clock.now):
                self.deck.wait(0.5)
        return self

    def hold(self, button):
        self.presses += 1
        self.deck.hold(button)
        return self

    def labels(self):
        return [row.label for row in self.stack.top.rows]

    def reach(self, label):
        """Move the cursor, the shorter way round, to the first row that begins with `label`."""
        labels = self.labels()
        matches = [index for index, row in enumerate(labels) if row.startswith(label)]
        assert matches, f"no {label} in {labels}"
        down = (matches[0] - self.stack.top.cursor) % len(labels)
        up = len(labels) - down
        return self.press("down " * down if down <= up else "up " * up)

    def pick(self, *labels, by="ok"):
        """Pick these rows one after another. `by` is the button for the last."""
        for label in labels[:-1]:
            self.reach(label).press("ok")
        return self.reach(labels[-1]).press(by)


def _rows(image):
    dots = image.convert("L").tobytes()
    return [dots[y * image.width : (y + 1) * image.width] for y in range(image.height)]


def holds(image, sprite):
    """Is this exact block of pixels somewhere in the image, lit or dark?"""
    picture, lit = _rows(image), _rows(sprite.crop(sprite.getbbox()))
    dark = [bytes(255 - dot for dot in row) for row in lit]
    return any(
        all(picture[y + down].startswith(row, x) for down, row in enumerate(block))
        for block in (lit, dark)
        for y in range(len(picture) - len(block) + 1)
        if block[0] in picture[y]
        for x in range(image.width - len(block[0]) + 1)
    )


def shows(deck, text, *fonts):
    """Is the text on the glass, on one line, in one of these fonts or else in any?"""
    image = deck.screen()
    sprites = [lettering(text, font) for font in fonts or FONTS]
    sprites += [squeezed(text, f, tall) for f, tall in SQUEEZED.items() if f in (fonts or FONTS)]
    return any(holds(image, sprite) for sprite in sprites)


def shows_time(deck, text):
    """Is this time on the glass in large digits?"""
    for size in (time_digits.LOW, time_digits.NARROW, time_digits.TALL, time_digits.FULL):
        if time_digits.width_of(text, size) <= canvas.WIDTH:
            wanted = Canvas(0)
            time_digits.draw_time(wanted, text, 0, 4, size)
            if holds(deck.screen(), wanted.image):
                return True
    return False
