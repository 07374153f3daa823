"""The dice pad without its hardware: keys and the deck's lines in, the pad's lines out.

It runs on MicroPython and, in the simulator, on CPython. docs/dice-port.md has the protocol.
"""

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from collections.abc import Callable

LAYOUT = ("123A", "456B", "789C", "*0#D")
RUB_OUT = "*"
ENTER = "#"
GREETING = "hackdeck-pad 1"
RESEND_MS = 500
FLICKER_MS = 600
LONGEST_LINE = 64
MOST_KEYS_AHEAD = 32
MOST_DIGITS = 3


def face_of(digits: str, sides: int) -> int | None:
    """The face that these digits name: a d10 shows ten as 0, and percentile dice 100 as 00."""
    face = sides if (digits, sides) in (("0", 10), ("00", 100)) else int(digits)
    return face if 1 <= face <= sides else None


def can_go_on(digits: str, sides: int) -> bool:
    """Whether a further digit could still make a face."""
    if digits == "0":
        return sides > 10
    return digits[0] != "0" and int(digits) * 10 <= sides


class Pad:
    """Answers the deck's questions, one face each, and repeats an answer until it is heard."""

    def __init__(self, say: "Callable[[str], None]") -> None:
        self.sides = 0
        self.digits = ""
        self._say = say
        self._line = ""
        self._question = ["", ""]
        self._answered = False
        self._keys_ahead: list[str] = []
        self._flicker_ms = 0
        self._repeat(GREETING)

    @property
    def waiting(self) -> bool:
        return self.sides > 0

    @property
    def led(self) -> bool:
        """Lit while the deck waits, with a flicker for a face that the die does not have."""
        return self.waiting and self._flicker_ms // 100 % 2 == 0

    def tick(self, elapsed_ms: int) -> None:
        self._flicker_ms = max(0, self._flicker_ms - elapsed_ms)
        self._resend_ms -= elapsed_ms
        if self._resend_ms <= 0:
            self._repeat(self._unheard)

    def receive(self, data: bytes) -> None:
        for byte in data:
            if byte in (10, 13):
                line, self._line = self._line, ""
                self._hear(line.split() if len(line) <= LONGEST_LINE else [])
            elif len(self._line) <= LONGEST_LINE:
                self._line += chr(byte) if byte < 128 else "?"

    def press(self, key: str) -> None:
        if self._answered:
            # Which die comes next is not known yet, so the key cannot be read yet.
            self._keys_ahead = (self._keys_ahead + [key])[:MOST_KEYS_AHEAD]  # noqa: RUF005
        elif key == RUB_OUT:
            self._rub_out()
        elif key == ENTER:
            self._enter()
        elif key.isdigit():
            self._type(key)

    def _type(self, digit: str) -> None:
        self.digits = (self.digits + digit)[-MOST_DIGITS:]
        if self.waiting and not can_go_on(self.digits, self.sides):
            self._enter()

    def _rub_out(self) -> None:
        if self.digits:
            self.digits = self.digits[:-1]
        elif self.waiting:
            self._answer("rub-out", [])

    def _enter(self) -> None:
        digits, self.digits = self.digits, ""
        if not digits:
            return
        if not self.waiting:
            self._say(f"unasked {int(digits)}")
        elif face := face_of(digits, self.sides):
            self._answer("face", [f"d{self.sides}", str(face)])
        else:
            self._flicker_ms = FLICKER_MS

    def _answer(self, word: str, details: list[str]) -> None:
        self._answered = True
        self._repeat(" ".join([word] + self._question + details))  # noqa: RUF005

    def _repeat(self, line: str | None) -> None:
        """Say this now and every so often. None stops it."""
        self._unheard, self._resend_ms = line, RESEND_MS
        if line:
            self._say(line)

    def _hear(self, words: list[str]) -> None:
        if words == ["hello"]:
            self._say(GREETING)
        elif words[:1] == ["ack"] and words[1:] == self._question:
            self._repeat(None)
        elif len(words) == 4 and words[0] == "want":
            if words[3] == "none":
                self._ask(words[1:3], 0)
            elif words[3][0] == "d" and words[3][1:].isdigit():
                self._ask(words[1:3], int(words[3][1:]))

    def _ask(self, question: list[str], sides: int) -> None:
        self._say("ready " + " ".join(question))
        if question == self._question:
            return
        keys = self._keys_ahead if question[0] == self._question[0] else []
        self._question, self.sides, self._answered = question, sides, False
        self.digits, self._keys_ahead = "", []
        self._repeat(None)
        for key in keys:
            self.press(key)
