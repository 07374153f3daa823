"""The deck's front: buttons in; picture, sound and light out."""

import logging
from collections.abc import Callable

from hackdeck.devices.buttons import Key
from hackdeck.devices.rig import Look, Rig
from hackdeck.devices.worker import earliest
from hackdeck.rules.lengths import whole
from hackdeck.screens.canvas import Canvas
from hackdeck.screens.clockface import next_tick
from hackdeck.screens.main import LAST_SECONDS, last_seconds, running
from hackdeck.screens.notices import draw_box
from hackdeck.screens.stage import Stage

DOUBLE_TAP = 0.4
DIM_AFTER, SLEEP_AFTER = 120.0, 600.0
CONTRASTS = (8, 48, 112, 192, 255)
log = logging.getLogger(__name__)


class Front:
    def __init__(self, stage: Stage, rig: Rig) -> None:
        self.stage, self._rig = stage, rig
        # For each button that is down, what holding it does on the screen where it went down.
        self._holds: dict[str, Callable[[], object]] = {}
        self._spent: set[str] = set()  # buttons that are down, and whose tap has been dealt with
        self._acted: tuple[str, float] = ("", stage.now)  # the last press, if it acted or skipped
        self._active_at = stage.now
        self._redraw_at: float | None = None
        self._asleep = False
        self._second = 0

    def catch_up(self, now: float) -> None:
        stage, port = self.stage, self._rig.port
        stage.now = now
        if (stage.link, stage.pad_digits) != (port.link, port.typed):
            stage.link, stage.pad_digits, stage.stale = port.link, port.typed, True
            self._active_at = now if port.typed else self._active_at
        self._safely(stage.follow)
        if running(stage.view) or stage.moved_at == now:
            self._active_at = now

    def rouse(self) -> None:
        self._active_at = self.stage.now

    def key(self, key: Key) -> None:
        button = key.button
        if key.phase == "down":
            self._down(button)
        elif key.phase == "held" and button in self._holds:
            self._act(self._holds.pop(button))
        elif button in self._spent:
            return
        elif key.phase == "repeat":
            self._press(button, key.repeats)
        elif key.phase == "up" and button in self._holds:
            del self._holds[button]
            self._press(button)

    def _down(self, button: str) -> None:
        stage, now = self.stage, self.stage.now
        self._active_at = now
        self._holds.pop(button, None)
        self._spent.discard(button)
        if self._asleep:
            self._spent.add(button)
            stage.redraw()
        elif stage.show.playing(now):
            stage.show.skip(now)
            stage.redraw()
            self._rig.signals.stop()
            self._acted = (button, now)
            self._spent.add(button)
            if button == "back":  # which may yet be held, to undo the roll
                self._holds[button] = stage.undo
        elif hold := stage.top.holds().get(button):
            self._holds[button] = hold
        elif not self._is_double_tap(button):
            self._press(button)

    def _is_double_tap(self, button: str) -> bool:
        """A second tap that could roll again, or answer a roll that nobody has seen yet."""
        could_roll = button == "go" or (button == "ok" and self.stage.view.asking is not None)
        last, at = self._acted
        return could_roll and button == last and self.stage.now - at < DOUBLE_TAP

    def _press(self, button: str, repeats: int = 0) -> None:
        if not repeats:
            self._rig.signals.play("click", self.stage.now)
        revision = self.stage.players.revision
        self._act(lambda: self.stage.top.press(button, repeats))
        self._acted = (button if revision != self.stage.players.revision else "", self.stage.now)

    def _act(self, work: Callable[[], object]) -> None:
        stage = self.stage
        self._active_at = stage.now
        stage.dismiss()
        stage.redraw()
        self._safely(work)
        self._safely(lambda: stage.follow(own=True))

    def _safely(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:
            log.exception("a bug stopped a screen")
            self.stage.home()
            self.stage.notify(f"A bug stopped that ({type(error).__name__}). The game stands.")

    def present(self) -> float | None:
        """Bring the panel, buzzer and lamp up to date. Gives the time to do it again."""
        stage, now = self.stage, self.stage.now
        idle = now - self._active_at + 1e-6
        self._asleep = idle >= SLEEP_AFTER
        if self._asleep:
            self._redraw_at = None
        elif stage.stale or (self._redraw_at is not None and now >= self._redraw_at - 1e-6):
            canvas = self._draw()
            self._redraw_at = canvas.due
            self._rig.panel.show(canvas.image)
        self._rig.panel.adjust(self._look(dim=idle >= DIM_AFTER))
        rest = None if self._asleep else SLEEP_AFTER if idle >= DIM_AFTER else DIM_AFTER
        return earliest(self._redraw_at, self._signal(now), rest and self._active_at + rest)

    def _draw(self) -> Canvas:
        try:
            return self.stage.draw()
        except Exception as error:
            log.exception("a bug stopped a screen")
            self.stage.show.clear()
            self.stage.home()
            canvas = Canvas(self.stage.now)
            draw_box(canvas, ["A bug stopped this screen", f"({type(error).__name__})."])
            self.stage.stale = False
            return canvas

    def _look(self, dim: bool) -> Look:
        settings = self.stage.players.settings
        contrast = 1 if dim else CONTRASTS[settings.brightness - 1]
        return Look(contrast, not self._asleep, settings.flip, self.stage.model)

    def _signal(self, now: float) -> float | None:
        stage, signals, view = self.stage, self._rig.signals, self.stage.view
        if signals.muted != stage.players.settings.mute:
            signals.muted = stage.players.settings.mute
        final = last_seconds(view)
        second = whole(final.left) if final else 0
        ticks = ["tick"] if second and second != self._second else []
        for cue in (*ticks, *stage.cues, *stage.show.cues(now)):
            signals.play(cue, now)
        stage.cues.clear()
        self._second = second
        if not stage.show.playing(now):  # or the lamp would give the roll away
            signals.glow(not self._asleep and any(gauge.danger for gauge in view.gauges))
        if final:
            return next_tick(final, now)
        return min((now + timer.left - LAST_SECONDS for timer in running(view)), default=None)
