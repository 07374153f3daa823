"""The roll or the code that the dice port is collecting, and the question that it puts to a pad."""

import os
from collections import Counter

from hackdeck.devices.dice.reader_lines import Ignored, Key, Reading, RubOut, fit, ignored

MOST_QUEUED = 256


class WaitingRoll:
    """Keeps what was heard for one roll from reaching another.

    A pad is asked for one face at a time. Each question has the roll's tag and a sequence
    number, and only the first answer that quotes both counts. Between rolls it may be asked in
    the same way for the keys of a code.
    """

    def __init__(self) -> None:
        self.wanted: tuple[int, ...] = ()
        self.code: object = None  # What keys are wanted for, if they are.
        self.at_once = False  # Whether the pad must answer even if it has no key to send.
        self.heard: list[Reading | RubOut | Key] = []
        self._left: tuple[int, ...] = ()
        self.answered = False
        self.acknowledged: str | None = None
        self._begin()

    @property
    def question(self) -> str:
        return f"{self._tag} {self._number}"

    @property
    def answer_taken(self) -> bool:
        return self.answered and not self.heard

    @property
    def waiting(self) -> bool:
        return bool(self._left)

    @property
    def has_events(self) -> bool:
        return bool(self.heard or self._ignored)

    @property
    def full(self) -> bool:
        return len(self.heard) >= MOST_QUEUED

    def is_asking(self, sides: tuple[int, ...]) -> bool:
        """Whether the open question is already the one for these dice."""
        return sides == self.wanted == self._left and not (self.answer_taken or self.code)

    def is_same_roll(self, sides: tuple[int, ...]) -> bool:
        """Whether these could be the same roll's dice, after faces were given or taken back."""
        before, after = Counter(self._left), Counter(sides)
        return bool(before and after) and (before <= after or after <= before)

    def ask(self, sides: tuple[int, ...]) -> None:
        """Put the next question. The last answer has been acted on, so it is acknowledged."""
        if self.answer_taken:
            self.acknowledged = self.question
        if self.is_same_roll(sides):
            self._number += 1
        else:
            self._begin()
        self.wanted = self._left = sides
        self.answered, self.code, self.at_once = False, None, False

    def ask_key(self, code: object, at_once: bool) -> None:
        """Ask for a code's next key. A question stays until it is answered, so no key is lost."""
        if code != self.code:
            self.ask(())
        elif self.answer_taken:
            self.acknowledged, self.answered = self.question, False
            self._number += 1
        self.code, self.at_once = code, at_once

    def hear(self, event: Reading | RubOut) -> None:
        if not self.full:
            self.heard.append(event)

    def ignore(self, line: str) -> None:
        """Keep only the newest line that is not a roll, apart, so that it crowds out no face."""
        if self.waiting:
            self._ignored = line

    def answer(self, question: str, event: Reading | RubOut | Key) -> None:
        if question == self.question and not self.answered:
            self.answered = True
            self.heard.append(event)

    def take(self) -> list[Reading | RubOut | Key | Ignored]:
        heard, self.heard = self.heard, []
        taken: list[Reading | RubOut | Key | Ignored] = []
        for event in heard:
            is_wanted = self.code if isinstance(event, Key) else self.waiting
            taken += [event] if is_wanted else _unasked([event])
            if isinstance(event, Reading):
                # Cross off the dice that this gives, so that faces left over miss the next roll.
                given = dict(fit(event, self._left) or ())
                self._left = tuple(die for at, die in enumerate(self._left) if at not in given)
        line, self._ignored = self._ignored, ""
        return [*taken, ignored(line)] if line and self.waiting else taken

    def _begin(self) -> None:
        # The tag is random, so that a restarted deck does not repeat a question.
        self._tag = os.urandom(4).hex()
        self._number = 1
        self._ignored = ""
        self.heard = _unasked(self.heard[-1:])


def _unasked(events: list[Reading | RubOut | Key]) -> list[Reading | RubOut | Key]:
    readings = (event for event in events if isinstance(event, Reading))
    return [Reading(each.faces, each.sides, asked=False) for each in readings]
