"""All the deck's devices, opened together and closed together."""

from collections.abc import Callable
from contextlib import ExitStack

from hackdeck.config import Config
from hackdeck.devices.dice.dice_port import DicePort
from hackdeck.devices.dice.reader_lines import Ignored, Key, Reading, RubOut
from hackdeck.devices.panel.panel import Panel
from hackdeck.devices.pins.buttons import ButtonEvent, Buttons
from hackdeck.devices.pins.buzzer_and_lamp import BuzzerAndLamp
from hackdeck.devices.pins.gpio import Gpio
from hackdeck.devices.platform import Platform
from hackdeck.devices.worker import Worker, WorkerThread, earliest

STOP_TIMEOUT = 1.5  # seconds for a worker to come back from a stalled write


class Devices:
    """`wake` wakes the daemon's loop, and may be called from any thread."""

    def __init__(self, config: Config, platform: Platform, wake: Callable[[], None]) -> None:
        pins, dice, self._clock = config.pins, config.dice, platform.clock
        with ExitStack() as opened:
            gpio = Gpio(platform)
            opened.callback(gpio.close)
            self.buttons = Buttons(pins, gpio, platform.clock, wake)
            lamp = gpio.output("lamp", pins.lamp)
            self.signals = BuzzerAndLamp(gpio.buzzer(pins.buzzer), lamp, platform.clock)
            reset = gpio.output("reset", pins.reset, on=True)
            self.panel = Panel(config.panel, platform, reset, wake)
            opened.callback(self.panel.close)
            self.port = DicePort(dice.port, dice.baud, platform.ports, wake, dice.pattern)
            opened.callback(self.port.close)
            self._opened = opened.pop_all()
        self.workers: tuple[Worker, ...] = (self.panel, self.port)

    def start(self) -> None:
        """Drive the workers in real time."""
        for worker in self.workers:
            self._opened.callback(WorkerThread(worker, self._clock).stop, STOP_TIMEOUT)

    def poll(self, now: float) -> list[ButtonEvent | Reading | RubOut | Key | Ignored]:
        self.signals.advance(now)
        # Dice come first, because they answer the roll that was waiting, which a press may end.
        return [*self.port.take(), *self.buttons.poll(now)]

    def deadline(self) -> float | None:
        return earliest(self.buttons.deadline(), self.signals.deadline())

    def close(self) -> None:
        with self._opened:
            self.panel.halt()
            self.signals.glow(False)
            self.signals.stop()
