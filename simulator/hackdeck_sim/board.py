"""A whole simulated deck, seen from the far end of its wires."""

import time
from collections.abc import Callable, Sequence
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
from hackdeck_sim.port import READER_PORT, SimPorts

AT_ONCE = float("-inf")


class Board:
    """Give the daemon `board.config` and `board.wires`. With no clock it runs in real time."""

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
        self.panel = MODELS[model](self._changed)
        self.bus = SimBus(self.panel, address, bus_hz, clock)
        self.pins = SimPins(self._output_changed)
        self.port = SimPorts(real_time=clock is None)
        self.commands: list[list[str]] = []
        self.run: Run = _succeed
        self.platform = Platform(
            clock or time.monotonic, lambda _: self.bus.open(), self.pins.open, self.port, self._run
        )

    def push(self, button: str) -> None:
        """Close a switch, named by its key in [pins]."""
        self.pins.set_switch(self.config.pins.fitted()[button], closed=True)

    def release(self, button: str) -> None:
        self.pins.set_switch(self.config.pins.fitted()[button], closed=False)

    def turn(self, detents: int) -> None:
        """Turn the encoder; clockwise is positive."""
        order = ("encoder-a", "encoder-b") if detents > 0 else ("encoder-b", "encoder-a")
        for move in (self.push, self.release) * abs(detents):
            for contact in order:
                move(contact)

    @property
    def lamp(self) -> bool:
        return self.pins.is_high(self.config.pins.lamp)

    @property
    def tone(self) -> float | None:
        """The buzzer's pitch in hertz."""
        return self.pins.frequency(self.config.pins.buzzer)

    def watch(self, callback: Callable[[], None]) -> None:
        """Be called, from any thread, when the glass, lamp or tone may have changed."""
        self._watchers.append(callback)

    def step_workers(self, devices: Devices, *, upkeep: bool = True) -> float | None:
        """In virtual time, step the workers that are due, and say when one next is.

        With `upkeep=False` the answer leaves out the panel's upkeep and its search for a missing
        panel, so that a long wait can jump over them. Turns that are jumped are never made up.
        """
        now = self.platform.clock()
        for worker in devices.workers:
            if worker not in self._due:
                self._adopt(worker)
            due = self._next_step(worker, devices)
            if due is not None and due <= now:
                self._step(worker, now)
        skipped = None if upkeep or self._due[devices.panel] == AT_ONCE else devices.panel
        due = earliest(
            *(self._next_step(each, devices) for each in devices.workers if each is not skipped)
        )
        return None if due is None else max(due, now)

    def _adopt(self, worker: Worker) -> None:
        worker.poke = lambda: self._due.__setitem__(worker, AT_ONCE)
        worker.poke()

    def _step(self, worker: Worker, now: float) -> None:
        self._due[worker] = None
        asked = worker.step(now)
        self._due[worker] = earliest(asked, self._due[worker])  # it may be poked meanwhile

    def _next_step(self, worker: Worker, devices: Devices) -> float | None:
        due = self._due[worker]
        return max(due, self.bus.busy_until) if due is not None and worker is devices.panel else due

    def _run(self, argv: Sequence[str], stdin: str = "") -> CompletedProcess[str]:
        self.commands.append(list(argv))
        return self.run(argv, stdin)

    def _output_changed(self, pin: str) -> None:
        reset = self.config.pins.reset
        if pin == f"GPIO{reset}":
            self.panel.drive_reset(self.pins.is_high(reset))
        else:
            self._changed()

    def _changed(self) -> None:
        for callback in self._watchers:
            callback()


def _succeed(argv: Sequence[str], stdin: str = "") -> CompletedProcess[str]:
    return CompletedProcess(argv, 0, "", "")
