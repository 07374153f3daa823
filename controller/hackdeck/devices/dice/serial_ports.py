"""Real serial ports, through pyserial."""

import os
import select
import termios
import threading
import time
from collections.abc import Callable
from pathlib import Path

PICO = (0x2E8A, 0x0005)  # The USB vendor and product of a Pico that runs MicroPython.
OPENING_SECONDS = 0.15  # This covers a whole line from a die that prints ten a second.
CHUNK = 4096


class OpenSerialPort:
    """A port whose thread calls `ready` when there is something to read, and reads nothing itself.

    Bytes thus stay in the kernel until `read`, so all that came before a roll can be drained.
    """

    def __init__(self, name: str, baud: int, ready: Callable[[], None]) -> None:
        import serial

        try:
            self._port = serial.Serial(name, baud, timeout=0, write_timeout=0, exclusive=True)
        except (termios.error, ValueError) as error:
            raise OSError(str(error)) from error
        self.early = self._read_early()
        self._was_read = threading.Event()
        self._closing, self._close = os.pipe()
        self._watcher = threading.Thread(target=self._watch, args=[ready], name="dice", daemon=True)
        self._watcher.start()

    def read(self) -> bytes:
        data = self._port.read(CHUNK)
        self._was_read.set()
        return data

    def write(self, data: bytes) -> None:
        # pyserial spins on a full port. What a stalled pad misses is sent again anyway.
        if select.select([], [self._port], [], 0)[1]:
            self._port.write(data)

    def close(self) -> None:
        os.close(self._close)
        self._was_read.set()
        self._watcher.join()
        os.close(self._closing)
        self._port.close()

    def _read_early(self) -> bytes:
        time.sleep(OPENING_SECONDS)
        try:
            return self._port.read(CHUNK)
        except OSError:
            self._port.close()
            raise

    def _watch(self, ready: Callable[[], None]) -> None:
        watched = [self._port.fileno(), self._closing]
        while True:
            self._was_read.clear()
            if self._closing in select.select(watched, [], [])[0]:
                return
            ready()
            self._was_read.wait()


class SerialPorts:
    """This machine's ports. Looking for a change costs one `stat` of the folder of devices."""

    rescan_after: float | None = 2.0

    def __init__(self, devices: Path = Path("/dev")) -> None:
        self._devices = devices

    def watch(self, changed: Callable[[], None]) -> None:
        """Nothing announces a real device, so the dice port looks every `rescan_after` seconds."""

    def plug_stamp(self) -> int:
        return self._devices.stat().st_mtime_ns

    def picos(self) -> list[str]:
        from serial.tools.list_ports import comports

        try:
            return [port.device for port in comports() if (port.vid, port.pid) == PICO]
        except (TypeError, ValueError):  # pyserial raises these if a device goes while it looks.
            return []

    def open(self, name: str, baud: int, ready: Callable[[], None]) -> OpenSerialPort:
        return OpenSerialPort(name, baud, ready)
