"""The simulated circuit board: a panel, buttons, a buzzer, a lamp, USB ports and Bluetooth."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from subprocess import CompletedProcess

from msgspec import structs

from hackdeck.config import Config
from hackdeck.devices.device_set import Devices
from hackdeck.devices.platform import Platform, Run
from hackdeck.devices.worker import Worker, earliest
from hackdeck_sim.bus import SimBus
from hackdeck_sim.clock import VirtualClock
from hackdeck_sim.panel import MODELS
from hackdeck_sim.pins import SimPins
from hackdeck_sim.pixels import SimBluetooth
from hackdeck_sim.port import READER_PORT, SimPorts

AT_ONCE = float("-inf")


class Board:
    """Give the daemon `board.config` and `board.platform`. With no clock it runs in real time."""

    def __init__(
        self,
        config: Config = Config(),  # noqa: B008 (frozen)
        clock: VirtualClock | None = None,
        *,
        model: str = "ssd1306",
        address: int = 0x3C,
        bus_hz: int = 100_000,
    ) -> None:
        dice = structs.replace(config.dice, port=config.dice.port or READER_PORT)
        self.config = structs.replace(config, dice=dice)
        self._watchers: list[Callable[[], None]] = []
        self._due: dict[Worker, float | None] = {}
        now = clock or time.monotonic
        self.panel = MODELS[model](self.changed, now)
        self.bus = SimBus(self.panel, address, bus_hz, clock)
        self.pins = SimPins(now, self._output_changed)
        self.port = SimPorts(real_time=clock is None)
        self.port.on_change = self.changed
        self.bluetooth = SimBluetooth(now, real_time=clock is None)
        self.commands: list[list[str]] = []
        self.run: Run = _succeed
        self.platform = Platform(
            now, lambda _: self.bus.open(), self.pins, self.port, self._run, self.bluetooth
        )

    def push(self, button: str) -> None:
        """Close a switch, named by its key in [pins]."""
        self.pins.set_switch(self.config.pins.fitted()[button], closed=True)

    def release(self, button: str) -> None:
        self.pins.set_switch(self.config.pins.fitted()[button], closed=False)

    def turn(self, detents: int) -> None:
        """Turn the encoder; clockwise is positive."""
        contacts = ("encoder-a", "encoder-b") if detents > 0 else ("encoder-b", "encoder-a")
        for move in (self.push, self.release) * abs(detents):
            for contact in contacts:
                move(contact)

    @property
    def lamp(self) -> bool:
        return self.pins.is_high(self.config.pins.lamp)

    @property
    def tone(self) -> float | None:
        """The buzzer's pitch in hertz."""
        return self.pins.frequency(self.config.pins.buzzer)

    def watch(self, callback: Callable[[], None]) -> None:
        """Have `callback` called, from any thread, when anything seen or heard may change."""
        self._watchers.append(callback)

    def unwatch(self, callback: Callable[[], None]) -> None:
        self._watchers.remove(callback)

    def run_workers(self, devices: Devices) -> float | None:
        """In virtual time, run the workers that are due, and return when the next one is."""
        now = self.platform.clock()
        for worker in devices.workers:
            if worker not in self._due:
                worker.poke = partial(self._due.__setitem__, worker, AT_ONCE)
                worker.poke()
            due = self._next_run(worker, devices)
            if due is not None and due <= now:
                self._due[worker] = None
                asked = worker.run_due(now)
                self._due[worker] = earliest(asked, self._due[worker])  # it may be poked meanwhile
        due = earliest(*(self._next_run(worker, devices) for worker in devices.workers))
        others = (self.pins.run_due(), self.bluetooth.run_due(now))
        return earliest(None if due is None else max(due, now), *others)

    def _next_run(self, worker: Worker, devices: Devices) -> float | None:
        due = self._due[worker]
        return max(due, self.bus.busy_until) if due is not None and worker is devices.panel else due

    def _run(self, argv: Sequence[str]) -> CompletedProcess[str]:
        self.commands.append(list(argv))
        return self.run(argv)

    def _output_changed(self, pin: str) -> None:
        reset = self.config.pins.reset
        if pin == f"GPIO{reset}":
            self.panel.drive_reset(self.pins.is_high(reset))
        else:
            self.changed()

    def changed(self) -> None:
        """Call the watchers."""
        for callback in self._watchers.copy():  # another thread may remove one
            callback()


def _succeed(argv: Sequence[str]) -> CompletedProcess[str]:
    return CompletedProcess(argv, 0, "", "")
