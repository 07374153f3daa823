"""MicroPython's `machine`, wired as docs/dice-pad.md says, to a keypad whose contacts bounce.

It presses each key that is appended to the file `keys`, and writes each LED's level to a file.
"""

ROWS = {2: "123A", 3: "456B", 4: "789C", 5: "*0#D"}
COLUMNS = {6: "147*", 7: "2580", 8: "369#", 9: "ABCD"}
# One character a scan: bounces, a hold with a drop-out in it, and more bounces.
CONTACT = "1010011" + "11111" + "0" + "1111" + "0101101" + "00000"

keys = open("keys", "rb")  # noqa: SIM115, PTH123
low_rows = set()


def contacts():
    while True:
        key = keys.read(1).decode()
        for level in CONTACT if key else "0":
            yield key if level == "1" else None


class Pin:
    IN, OUT, OPEN_DRAIN, PULL_UP = range(4)
    scans = contacts()
    closed = None

    def __init__(self, name, mode, pull=None, *, value=None):
        if name in ROWS:
            assert (mode, value) == (Pin.OPEN_DRAIN, 1)
        elif name in COLUMNS:
            assert (mode, pull) == (Pin.IN, Pin.PULL_UP)
        else:
            assert name in ("LED", 15) and mode == Pin.OUT
        self.name, self.level = name, None

    def value(self, level=None):
        if self.name in COLUMNS:
            return int(not self._pulled_low())
        if self.name in ROWS:
            self._drive_row(level)
        elif level != self.level:
            self.level = level
            with open(f"led-{self.name}", "a") as history:  # noqa: PTH123
                history.write(str(int(level)))
        return None

    def _pulled_low(self):
        key = Pin.closed
        return key and key in COLUMNS[self.name] and any(key in ROWS[row] for row in low_rows)

    def _drive_row(self, level):
        (low_rows.discard if level else low_rows.add)(self.name)
        if self.name == min(ROWS) and not level:
            Pin.closed = next(Pin.scans)
