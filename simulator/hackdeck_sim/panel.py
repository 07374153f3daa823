"""Models of the three panel chips, which turn I2C bytes into lit pixels.

They know nothing of the deck's driver. Scrolling is only approximated: while it is on, the memory
moves one column before each write. Of the analogue settings, the contrast, pre-charge and deselect
level are kept, and none changes the picture.
"""

import math
import random
import threading
import time
from collections.abc import Callable
from typing import ClassVar

from PIL import Image, ImageChops

WIDTH, HEIGHT, PAGES = 128, 64, 8
HORIZONTAL, VERTICAL, BY_PAGE = 0, 1, 2
SINGLE, IS_DATA = 0x80, 0x40  # the control byte's Co and D/C bits

_COMMON_OPERANDS = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SOLOMON_OPERANDS = _COMMON_OPERANDS | {0x20: 1, 0x21: 2, 0x22: 2, 0xA3: 2}


class PanelChip:
    """What all three share: the I2C framing, page addressing and the way memory is shown."""

    COLUMNS = WIDTH
    OPERANDS: ClassVar[dict[int, int]]
    POWER_ON_CONTRAST = 0x7F
    POWER_ON_DESELECT = 0x20

    def __init__(
        self,
        changed: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._changed, self._clock = changed, clock
        self._lock = threading.RLock()
        self._noise = random.Random(0)
        self.power_cycle()

    def power_cycle(self) -> None:
        """Lose power for a moment: the settings are forgotten and the memory is noise."""
        with self._lock:
            self.memory = [bytearray(self._noise.randbytes(self.COLUMNS)) for _ in range(PAGES)]
            self._reset()
        self._changed()

    def drive_reset(self, high: bool) -> None:
        """The RES pin. Only an SSD1309 board brings it out."""

    @property
    def answers(self) -> bool:
        return True

    @property
    def lit(self) -> bool:
        return self._on and self._supplied

    def receive(self, write: bytes) -> None:
        """One I2C write, less its address byte."""
        with self._lock:
            while write:
                end = 2 if write[0] & SINGLE else len(write)
                (self._data if write[0] & IS_DATA else self._commands)(write[1:end])
                write = write[end:]
        self._changed()

    def image(self) -> Image.Image:
        """What the glass shows. It is mounted so that A1 and C8 put the picture upright."""
        with self._lock:
            if not self.lit or self._all_on:
                return Image.new("1", (WIDTH, HEIGHT), 255 * self.lit)
            glass = ImageChops.offset(self._segments(), 0, -(self._start_line + self._row_offset))
            if self._inverse:
                glass = ImageChops.invert(glass)
            glass.paste(0, (0, self._rows, WIDTH, HEIGHT))
            if not self._scan_reversed:
                glass = glass.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            return glass

    def _segments(self) -> Image.Image:
        margin = (self.COLUMNS - WIDTH) // 2
        columns = bytearray(WIDTH * PAGES)
        for page, row in enumerate(self.memory):
            columns[page::PAGES] = row[margin : margin + WIDTH]
        sideways = Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns), "raw", "1;R")
        return sideways.transpose(Image.Transpose.TRANSPOSE)

    def _reset(self) -> None:
        self.contrast, self.deselect = self.POWER_ON_CONTRAST, self.POWER_ON_DESELECT
        self.precharge = 0x22
        self._on = self._inverse = self._all_on = self._remapped = self._scan_reversed = False
        self._supplied = True
        self._page = self._column = self._start_line = self._row_offset = 0
        self._rows = HEIGHT
        self._unfinished: list[int] = []

    def _commands(self, stream: bytes) -> None:
        for byte in stream:
            self._unfinished.append(byte)
            if len(self._unfinished) > self.OPERANDS.get(self._unfinished[0], 0):
                command, self._unfinished = self._unfinished, []
                self._obey(command)

    def _obey(self, command: list[int]) -> None:
        match command:
            case [code] if code < 0x20 or 0xB0 <= code <= 0xB7:
                self._point(code)
            case [code] if 0x40 <= code <= 0x7F:
                self._start_line = code & 0x3F
            case [0x81, contrast]:
                self.contrast = contrast
            case [0xA0 | 0xA1 as code]:
                self._remapped = code == 0xA1
            case [0xA4 | 0xA5 as code]:
                self._all_on = code == 0xA5
            case [0xA6 | 0xA7 as code]:
                self._inverse = code == 0xA7
            case [0xA8, ratio]:
                self._rows = (ratio & 0x3F) + 1
            case [0xAE | 0xAF as code]:
                self._on = code == 0xAF
            case [code] if 0xC0 <= code <= 0xCF:
                self._scan_reversed = bool(code & 8)
            case [0xD9, phases]:
                self.precharge = phases
            case [0xDB, level]:
                self.deselect = level
            case [0xD3, rows]:
                self._row_offset = rows & 0x3F

    def _point(self, code: int) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = (code & 15) << 4 | self._column & 15
        else:
            self._page = code & 7

    def _data(self, data: bytes) -> None:
        raise NotImplementedError

    def _store(self, data: bytes) -> None:
        """Write along the page. The remap acts as data goes in, not on what is already there."""
        start, end = self._column, self._column + len(data)
        if self._remapped:
            self.memory[self._page][start:end] = data
        else:
            self.memory[self._page][self.COLUMNS - end : self.COLUMNS - start] = data[::-1]
        self._column = end


class Sh1106(PanelChip):
    """An SH1106 has 132 columns and only page addressing. Data past the last column is lost."""

    COLUMNS = 132
    OPERANDS = _COMMON_OPERANDS | {0xAD: 1}
    POWER_ON_CONTRAST = 0x80
    POWER_ON_DESELECT = 0x35

    def _obey(self, command: list[int]) -> None:
        if command[0] == 0xAD:
            self._supplied = bool(command[1] & 1)
        else:
            super()._obey(command)

    def _data(self, data: bytes) -> None:
        if self._column < self.COLUMNS:
            self._store(data[: self.COLUMNS - self._column])


class Solomon(PanelChip):
    """The SSD1306 and SSD1309 add windows, which fill by rows or by columns."""

    def _reset(self) -> None:
        super()._reset()
        self._mode = BY_PAGE
        self._first_column, self._last_column = 0, WIDTH - 1
        self._first_page, self._last_page = 0, PAGES - 1
        self._page_start = 0
        self._scrolling = False

    def receive(self, write: bytes) -> None:
        with self._lock:
            if self._scrolling:
                self.memory = [row[-1:] + row[:-1] for row in self.memory]
        super().receive(write)

    def _obey(self, command: list[int]) -> None:
        match command:
            case [0x2E | 0x2F as code]:
                self._scrolling = code == 0x2F
            case [0x20, mode] if mode & 3 != 3:
                self._mode = mode & 3
            case [0x21, first, last] if self._mode != BY_PAGE:
                self._column = self._first_column = first & 0x7F
                self._last_column = last & 0x7F
            case [0x22, first, last] if self._mode != BY_PAGE:
                self._page = self._first_page = first & 7
                self._last_page = last & 7
            case _:
                super()._obey(command)

    def _point(self, code: int) -> None:
        if self._mode == BY_PAGE:
            super()._point(code)
            if code < 0x20:
                self._page_start = self._column = self._column & 0x7F

    def _data(self, data: bytes) -> None:
        while data:
            room = self._room()
            self._store(data[:room])
            if len(data) >= room:
                self._wrap()
            data = data[room:]

    def _room(self) -> int:
        if self._mode == VERTICAL:
            return 1
        inside = self._mode == HORIZONTAL and self._column <= self._last_column
        return (self._last_column + 1 if inside else WIDTH) - self._column

    def _wrap(self) -> None:
        if self._mode == BY_PAGE:
            self._column = self._page_start
            return
        at_foot = self._page == self._last_page
        self._page = self._first_page if at_foot else (self._page + 1) % PAGES
        if self._mode == VERTICAL and not at_foot:
            self._column -= 1
        elif self._mode == HORIZONTAL or self._column > self._last_column:
            self._column = self._first_column


class Ssd1306(Solomon):
    """An SSD1306 stays dark until its charge pump is started."""

    OPERANDS = _SOLOMON_OPERANDS | {0x8D: 1, 0xAD: 1, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5}

    def _reset(self) -> None:
        super()._reset()
        self._supplied = False

    def _obey(self, command: list[int]) -> None:
        if command[0] == 0x8D:
            self._supplied = bool(command[1] & 4)
        else:
            super()._obey(command)


class Ssd1309(Solomon):
    """An SSD1309 has its own supply and a lock, and answers only after a reset pulse.

    For a slow board, set the seconds of `shortest_pulse`, and of `start_up` after a pulse.
    """

    shortest_pulse = start_up = 0.0
    POWER_ON_DESELECT = 0x34
    OPERANDS = _SOLOMON_OPERANDS | {0xFD: 1, 0xDC: 1, 0x26: 7, 0x27: 7, 0x29: 7, 0x2A: 7}

    def power_cycle(self) -> None:
        self._answers_from = math.inf
        self._low_from: float | None = None
        super().power_cycle()

    @property
    def answers(self) -> bool:
        return self._clock() >= self._answers_from

    def drive_reset(self, high: bool) -> None:
        now = self._clock()
        if not high and self._low_from is None:
            with self._lock:
                self._reset()
            self._low_from, self._answers_from = now, math.inf
            self._changed()
        elif high and self._low_from is not None:
            if now >= self._low_from + self.shortest_pulse:
                self._answers_from = now + self.start_up
            self._low_from = None

    def _reset(self) -> None:
        super()._reset()
        self._locked = False

    def _obey(self, command: list[int]) -> None:
        if command[0] == 0xFD:
            self._locked = bool(command[1] & 4)
        elif not self._locked:
            super()._obey(command)

    def _data(self, data: bytes) -> None:
        if not self._locked:
            super()._data(data)


MODELS: dict[str, type[PanelChip]] = {"ssd1306": Ssd1306, "ssd1309": Ssd1309, "sh1106": Sh1106}
