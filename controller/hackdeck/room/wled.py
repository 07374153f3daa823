"""Borrowing a WLED strip for a scene, and giving it back as it was."""

from collections import deque

from msgspec import json

from hackdeck.room.broker import Broker, Message
from hackdeck.room.strip_looks import BLACK, Colour, Look
from hackdeck.table.saves.save_folder import SaveFolder

NOTE = "strip borrowed"
PRESET = 250  # the last one that WLED has, and so the least likely to be in use
SAVE = json.encode({"psave": PRESET, "n": "Before hackdeck", "ib": True, "sb": True})
RESTORE = json.encode({"ps": PRESET})
PERCENT_EFFECT = 98
PRESET_SECONDS = 1.0  # WLED saves and loads a preset some time after it is asked to
GAP = 0.25  # the least time between messages, so the strip flashes at most twice a second
FLASHES = 3


def _painting(look: Look) -> bytes:
    """The brightness is left as its owner set it."""
    colours = [look.colour, look.rest]
    effect = {"fx": PERCENT_EFFECT, "ix": look.percent, "sx": 255, "pal": 0, "col": colours}
    return json.encode({"on": True, "tt": 0, "seg": {"on": True, "frz": False, **effect}})


class Strip:
    """One message is on its way at a time, and nothing is assumed of one that was dropped.

    That the strip is borrowed is saved, so that after a power cut the deck's own look is never
    taken for the owner's.
    """

    def __init__(self, broker: Broker, topic: str, save_folder: SaveFolder) -> None:
        self._broker, self._topic, self._save_folder = broker, f"{topic}/api", save_folder
        self._borrowed = save_folder.note(NOTE, bool, False)
        self._flashes: deque[Look] = deque()
        self._on_its_way: Message | None = None
        self._showing = b""
        self._free_at = float("-inf")

    def flash(self, colour: Colour) -> None:
        self._flashes = deque([Look(100, colour), Look(100, BLACK)] * FLASHES)

    def show(self, look: Look | None, now: float) -> float | None:
        """Work toward this look, or the owner's. Return when to be called again."""
        if not self.record_last(now):
            return None  # the broker wakes the loop
        if self._broker.trouble:
            self._flashes.clear()
            self._showing = b""
            return None
        wanted = self._flashes[0] if self._flashes else look
        payload = _painting(wanted) if wanted else RESTORE
        if not self._borrowed:
            payload = SAVE if wanted else self._showing
        if payload == self._showing and not self._flashes:
            return None
        if now < self._free_at - 1e-6:
            return self._free_at
        if self._flashes and self._borrowed:
            self._flashes.popleft()
        self._on_its_way = self._broker.send(self._topic, payload)
        return self.show(look, now)

    def give_back(self) -> None:
        if self._borrowed or (self._on_its_way and self._on_its_way.payload == SAVE):
            self._on_its_way = self._broker.send(self._topic, RESTORE)

    def record_last(self, now: float) -> bool:
        """Record whether the last message was sent, or return False if that is not known yet."""
        if not (message := self._on_its_way):
            return True
        if message.sent is None:
            return False
        self._on_its_way, self._free_at = None, now + GAP
        self._showing = message.payload if message.sent else b""
        if message.sent and message.payload in (SAVE, RESTORE):
            self._borrowed, self._free_at = message.payload == SAVE, now + PRESET_SECONDS
            self._save_folder.keep(NOTE, self._borrowed)
        return True
