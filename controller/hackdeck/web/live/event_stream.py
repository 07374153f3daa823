"""Server-sent events that carry the game to any number of pages.

The daemon's loop only says that something has changed. Each stream fetches the state when it is
ready to send, so a slow page skips to the newest, and pages that are ready together share one
encoding. A page that has skipped more beats than the view holds gets a message of its own, with
those beats put back.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs
from msgspec.json import encode

from hackdeck.rules.refusal import Refusal
from hackdeck.table.view import Beat, event_view
from hackdeck.web.commands import Call
from hackdeck.web.live.change_tracker import ChangeTracker
from hackdeck.web.live.encoding import plain

PING_EVERY = 5.0
FRESH_FOR = 0.05  # how old a shared message's timers may be


class EncodedState(NamedTuple):
    version: int
    body: bytes
    beats: range  # the numbers of the beats that the body holds


class Channel:
    """Gives out the players' state or the GM's. It is made and used on the web's thread."""

    def __init__(self, changes: ChangeTracker, gm: bool, call: Call) -> None:
        self._changes, self._gm, self._call = changes, gm, call
        self._loop = asyncio.get_running_loop()
        self._readers: set[asyncio.Event] = set()
        self._shared: asyncio.Task[EncodedState] | None = None
        self._shared_version, self._shared_at = 0, 0.0
        changes.on_change.append(self._notify)

    @property
    def _version(self) -> int:
        return self._changes.gm_version if self._gm else self._changes.players_version

    def _notify(self) -> None:
        """The daemon's loop calls this after each change."""
        if self._readers:
            with suppress(RuntimeError):  # the web's loop has just closed
                self._loop.call_soon_threadsafe(self._wake_readers)

    def _wake_readers(self) -> None:
        for changed in self._readers:
            changed.set()

    async def fetch(self, since: int | None = None) -> EncodedState:
        """Encode the present state. With `since`, its beats reach back to that beat's number."""
        snapshot, backlog = await self._call(
            lambda session: (self._changes.snapshot(self._gm), [*session.backlog] if since else [])
        )
        view = snapshot.view
        if since:
            missed = range(since, view.beats[0].number)
            beats = (
                Beat(n, tuple(map(event_view, events))) for n, events in backlog if n in missed
            )
            view = structs.replace(view, beats=(*beats, *view.beats))
        state = plain(view)
        if self._gm:
            state["gm"] = snapshot.gm
        first = view.beats[0].number if view.beats else 1
        return EncodedState(snapshot.version, encode(state), range(first, first + len(view.beats)))

    async def _newest(self) -> EncodedState:
        now, shared = self._loop.time(), self._shared
        stale = self._shared_version != self._version or now - self._shared_at > FRESH_FOR
        if shared is None or (shared.done() and stale):
            self._shared = shared = asyncio.create_task(self.fetch())
            self._shared_version, self._shared_at = self._version, now
        return await asyncio.shield(shared)

    async def events(self, allowed: Callable[[], bool]) -> AsyncIterator[bytes]:
        """Give one page's events for as long as `allowed` says that it may have them."""
        self._readers.add(changed := asyncio.Event())
        sent = next_beat = None
        ping_at = self._loop.time() + PING_EVERY
        try:
            while allowed():
                changed.clear()
                if sent != self._version:
                    state = await self._newest()
                    if next_beat and next_beat < state.beats.start:
                        state = await self.fetch(since=next_beat)
                    sent, next_beat = state.version, state.beats.stop
                    if allowed():
                        yield b"data: %s\n\n" % state.body
                    continue
                try:
                    async with asyncio.timeout_at(ping_at):
                        await changed.wait()
                except TimeoutError:
                    ping_at = self._loop.time() + PING_EVERY
                    yield b"event: ping\ndata: 1\n\n"
        except Refusal:  # the deck is shutting down
            return
        finally:
            self._readers.discard(changed)
