"""`hackdeck run` on a simulated board in real time, taking instructions on standard input.

It imports little of its own, since its start and its memory are measured.
"""

import os
import sys
import threading
import time
from dataclasses import replace
from functools import partial
from typing import Any

from hackdeck import cli, service
from hackdeck.daemon import Daemon
from hackdeck.devices import platform
from hackdeck.devices.pixels.advertisement import Pixel


class RemoteControl:
    """Each method is an instruction, and what it returns is printed."""

    def __init__(self, bus_hz: int) -> None:
        import gpiozero  # noqa: F401 (the deck's own cost, so not to be counted below)

        began = time.monotonic()
        from hackdeck_sim.board import Board

        self.board = Board(bus_hz=bus_hz)
        self._simulator = time.monotonic() - began
        self._skipped = 0.0
        self._writes: list[tuple[float, bytes]] = []
        self._lit = threading.Event()
        self.board.watch(lambda: self._lit.set() if self.board.panel.lit else None)

    def clock(self) -> float:
        return time.monotonic() + self._skipped

    def serve(self, daemon: Daemon, started: Any) -> None:
        self.daemon, self._served = daemon, time.monotonic()
        threading.Thread(target=self._listen, daemon=True).start()
        _serve(daemon, started if "NO_WEB" not in os.environ else lambda stack: None)

    def _listen(self) -> None:
        self._lit.wait()
        print(time.monotonic(), self._served, self._simulator, flush=True)
        self.board.panel.receive = lambda write: None  # type: ignore[method-assign]
        for line in sys.stdin:
            name, _, rest = line.strip().partition(" ")
            print(getattr(self, name)(rest), flush=True)
        self.daemon.stop()

    def run(self, line: str) -> object:
        return self.daemon.call(lambda: self.daemon.session.run(line)["ok"]).result()

    def add_dice(self, count: str) -> None:
        """Add the d6s that are numbered from 1 to this."""
        dice = [Pixel(number, "d6", "") for number in range(1, int(count) + 1)]
        self.daemon.call(partial(self.daemon.added_dice.keep, dice)).result()

    def awake_dice(self, _: str) -> int:
        return len(self.daemon.devices.pixels.awake(self.clock()))

    def skip(self, seconds: str) -> None:
        self._skipped += float(seconds)
        self.daemon.wake()

    def push(self, button: str) -> float:
        """Push a button, and give the time at which it went down."""
        self._writes.clear()
        edge = time.monotonic()
        self.board.push(button)
        return edge

    def release(self, button: str) -> None:
        self.board.release(button)

    def tap_bus(self, _: str) -> None:
        write_to = self.board.bus.writeto

        def noting(address: int, buffer: bytes, **span: Any) -> None:
            self._writes.append((time.monotonic(), buffer))
            write_to(address, buffer, **span)

        self.board.bus.writeto = noting  # type: ignore[method-assign]

    def first_byte(self, _: str) -> float:
        """Give the time of the first bus write since the last push, ignoring panel refreshes."""
        from hackdeck_sim.bus import without_refresh

        noted = self._writes[:]
        first = next(w for w in without_refresh(write for _, write in noted) if w[0] == 0)
        return next(at for at, write in noted if write is first)

    def first_picture(self, _: str) -> float:
        """Give the time at which the loop first showed a picture after the last push."""
        return self._pictures[0]

    def flood(self, lines: str) -> None:
        """Send this many stray rolls to the dice port each hundredth of a second."""
        controller, panel = self.daemon.controller, self.daemon.devices.panel
        key, show = controller.on_button, panel.show
        self._pictures: list[float] = []

        def noting_key(happened: Any) -> None:
            if happened.phase == "down":
                self._pictures.clear()
            key(happened)

        def noting_show(image: Any) -> None:
            self._pictures.append(time.monotonic())
            show(image)

        controller.on_button, panel.show = noting_key, noting_show  # type: ignore[method-assign, assignment]

        def send_rolls() -> None:
            while True:
                self.board.port.send_bytes(b"d6 3\r\n" * int(lines))
                time.sleep(0.01)

        threading.Thread(target=send_rolls, daemon=True).start()


if __name__ == "__main__":
    _serve, control = service.serve, RemoteControl(int(os.environ["BUS_HZ"]))
    ports = control.board.port if "SIMULATED_PORT" in os.environ else platform.real_platform().ports
    radio = platform.real_platform() if "REAL_BLUETOOTH" in os.environ else control.board.platform
    platform.real_platform = lambda: replace(
        control.board.platform, clock=control.clock, ports=ports, bluetooth=radio.bluetooth
    )
    service.serve = control.serve  # type: ignore[assignment]
    cli.open_session = partial(cli.open_session, seed=int(os.environ["SEED"]))
    cli.main()
