"""The exchange with the reader or dice pad on one open port. See docs/dice-port.md."""

import re
from itertools import islice
from typing import Literal, Protocol

from hackdeck.devices.dice import reader_lines
from hackdeck.devices.dice.reader import Reader
from hackdeck.devices.dice.reader_lines import LONGEST_LINE, Key, LineSplitter, Reading, RubOut
from hackdeck.devices.dice.waiting_roll import WaitingRoll
from hackdeck.devices.worker import earliest

Kind = Literal["none", "reader", "pad"]

ANSWER_TIMEOUT = 3.0
RESEND_AFTER = 0.5
PAUSE = 0.25  # After this many seconds, text with no line end is taken to be complete.
MOST_READS = 64  # This many reads fetch more than the kernel holds for one port.
PARSED_TAIL = 64
VERSIONS = {"hackdeck-pad 1": 1, "hackdeck-pad 2": 2}  # by greeting
_FROM_PAD = re.compile(
    r"(?P<word>ready|rub-out|face|key) (?P<question>\w+ \d+)"
    r"(?: (?P<face>d\d+ \d+)| (?P<key>[0-9A-D*#]|none|missed))?"
    r"|typed (?P<typing>\w+ \d+)(?: (?P<digits>\d{1,3}))?"
    r"|unasked (?P<unasked>\d+)",
    re.ASCII,
)


class OpenPort(Protocol):
    """No call blocks, and `read` and `write` raise OSError once the device is unplugged."""

    early: bytes
    """What came while the port was being opened. It may begin in the middle of a line."""

    def read(self) -> bytes: ...
    def write(self, data: bytes) -> None: ...
    def close(self) -> None: ...


class Connection:
    """Passes one port's faces to the roll. Only the configured port is given a `reader`."""

    def __init__(
        self, port: OpenPort, roll: WaitingRoll, now: float, reader: Reader | None
    ) -> None:
        self.port = port
        self._lines = LineSplitter()
        self.kind: Kind = "reader" if reader else "none"
        self.version = 0  # It is 0 until a pad has greeted.
        self.spoke = False
        self.overdue = False
        self._roll = roll
        self._give_up_at: float | None = now + ANSWER_TIMEOUT
        self._hello_at: float | None = now
        self._acknowledged = roll.acknowledged
        self._asked: tuple[str, str] | None = None
        self._resend_at = self._now = now
        self._typed = ("", "")
        self._reader = reader
        self._pause_at: float | None = None
        early = self._lines.feed(port.early)
        self._lines.spoil()  # A port may open in the middle of "17", and the "7" is no roll.
        self._was_fed = bool(port.early)
        if reader:
            reader.open(early, now)

    @property
    def sends_keys(self) -> bool:
        """Whether this is a pad that can enter codes. An older one is never asked to."""
        return self.kind == "pad" and self.version >= 2

    @property
    def typed(self) -> str:
        """The digits on a pad that has yet to answer the open question."""
        question, digits = self._typed
        is_open = question == self._roll.question and not self._roll.answered
        return digits if is_open and self.kind == "pad" else ""

    def listen(self, now: float) -> int:
        """Handle what has arrived, and return how many bytes that was."""
        self._now = now
        data = self.port.read()
        self._feed(data)
        if self._was_fed:
            self._was_fed, self._pause_at = False, now + PAUSE if self._lines.begun else None
        elif self._pause_at is not None and now >= self._pause_at:
            self._drop_noise()
        if self._reader:
            self._reader.pass_time(now)
        return len(data)

    def drain(self) -> None:
        """Empty the port. Only the end of a flood is parsed, to keep the caller's wait short."""
        data = b"".join(islice(iter(self.port.read, b""), MOST_READS))
        self._lines.feed(data[:-PARSED_TAIL][-LONGEST_LINE - 1 :])
        self._feed(data[-PARSED_TAIL:])
        if self._reader and self.kind == "reader":
            self._reader.begin_roll()
            self._lines.spoil()
            if not reader_lines.is_text(begun := self._lines.begun) and not begun[-1].isdigit():
                self._lines.drop()

    def turn_off_led(self) -> None:
        """Tell a pad that the deck, which is closing, wants no die."""
        if self.kind == "pad":
            self._ask(self._resend_at)

    def speak(self, now: float) -> float | None:
        """Send what is due, and return when to be called again."""
        if self._give_up_at is not None and now >= self._give_up_at:
            self._give_up_at = self._hello_at = None
            self.overdue = True
            if self.kind == "pad":
                self.kind, self.spoke = "none", False
        if self._hello_at is not None and now >= self._hello_at:
            self._hello_at = now + RESEND_AFTER if self.kind == "none" else None
            self._send("\nhello")  # The first line end clears any half line that the pad holds.
        listening = earliest(self._pause_at, self._reader.repeats.due if self._reader else None)
        if self.kind != "pad" or self._roll.answered:
            return earliest(listening, self._hello_at or self._give_up_at)
        self._ask(now)
        return earliest(listening, None if self._give_up_at is None else self._resend_at)

    def _drop_noise(self) -> None:
        """Boot noise often has no line end, and must not run into the first roll."""
        self._pause_at, begun = None, self._lines.begun
        if self._reader and self.kind == "reader" and not self._reader.may_go_on(begun):
            self._lines.drop()

    def _ask(self, now: float) -> None:
        roll = self._roll
        if self._acknowledged != roll.acknowledged:
            self._acknowledged = roll.acknowledged
            self._send(f"ack {roll.acknowledged}")
        if self._asked != (asking := (roll.question, self._wanted())):
            self._asked, self._resend_at = asking, now
            self._give_up_at = now + ANSWER_TIMEOUT
        if self._give_up_at is not None and now >= self._resend_at:
            self._resend_at = now + RESEND_AFTER
            self._send(f"want {' '.join(asking)}")

    def _wanted(self) -> str:
        roll = self._roll
        if roll.code and self.sends_keys:
            return "key-now" if roll.at_once else "key"
        return f"d{roll.wanted[0]}" if roll.wanted else "none"

    def _send(self, line: str) -> None:
        self.port.write(f"{line}\n".encode())

    def _feed(self, data: bytes) -> None:
        self._was_fed |= bool(data)
        for line in self._lines.feed(data):
            self._hear(line)

    def _hear(self, line: str) -> None:
        if line in VERSIONS:
            self.version = VERSIONS[line]
            self._become_pad()
        elif said := _FROM_PAD.fullmatch(line):
            if self.version:
                self._hear_pad(said)
        elif self._reader and self.kind == "reader" and not self._roll.full and line.strip():
            self.spoke |= self._reader.hear(line, self._now)

    def _become_pad(self) -> None:
        self.kind, self.spoke, self._typed = "pad", True, ("", "")
        self._asked = self._give_up_at = self._hello_at = None

    def _hear_pad(self, said: re.Match[str]) -> None:
        if self.kind != "pad":
            self._become_pad()
        question, wanted = self._asked or ("", "")
        # A `ready` may be for the same question before it became `key-now`, so it is not enough.
        if said["question"] == question and (said["key"] or wanted != "key-now"):
            self._give_up_at = None
        if said["word"] == "rub-out":
            self._roll.answer(said["question"], RubOut())
        elif said["word"] == "face" and (reading := reader_lines.parse(said["face"] or "")):
            self._roll.answer(said["question"], reading)
        elif said["word"] == "key" and said["key"]:
            self._roll.answer(said["question"], Key(said["key"]))
        elif said["typing"] == self._roll.question:
            self._typed = said["typing"], said["digits"] or ""
        elif said["unasked"]:
            self._roll.hear(Reading((int(said["unasked"]),), asked=False))
