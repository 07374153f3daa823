"""An I2C bus, in the shape that Adafruit's driver expects."""

import errno
import fcntl
import os
from collections.abc import Sequence
from typing import Protocol

I2C_SLAVE = 0x0703  # linux/i2c-dev.h: the address that reads and writes go to


class Bus(Protocol):
    def try_lock(self) -> bool:
        """The kernel keeps each transfer whole, so there is nothing to lock."""
        return True

    def unlock(self) -> None:
        return

    def write_each(self, address: int, writes: Sequence[bytes]) -> None:
        """Make each write a transfer of its own, and stop at the first that fails."""
        for write in writes:
            self.writeto(address, write)

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None: ...
    def readfrom_into(self, address: int, buffer: bytearray) -> None: ...
    def close(self) -> None: ...


class LinuxBus(Bus):
    """The device /dev/i2c-N."""

    def __init__(self, number: int, devices: str = "/dev") -> None:
        self._file = os.open(f"{devices}/i2c-{number}", os.O_RDWR)
        self._address: int | None = None

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self._select(address)
        os.write(self._file, buffer[start:end])

    def write_each(self, address: int, writes: Sequence[bytes]) -> None:
        """Send them in one system call.

        i2c-dev has no vectored write, so the kernel makes a transfer of each buffer, with its own
        start and stop. If any but the first fails, the only sign is a short count.
        """
        self._select(address)
        if os.writev(self._file, writes) < sum(map(len, writes)):
            raise OSError(errno.EIO, "a write broke off")

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        self._select(address)
        os.readv(self._file, [buffer])

    def close(self) -> None:
        os.close(self._file)

    def _select(self, address: int) -> None:
        if address != self._address:
            fcntl.ioctl(self._file, I2C_SLAVE, address)
            self._address = address
