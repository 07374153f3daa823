"""The simulated USB socket, which takes a plain dice reader or the dice pad."""

import errno
import os
import threading
from collections.abc import Callable
from typing import Literal

from hackdeck.devices.pad_link import Wire
from hackdeck_sim.pad_cable import MemoryCable, PtyCable
from hackdeck_sim.pad_firmware import LAYOUT, Pad

READER_PORT = "/dev/simulated-reader"
PAD_PORT = "/dev/simulated-pico"


class SimPorts:
    """A `Ports`. The reader answers to any configured name, and the pad runs the real firmware.

    `on_change` is called, from any thread, when the pad's plug, LED or typed digits change.
    """

    rescan_after: float | None = None
    pad_layout = LAYOUT

    def __init__(self, real_time: bool = False) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._on_pty = real_time and hasattr(os, "openpty")
        self._changed: Callable[[], None] = lambda: None
        self._plugging = threading.RLock()
        self._pad_lock = threading.RLock()
        self._plugged: Literal["reader", "pico"] | None = None
        self._pad: Pad | None = None
        self._cable: MemoryCable | PtyCable | None = None
        self._unsent = b""
        self._refusal: int | None = None
        self._stamp = 0

    def send(self, line: str) -> None:
        """Print one line from what is plugged in, which is a plain reader if nothing was."""
        self.send_bytes(line.encode(errors="replace") + b"\r\n")

    def send_bytes(self, data: bytes) -> None:
        with self._plugging:
            if not self._plugged:
                self.plug_reader()
            if self._cable:
                self._cable.send(data)
            else:
                self._unsent += data

    def plug_reader(self) -> None:
        self._plug("reader")

    def plug_pad(self) -> None:
        self._plug("pico", Pad(self._pad_says))

    def plug_blank_pico(self) -> None:
        """A Pico without the pad's firmware."""
        self._plug("pico")

    def unplug(self) -> None:
        self._plug(None)

    def refuse(self, code: int | None) -> None:
        """Make opening fail with this errno, such as EBUSY or EACCES. None mends it."""
        self._refusal = code
        self._announce()

    def pad_key(self, key: str) -> None:
        """Press and release a key of `pad_layout`. An unplugged pad has no power."""
        if len(key) != 1 or key not in "".join(LAYOUT):
            raise ValueError(f"the pad has no key {key!r}: its keys are {' '.join(LAYOUT)}")
        self._work_pad(lambda pad: pad.press(key))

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

    def stamp(self) -> int:
        return self._stamp

    def picos(self) -> list[str]:
        return [PAD_PORT] if self._plugged == "pico" else []

    def open(self, name: str, baud: int, ready: Callable[[], None]) -> Wire:
        with self._plugging:
            there = self._plugged == ("pico" if name == PAD_PORT else "reader")
            if code := self._refusal if there else errno.ENOENT:
                raise OSError(code, os.strerror(code))
            self._pull_cable()
            self._cable = cable = (
                PtyCable(baud, ready, self._receive)
                if self._on_pty
                else MemoryCable(ready, self._receive)
            )
            unsent, self._unsent = self._unsent, b""
            cable.send(unsent)
            return cable.wire

    def _plug(self, device: Literal["reader", "pico"] | None, pad: Pad | None = None) -> None:
        with self._plugging:
            self._pull_cable()
            self._plugged, self._pad, self._unsent = device, pad, b""
        self._announce()
        self.on_change()

    def _announce(self) -> None:
        self._stamp += 1
        self._changed()

    def _pull_cable(self) -> None:
        with self._pad_lock:
            cable, self._cable = self._cable, None
        if cable:
            cable.pull()

    def _receive(self, data: bytes) -> None:
        self._work_pad(lambda pad: pad.receive(data))

    def _pad_says(self, line: str) -> None:
        with self._pad_lock:
            if self._cable:
                self._cable.send(f"{line}\r\n".encode())

    def _work_pad(self, work: Callable[[Pad], None]) -> None:
        with self._pad_lock:
            before = self.pad_led, self.pad_digits
            if self._pad:
                work(self._pad)
            changed = before != (self.pad_led, self.pad_digits)
        if changed:
            self.on_change()
