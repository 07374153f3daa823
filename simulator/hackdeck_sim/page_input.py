"""What the simulator's page does to the board."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated
from uuid import uuid4

from msgspec import Meta, Struct

from hackdeck.config import BUTTONS
from hackdeck.devices.pins.buttons import DEBOUNCE
from hackdeck.rules.refusal import unknown
from hackdeck_sim.board import Board

LONGEST_LINE = 1000


class Switch(Struct, tag="button", tag_field="do"):
    page: str
    button: str
    down: bool


class PadKey(Struct, tag="pad-key", tag_field="do"):
    key: str


class Plug(Struct, tag="plug", tag_field="do"):
    plugged: bool


class PlugReader(Struct, tag="plug-reader", tag_field="do"):
    plugged: bool


class Serial(Struct, tag="serial", tag_field="do"):
    line: Annotated[str, Meta(max_length=LONGEST_LINE)]


Input = Switch | PadKey | Plug | PlugReader | Serial


class PanelUser:
    """A button is down while any open page holds it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._held: dict[str, set[str]] = {}
        self._down: set[str] = set()
        self._turn = asyncio.Lock()
        self._settled_at = 0.0

    @contextmanager
    def page(self) -> Iterator[str]:
        self._held[page := uuid4().hex] = set()
        try:
            yield page
        finally:
            del self._held[page]
            self._move_switches()

    async def do(self, wish: Input) -> None:
        """Raises ValueError for what cannot be done."""
        async with self._turn:
            # A push on the heels of a release would be taken for bounce, or would overtake it.
            await asyncio.sleep(self._settled_at - time.monotonic())
            self._do(wish)

    def _do(self, wish: Input) -> None:
        port = self._board.port
        match wish:
            case Switch():
                self._switch(wish)
            case PadKey(key):
                port.pad_key(key)
            case Plug(plugged) if plugged != port.pad_plugged:
                (port.plug_pad if plugged else port.unplug_pad)()
            case PlugReader(plugged):
                (port.plug_reader if plugged else port.unplug_reader)()
            case Serial(line):
                port.send(line)

    def _switch(self, wish: Switch) -> None:
        if wish.button not in BUTTONS:
            raise ValueError(str(unknown("button", wish.button, BUTTONS)))
        if (held := self._held.get(wish.page)) is None:
            raise ValueError("that page is no longer open")
        (held.add if wish.down else held.discard)(wish.button)
        self._move_switches()

    def _move_switches(self) -> None:
        before, self._down = self._down, set().union(*self._held.values())
        for button in self._down - before:
            self._board.push(button)
        for button in before - self._down:
            self._board.release(button)
            self._settled_at = time.monotonic() + 2 * DEBOUNCE
