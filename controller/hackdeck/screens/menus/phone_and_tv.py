"""The screens of "Phone and TV". Its menu is in hackdeck/web/network/phone_and_tv.py."""

from collections.abc import Callable

from PIL import Image, ImageOps

from hackdeck.rules.durations import digits, whole
from hackdeck.screens.drawing.canvas import FOOT, HEIGHT, WIDTH, Canvas
from hackdeck.screens.drawing.text import BODY, SMALL, Sprite, wrapped
from hackdeck.screens.screen import Screen, Ui

QUIET_ZONE = 3  # the fewest blank modules above and below; there are four at the sides
MARGIN = 68  # where the words beside a code begin
LETTERS = (WIDTH - MARGIN) // SMALL.width


def qr_code(*parts: str) -> Sprite:
    """Draw a QR code as large as fits, dark on light. This is too slow for the loop's thread."""
    from segno import make_qr

    rows = make_qr(parts).matrix  # type: ignore[arg-type]  # each part is packed in its own way
    modules = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows))
    scale = HEIGHT // (len(rows) + 2 * QUIET_ZONE)
    code = ImageOps.scale(modules, scale, Image.Resampling.NEAREST)
    sprite = Image.new("1", (HEIGHT + 2, HEIGHT), 255)
    corner = ((sprite.width - code.width) // 2, (sprite.height - code.height) // 2)
    sprite.paste(code.point(lambda dark: 0 if dark else 255, "1"), corner)
    return sprite


def pairing_qr_code(site: str, secret: str) -> Sprite:
    """Capitals pack into 25 modules, but Android's cameras open only a lower-case scheme."""
    return qr_code("http://", f"{site}/P/{secret}")


class Card(Screen):
    """A screen to read. `back` leaves it, and `ok` or `go` goes on."""

    def __init__(self, ui: Ui, onward: Callable[[], object] = lambda: None) -> None:
        self.ui, self._onward = ui, onward

    def press(self, button: str, repeats: int) -> None:
        if button not in ("up", "down"):
            self.ui.close()
        if button in ("ok", "go"):
            self._onward()


class Busy(Screen):
    def __init__(self, ui: Ui, doing: str) -> None:
        self.ui, self._doing = ui, doing

    def press(self, button: str, repeats: int) -> None:
        if button == "back":
            self.ui.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.heading("Phone and TV")
        canvas.centred(f"{self._doing}…", 26, BODY)
        canvas.hints(("BACK", "leave"))


class Address(Card):
    def __init__(self, ui: Ui, network: str, address: str) -> None:
        super().__init__(ui)
        self._network, self._address = network, address

    def draw(self, canvas: Canvas) -> None:
        canvas.heading("For the TV")
        canvas.centred("On the network", 11)
        canvas.centred(self._network, 20, BODY)
        canvas.centred("open", 33)
        canvas.centred(self._address, 42, BODY)
        canvas.hints(("OK", "done"))


class WifiCode(Card):
    def __init__(
        self, ui: Ui, code: Sprite, ssid: str, password: str, onward: Callable[[], object]
    ) -> None:
        super().__init__(ui, onward)
        self._code, self._ssid, self._password = code, ssid, password

    def draw(self, canvas: Canvas) -> None:
        canvas.put(self._code, 0, 0)
        canvas.text("JOIN WI-FI", MARGIN, 0)
        canvas.text(self._ssid, MARGIN, 11, BODY)
        canvas.text("Password", MARGIN, 28)
        canvas.text(self._password, MARGIN, 37, BODY)
        canvas.text("next", canvas.tag("OK", MARGIN, FOOT), FOOT)


class PairingCode(Card):
    """The QR code that pairs a phone. The link is spelt out too, for a laptop."""

    def __init__(self, ui: Ui, code: Sprite, site: str, secret: str, until: float) -> None:
        super().__init__(ui)
        self._code, self._until = code, until
        address, _, port = site.rpartition(":")
        lines = wrapped(f"{address} :{port}/p/", LETTERS, 2)  # the space keeps the port whole
        self._link = [*(line.replace(" ", "") for line in lines), secret]
        self.spent = False  # set if the code is used up while another screen covers this one

    def draw(self, canvas: Canvas) -> None:
        if self.spent:
            canvas.centred("That code is spent", 26, BODY)
            canvas.hints(("BACK", "leave"))
            return
        left = whole(max(self._until - canvas.now, 0))
        canvas.put(self._code, 0, 0)
        canvas.lines(["GM: SCAN IT", "", "or open", *self._link], MARGIN, 0)
        canvas.tag("BACK", MARGIN, FOOT)
        canvas.right(digits(left), WIDTH, FOOT)
        if left:
            canvas.again_at(self._until - left + 1)
