"""Tells throws from repeats, for a reader that may print its top face again and again."""

from dataclasses import dataclass

from hackdeck.devices.dice.reader_lines import Reading

STEADY_SECONDS = 0.5
SILENCE = 1.25  # A reader that repeats once a second is never silent for this long.
REPEATING_AFTER = 3
REMEMBERED_AFTER = 10
MOST_DICE = 100


@dataclass
class _TopFace:
    """What one die last showed."""

    reading: Reading
    since: float
    last: float
    changed: bool = False
    repeats: int = 0


class RepeatFilter:
    """Each reading is a throw, until the port repeats one while no roll waits.

    From then on a die must change and then stay. A short run of repeats is forgotten at the next
    silence. A long one is remembered, since many dice fall silent in the air or when left alone,
    and is forgotten only when one reading stands by itself between two silences.
    """

    def __init__(self) -> None:
        self._tops: dict[tuple[int | None, str | None], _TopFace] = {}
        self._repeating = self._remembered = False
        self._silent_at: float | None = None
        self._lone: Reading | None = None

    @property
    def due(self) -> float | None:
        """When `pass_time` may next have something to do."""
        times = [top.since + STEADY_SECONDS for top in self._steadying()]
        return min(times, default=self._silent_at)

    def open(self, now: float, *, talking: bool) -> None:
        """Start afresh for a newly opened port. If it was `talking` at once, it is repeating."""
        self._tops.clear()
        self._repeating = self._remembered or talking
        self._silent_at, self._lone = now + SILENCE if talking else None, None

    def hear(self, reading: Reading, now: float, *, waiting: bool) -> list[Reading]:
        """Return the reading if it counts at once. If it must stay first, `pass_time` gives it."""
        self._lone = reading if self._silent_at is None else None
        self._silent_at = now + SILENCE
        top = self._tops.get(die := (reading.sides, reading.die))
        if top is None or top.reading != reading:
            if top or len(self._tops) < MOST_DICE:
                self._tops[die] = _TopFace(reading, now, now, changed=self._repeating and bool(top))
        elif now > top.last:
            self._count_repeat(top, now, waiting)
        return [] if self._repeating else [reading]

    def pass_time(self, now: float) -> list[Reading]:
        """Return the throws that time has made certain. Call it after all input is heard."""
        thrown = []
        for top in self._steadying():
            if now >= top.since + STEADY_SECONDS:
                top.changed, self._lone = False, None
                thrown.append(top.reading)
        if self._silent_at is not None and now >= self._silent_at:
            if self._repeating and self._lone:
                thrown.append(self._lone)
                self._remembered = False
            self._repeating, self._silent_at, self._lone = self._remembered, None, None
            if not self._repeating:
                self._tops.clear()
        return thrown

    def begin_roll(self) -> None:
        """Keep the faces that have already come up out of the new roll."""
        self._lone = None
        for top in self._tops.values():
            top.changed = False

    def _count_repeat(self, top: _TopFace, now: float, waiting: bool) -> None:
        if now - top.last > SILENCE and not top.changed:
            top.repeats = 0
        elif self._repeating or not waiting:
            top.repeats += 1
        top.last = now
        self._repeating |= top.repeats + 1 >= REPEATING_AFTER
        self._remembered |= top.repeats + 1 >= REMEMBERED_AFTER

    def _steadying(self) -> list[_TopFace]:
        return [top for top in self._tops.values() if top.changed and top.repeats]
