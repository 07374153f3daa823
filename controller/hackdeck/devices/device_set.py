"""All the deck's devices, opened together and closed together."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from hackdeck.config import BUTTONS, Config, Pins
from hackdeck.devices.dice.dice_port import DicePort
from hackdeck.devices.dice.reader_lines import Ignored, Key, Reading, RubOut
from hackdeck.devices.panel.panel import Panel
from hackdeck.devices.pins.buttons import ButtonEvent, Buttons
from hackdeck.devices.pins.buzzer_and_lamp import BuzzerAndLamp
from hackdeck.devices.pins.gpio import Gpio
from hackdeck.devices.pins.pin_claims import Claim, PinClaims
from hackdeck.devices.pixels.pixels_dice import PixelsDice
from hackdeck.devices.platform import Platform
from hackdeck.devices.worker import Worker, WorkerThread, earliest

STOP_TIMEOUT = 1.5  # seconds for a worker to come back from a stalled write


class Devices:
    """`wake` wakes the daemon's loop, and may be called from any thread."""

    def __init__(self, config: Config, platform: Platform, wake: Callable[[], None]) -> None:
        dice, self._clock = config.dice, platform.clock
        self.buttons = Buttons(platform.clock, wake)
        self.buzzer_and_lamp = BuzzerAndLamp(platform.clock)
        self.panel = Panel(config.panel, platform, None, wake)
        with ExitStack() as opened:
            self.pins = PinClaims(self._claims(config.pins), platform, wake)
            opened.callback(self.pins.close)
            opened.callback(self.panel.close)
            self.port = DicePort(dice.port, dice.baud, platform.ports, wake, dice.pattern)
            opened.callback(self.port.close)
            self.pixels = PixelsDice(platform.bluetooth, platform.clock, wake)
            opened.callback(self.pixels.close)
            self._opened = opened.pop_all()
        self.workers: tuple[Worker, ...] = (self.panel, self.port)
        if self.pins.fault:
            self.workers += (self.pins,)

    def _claims(self, pins: Pins) -> Iterator[Claim]:
        def switch(button: str, name: str, gpio: Gpio) -> None:
            self.buttons.attach_switch(button, gpio.switch(name, pins.fitted()[name]))

        yield from (partial(switch, button, button) for button in BUTTONS)
        if pins.encoder_push is not None:
            yield partial(switch, "ok", "encoder-push")
        if (a := pins.encoder_a) is not None and (b := pins.encoder_b) is not None:
            yield lambda gpio: self.buttons.attach_encoder(gpio.encoder(a, b))
        yield lambda gpio: self.buzzer_and_lamp.attach_lamp(gpio.output("lamp", pins.lamp))
        yield lambda gpio: self.buzzer_and_lamp.attach_buzzer(gpio.buzzer(pins.buzzer))
        yield lambda gpio: self.panel.attach_reset(gpio.output("reset", pins.reset, on=True))

    def start(self) -> None:
        """Drive the workers in real time."""
        for worker in self.workers:
            self._opened.callback(WorkerThread(worker, self._clock).stop, STOP_TIMEOUT)

    def poll(self, now: float) -> list[ButtonEvent | Reading | RubOut | Key | Ignored]:
        self.buzzer_and_lamp.advance(now)
        # Dice come first, because they answer the roll that was waiting, which a press may end.
        return [*self.port.take(), *self.buttons.poll(now)]

    def deadline(self) -> float | None:
        return earliest(
            self.buttons.deadline(), self.buzzer_and_lamp.deadline(), self.pixels.deadline()
        )

    def close(self) -> None:
        with self._opened:
            self.panel.halt()
            self.buzzer_and_lamp.glow(False)
            self.buzzer_and_lamp.stop()
