"""When to send the panel again what it should already hold.

A panel that loses power for a moment forgets everything and reports nothing, so its settings
and then its pixels are sent round and round, a small piece at a time.
"""

from hackdeck.devices.frames import COMMANDS, DATA, PAGES, WIDTH, Pages, place

SLICE = 64
PIECES = 1 + PAGES * WIDTH // SLICE
INTERVAL = 1.55
QUIET = 0.25  # so long after a frame, another is unlikely to be close behind
PATIENCE = 3.0  # PIECES * INTERVAL + PATIENCE is the longest wait for a heal: under 30 s

# The no-op feeds a command that noise has left waiting for its operand, and marks upkeep
# on the wire.
NO_OP = b"\xe3"
MARK = COMMANDS + NO_OP
# A reset undoes this, and data sent without it lands mirrored.
SEGMENT_REMAP = b"\xa1"


class Upkeep:
    def __init__(self, now: float) -> None:
        self._piece = 0
        self._turn = now + INTERVAL
        self._quiet = now

    @property
    def due(self) -> float:
        return min(max(self._turn, self._quiet), self._turn + PATIENCE)

    def make_way(self, now: float) -> None:
        """A frame has just gone out."""
        self._quiet = now + QUIET

    def next_writes(self, now: float, settings: bytes, pages: Pages, offset: int) -> list[bytes]:
        # Turns missed over a long gap are dropped, not made up.
        self._turn = (now if now > self._turn + 2 * PATIENCE else self._turn) + INTERVAL
        piece, self._piece = self._piece, (self._piece + 1) % PIECES
        if piece == 0:
            return [MARK + settings]
        page, column = divmod((piece - 1) * SLICE, WIDTH)
        return [
            MARK + SEGMENT_REMAP + place(page, column + offset),
            DATA + pages[page][column : column + SLICE],
        ]
