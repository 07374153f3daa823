"""Holding back what has happened until the panel has shown it, so the room never spoils a roll."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from hackdeck.rules.events import Event
from hackdeck.screens.screen_stack import ScreenStack
from hackdeck.table.view import EventView, View, event_view, gathered


class Signal(NamedTuple):
    name: str


class SceneEnd:
    """The GM has ended the scene, with no win or loss."""


class _Moment(NamedTuple):
    view: View
    at: float


class Pacing:
    """Events, signals and views leave in the order in which they came."""

    def __init__(self, stack: ScreenStack) -> None:
        self._stack = stack
        self._held: deque[EventView | Signal | SceneEnd | _Moment] = deque()
        self._shown = _Moment(stack.view, stack.now)
        self.due: float | None = None

    def add(self, events: list[Event]) -> None:
        for event in gathered([event for event in events if event.players or event.signal]):
            self._held.append(Signal(event.signal) if event.signal else event_view(event))
            if event.ends_scene:
                self._held.append(SceneEnd())

    def release(self) -> Iterator[EventView | Signal | SceneEnd]:
        stack, held = self._stack, self._held
        if held and isinstance(held[-1], _Moment):
            held.pop()
        held.append(_Moment(stack.view, stack.now))
        while held:
            self.due = (
                stack.animations.shown_at(held[0]) if isinstance(held[0], EventView) else None
            )
            if self.due is not None and self.due > stack.now + 1e-6:
                return
            if isinstance(item := held.popleft(), _Moment):
                self._shown = item
            else:
                yield item

    @property
    def view(self) -> View:
        """The view that the table has seen, with its live timers run on to this moment."""
        view, since = self._shown.view, self._stack.now - self._shown.at
        if not since:
            return view
        timers = (
            structs.replace(one, left=max(0, one.left - since))
            if one.live and not one.paused
            else one
            for one in view.timers
        )
        return structs.replace(view, timers=tuple(timers))
