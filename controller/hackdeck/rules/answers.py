"""Where a roll's outcome comes from in play: typed faces, a called total or the deck's dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeVar

from hackdeck.rules.dice import UNKNOWN_BONUS, Die, Roll, notation
from hackdeck.rules.refusal import LineRefusal, Refusal
from hackdeck.rules.words import count

T = TypeVar("T")


@dataclass(frozen=True)
class Answer:
    """The reply to one roll or choice. A face of 0 is a die still wanted."""

    asked: str
    faces: tuple[int, ...] = ()
    called: dict[str, int] | None = None
    choice: str | None = None
    thrown: bool = False
    secret: bool = False

    @property
    def complete(self) -> bool:
        return bool(self.called or self.choice) or (bool(self.faces) and all(self.faces))


class Waiting(Exception):
    """The line needs something from the table: the dice of `roll`, or one of `options`."""

    def __init__(
        self, why: str, roll: Roll[Any] | None = None, options: Mapping[str, str] | None = None
    ) -> None:
        self.why, self.roll, self.options = why, roll, options or {}


class DiceRng:
    """The deck's random dice. Secret rolls use a second generator, so open ones tell nothing."""

    def __init__(self, open_rng: Random, secret_rng: Random) -> None:
        self._rng = {False: open_rng, True: secret_rng}

    def throw(self, die: Die, secret: bool = False) -> int:
        return self._rng[secret].randrange(die.sides) + 1


def check_face(die: Die, face: int) -> int:
    if not 1 <= face <= die.sides:
        raise Refusal(f"a d{die.sides} cannot show {face}")
    return face


def check_call(roll: Roll[Any], values: Mapping[str, int]) -> dict[str, int]:
    """Return a value for each of the roll's calls, or a refusal of what the dice cannot give."""
    first, *_ = calls = roll.calls()
    named = {call.name: call for call in calls}
    harmless = {"natural"} if "total" in named else set()  # a check that has no use for it
    if strays := values.keys() - named.keys() - harmless:
        raise Refusal(f"this roll takes {' and '.join(named)}, not {min(strays)}")
    if first.name not in values:
        raise Refusal(f"{first.label} is missing", typed=f"this roll needs {first.name}=")
    for call in calls:
        if (value := values.get(call.name)) is not None and value not in call.allowed:
            gives = f"{value} is outside what this roll can give, {call.low} to {call.high}"
            if value > call.high < call.allowed[-1]:
                gives += f", even with {UNKNOWN_BONUS} more from some other bonus"
            raise Refusal(f"{call.label}: {gives}", typed=f"{call.name}: {gives}")
    return roll.complete(values)


class Answers:
    """The source of outcomes for a line that is being played.

    `given` holds what was answered before it last waited. `typed` is every face of the line,
    secret ones too, and `entered` is the table's next few faces for its open rolls.
    """

    def __init__(
        self,
        rng: DiceRng,
        *,
        real: bool = False,
        given: Sequence[Answer] = (),
        typed: Sequence[int] | None = None,
        entered: Sequence[int] = (),
        called: Mapping[str, int] | None = None,
    ) -> None:
        self._rng, self._real, self._given = rng, real, list(given)
        self._typed, self._entered, self._used = typed, list(entered), 0
        self.called, self.may_wait = called, True
        self.answers: list[Answer] = []

    def roll(self, roll: Roll[T], why: str, secret: bool) -> tuple[T, Sequence[int], bool]:
        answer = self._earlier(notation(roll.dice))
        if not answer.complete:
            try:
                answer = replace(self._answer(answer, roll, why, secret), secret=secret)
            except Refusal as wrong:
                raise LineRefusal(wrong.reason, typed=str(wrong)) from None
        self.answers.append(answer)
        if not answer.complete:
            raise Waiting(why, roll)
        if answer.called:
            return roll.called(answer.called), (), False
        return roll.read(answer.faces), answer.faces, answer.thrown

    def choose(self, question: str, options: Mapping[str, str]) -> str:
        self.answers.append(answer := self._earlier(",".join(options)))
        if answer.choice is None and not self.may_wait:
            raise Refusal(f"{question} needs a choice, and another line is waiting already")
        if answer.choice is None:
            raise Waiting(question, options=options)
        return answer.choice

    def decided(self, success: bool) -> None:
        """Do nothing, because a line in play runs on to its end."""

    def finish_faces(self) -> None:
        """Refuse any face that no roll wanted."""
        if self._typed is not None and self._used < len(self._typed):
            raise Refusal(f"dice: too many; this rolls {self._used}, not {len(self._typed)}")
        if self._entered:
            raise Refusal(f"that is {count(len(self._entered), 'face')} too many")

    def finish_call(self, when: str = "") -> None:
        if self.called:
            raise Refusal(f"{next(iter(self.called))}: this line makes no such roll{when}")

    def _earlier(self, asked: str) -> Answer:
        if self._given and self._given[0].asked == asked:
            return self._given.pop(0)
        self._given.clear()  # the game changed under a waiting line, and now asks something else
        return Answer(asked)

    def _answer(self, answer: Answer, roll: Roll[Any], why: str, secret: bool) -> Answer:
        if self.called and any(call.name in self.called for call in roll.calls()):
            called, self.called = check_call(roll, self.called), None
            return replace(answer, called=called)
        if self._typed is not None:
            faces = self._typed[self._used : self._used + len(roll.dice)]
            self._used += len(roll.dice)
            if len(faces) < len(roll.dice):
                given = count(len(self._typed), "face")
                raise Refusal(f"dice: {given} is too few; it ran out at {answer.asked} ({why})")
            return replace(answer, faces=tuple(map(check_face, roll.dice, faces)))
        slots = zip(answer.faces or (0,) * len(roll.dice), roll.dice, strict=True)
        filled = tuple(face or self._next_face(die, secret) for face, die in slots)
        return replace(answer, faces=filled, thrown=not self._real)

    def _next_face(self, die: Die, secret: bool) -> int:
        if secret or not self._real:
            return self._rng.throw(die, secret)
        return check_face(die, self._entered.pop(0)) if self._entered else 0
