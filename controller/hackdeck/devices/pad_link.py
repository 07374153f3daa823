"""One open port: a plain reader, or a pad once it has greeted. See docs/dice-port.md."""

import re
from itertools import islice
from typing import Literal, Protocol

from hackdeck.devices.dice_lines import LONGEST_LINE, Lines, PadKey, Reading, parse
from hackdeck.devices.pad_roll import Roll

Kind = Literal["none", "reader", "pad"]

PATIENCE = 3.0
RESEND_AFTER = 0.5
MOST_READS = 64  # More than the kernel holds for one port.
TAIL = 64
GREETING = "hackdeck-pad 1"
_FROM_PAD = re.compile(
    r"(?P<word>ready|rub-out|face) (?P<question>\w+ \d+)(?: (?P<face>d\d+ \d+))?"
    r"|unasked (?P<unasked>\d+)"
)


class Wire(Protocol):
    """An open port. Neither call waits, and both raise OSError once it is unplugged."""

    def read(self) -> bytes: ...
    def write(self, data: bytes) -> None: ...
    def close(self) -> None: ...


class Link:
    """Hears one port's lines into the roll. Only a `configured` port may be a plain reader."""

    def __init__(self, wire: Wire, roll: Roll, now: float, *, configured: bool) -> None:
        self.wire = wire
        self._lines = Lines()
        self.kind: Kind = "reader" if configured else "none"
        self.greeted = False
        self.spoke = False
        self.overdue = False
        self._roll = roll
        self._give_up_at: float | None = now + PATIENCE
        self._hail_at: float | None = now
        self._acknowledged = roll.acknowledged
        self._asked: str | None = None
        self._resend_at = now

    def listen(self) -> int:
        """Hear what has arrived, and return how many bytes that was."""
        data = self.wire.read()
        self._feed(data)
        return len(data)

    def hear_out(self) -> None:
        """Empty the port. Of a flood only the end is parsed, to keep the caller's wait short."""
        data = b"".join(islice(iter(self.wire.read, b""), MOST_READS))
        self._lines.feed(data[:-TAIL][-LONGEST_LINE - 1 :])
        self._feed(data[-TAIL:])
        if self.kind == "reader":
            self._lines.spoil()

    def part(self) -> None:
        """Put out a pad's LED."""
        if self.kind == "pad":
            self._ask(self._resend_at)

    def speak(self, now: float) -> float | None:
        """Send what is due, and return when to be called again."""
        if self._give_up_at is not None and now >= self._give_up_at:
            self._give_up()
        if self._hail_at is not None and now >= self._hail_at:
            self._hail(now)
        if self.kind != "pad" or self._roll.answered:
            return self._hail_at or self._give_up_at
        self._ask(now)
        return None if self._give_up_at is None else self._resend_at

    def _hail(self, now: float) -> None:
        self._hail_at = now + RESEND_AFTER if self.kind == "none" else None
        self._send("\nhello")  # The first line end clears any half line that the pad holds.

    def _give_up(self) -> None:
        self._give_up_at = self._hail_at = None
        self.overdue = True
        if self.kind == "pad":
            self.kind, self.spoke = "none", False

    def _ask(self, now: float) -> None:
        roll = self._roll
        if self._acknowledged != roll.acknowledged:
            self._acknowledged = roll.acknowledged
            self._send(f"ack {roll.acknowledged}")
        if self._asked != roll.question:
            self._asked, self._resend_at, self._give_up_at = roll.question, now, now + PATIENCE
        if self._give_up_at is not None and now >= self._resend_at:
            self._resend_at = now + RESEND_AFTER
            self._send(f"want {roll.question} {f'd{roll.wanted[0]}' if roll.wanted else 'none'}")

    def _send(self, line: str) -> None:
        self.wire.write(f"{line}\n".encode())

    def _feed(self, data: bytes) -> None:
        for line in self._lines.feed(data):
            self._hear(line)

    def _hear(self, line: str) -> None:
        if line == GREETING:
            self.greeted = True
            self._meet_pad()
        elif self.greeted and (said := _FROM_PAD.fullmatch(line)):
            self._hear_pad(said)
        elif self.kind == "reader" and not self._roll.full and (reading := parse(line)):
            self.spoke = True
            self._roll.hear(reading)

    def _meet_pad(self) -> None:
        self.kind, self.spoke = "pad", True
        self._asked = self._give_up_at = self._hail_at = None

    def _hear_pad(self, said: re.Match[str]) -> None:
        if self.kind != "pad":
            self._meet_pad()
        if said["question"] == self._asked:
            self._give_up_at = None
        if said["word"] == "rub-out":
            self._roll.answer(said["question"], PadKey("rub-out"))
        elif said["word"] == "face" and (reading := parse(said["face"] or "")):
            self._roll.answer(said["question"], reading)
        elif said["unasked"]:
            self._roll.hear(Reading((int(said["unasked"]),), asked=False))
