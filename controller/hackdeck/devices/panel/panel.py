"""The worker that keeps the OLED showing the newest picture, whatever goes wrong on the bus."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from PIL.Image import Image

from hackdeck.config import ADDRESSES, Model, PanelConfig
from hackdeck.devices import errors
from hackdeck.devices.panel import frames
from hackdeck.devices.panel.adafruit_driver import Oled
from hackdeck.devices.panel.i2c import Bus
from hackdeck.devices.panel.panel_refresh import PanelRefresh
from hackdeck.devices.panel.panel_reset import PanelReset
from hackdeck.devices.platform import Platform

RETRY = 0.5
RETRY_WHILE_STARTING = 0.02
GLITCHES = 2  # failures in a row that are retried before a fault is reported
# An SH1106 has memory for 132 columns, and its glass shows the middle 128.
OFFSETS = {"ssd1306": 0, "ssd1309": 0, "sh1106": 2}


@dataclass(frozen=True)
class Look:
    contrast: int = 0xCF
    on: bool = True
    flipped: bool = False
    model: Model = "ssd1306"


class Panel:
    """`show` and `adjust` only record what is wanted. `run_due` does all the writing."""

    def __init__(
        self, config: PanelConfig, platform: Platform, reset: Any, wake: Callable[[], None]
    ) -> None:
        self.poke: Callable[[], None] = lambda: None
        self.fault: errors.HardwareError | None = None
        self._config, self._platform, self._wake = config, platform, wake
        self._reset = PanelReset(reset)
        self._addresses = (config.address,) if config.address else ADDRESSES
        self._image: Image | None = None
        self._look = Look(model=config.model)
        self._bus: Bus | None = None
        self._oled: Oled | None = None
        self._applied: Look | None = None
        self._shown: frames.Pages = frames.BLANK
        self._refresh = PanelRefresh(0, config.model)
        self._retry_at = float("-inf")
        self._failures = 0
        self._halted = False

    @property
    def trouble(self) -> str | None:
        """Why no panel answers."""
        return str(fault) if (fault := self.fault) else None

    @property
    def address(self) -> int | None:
        return self._oled.addr if self._oled else None

    def attach_reset(self, pin: Any) -> None:
        self._reset = PanelReset(pin)
        self.poke()

    def show(self, image: Image) -> None:
        if image.mode != "1" or image.size != (frames.WIDTH, frames.HEIGHT):
            raise ValueError(f"the panel takes 128x64 in mode 1, not {image.size} {image.mode}")
        self._image = image
        self.poke()

    def adjust(self, look: Look) -> None:
        if look != self._look:
            self._look = look
            self.poke()

    def connect(self) -> None:
        """Look once for the panel. Call it only before the worker's thread starts.

        A panel that may still be starting leaves neither an address nor a fault.
        """
        now, reset = self._platform.clock(), self._reset
        self._retry_at = now + RETRY
        self._applied = None
        try:
            self._bus = self._bus or self._open_bus()
            if reset.is_owed or reset.holding:
                reset.advance(now)
            self._oled = self._find(self._bus)
        except errors.NoAnswerError as fault:
            reset.advance(now)  # Only now, so that no pulse undoes a panel that has just started.
            self._close_bus()
            pause = RETRY if reset.had_its_chance else RETRY_WHILE_STARTING
            self._retry_at = min(now + pause, reset.due)
            if reset.had_its_chance:
                self._report(fault)
        except errors.HardwareError as fault:
            self._report(fault)
        else:
            self._report(errors.BrokenWritesError() if self._failures > GLITCHES else None)

    def run_due(self, now: float) -> float | None:
        if self._halted:
            return None
        if self._reset.is_owed:  # Claiming the pin late may have reset a panel that was lit.
            self._oled = None
        if self._oled is None and now >= self._retry_at:
            self.connect()
        if self._oled is None:
            return self._retry_at
        try:
            due = self._update(self._oled, now)
        except OSError:
            self._oled, self._reset = None, PanelReset(self._reset.pin)
            self._failures += 1
            return max(now, self._retry_at)
        if self._failures:
            self._failures = 0
            self._report(None)
        return due

    def halt(self) -> None:
        """Send nothing after the frame that is under way. Any thread may call it."""
        self._halted = True

    def close(self) -> None:
        self.halt()
        if self._oled:
            with suppress(OSError):
                self._oled.command(self._oled.switching(on=False))
        self._close_bus()

    def _update(self, oled: Oled, now: float) -> float | None:
        look, applied = self._look, self._applied
        if not look.on:
            if applied is None or applied.on:
                oled.command(oled.switching(on=False))
        elif applied is None or not applied.on or applied.model != look.model:
            # This is done on waking too, since a dark panel gives no sign that it lost power.
            self._set_up(oled, look, now)
        else:
            if look.contrast != applied.contrast:
                oled.command(oled.dimming(look.contrast))
            self._draw(oled, look, now)
        self._applied = look
        return self._refresh.due if look.on else None

    def _set_up(self, oled: Oled, look: Look, now: float) -> None:
        self._shown = self._picture(look)
        oled.command(oled.switching(on=False) + oled.settings(look.contrast))
        self._send(oled, frames.whole(self._shown, OFFSETS[look.model]))
        self._send(oled, [frames.COMMANDS + oled.switching(on=True)])
        self._refresh = PanelRefresh(now, look.model)

    def _draw(self, oled: Oled, look: Look, now: float) -> None:
        pages, offset = self._picture(look), OFFSETS[look.model]
        if writes := frames.changes(self._shown, pages, offset):
            self._shown = pages
            self._send(oled, writes)
            self._refresh.note_frame(now)
        if now >= self._refresh.due:
            settings = oled.settings(look.contrast) + oled.switching(on=True)
            self._send(oled, self._refresh.next_writes(now, settings, pages, offset))

    def _picture(self, look: Look) -> frames.Pages:
        return frames.BLANK if self._image is None else frames.pack(self._image, look.flipped)

    def _send(self, oled: Oled, writes: list[bytes]) -> None:
        if not self._halted:
            oled.send(writes)

    def _find(self, bus: Bus) -> Oled:
        for address in () if self._reset.holding else self._addresses:
            with suppress(ValueError):
                return Oled(bus, address)
        raise errors.NoAnswerError(self._config.bus, self._addresses)

    def _open_bus(self) -> Bus:
        try:
            return self._platform.open_bus(self._config.bus)
        except PermissionError:
            raise errors.NoPermissionError(f"/dev/i2c-{self._config.bus}", "i2c") from None
        except OSError:
            raise errors.NoBusError(self._config.bus) from None

    def _close_bus(self) -> None:
        bus, self._bus, self._oled = self._bus, None, None
        if bus:
            bus.close()

    def _report(self, fault: errors.HardwareError | None) -> None:
        before, self.fault = self.trouble, fault
        if self.trouble != before:
            self._wake()
