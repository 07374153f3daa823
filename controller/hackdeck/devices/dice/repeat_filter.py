"""Tells throws from repeats, for a reader that may print its top face again and again."""

from dataclasses import dataclass

from hackdeck.devices.dice.reader_lines import Reading

STAY = 0.5
SILENCE = 1.25  # A reader that repeats once a second is never silent for so long.
REPEATING_AFTER = 3
REMEMBERED_AFTER = 10
MOST_DICE = 100


@dataclass
class _Top:
    """What one die last showed."""

    reading: Reading
    since: float
    last: float
    changed: bool = False
    repeats: int = 0


class Throws:
    """Each reading is a throw, until the port repeats one while no roll waits.

    From then on a die must change and then stay. A short run of repeats is forgotten at the next
    silence. A long one is remembered, since many dice fall silent in the air or when left alone,
    and is forgotten only when one reading stands by itself between two silences.
    """

    def __init__(self) -> None:
        self._tops: dict[tuple[int | None, str | None], _Top] = {}
        self._repeating = self._remembered = False
        self._silent_at: float | None = None
        self._lone: Reading | None = None

    @property
    def due(self) -> float | None:
        """When `settle` may next have something to do."""
        times = [top.since + STAY for top in self._tops.values() if top.changed and top.repeats]
        return min(times, default=self._silent_at)

    def open(self, now: float, *, talking: bool) -> None:
        """The port has been opened. One that was `talking` in its first instant is repeating."""
        self._tops.clear()
        self._repeating = self._remembered or talking
        self._silent_at, self._lone = now + SILENCE if talking else None, None

    def hear(self, reading: Reading, now: float, *, waiting: bool) -> list[Reading]:
        """The reading, if it is a throw at once. `settle` gives those that must stay first."""
        self._lone = reading if self._silent_at is None else None
        self._silent_at = now + SILENCE
        top = self._tops.get(die := (reading.sides, reading.die))
        if top is None or top.reading != reading:
            if top or len(self._tops) < MOST_DICE:
                self._tops[die] = _Top(reading, now, now, changed=self._repeating and bool(top))
        elif now > top.last:
            self._count_repeat(top, now, waiting)
        return [] if self._repeating else [reading]

    def settle(self, now: float) -> list[Reading]:
        """The throws that time alone has made certain. Call it when all that came is heard."""
        thrown = self._stayed(now)
        if self._silent_at is not None and now >= self._silent_at:
            if self._repeating and self._lone:
                thrown.append(self._lone)
                self._remembered = False
            self._repeating, self._silent_at, self._lone = self._remembered, None, None
            if not self._repeating:
                self._tops.clear()
        return thrown

    def begin_roll(self) -> None:
        """A face that has already come up belongs to no new roll."""
        self._lone = None
        for top in self._tops.values():
            top.changed = False

    def _count_repeat(self, top: _Top, now: float, waiting: bool) -> None:
        if now - top.last > SILENCE and not top.changed:
            top.repeats = 0
        elif self._repeating or not waiting:
            top.repeats += 1
        top.last = now
        self._repeating |= top.repeats + 1 >= REPEATING_AFTER
        self._remembered |= top.repeats + 1 >= REMEMBERED_AFTER

    def _stayed(self, now: float) -> list[Reading]:
        stayed = [
            top
            for top in self._tops.values()
            if top.changed and top.repeats and now >= top.since + STAY
        ]
        for top in stayed:
            top.changed, self._lone = False, None
        return [top.reading for top in stayed]
