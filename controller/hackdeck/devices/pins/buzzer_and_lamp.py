"""The buzzer and the lamp. They are played from the daemon's loop, and cost nothing at rest."""

from collections import deque
from collections.abc import Callable
from typing import Any

from hackdeck.devices.pins.cues import CUES, Track
from hackdeck.devices.worker import earliest

# More than three flashes a second can set off a seizure. The limit is enforced here, so
# that no mix of cues can break it.
FLASH_GAP = 0.34


class _Playing:
    """What is left of a track."""

    def __init__(self, track: Track = (), start: float = 0) -> None:
        self._left = deque((start + end, level) for end, level in track)

    @property
    def deadline(self) -> float | None:
        return self._left[0][0] if self._left else None

    def level(self, now: float) -> float | None:
        """Return the pitch or brightness at this time, or None once the track is over."""
        while self._left and self._left[0][0] <= now:
            self._left.popleft()
        return self._left[0][1] if self._left else None


class BuzzerAndLamp:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._buzzer: Any = None
        self._lamp: Any = None
        self._tune = self._flashes = _Playing()
        self._minor = True
        self._muted = self._glowing = self._lit = self._held_back = False
        self._pitch = 0.0
        self._next_flash = float("-inf")

    def attach_buzzer(self, buzzer: Any) -> None:
        self._buzzer = buzzer

    def attach_lamp(self, lamp: Any) -> None:
        self._lamp = lamp

    def mute(self, muted: bool) -> None:
        self._muted = muted
        self.advance(self._clock())

    def play(self, cue: str, now: float) -> None:
        chosen = CUES[cue]
        if chosen.minor and not self._minor and self._tune.level(now) is not None:
            return
        self._minor = chosen.minor
        self._tune = _Playing(chosen.tune, now)
        if chosen.flashes or not chosen.minor:
            self._flashes = _Playing(chosen.flashes, now)
        self.advance(now)

    def glow(self, on: bool) -> None:
        """Light the lamp between cues, or not."""
        self._glowing = on
        self.advance(self._clock())

    def stop(self) -> None:
        """End the cue that is playing."""
        self._tune = self._flashes = _Playing()
        self.advance(self._clock())

    def advance(self, now: float) -> None:
        pitch, flash = self._tune.level(now), self._flashes.level(now)
        self._sound(0 if self._muted else pitch or 0)
        self._light(self._glowing if flash is None else bool(flash), now)

    def deadline(self) -> float | None:
        held_back = self._next_flash if self._held_back else None
        return earliest(self._tune.deadline, self._flashes.deadline, held_back)

    def _sound(self, pitch: float) -> None:
        if self._buzzer is not None and pitch != self._pitch:
            self._pitch = pitch
            # With no frequency the software PWM stops, and costs no CPU.
            self._buzzer.frequency = pitch or None
            self._buzzer.value = 0.5 if pitch else 0

    def _light(self, on: bool, now: float) -> None:
        self._held_back = on and not self._lit and now < self._next_flash
        if self._lamp is not None and on != self._lit and not self._held_back:
            self._lamp.value = self._lit = on
            if on:
                self._next_flash = now + FLASH_GAP
