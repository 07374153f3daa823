"""The clicks and typing on the simulator's page, applied to the simulated board."""

import asyncio
import random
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
from hackdeck_sim.pixels import IN_HAND, KINDS, TUMBLE

LONGEST_LINE = 1000
PIXELS = {"d6": 6, "d4": 1, "d8": 1, "d10": 1, "d00": 1, "d12": 1, "d20": 1}
LOW_BATTERY, GOOD_BATTERY = 9, 80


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


class Throw(Struct, tag="throw", tag_field="do"):
    dice: frozenset[int]


class PutAway(Struct, tag="put-away", tag_field="do"):
    pass


class Battery(Struct, tag="battery", tag_field="do"):
    low: bool


Input = Switch | PadKey | Plug | Serial | Throw | PutAway | Battery


class PageInput:
    """A button is down while any open page holds it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._held: dict[str, set[str]] = {}
        self._down: set[str] = set()
        self._lock = asyncio.Lock()
        self._debounced_at = 0.0
        self._dice = {
            die.number: die
            for kind, count in PIXELS.items()
            for die in board.bluetooth.some(kind, count)
        }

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
                case Throw(numbers):
                    self._throw(numbers)
                case PutAway():
                    for die in self._dice.values():
                        die.awake = False
                    self._board.changed()
                case Battery(low):
                    self._dice[min(self._dice)].battery = LOW_BATTERY if low else GOOD_BATTERY
                    self._board.changed()

    def _throw(self, numbers: frozenset[int]) -> None:
        if strangers := numbers - self._dice.keys():
            raise ValueError(f"there is no die {min(strangers)}")
        for die in map(self._dice.__getitem__, numbers):
            tumble = TUMBLE * random.uniform(0.7, 1.3)
            die.throw(random.choice(KINDS[die.kind][1]), self._board.platform.clock(), tumble)
            asyncio.get_running_loop().call_later(IN_HAND + tumble + 0.01, self._board.changed)
        self._board.changed()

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
