"""The clicks and typing on the simulator's page, applied to the simulated board."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal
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
    device: Literal["pad", "reader"] = "pad"


class Serial(Struct, tag="serial", tag_field="do"):
    line: Annotated[str, Meta(max_length=LONGEST_LINE)]


Input = Switch | PadKey | Plug | Serial


class PageInput:
    """A button is down while any open page holds it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._held: dict[str, set[str]] = {}
        self._down: set[str] = set()
        self._lock = asyncio.Lock()
        self._debounced_at = 0.0

    @contextmanager
    def page(self) -> Iterator[str]:
        self._held[page := uuid4().hex] = set()
        try:
            yield page
        finally:
            del self._held[page]
            self._move_switches()

    async def do(self, sent: Input) -> None:
        """Apply one input, or raise ValueError if it cannot be applied."""
        port = self._board.port
        async with self._lock:
            # A push straight after a release would be taken for bounce, or would overtake it.
            await asyncio.sleep(self._debounced_at - time.monotonic())
            match sent:
                case Switch():
                    self._switch(sent)
                case PadKey(key):
                    port.pad_key(key)
                case Plug(plugged, "pad") if plugged != port.pad_plugged:
                    (port.plug_pad if plugged else port.unplug_pad)()
                case Plug(plugged, "reader"):
                    (port.plug_reader if plugged else port.unplug_reader)()
                case Serial(line):
                    port.send(line)

    def _switch(self, sent: Switch) -> None:
        if sent.button not in BUTTONS:
            raise ValueError(str(unknown("button", sent.button, BUTTONS)))
        if (held := self._held.get(sent.page)) is None:
            raise ValueError("that page is no longer open")
        (held.add if sent.down else held.discard)(sent.button)
        self._move_switches()

    def _move_switches(self) -> None:
        before, self._down = self._down, set().union(*self._held.values())
        for button in self._down - before:
            self._board.push(button)
        for button in before - self._down:
            self._board.release(button)
            self._debounced_at = time.monotonic() + 2 * DEBOUNCE
