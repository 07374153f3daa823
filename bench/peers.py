"""Other drivers, and ours, each sending frames to a bus that only counts."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace

import adafruit_ssd1306
from luma.core.interface import serial
from luma.oled.device import ssd1306
from PIL.Image import Image

from hackdeck.config import PanelConfig
from hackdeck.devices.panel.panel import Panel
from hackdeck.devices.platform import real_platform

Show = Callable[[Image], object]
warnings.filterwarnings("ignore", category=DeprecationWarning, module="luma")


class Tally:
    """Stands for a Blinka bus and an smbus2 one. `sent` includes each write's address byte."""

    def __init__(self) -> None:
        self.sent = 0

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self.sent += 1 + len(buffer[start:end])

    def write_i2c_block_data(self, address: int, control: int, data: list[int]) -> None:
        self.sent += 2 + len(data)

    def i2c_rdwr(self, message: list[int]) -> None:
        self.sent += 1 + len(message)

    def readfrom_into(self, address: int, buffer: bytearray) -> None: ...
    def unlock(self) -> None: ...
    def close(self) -> None: ...
    def try_lock(self) -> bool:
        return True


def adafruit(bus: Tally) -> Show:
    oled = adafruit_ssd1306.SSD1306_I2C(128, 64, bus)
    return lambda image: (oled.image(image), oled.show())


def luma(bus: Tally) -> Show:
    """As it runs when it opens the bus itself: a frame's data in one write, which is its best."""
    line = serial.i2c(bus=bus)
    line._managed, line._i2c_msg_write = True, lambda address, data: data
    oled = ssd1306(line)
    oled.persist = True
    show: Show = oled.display
    return show


def hackdeck(bus: Tally) -> Show:
    """Its clock stands still, so it sends no refresh."""
    platform = replace(real_platform(), clock=lambda: 0.0, open_bus=lambda number: bus)
    panel = Panel(PanelConfig(), platform, None, lambda: None)
    panel.run_due(0.0)

    def show(image: Image) -> None:
        panel.show(image)
        panel.run_due(0.0)

    return show


def bytes_by(driver: Callable[[Tally], Show], frames: Iterable[Image]) -> int:
    show = driver(bus := Tally())
    bus.sent = 0
    for frame in frames:
        show(frame)
    return bus.sent
