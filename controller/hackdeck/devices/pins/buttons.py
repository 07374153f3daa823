"""Turning the edges of bouncing contacts into presses, holds and repeats."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from hackdeck.devices.worker import earliest

Phase = Literal["down", "held", "repeat", "up"]

DEBOUNCE = 0.02
HOLD = 0.6
FIRST_REPEAT = 0.4
REPEAT = 0.1
STUCK = 20.0
REPEATING = ("up", "down")


@dataclass(frozen=True)
class ButtonEvent:
    button: str
    phase: Phase
    at: float
    repeats: int = 0


class Contact:
    """One switch. A press counts at its first edge, and ends once it has stayed open a while.

    So a press is never delayed, and neither bounce nor a crackle in mid-hold makes a second.
    """

    def __init__(self, button: str) -> None:
        self.button = button
        self.down = False
        self._pressed_at: float | None = None  # None if it was already down at start-up
        self._hold_at: float | None = None
        self._repeat_at: float | None = None
        self._release_at: float | None = None
        self._repeats = 0

    @property
    def deadline(self) -> float | None:
        if self._release_at is not None:
            return self._release_at
        return earliest(self._hold_at, self._repeat_at)

    def edge(self, closed: bool, at: float) -> Iterator[ButtonEvent]:
        if not closed:
            self._release_at = at + DEBOUNCE if self.down else None
            return
        self._release_at = None
        if not self.down:
            self.down, self._pressed_at, self._repeats = True, at, 0
            self._hold_at = at + HOLD
            self._repeat_at = at + FIRST_REPEAT if self.button in REPEATING else None
            yield ButtonEvent(self.button, "down", at)

    def advance(self, now: float) -> Iterator[ButtonEvent]:
        while (due := self.deadline) is not None and due <= now:
            if self._release_at is not None:
                self.down = False
                self._hold_at = self._repeat_at = self._release_at = None
                if self._pressed_at is not None:
                    yield ButtonEvent(self.button, "up", due, self._repeats)
            elif due == self._hold_at:
                self._hold_at = None
                yield ButtonEvent(self.button, "held", due, self._repeats)
            elif self._pressed_at is None or now >= self._pressed_at + STUCK:
                self._repeat_at = None
            else:
                # The next is timed from now, so a delayed loop gets one repeat and not a burst.
                self._repeat_at = now + REPEAT
                self._repeats += 1
                yield ButtonEvent(self.button, "repeat", due, self._repeats)


class Buttons:
    """The five buttons and the encoder. Pin callbacks queue changes, and `poll` reads them."""

    def __init__(self, clock: Callable[[], float], wake: Callable[[], None]) -> None:
        self._clock, self._wake = clock, wake
        self._queue: deque[tuple[float, Callable[[float], Iterator[ButtonEvent]]]] = deque()
        self._contacts: list[Contact] = []

    def attach_switch(self, button: str, switch: Any) -> None:
        self._contacts.append(contact := Contact(button))
        switch.when_activated = lambda: self._note(contact.edge, True)
        switch.when_deactivated = lambda: self._note(contact.edge, False)
        contact.down = switch.is_active  # read last, so that no release is missed

    def attach_encoder(self, encoder: Any) -> None:
        encoder.when_rotated_clockwise = lambda: self._note(_detent, "down")
        encoder.when_rotated_counter_clockwise = lambda: self._note(_detent, "up")

    def poll(self, now: float) -> list[ButtonEvent]:
        events: list[ButtonEvent] = []
        while self._queue:
            at, change = self._queue.popleft()
            events += self._advance(at)
            events += change(at)
        return events + self._advance(now)

    def deadline(self) -> float | None:
        return earliest(*(contact.deadline for contact in self._contacts))

    def _advance(self, now: float) -> list[ButtonEvent]:
        events = [event for contact in self._contacts for event in contact.advance(now)]
        return sorted(events, key=lambda event: event.at)

    def _note(self, change: Callable[..., Iterator[ButtonEvent]], what: str | bool) -> None:
        self._queue.append((self._clock(), partial(change, what)))
        self._wake()


def _detent(button: str, at: float) -> Iterator[ButtonEvent]:
    yield ButtonEvent(button, "down", at)
    yield ButtonEvent(button, "up", at)
