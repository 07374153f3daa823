"""The dice pad on a Raspberry Pi Pico: its pins, its USB port and its loop."""

import select
import sys
import time

from debounce import Debouncer
from dice_pad import LAYOUT, LONGEST_LINE, Pad
from machine import Pin

ROW_PINS = (2, 3, 4, 5)
COLUMN_PINS = (6, 7, 8, 9)
LED_PINS = ("LED", 15)
SCAN_MS = 5
SETTLE_US = 50


class Keypad:
    def __init__(self) -> None:
        # Open drain, so that two keys in one column cannot short a high row to a low one.
        self._rows = [Pin(pin, Pin.OPEN_DRAIN, value=1) for pin in ROW_PINS]
        self._columns = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in COLUMN_PINS]

    def closed(self) -> set[str]:
        keys: set[str] = set()
        for index, row in enumerate(self._rows):
            row.value(0)
            time.sleep_us(SETTLE_US)
            keys.update(
                LAYOUT[index][at] for at, pin in enumerate(self._columns) if not pin.value()
            )
            row.value(1)
        return keys


class Usb:
    def __init__(self) -> None:
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)

    def read(self) -> bytes:
        """What has arrived, up to a line's worth, so that a flood cannot stop the scanning."""
        data = b""
        for _ in range(LONGEST_LINE):
            if not self._poll.poll(0):
                break
            data += sys.stdin.buffer.read(1)
        return data


def run() -> None:
    keypad, debouncer, usb, pad = Keypad(), Debouncer(), Usb(), Pad(print)
    leds = [Pin(pin, Pin.OUT) for pin in LED_PINS]
    while True:
        pad.receive(usb.read())
        for key in debouncer.presses(keypad.closed()):
            pad.press(key)
        for led in leds:
            led.value(pad.led)
        time.sleep_ms(SCAN_MS)
        pad.tick(SCAN_MS)


run()
