"""The game as it changes, for any number of pages. The loop only says that there is news.

Each page fetches the state when it is ready to send it, so a slow one skips to the newest, and
pages that are ready together share one encoding. A page that has skipped more beats than the view
holds gets a message of its own, with those beats put back.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import structs
from starlette.types import Receive, Scope, Send

from hackdeck.rules.refusal import Refusal
from hackdeck.table.view import Beat, event_view
from hackdeck.web.live.change_tracker import ChangeTracker
from hackdeck.web.live.encoding import encode, plain

PING_EVERY = 5.0
FRESH_FOR = 0.05  # how old a shared message's timers may be
PING = b"event: ping\ndata: 1\n\n"
HEADERS = [(b"content-type", b"text/event-stream")]


class Edition(NamedTuple):
    version: int
    body: bytes
    beats: range  # the numbers of those in it


class Channel:
    """The players' state or the GM's. Lives on the web's thread."""

    def __init__(
        self, news: ChangeTracker, gm: bool, call: Callable[[Any], Awaitable[Any]]
    ) -> None:
        self._news, self._gm, self._call = news, gm, call
        self.readers: set[asyncio.Event] = set()
        self._shared: asyncio.Task[Edition] | None = None
        self._shared_version, self._shared_at = 0, 0.0

    @property
    def version(self) -> int:
        return self._news.gm_version if self._gm else self._news.players_version

    def rouse(self) -> None:
        for reader in self.readers:
            reader.set()

    async def fetch(self, since: int | None = None) -> Edition:
        """The state now. With `since`, its beats reach back to the one of that number."""
        snapshot, backlog = await self._call(
            lambda session: (self._news.snapshot(self._gm), [*session.backlog] if since else [])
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
        return Edition(snapshot.version, encode(state), range(first, first + len(view.beats)))

    async def newest(self) -> Edition:
        now, shared = asyncio.get_running_loop().time(), self._shared
        stale = self._shared_version != self.version or now - self._shared_at > FRESH_FOR
        if shared is None or (shared.done() and stale):
            self._shared = shared = asyncio.create_task(self.fetch())
            self._shared_version, self._shared_at = self.version, now
        return await asyncio.shield(shared)


class Stream:
    """One page's server-sent events. It ends when the page goes or `welcome` turns false."""

    def __init__(self, channel: Channel, welcome: Callable[[], bool]) -> None:
        self._channel, self._welcome = channel, welcome
        self._roused = asyncio.Event()
        self._ping_due = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        gone = asyncio.create_task(_disconnection(receive))
        gone.add_done_callback(lambda _: self._roused.set())
        self._channel.readers.add(self._roused)
        self._await_ping()
        try:
            with suppress(Refusal):  # the deck is shutting down
                await self._follow(send, gone)
        finally:
            self._channel.readers.discard(self._roused)
            self._ping.cancel()
            gone.cancel()
        await send({"type": "http.response.body"})

    async def _follow(self, send: Send, gone: asyncio.Task[None]) -> None:
        sent = next_beat = None
        while not gone.done() and self._welcome():
            self._roused.clear()
            if sent != self._channel.version:
                edition = await self._channel.newest()
                if next_beat and next_beat < edition.beats.start:
                    edition = await self._channel.fetch(since=next_beat)
                sent, next_beat = edition.version, edition.beats.stop
                if self._welcome():
                    await _write(send, b"data: %s\n\n" % edition.body)
            elif self._ping_due:
                self._ping_due = False
                await _write(send, PING)
            else:
                await self._roused.wait()

    def _await_ping(self) -> None:
        def ring() -> None:
            self._ping_due = True
            self._roused.set()
            self._await_ping()

        self._ping = asyncio.get_running_loop().call_later(PING_EVERY, ring)


async def _write(send: Send, body: bytes) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": True})


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
