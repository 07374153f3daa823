"""The controller, which passes presses to the screens and drives the panel, buzzer and lamp."""

import logging
from collections.abc import Callable

from hackdeck.devices.device_set import Devices
from hackdeck.devices.panel.panel import Look
from hackdeck.devices.pins.buttons import ButtonEvent
from hackdeck.devices.worker import earliest
from hackdeck.rules.durations import whole
from hackdeck.screens.animation.notices import draw_box
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.time_digits import next_tick
from hackdeck.screens.play.main_screen import LAST_SECONDS, last_seconds, running
from hackdeck.screens.screen_stack import ScreenStack

DOUBLE_TAP = 0.4
TAKE_BACK = 2.0  # the seconds for which `up` and `down` are held to take the deck back
DIM_AFTER, SLEEP_AFTER = 120.0, 600.0
CONTRASTS = (8, 48, 112, 192, 255)
log = logging.getLogger(__name__)


class Controller:
    def __init__(self, stack: ScreenStack, devices: Devices) -> None:
        self.stack, self._devices = stack, devices
        # For each button that is down, what holding it does on the screen where it went down.
        self._holds: dict[str, Callable[[], object]] = {}
        self._handled: set[str] = set()  # buttons that are down, and whose tap has been dealt with
        self._down_at: dict[str, float] = {}  # when each button that is down went down
        self._acted: tuple[str, float] = ("", stack.now)  # the last press, if it acted or skipped
        self._active_at = stack.now
        self._redraw_at: float | None = None
        self._asleep = False
        self._second = 0

    def catch_up(self, now: float) -> None:
        stack, port = self.stack, self._devices.port
        stack.now = now
        if (stack.link, stack.pad_digits) != (port.link, port.typed):
            stack.link, stack.pad_digits, stack.stale = port.link, port.typed, True
            self._active_at = now if port.typed else self._active_at
        self._safely(stack.follow)
        if running(stack.view) or stack.moved_at == now:
            self._active_at = now

    def keep_awake(self) -> None:
        """Keep the panel awake, or wake it, as a press would."""
        self._active_at = self.stack.now

    def on_button(self, event: ButtonEvent) -> None:
        button = event.button
        if event.phase == "up":
            self._down_at.pop(button, None)
        if event.phase == "down":
            self._down_at[button] = event.at
            self._down(button)
        elif event.phase == "repeat" and {"up", "down"} <= self._down_at.keys():
            self._handled |= {"up", "down"}  # neither repeats again until it is let go
            if event.at - max(self._down_at["up"], self._down_at["down"]) >= TAKE_BACK - 1e-6:
                self._act(self.stack.take_back)
        elif event.phase == "held" and button in self._holds:
            self._act(self._holds.pop(button))
        elif button in self._handled:
            return
        elif event.phase == "repeat":
            self._press(button, event.repeats)
        elif event.phase == "up" and button in self._holds:
            del self._holds[button]
            self._press(button)

    def _down(self, button: str) -> None:
        stack, now = self.stack, self.stack.now
        self._active_at = now
        self._holds.pop(button, None)
        self._handled.discard(button)
        if self._asleep:
            self._handled.add(button)
            stack.redraw()
        elif stack.animations.playing(now):
            stack.animations.skip(now)
            stack.redraw()
            self._devices.buzzer_and_lamp.stop()
            self._acted = (button, now)
            self._handled.add(button)
            if button == "back":  # it may yet be held, to undo the roll
                self._holds[button] = stack.undo
        else:
            if hold := stack.top.holds().get(button):
                self._holds[button] = hold
            if self._is_double_tap(button):
                self._handled.add(button)
            elif not hold:
                self._press(button)

    def _is_double_tap(self, button: str) -> bool:
        """Whether this second tap could roll again, or answer a roll that nobody has seen."""
        could_roll = button == "go" or (button == "ok" and self.stack.view.asking is not None)
        last, at = self._acted
        return could_roll and button == last and self.stack.now - at < DOUBLE_TAP

    def _press(self, button: str, repeats: int = 0) -> None:
        if not repeats:
            self._devices.buzzer_and_lamp.play("click", self.stack.now)
        revision = self.stack.players.revision
        self._act(lambda: self.stack.top.press(button, repeats))
        self._acted = (button if revision != self.stack.players.revision else "", self.stack.now)

    def _act(self, work: Callable[[], object]) -> None:
        stack = self.stack
        self._active_at = stack.now
        stack.dismiss()
        stack.redraw()
        self._safely(work)
        self._safely(lambda: stack.follow(own=True))

    def _safely(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:
            log.exception("a bug stopped a screen")
            self.stack.home()
            self.stack.notify_of_bug(error)

    def present(self) -> float | None:
        """Bring the panel, buzzer and lamp up to date. Return when to do it again."""
        stack, now = self.stack, self.stack.now
        idle = now - self._active_at + 1e-6
        self._asleep = idle >= SLEEP_AFTER
        if self._asleep:
            self._redraw_at = None
        elif stack.stale or (self._redraw_at is not None and now >= self._redraw_at - 1e-6):
            canvas = self._draw()
            self._redraw_at = canvas.due
            self._devices.panel.show(canvas.image)
        self._devices.panel.adjust(self._look(dim=idle >= DIM_AFTER))
        rest = None if self._asleep else SLEEP_AFTER if idle >= DIM_AFTER else DIM_AFTER
        return earliest(self._redraw_at, self._play_cues(now), rest and self._active_at + rest)

    def _draw(self) -> Canvas:
        try:
            return self.stack.draw()
        except Exception as error:
            log.exception("a bug stopped a screen")
            self.stack.animations.clear()
            self.stack.home()
            canvas = Canvas(self.stack.now)
            draw_box(canvas, ["A bug stopped this", f"screen ({type(error).__name__})."])
            self.stack.stale = False
            return canvas

    def _look(self, dim: bool) -> Look:
        settings = self.stack.players.settings
        contrast = 1 if dim else CONTRASTS[settings.brightness - 1]
        return Look(contrast, not self._asleep, settings.flip, self.stack.model)

    def _play_cues(self, now: float) -> float | None:
        stack, buzzer_and_lamp, view = self.stack, self._devices.buzzer_and_lamp, self.stack.view
        buzzer_and_lamp.mute(stack.players.settings.mute)
        final = last_seconds(view)
        second = whole(final.left) if final else 0
        ticks = ["tick"] if second and second != self._second else []
        for cue in (*ticks, *stack.cues, *stack.animations.cues(now)):
            buzzer_and_lamp.play(cue, now)
        stack.cues.clear()
        self._second = second
        if not stack.animations.playing(now):  # otherwise the lamp would give the roll away
            buzzer_and_lamp.glow(
                not self._asleep and any(gauge.danger for gauge in view.gauges) and not view.ending
            )
        if final:
            return next_tick(final, now)
        return min((now + timer.left - LAST_SECONDS for timer in running(view)), default=None)
