"""The unchanged firmware, run by MicroPython with a pty for its USB port."""

import os
import subprocess
import time
import tty
from pathlib import Path

from tests.tools import need

FIRMWARE = Path(__file__).parents[2] / "firmware"
VERSION_1 = Path(__file__).parent / "version_1"  # as it was released, before it had codes
BOARD = Path(__file__).parent / "board"


def until(condition, patience=20):
    """The first true value of `condition`, which other processes are working toward."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return value


class Pico:
    """`port` names the same path after every replug, as /dev/serial/by-id does."""

    def __init__(self, folder, firmware=FIRMWARE):
        self._micropython = need("micropython")
        self._folder, self._firmware = folder, firmware
        self._process = None
        self.port = folder / "ttyACM0"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug(self):
        self._usb, self._tty = os.openpty()
        tty.setraw(self._tty)
        self._boot()
        self.port.symlink_to(os.ttyname(self._tty))

    def unplug(self):
        if self._process:
            self._halt()
            self.port.unlink()
            os.close(self._usb)
            os.close(self._tty)

    def restart(self):
        """A soft reset, which leaves the USB port open."""
        self._halt()
        self._boot()

    def type(self, keys):
        with (self._folder / "keys").open("a") as file:
            file.write(keys)

    @property
    def led_history(self):
        return (self._folder / "led-15").read_text()

    @property
    def lit(self):
        return self.led_history.endswith("1")

    def _boot(self):
        for name in ("keys", "led-15"):
            (self._folder / name).write_text("")
        self._process = subprocess.Popen(
            [self._micropython, "-X", "heapsize=128K", self._firmware / "main.py"],
            stdin=self._usb,
            stdout=self._usb,
            cwd=self._folder,
            env={**os.environ, "MICROPYPATH": str(BOARD)},
        )

    def _halt(self):
        process, self._process = self._process, None
        crashed = process.poll() is not None
        process.kill()
        process.wait()
        assert not crashed, "the firmware stopped by itself"
