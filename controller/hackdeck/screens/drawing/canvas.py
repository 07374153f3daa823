"""One frame being drawn. Text and shapes are cached sprites, so drawing is only pasting."""

from PIL import Image

from hackdeck.screens.drawing.text import SMALL, Font, Sprite, cells, clipped, lettering, split_at

WIDTH, HEIGHT = 128, 64
LETTERS = WIDTH // SMALL.width  # in one line of small text
PAGE = 8  # the panel's memory is in rows this tall, so what moves should line up with them
FOOT = HEIGHT - PAGE
SCROLL_SECONDS, SCROLL_REST, SCROLL_PASSES = 0.22, 5, 2


class Canvas:
    """`since` is when what is on show last changed. `due` is when it next needs drawing."""

    def __init__(self, now: float, since: float = 0.0) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.now, self.since = now, since
        self.due: float | None = None
        self._paste = self.image.im.paste  # Image.paste spends five times as long on its checks

    def again_at(self, when: float) -> None:
        self.due = when if self.due is None else min(self.due, when)

    def put(self, sprite: Sprite, x: int, y: int, lit: bool = True) -> None:
        width, height = sprite.size
        self._paste(255 if lit else 0, (x, y, x + width, y + height), sprite.im)

    def fill(self, x: int, y: int, width: int, height: int, lit: bool = True) -> None:
        if width > 0 and height > 0:
            self._paste(255 if lit else 0, (x, y, x + width, y + height))

    def box(self, x: int, y: int, width: int, height: int) -> None:
        self.fill(x, y, width, height)
        self.fill(x + 1, y + 1, width - 2, height - 2, lit=False)

    def text(self, text: str, x: int, y: int, font: Font = SMALL, lit: bool = True) -> int:
        """Draw text, and return the x at which it ends."""
        if text:
            self.put(lettering(text, font), x, y, lit)
        return x + cells(text) * font.width

    def right(self, text: str, end: int, y: int, font: Font = SMALL, lit: bool = True) -> int:
        """Draw text that ends at `end`, and return the x at which it starts."""
        self.text(text, x := end - cells(text) * font.width, y, font, lit)
        return x

    def centred(self, text: str, y: int, font: Font = SMALL) -> None:
        text = self.fitted(text, WIDTH // font.width)
        self.text(text, (WIDTH - cells(text) * font.width + 1) // 2, y, font)

    def tag(self, text: str, x: int, y: int) -> int:
        """Draw dark text on a lit box, as a button's name is written."""
        self.fill(x, y, cells(text) * SMALL.width + 1, PAGE)
        return self.text(text, x + 1, y, lit=False) + 2

    def hints(self, *pairs: tuple[str, str]) -> None:
        """Draw what the buttons do, along the foot of the screen."""
        x = 0
        for button, does in pairs:
            x = self.tag(button, x, FOOT)
            x = self.text(self.fitted(does, (WIDTH - x) // SMALL.width), x, FOOT) + 3

    def heading(self, title: str, note: str = "", button: str = "") -> None:
        """Draw a heading. It can end with the button that reads on, if the foot has no room."""
        end = WIDTH - (cells(button) * SMALL.width + 3) * bool(button)
        if button:
            self.tag(button, end + 2, 0)
        end = self.right(note, end, 0)
        x = self.text(self.fitted(title.upper(), (end - 2 * bool(note)) // SMALL.width), 0, 0)
        self.fill(x + 2, 3, end - x - 5, 1)

    def lines(self, lines: list[str], x: int, y: int, font: Font = SMALL) -> None:
        for row, line in enumerate(lines):
            self.text(line, x, y + row * font.size, font)

    def fitted(self, text: str, letters: int) -> str:
        """Text that is too long scrolls by twice and then rests, so that an idle bus is quiet."""
        if (over := cells(text) - letters) <= 0:
            return text
        frames = over + 2 * SCROLL_REST
        frame = int((self.now - self.since) / SCROLL_SECONDS + 1e-6)
        if frame >= SCROLL_PASSES * frames:
            return clipped(text, letters)
        self.again_at(self.since + (frame + 1) * SCROLL_SECONDS)
        shift = min(max(frame % frames - SCROLL_REST, 0), over)
        if not shift:
            return clipped(text, letters)
        gone, rest = split_at(text, shift)
        if cells(gone) < shift:  # half of a wide letter has gone, so its other half is left blank
            rest = " " + rest[1:]
        shown = split_at(rest, letters)[0]
        return shown + " " * (letters - cells(shown))
