"""Decides which of the configured reader's lines reach the roll. See docs/dice-port.md."""

import re

from hackdeck.devices.dice.reader_lines import Reading, is_text, parse
from hackdeck.devices.dice.repeat_filter import RepeatFilter
from hackdeck.devices.dice.waiting_roll import WaitingRoll
from hackdeck.dice_pattern import Pattern

_OPEN_LABEL = re.compile(r"[:=#]\s*$|\w\s+$")


class Reader:
    """This object outlives a replug, so a die that is known to repeat itself stays known."""

    def __init__(self, roll: WaitingRoll, pattern: Pattern | None) -> None:
        self._roll, self._pattern = roll, pattern
        self.repeats = RepeatFilter()
        self._before = ""

    def open(self, lines: list[str], now: float) -> None:
        """`lines` came as the port opened. They are not throws, but they show that it repeats."""
        self._before = ""
        self.repeats.open(now, talking=any(map(self._read, lines)))

    def hear(self, line: str, now: float) -> bool:
        """Pass on a line's throws, and return whether the line reports a face."""
        if reading := self._read(line):
            for throw in self.repeats.hear(reading, now, waiting=self._roll.waiting):
                self._roll.hear(throw)
        elif not (self._pattern and self._pattern.announces(" ".join(line.split()))):
            self._roll.ignore(line)
        return reading is not None

    def pass_time(self, now: float) -> None:
        for throw in self.repeats.pass_time(now):
            self._roll.hear(throw)

    def begin_roll(self) -> None:
        self._before = ""
        self.repeats.begin_roll()

    def may_go_on(self, begun: str) -> bool:
        """Whether this could be the start of a roll, or a label that waits for its number."""
        if not is_text(begun):
            return False
        endings = (parse(begun + end, self._pattern, self._before) for end in ("", " 1", " 1]"))
        return bool(_OPEN_LABEL.search(begun)) or any(endings)

    def _read(self, line: str) -> Reading | None:
        before, self._before = self._before, line
        return parse(line, self._pattern, before)
