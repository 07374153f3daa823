"""What the simulator's page sees and hears of the board."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from hackdeck_sim.board import Board

MOST_TONES = 64


class PadLook(Struct, frozen=True):
    plugged: bool
    led: bool
    digits: str
    layout: tuple[str, ...]


class Look(Struct, frozen=True):
    page: str
    glass: bytes  # a bit a pixel, by rows, with the leftmost in each byte's top bit
    contrast: int
    lit: bool
    lamp: bool
    tones: tuple[tuple[float, float], ...]  # (when, hertz or 0) since the last look
    pad: PadLook
    reader: bool  # whether it is plugged in


class Watcher:
    """One open page. Pictures are merged, but every note is kept: some are shorter than a frame."""

    def __init__(self, board: Board) -> None:
        self._board, self._loop = board, asyncio.get_running_loop()
        self._changed = asyncio.Event()
        self._tones: deque[tuple[float, float]] = deque(maxlen=MOST_TONES)
        self._tone = 0.0
        self._told = False

    def notice(self) -> None:
        """Called from any thread."""
        if (tone := self._board.tone or 0.0) != self._tone:
            self._tone = tone
            self._tones.append((self._board.platform.clock(), tone))
        if not self._told:
            self._told = True
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._changed.set)

    async def changes_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()
        return self._changed.is_set()

    def look(self, page: str) -> Look:
        self._changed.clear()
        self._told = False
        board, panel, port = self._board, self._board.panel, self._board.port
        tones = tuple(self._tones.popleft() for _ in range(len(self._tones)))
        pad = PadLook(port.pad_plugged, port.pad_led, port.pad_digits, port.pad_layout)
        glass = panel.image().tobytes()
        reader = port.reader_plugged
        return Look(page, glass, panel.contrast, panel.lit, board.lamp, tones, pad, reader)


class Sight:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._watchers: list[Watcher] = []
        board.watch(self._notice)
        board.port.on_change = self._notice

    @contextmanager
    def watcher(self) -> Iterator[Watcher]:
        self._watchers.append(watcher := Watcher(self._board))
        try:
            yield watcher
        finally:
            self._watchers.remove(watcher)

    def _notice(self) -> None:
        for watcher in self._watchers[:]:
            watcher.notice()
