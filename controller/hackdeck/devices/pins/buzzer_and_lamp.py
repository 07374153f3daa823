"""The buzzer and the lamp. They are played from the daemon's loop, and cost nothing at rest."""

from collections import deque
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from hackdeck.devices.pins.cues import CUES, Track
from hackdeck.devices.pins.gpio import Buzzer
from hackdeck.devices.worker import earliest

# More than three flashes a second can set off a seizure. The limit is enforced here, so
# that no mix of cues can break it.
FLASH_GAP = 0.34
# When the loop is late, a note loses its beginning, but is never cut to less than KNOCK seconds.
# It is dropped once the next note is due, or when it should have ended STALE seconds ago.
KNOCK, STALE = 0.02, 0.25


class _Playing:
    """What is left of a track."""

    def __init__(self, track: Track = (), start: float = 0) -> None:
        self._left = deque((start + end, level) for end, level in track)

    @property
    def deadline(self) -> float | None:
        return self._left[0][0] if self._left else None

    def level(self, now: float) -> float | None:
        """Return the brightness at this time, or None once the track is over."""
        while self._left and self._left[0][0] <= now:
            self._left.popleft()
        return self._left[0][1] if self._left else None


class _Tune:
    """The notes of a track that have yet to be started."""

    def __init__(self, track: Track = (), start: float = 0) -> None:
        times = [start, *(start + end for end, _ in track)]
        self.end = times[-1] if track else float("-inf")
        stretches = zip(pairwise(times), track, strict=True)
        self._left = deque((begin, end, pitch) for (begin, end), (_, pitch) in stretches if pitch)

    @property
    def deadline(self) -> float | None:
        return self._left[0][0] if self._left else None

    def take_note(self, now: float) -> tuple[float, float] | None:
        """Return the pitch and length of the note to start now, if there is one."""
        note = None
        while self._left and self._left[0][0] <= now:
            begin, end, pitch = self._left.popleft()
            if now < end + STALE:
                note = pitch, max(end - now, min(end - begin, KNOCK))
        return note


class BuzzerAndLamp:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._buzzer: Buzzer | None = None
        self._lamp: Any = None
        self._tune, self._flashes = _Tune(), _Playing()
        self._minor = True
        self._muted = self._glowing = self._lit = self._held_back = False
        self._sounded = False
        self._next_flash = float("-inf")

    def attach_buzzer(self, buzzer: Buzzer | None) -> None:
        self._buzzer = buzzer

    def attach_lamp(self, lamp: Any) -> None:
        self._lamp = lamp

    def mute(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self._silence()
        self.advance(self._clock())

    def play(self, cue: str, now: float) -> None:
        chosen = CUES[cue]
        if chosen.minor and not self._minor and now < self._tune.end:
            return
        self._minor = chosen.minor
        self._silence()
        self._tune = _Tune(chosen.tune, now)
        if chosen.flashes or not chosen.minor:
            self._flashes = _Playing(chosen.flashes, now)
        self.advance(now)

    def glow(self, on: bool) -> None:
        """Light the lamp between cues, or not."""
        self._glowing = on
        self.advance(self._clock())

    def stop(self) -> None:
        """End the cue that is playing."""
        self._silence()
        self._tune, self._flashes = _Tune(), _Playing()
        self.advance(self._clock())

    def advance(self, now: float) -> None:
        note, flash = self._tune.take_note(now), self._flashes.level(now)
        if note and self._buzzer and not self._muted:
            self._buzzer.sound(*note)
            self._sounded = True
        self._light(self._glowing if flash is None else bool(flash), now)

    def deadline(self) -> float | None:
        held_back = self._next_flash if self._held_back else None
        return earliest(self._tune.deadline, self._flashes.deadline, held_back)

    def _silence(self) -> None:
        if self._buzzer and self._sounded:
            self._buzzer.silence()
            self._sounded = False

    def _light(self, on: bool, now: float) -> None:
        self._held_back = on and not self._lit and now < self._next_flash
        if self._lamp is not None and on != self._lit and not self._held_back:
            self._lamp.value = self._lit = on
            if on:
                self._next_flash = now + FLASH_GAP
