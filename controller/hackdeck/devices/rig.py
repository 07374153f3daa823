"""All the deck's devices, opened together and closed together."""

from collections.abc import Callable
from contextlib import ExitStack

from hackdeck.config import Config
from hackdeck.devices.buttons import Buttons, Key
from hackdeck.devices.dice_lines import Ignored, PadKey, Reading
from hackdeck.devices.dice_port import DicePort
from hackdeck.devices.errors import HardwareError
from hackdeck.devices.gpio import Gpio
from hackdeck.devices.panel import Look, Panel
from hackdeck.devices.signals import Signals
from hackdeck.devices.wires import Wires
from hackdeck.devices.worker import Worker, WorkerThread, earliest

__all__ = ["HardwareError", "Look", "Rig"]

PATIENCE = 1.5  # for a worker to come back from a stalled write


class Rig:
    """`wake` rouses the daemon's loop, and is called from any thread."""

    def __init__(self, config: Config, wires: Wires, wake: Callable[[], None]) -> None:
        pins, self._clock = config.pins, wires.clock
        with ExitStack() as opened:
            gpio = Gpio(wires)
            opened.callback(gpio.close)
            self.buttons = Buttons(pins, gpio, wires.clock, wake)
            lamp = gpio.output("lamp", pins.lamp)
            self.signals = Signals(gpio.buzzer(pins.buzzer), lamp, wires.clock)
            self.panel = Panel(config.panel, wires, gpio.output("reset", pins.reset, on=True), wake)
            opened.callback(self.panel.close)
            dice = config.dice
            self.port = DicePort(dice.port, dice.baud, wires.ports, wake, dice.pattern)
            opened.callback(self.port.close)
            self._opened = opened.pop_all()
        self.workers: tuple[Worker, ...] = (self.panel, self.port)

    def start(self) -> None:
        """Drive the workers in real time."""
        for worker in self.workers:
            self._opened.callback(WorkerThread(worker, self._clock).stop, PATIENCE)

    def poll(self, now: float) -> list[Key | Reading | PadKey | Ignored]:
        self.signals.advance(now)
        # Dice first: they answer the roll that was waiting, which a press may end.
        return [*self.port.take(), *self.buttons.poll(now)]

    def deadline(self) -> float | None:
        return earliest(self.buttons.deadline(), self.signals.deadline())

    def close(self) -> None:
        with self._opened:
            self.panel.halt()
            self.signals.glow(False)
            self.signals.stop()
