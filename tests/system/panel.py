"""The panel on the guest's I2C bus: the simulator's model, fed with what the kernel sent."""

import struct

import zxingcpp
from PIL import ImageChops, ImageOps

from hackdeck.screens.drawing.icons import icon
from hackdeck.screens.drawing.text import BODY, SMALL, lettering
from hackdeck.screens.widgets.menu import INDENT, PITCH, ROWS, TOP
from hackdeck_sim.panel import WIDTH, Ssd1306
from tests.screens.panel_user import holds

HEADER = struct.Struct("<QH")  # as guest/board.c writes it


class Panel:
    """`first_frame` is the seconds from the kernel's start to the first picture."""

    def __init__(self, bus_file):
        self._file, self._offset = bus_file, 0
        self._chip = Ssd1306()
        self.first_frame = None

    def screen(self):
        data = self._file.read_bytes()
        while (start := self._offset + HEADER.size) <= len(data):
            nanoseconds, length = HEADER.unpack_from(data, self._offset)
            if start + length > len(data):
                break
            self._offset = start + length
            self._chip.receive(data[start : self._offset])
            if self.first_frame is None and self._chip.image().getbbox():
                self.first_frame = nanoseconds / 1e9
        return self._chip.image()

    def lose_power(self):
        self.screen()
        self._chip.power_cycle()

    def change(self, before, box):
        """Give the bounds of what differs from an earlier picture, inside a box."""
        return ImageChops.logical_xor(before, self.screen()).crop(box).getbbox()

    def chosen_row(self):
        """Give the picture of the menu's row that has the cursor, if a menu is showing."""
        image = self.screen()
        for top in range(TOP, TOP + ROWS * PITCH, PITCH):
            cursor = icon("cursor")
            margin = image.crop((0, top + 1, cursor.width, top + 1 + cursor.height))
            if margin.tobytes() == cursor.tobytes():
                return image.crop((INDENT, top, WIDTH, top + PITCH))
        return None

    def scan(self):
        """Give the text of the QR code that is showing, if there is one."""
        found = zxingcpp.read_barcode(ImageOps.scale(self.screen().convert("L"), 4, 0))
        return found and found.text


def reads(picture, text):
    return any(holds(picture, lettering(text, font)) for font in (BODY, SMALL))
