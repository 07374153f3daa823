"""Other drivers, and ours, each sending frames to a bus that only counts."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from time import thread_time

import adafruit_ssd1306
from luma.core.interface import serial
from luma.oled.device import ssd1306
from PIL import ImageChops
from PIL.Image import Image, new

from hackdeck.config import PanelConfig
from hackdeck.devices.panel.panel import Panel
from hackdeck.devices.platform import real_platform

Show = Callable[[Image], object]
warnings.filterwarnings("ignore", category=DeprecationWarning, module="luma")


class Tally:
    """Stands for a Blinka bus and an smbus2 one, and for ours.

    `sent` includes each write's address byte. `calls` is the system calls that the real bus would
    make. `seconds` is the CPU time that a driver took.
    """

    def __init__(self) -> None:
        self.sent = self.calls = 0
        self.seconds = 0.0
        self._locked = False

    def write_each(self, address: int, writes: Sequence[bytes]) -> None:
        self.sent += len(writes) + sum(map(len, writes))
        self.calls += 1

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self.sent += 1 + len(buffer[start:end])
        self.calls += 2  # Blinka sets the address before each write

    def write_i2c_block_data(self, address: int, control: int, data: list[int]) -> None:
        self.sent += 2 + len(data)
        self.calls += 1

    def i2c_rdwr(self, message: list[int]) -> None:
        self.sent += 1 + len(message)
        self.calls += 1

    def readfrom_into(self, address: int, buffer: bytearray) -> None: ...
    def close(self) -> None: ...
    def deinit(self) -> None: ...
    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False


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


def displayio(bus: Tally) -> Show:
    """It is given only the pixels that changed, and is not charged for the time that takes."""
    # Importing these prints warnings, and starts a thread that wakes every millisecond.
    import adafruit_displayio_ssd1306
    import displayio as adafruit_displayio
    from i2cdisplaybus import I2CDisplayBus

    adafruit_displayio._stop_background()
    adafruit_displayio.release_displays()
    line = I2CDisplayBus(bus, device_address=0x3C)
    oled = adafruit_displayio_ssd1306.SSD1306(line, width=128, height=64, auto_refresh=False)
    bitmap, palette = adafruit_displayio.Bitmap(128, 64, 2), adafruit_displayio.Palette(2)
    palette[0], palette[1] = 0x000000, 0xFFFFFF
    oled.root_group = group = adafruit_displayio.Group()
    group.append(adafruit_displayio.TileGrid(bitmap, pixel_shader=palette))
    oled.refresh()
    shown = new("1", (128, 64))

    def show(image: Image) -> None:
        began = thread_time()
        changed, lit = (
            each.convert("L").tobytes() for each in (ImageChops.logical_xor(shown, image), image)
        )
        at = -1
        while (at := changed.find(255, at + 1)) >= 0:
            bitmap[at % 128, at // 128] = lit[at] & 1
        shown.paste(image)
        bus.seconds -= thread_time() - began
        oled.refresh()

    return show


def hackdeck(bus: Tally, pace: float = 0.0) -> Show:
    """Frames come `pace` seconds apart. At 0 the clock stands still, so it sends no refresh."""
    platform = replace(real_platform(), clock=lambda: 0.0, open_bus=lambda number: bus)
    panel = Panel(PanelConfig(), platform, None, lambda: None)
    panel.run_due(0.0)
    times = count(0.0, pace)

    def show(image: Image) -> None:
        panel.show(image)
        due = panel.run_due(now := next(times))
        while due is not None and due < now + pace:
            due = panel.run_due(due)

    return show


def cost(driver: Callable[[Tally], Show], frames: Sequence[Image]) -> Tally:
    """Return what it takes to go from the first of the frames through all the others."""
    show = driver(bus := Tally())
    show(frames[0])
    bus.sent = bus.calls = 0
    bus.seconds, began = 0.0, thread_time()
    for frame in frames[1:]:
        show(frame)
    bus.seconds += thread_time() - began
    return bus
