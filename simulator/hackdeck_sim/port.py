"""The simulated USB ports: one for a plain dice reader, and one for the dice pad."""

import errno
import os
import threading
from collections.abc import Callable

from hackdeck.devices.dice.connection import OpenPort
from hackdeck_sim.cables import Socket
from hackdeck_sim.pad_firmware import LAYOUT, Pad

READER_PORT = "/dev/simulated-reader"
PAD_PORT = "/dev/simulated-pico"


class SimPorts:
    """Simulated `Ports`. The reader has any configured name, and the pad runs the real firmware.

    `on_change` is called, from any thread, when a plug, the pad's LED or its digits change.
    """

    rescan_after: float | None = None
    pad_layout = LAYOUT

    def __init__(self, real_time: bool = False) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._changed: Callable[[], None] = lambda: None
        self._reader = Socket(real_time, lambda data: None)
        self._pico = Socket(real_time, lambda data: self._work_pad(lambda pad: pad.receive(data)))
        self._pad: Pad | None = None
        self._pad_lock = threading.RLock()
        self._refusal: int | None = None
        self._stamp = 0

    def send(self, line: str) -> None:
        """Print one line from the plain reader, plugging it in if need be."""
        self.send_bytes(line.encode(errors="replace") + b"\r\n")

    def send_bytes(self, data: bytes) -> None:
        self.plug_reader()
        self._reader.send(data)

    def plug_reader(self) -> None:
        if not self._reader.plugged:
            self._reader.plugged = True
            self._announce()

    def plug_pad(self, flashed: bool = True) -> None:
        """Plug in a Pico, which has the pad's firmware if it has been `flashed`."""
        self._pico.unplug()
        self._pad = Pad(lambda line: self._pico.send(f"{line}\r\n".encode())) if flashed else None
        self._pico.plugged = True
        self._announce()

    def unplug(self) -> None:
        """Pull out both the reader and the pad, which loses its power."""
        self._reader.unplug()
        self.unplug_pad()

    def unplug_reader(self) -> None:
        self._reader.unplug()
        self._announce()

    def unplug_pad(self) -> None:
        self._pad = None
        self._pico.unplug()
        self._announce()

    def refuse(self, code: int | None) -> None:
        """Make opening fail with this errno, such as EBUSY or EACCES. None mends it."""
        self._refusal = code
        self._announce()

    def pad_key(self, key: str) -> None:
        """Press and release a key of `pad_layout`."""
        if len(key) != 1 or key not in "".join(LAYOUT):
            raise ValueError(f"the pad has no key {key!r}: its keys are {' '.join(LAYOUT)}")
        self._work_pad(lambda pad: pad.press(key))

    @property
    def reader_plugged(self) -> bool:
        return self._reader.plugged

    @property
    def pad_plugged(self) -> bool:
        return self._pad is not None

    @property
    def pad_led(self) -> bool:
        return bool((pad := self._pad) and pad.waiting)

    @property
    def pad_digits(self) -> str:
        """What has been typed and not yet sent."""
        return pad.digits if (pad := self._pad) else ""

    def watch(self, changed: Callable[[], None]) -> None:
        self._changed = changed

    def plug_stamp(self) -> int:
        return self._stamp

    def picos(self) -> list[str]:
        return [PAD_PORT] if self._pico.plugged else []

    def open(self, name: str, baud: int, ready: Callable[[], None]) -> OpenPort:
        socket = self._pico if name == PAD_PORT else self._reader
        if code := self._refusal if socket.plugged else errno.ENOENT:
            raise OSError(code, os.strerror(code))
        return socket.open(baud, ready)

    def _announce(self) -> None:
        self._stamp += 1
        self._changed()
        self.on_change()

    def _work_pad(self, work: Callable[[Pad], None]) -> None:
        with self._pad_lock:
            before = self.pad_led, self.pad_digits
            if pad := self._pad:
                work(pad)
            changed = before != (self.pad_led, self.pad_digits)
        if changed:
            self.on_change()
