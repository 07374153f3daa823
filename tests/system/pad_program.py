"""Runs in the guest: the pad's firmware at the device's end of the USB cable.

Its argument is the file that connects the gadget. Its keys come from a pipe, and its LED is
a file that exists while it is lit.
"""

import os
import select
import sys
import tty
from pathlib import Path

from dice_pad import Pad

TICK_MS = 50
LED = Path("/run/led")

usb, keys = os.open("/dev/ttyGS0", os.O_RDWR | os.O_NOCTTY), os.open("/run/keys", os.O_RDWR)
tty.setraw(usb)
pad = Pad(lambda line: os.write(usb, f"{line}\r\n".encode()))
Path(sys.argv[1]).write_text("dummy_udc.0")  # A Pico is running by the time that it is seen.
while True:
    ready = select.select([usb, keys], [], [], TICK_MS / 1000)[0]
    if usb in ready:
        pad.receive(os.read(usb, 64))
    if keys in ready:
        pad.press(os.read(keys, 1).decode())
    pad.tick(TICK_MS)
    LED.touch() if pad.led else LED.unlink(missing_ok=True)
