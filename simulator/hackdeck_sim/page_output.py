"""The picture, lights and sound of the simulated board, as the simulator's page is sent them."""

import asyncio
from collections import deque
from contextlib import suppress

from msgspec import Struct

from hackdeck.devices.pixels.advertisement import Motion
from hackdeck.devices.pixels.pixels_dice import LOW_BATTERY
from hackdeck_sim.board import Board
from hackdeck_sim.pixels import VirtualDie

MOST_TONES = 64


class PadState(Struct, frozen=True):
    plugged: bool
    led: bool
    digits: str
    layout: tuple[str, ...]


class DieState(Struct, frozen=True):
    number: int
    kind: str
    face: int
    rolling: bool
    awake: bool
    low: bool


class BoardState(Struct, frozen=True):
    page: str
    pixels: bytes  # a bit a pixel, by rows, with the leftmost in each byte's top bit
    contrast: int
    lit: bool
    lamp: bool
    tones: tuple[tuple[float, float], ...]  # (when, hertz or 0) since the last state was sent
    pad: PadState
    reader: bool  # whether the dice reader is plugged in
    dice: tuple[DieState, ...]


class PageOutput:
    """Follows the board for one page. It keeps every tone, as some are shorter than a frame."""

    def __init__(self, board: Board) -> None:
        self._board, self._loop = board, asyncio.get_running_loop()
        self._changed = asyncio.Event()
        self._tones: deque[tuple[float, float]] = deque(maxlen=MOST_TONES)
        self._tone = 0.0
        self._notified = False

    def notice(self) -> None:
        """Any thread may call this when the board has changed."""
        if (tone := self._board.tone or 0.0) != self._tone:
            self._tone = tone
            self._tones.append((self._board.platform.clock(), tone))
        if not self._notified:
            self._notified = True
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._changed.set)

    async def changes_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()
        return self._changed.is_set()

    def state(self, page: str) -> BoardState:
        self._changed.clear()
        self._notified = False
        board, panel, port = self._board, self._board.panel, self._board.port
        tones = tuple(self._tones.popleft() for _ in range(len(self._tones)))
        pad = PadState(port.pad_plugged, port.pad_led, port.pad_digits, port.pad_layout)
        pixels = panel.image().tobytes()
        reader = port.reader_plugged
        dice = tuple(_die_state(die, board.platform.clock()) for die in board.bluetooth.dice)
        return BoardState(
            page, pixels, panel.contrast, panel.lit, board.lamp, tones, pad, reader, dice
        )


def _die_state(die: VirtualDie, now: float) -> DieState:
    motion, face = die.state(now)
    rolling = motion in (Motion.HANDLED, Motion.ROLLING)
    return DieState(die.number, die.kind, face, rolling, die.awake, die.battery <= LOW_BATTERY)
