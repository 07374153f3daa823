"""Our use of Adafruit's SSD1306 driver, which supplies the panel's commands but not its pixels.

The driver probes the address, and its `init_display`, `contrast`, `poweron` and `poweroff` give the
command bytes for set-up, brightness and power. We collect those bytes and send them in one write,
under the lock of its `I2CDevice`. From the set-up we drop the power commands and IREF_SELECT, and
we replace its contrast, pre-charge, deselect level and addressing mode.

Its frame buffer, `show`, `rotate` and reset pin are not used. frames.py packs, turns and addresses
the pixels, panel_reset.py pulses the reset pin, panel_refresh.py adds the commands that heal a
panel, and i2c.py is the bus.
"""

from collections.abc import Iterator, Sequence

import adafruit_ssd1306 as adafruit

from hackdeck.devices.panel.frames import COMMANDS, HEIGHT, WIDTH
from hackdeck.devices.panel.i2c import Bus

PAGE_ADDRESSING = 0x02
LONGEST_PHASE = 15
DIM_BELOW = 64
# All three chips take these two levels. Level 0 is dimmer still, but leaves some panels black.
LOW_DESELECT, HIGH_DESELECT = 0x20, 0x30
_TAKES_AN_OPERAND = frozenset((0x20, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB))
# Power is switched on separately, once there is a picture. An SH1106 takes IREF_SELECT as the
# command to stop its voltage converter, and the other two models light without it.
_LEFT_OUT = (adafruit.SET_DISP, adafruit.SET_DISP | 1, adafruit.SET_IREF_SELECT)


class Oled(adafruit.SSD1306_I2C):  # type: ignore[misc]
    """Collects the driver's commands, so that they can be sent in one write.

    Left alone, the driver sends each byte by itself and lights the panel at full contrast before it
    has cleared the noise from its memory. It raises ValueError if nothing answers at `address`.
    """

    def __init__(self, bus: Bus, address: int) -> None:
        self._gathered = bytearray()
        super().__init__(WIDTH, HEIGHT, bus, addr=address)
        self._gathered.clear()

    def settings(self, contrast: int) -> bytes:
        """Return the set-up less power. Each command comes once, so a lit picture is unharmed."""
        self.init_display()
        self._dim(contrast)
        self._gathered += bytes((adafruit.SET_MEM_ADDR, PAGE_ADDRESSING))
        last_of_each = {command[0]: command for command in _split(self._take())}
        return b"".join(whole for code, whole in last_of_each.items() if code not in _LEFT_OUT)

    def switching(self, on: bool) -> bytes:
        (self.poweron if on else self.poweroff)()
        return self._take()

    def dimming(self, contrast: int) -> bytes:
        self._dim(contrast)
        return self._take()

    def command(self, commands: bytes) -> None:
        with self.i2c_device as device:
            device.write(COMMANDS + commands)

    def send(self, writes: Sequence[bytes]) -> None:
        with self.i2c_device as device:
            device.i2c.write_each(self.addr, writes)

    def write_cmd(self, cmd: int) -> None:
        self._gathered.append(cmd)

    def fill(self, color: int) -> None:
        """Do nothing, because the driver's frame buffer is not used."""

    def show(self) -> None:
        """Do nothing, so that the driver's set-up does not send its blank frame buffer."""

    def _dim(self, contrast: int) -> None:
        """Contrast alone barely dims many panels, so two more settings fall with it.

        The pre-charge command holds two phases of 1 to 15 clocks, and 0 is not allowed. The second,
        in the high four bits, is the one that brightens a pixel on an SSD1306 or SSD1309.
        """
        self.contrast(contrast)
        phase = min(1 + (contrast + 6) // 14, LONGEST_PHASE)
        deselect = LOW_DESELECT if contrast < DIM_BELOW else HIGH_DESELECT
        self._gathered += bytes((adafruit.SET_PRECHARGE, phase << 4 | 1))
        self._gathered += bytes((adafruit.SET_VCOM_DESEL, deselect))

    def _take(self) -> bytes:
        commands = bytes(self._gathered)
        self._gathered.clear()
        return commands


def _split(commands: bytes) -> Iterator[bytes]:
    stream = iter(commands)
    for code in stream:
        yield bytes((code, next(stream)) if code in _TAKES_AN_OPERAND else (code,))
