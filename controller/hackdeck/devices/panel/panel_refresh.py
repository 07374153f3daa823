"""The refresh, which keeps sending the panel what it should already hold.

A panel that loses power for a moment forgets everything and reports nothing, so its settings
and then its pixels are sent again and again, a small piece at a time. Noise that the panel
takes for a command is undone in the same way.
"""

from hackdeck.config import Model
from hackdeck.devices.panel.frames import COMMANDS, DATA, PAGES, WIDTH, Pages, place

SLICE = 64
PIECES = 1 + PAGES * WIDTH // SLICE
INTERVAL = 1.55
QUIET = 0.25  # this many seconds after a frame, another is unlikely to be close behind
# A command that waits for several operands swallows the start of one piece. So the longest wait
# for a heal is (PIECES + 1) * INTERVAL + LONGEST_DELAY, which is under 30 s.
LONGEST_DELAY = 2.0

# The no-op feeds a command that noise has left waiting for its operand, and marks a write
# as part of the refresh.
NO_OP = b"\xe3"
REFRESH_MARK = COMMANDS + NO_OP

_UNLOCK, _STOP_SCROLLING = b"\xfd\x12", b"\x2e"
_PAGE_ADDRESSING, _SEGMENT_REMAP = b"\x20\x02", b"\xa1"
# These decide whether data lands, and where. Every piece opens with them, since a piece that
# went astray would have to wait a whole round for its next turn.
_OPENINGS: dict[Model, bytes] = {
    "sh1106": REFRESH_MARK + _SEGMENT_REMAP,
    "ssd1306": REFRESH_MARK + _STOP_SCROLLING + _PAGE_ADDRESSING + _SEGMENT_REMAP,
    "ssd1309": REFRESH_MARK + _UNLOCK + _STOP_SCROLLING + _PAGE_ADDRESSING + _SEGMENT_REMAP,
}
# The driver's settings lack the command that starts an SH1106's voltage converter.
_OWN_SETTINGS: dict[Model, bytes] = {"sh1106": b"\xad\x8b"}


class PanelRefresh:
    def __init__(self, now: float, model: Model) -> None:
        self._opening = _OPENINGS[model]
        self._own_settings = _OWN_SETTINGS.get(model, b"")
        self._piece = 0
        self._turn = now + INTERVAL
        self._quiet = now

    @property
    def due(self) -> float:
        return min(max(self._turn, self._quiet), self._turn + LONGEST_DELAY)

    def note_frame(self, now: float) -> None:
        """Hold the refresh back for a moment, because a frame has just been sent."""
        self._quiet = now + QUIET

    def next_writes(self, now: float, settings: bytes, pages: Pages, offset: int) -> list[bytes]:
        # Turns missed over a long gap are dropped, not made up.
        self._turn = (now if now > self._turn + 2 * LONGEST_DELAY else self._turn) + INTERVAL
        piece, self._piece = self._piece, (self._piece + 1) % PIECES
        if piece == 0:
            return [self._opening + self._own_settings + settings]
        page, column = divmod((piece - 1) * SLICE, WIDTH)
        return [
            self._opening + place(page, column + offset),
            DATA + pages[page][column : column + SLICE],
        ]
