"""From the edges of bouncing contacts to presses, holds and repeats, on our own clock."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from hackdeck.config import BUTTONS, Pins
from hackdeck.devices.worker import earliest

if TYPE_CHECKING:
    from hackdeck.devices.pins.gpio import Gpio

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
        self._pressed_at: float | None = None  # None if it was down before we began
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
                yield from self._release(due)
            elif due == self._hold_at:
                self._hold_at = None
                yield ButtonEvent(self.button, "held", due, self._repeats)
            else:
                yield from self._repeat(due, now)

    def _release(self, at: float) -> Iterator[ButtonEvent]:
        self.down = False
        self._hold_at = self._repeat_at = self._release_at = None
        if self._pressed_at is not None:
            yield ButtonEvent(self.button, "up", at, self._repeats)

    def _repeat(self, at: float, now: float) -> Iterator[ButtonEvent]:
        if self._pressed_at is None or now >= self._pressed_at + STUCK:
            self._repeat_at = None
            return
        # Counted from now, so that a loop that was held up gets one repeat and not a burst.
        self._repeat_at = now + REPEAT
        self._repeats += 1
        yield ButtonEvent(self.button, "repeat", at, self._repeats)


class Buttons:
    """The five buttons and the encoder. Pin callbacks only queue; `poll` does the thinking."""

    def __init__(
        self, pins: Pins, gpio: Gpio, clock: Callable[[], float], wake: Callable[[], None]
    ) -> None:
        self._clock, self._wake = clock, wake
        self._queue: deque[tuple[float, Callable[[float], Iterator[ButtonEvent]]]] = deque()
        self._contacts: dict[str, Contact] = {}
        for button in BUTTONS:
            self._watch(button, button, gpio.switch(button, getattr(pins, button)))
        if pins.encoder_push is not None:
            self._watch("encoder-push", "ok", gpio.switch("encoder-push", pins.encoder_push))
        if pins.encoder_a is not None and pins.encoder_b is not None:
            encoder = gpio.encoder(pins.encoder_a, pins.encoder_b)
            encoder.when_rotated_clockwise = lambda: self._note(lambda at: _detent("down", at))
            encoder.when_rotated_counter_clockwise = lambda: self._note(
                lambda at: _detent("up", at)
            )

    @property
    def closed(self) -> list[str]:
        """The switches that are down, by their keys in [pins]."""
        return [name for name, contact in self._contacts.items() if contact.down]

    def poll(self, now: float) -> list[ButtonEvent]:
        keys: list[ButtonEvent] = []
        while self._queue:
            at, happen = self._queue.popleft()
            keys += self._advance(at)
            keys += happen(at)
        return keys + self._advance(now)

    def deadline(self) -> float | None:
        return earliest(*(contact.deadline for contact in self._contacts.values()))

    def _advance(self, now: float) -> list[ButtonEvent]:
        keys = [key for contact in self._contacts.values() for key in contact.advance(now)]
        return sorted(keys, key=lambda key: key.at)

    def _watch(self, name: str, button: str, switch: Any) -> None:
        contact = self._contacts[name] = Contact(button)
        switch.when_activated = lambda: self._note(lambda at: contact.edge(True, at))
        switch.when_deactivated = lambda: self._note(lambda at: contact.edge(False, at))
        contact.down = switch.is_active  # read last, so that no release is missed

    def _note(self, happen: Callable[[float], Iterator[ButtonEvent]]) -> None:
        self._queue.append((self._clock(), happen))
        self._wake()


def _detent(button: str, at: float) -> Iterator[ButtonEvent]:
    yield ButtonEvent(button, "down", at)
    yield ButtonEvent(button, "up", at)
