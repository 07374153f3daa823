"""The whole deck, headless, on virtual time."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Self

from PIL.Image import Image

from hackdeck.config import BUTTONS, Config
from hackdeck.daemon import Daemon
from hackdeck.devices.pins.buttons import DEBOUNCE, HOLD
from hackdeck.devices.pixels.throws import SETTLE
from hackdeck.devices.worker import earliest
from hackdeck.rules.events import Event
from hackdeck.rules.parser import Command, only_word, parse_line
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.words import slug
from hackdeck.screens.controller import TAKE_BACK
from hackdeck.table.session import Reply, Session
from hackdeck_sim.board import Board
from hackdeck_sim.clock import VirtualClock
from hackdeck_sim.pixels import IN_HAND, INTERVAL, TUMBLE

TAP = 0.06
DRAWN_TAIL = 5.0


class Deck:
    """The real daemon and drivers on a simulated board. Time moves only when it is told to.

    `model` and `address` are the fitted panel's, and `config` is what the daemon is told.
    `prepare` may change the board before the daemon starts.
    """

    def __init__(
        self,
        seed: int | None = None,
        data_dir: str | PathLike[str] | None = None,
        *,
        config: Config | None = None,
        model: str = "ssd1306",
        address: int = 0x3C,
        bus_hz: int = 100_000,
        prepare: Callable[[Board], object] = lambda board: None,
    ) -> None:
        self.clock = VirtualClock()
        self.board = Board(
            config or Config(), self.clock, model=model, address=address, bus_hz=bus_hz
        )
        prepare(self.board)
        self.session = Session(Path(data_dir) if data_dir else None, seed)
        self.daemon = Daemon(self.board.config, self.board.platform, self.session)
        self._closed = False
        self._run_due()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.daemon.close()

    def run(self, line: str) -> Reply:
        """Play a line of the script language, and give its reply."""
        try:
            command = parse_line(line) or Command("show")
            if command.verb in _SIMULATED:
                return self._simulate(command)
        except Refusal as why:
            return self.session.reply(ok=False, error=str(why))
        replies: list[Reply] = []
        self._run_due(lambda: replies.append(self.session.run(command)))
        return replies[0]

    def press(self, button: str) -> None:
        self.hold(button, TAP)

    def hold(self, button: str, seconds: float | None = None) -> None:
        """Hold a button, or several at once as in "up+down", for as long as a hold needs."""
        buttons = list(dict.fromkeys(name.strip("-") for name in button.split("+")))
        for name in buttons:
            if name not in BUTTONS:
                raise unknown("button", name, BUTTONS)
        for name in buttons:
            self.board.push(name)
        usual = HOLD + 0.05 if len(buttons) == 1 else TAKE_BACK + 0.2
        self.wait(usual if seconds is None else seconds, frames=True)
        for name in buttons:
            self.board.release(name)
        self.wait(2 * DEBOUNCE)

    def wait(self, seconds: float, frames: bool = False) -> None:
        """Let real time pass. Only the last five seconds are drawn, unless `frames` is set."""
        end = self.clock.now + seconds
        due = self._run_due()
        while self.clock.now < end:
            if not frames and self.clock.now < end - DRAWN_TAIL:
                due = earliest(self.daemon.next_expiry(repeats=False), end - DRAWN_TAIL)
            self.clock.now = max(min(due or end, end), self.clock.now + 1e-6)
            due = self._run_due()

    def serial(self, line: str) -> None:
        """Send one line down the dice port."""
        self.board.port.plug_reader()
        self._run_due()
        self.board.port.send(line)
        self._run_due()

    def throw(self, **faces: int | Sequence[int]) -> None:
        """Throw Pixels dice together, as in `throw(d20=17, d6=[6, 2])`, and let them settle.

        The first dice of each kind in `board.bluetooth.dice` are thrown, and are made if need be.
        """
        for kind, given in faces.items():
            each = [given] if isinstance(given, int) else given
            for die, face in zip(self.board.bluetooth.some(kind, len(each)), each, strict=True):
                die.throw(face, self.clock.now)
        self.wait(IN_HAND + TUMBLE + INTERVAL + SETTLE + 0.01)

    def screen(self) -> Image:
        """Return the panel's picture, once the frame that is on its way has arrived."""
        self.board.bus.finish()
        self._run_due()
        return self.board.panel.image()

    @property
    def bus_log(self) -> list[bytes]:
        """Each I2C write since this was last cleared, without the address byte."""
        return self.board.bus.log

    def _run_due(self, job: Callable[[], None] | None = None) -> float | None:
        due = self.daemon.run_due(job)
        while True:
            workers = self.board.run_workers(self.daemon.devices)
            if self.daemon.has_work:
                due = self.daemon.run_due()
            elif workers is None or workers > self.clock.now:
                return earliest(due, workers)

    def _simulate(self, command: Command) -> Reply:
        heard: list[Event] = []
        self.session.listeners.append(heard.extend)
        try:
            _SIMULATED[command.verb](self, command)
        finally:
            self.session.listeners.remove(heard.extend)
        return self.session.reply(events=[event.text for event in heard])


def _wait(deck: Deck, command: Command) -> None:
    length = deck.session.scene().duration(" ".join(command.words))
    if length.dice or command.args:
        raise Refusal("wait takes a length without dice, such as 90s")
    deck.wait(length.fixed)


def _screenshot(deck: Deck, command: Command) -> None:
    path = only_word(command, "the path of a PNG file")
    try:
        deck.screen().save(path, "PNG")
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None


_SIMULATED: dict[str, Callable[[Deck, Command], None]] = {
    "press": lambda deck, command: deck.press(slug(only_word(command, "a button"))),
    "hold": lambda deck, command: deck.hold(slug(only_word(command, "a button"))),
    "serial": lambda deck, command: deck.serial(only_word(command, "a line in double quotes")),
    "wait": _wait,
    "screenshot": _screenshot,
}
