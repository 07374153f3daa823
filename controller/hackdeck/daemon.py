"""The one loop that joins the game, the screens and the devices."""

import logging
import math
import queue
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, TypeVar

from hackdeck.config import Config
from hackdeck.devices.device_set import Devices
from hackdeck.devices.dice.reader_lines import Ignored, Key, Reading, RubOut, fit
from hackdeck.devices.errors import HardwareError
from hackdeck.devices.pins.buttons import ButtonEvent
from hackdeck.devices.pixels.advertisement import Pixel
from hackdeck.devices.pixels.roll_filler import RollFiller
from hackdeck.devices.pixels.throws import Throw
from hackdeck.devices.platform import Platform
from hackdeck.devices.power import power_off
from hackdeck.devices.worker import earliest
from hackdeck.rules import timers
from hackdeck.rules.refusal import Refusal
from hackdeck.screens.added_dice import AddedDice
from hackdeck.screens.controller import Controller
from hackdeck.screens.drawing.text import SMALL
from hackdeck.screens.menus.secrets import SecretScreens
from hackdeck.screens.pad_codes import PadCodes
from hackdeck.screens.screen_stack import ScreenStack
from hackdeck.screens.widgets.menu import TextPages
from hackdeck.table.gm_access import GmAccess
from hackdeck.table.player_access import PlayerAccess
from hackdeck.table.session import Session

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
RETRY_DISK = 5.0
ADDED_DICE = "pixels dice"  # the key of their note
NO_PANEL_CODE_EVERY, NO_PANEL_CODES = 10.0, 6
log = logging.getLogger(__name__)


Job = Callable[[], object]
Input = ButtonEvent | Reading | RubOut | Key | Ignored


class Daemon:
    """Only the loop touches its attributes. Other threads use `call`, `wake` and `stop`."""

    def __init__(self, config: Config, platform: Platform, session: Session) -> None:
        self.config, self.platform, self.session = config, platform, session
        self.watchers: list[Callable[[], float | None]] = []
        """Each is called at the end of `run_due`, and may return when to be called again."""
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._jobs: deque[tuple[float, Job]] = deque()  # each with the time at which it was asked
        self._stopping = self._ended = False
        self._pending = session.runner.pending
        self._trouble: str | None = None
        self._pin_fault: HardwareError | None = None
        self._warned_unsaved = False
        self._now = self._retry_at = self._code_at = platform.clock()
        self._codes_left = NO_PANEL_CODES
        self.devices = Devices(config, platform, self.wake)
        gm_screens = partial(SecretScreens, GmAccess(session))
        stack = ScreenStack(PlayerAccess(session), gm_screens, config.panel.model, self._now)
        stack.power_off = self._power_off
        self.controller = Controller(stack, self.devices)
        self._codes = PadCodes(self.controller, self.devices.port)
        added = session.save_folder.note(ADDED_DICE, tuple[Pixel, ...], ())
        save = partial(session.save_folder.keep, ADDED_DICE)
        self.added_dice = AddedDice(stack, self.devices.pixels, added, save)
        self._filler = RollFiller()

    def wake(self) -> None:
        self._wakes.put(None)

    def stop(self) -> None:
        """End the loop. A signal handler may call this."""
        self._stopping = True
        self.wake()

    def call(self, work: Callable[[], T]) -> "Future[T]":
        """Have the loop do some work."""
        from concurrent.futures import Future

        future: Future[T] = Future()

        def job() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    if self._ended:
                        raise Refusal("the deck is shutting down")
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        self._jobs.append((self.platform.clock(), job))
        self.wake()
        if self._ended:
            self._refuse_jobs()
        return future

    def _refuse_jobs(self) -> None:
        """Answer each job that came too late, so that no thread waits for ever."""
        with suppress(IndexError):
            while True:
                self._jobs.popleft()[1]()

    def run(self, started: Callable[[], None] = lambda: None) -> None:
        """Run in real time until stopped. `started` is called after the first frame."""
        self.run_due()
        self.devices.start()
        started()
        while not self._stopping:
            due = self.run_due()
            with suppress(queue.Empty):
                if not self._stopping:
                    self._wakes.get(timeout=due and max(0, due - self.platform.clock()))
        self._ended = True
        self._refuse_jobs()

    def run_due(self, job: Job | None = None) -> float | None:
        """Deal with all that is due, and return the time at which the next thing will be."""
        while self.has_work:
            self._wakes.get()
        now = self.platform.clock()
        for at, work in [*self._in_order(now), *([(now, job)] if job else [])]:
            self._safely(partial(self._pass_time, at))
            self._safely(work)
            self.controller.catch_up(self._now)
        self._safely(partial(self._pass_time, now))
        self._ask_for_dice()
        self._safely(self._watch_pins)
        parts = (self._watch_disk, self.added_dice.follow, self.controller.present)
        due = [self._safely(part) for part in (*parts, self._watch_panel, *self.watchers)]
        return earliest(*due, self._next_checkpoint(), self.next_expiry(), self.devices.deadline())

    def _in_order(self, now: float) -> list[tuple[float, Job]]:
        """List presses and jobs by when they were made, however long a save has kept them.

        Dice come first, since they answer the roll that was waiting, which a press may end.
        """
        inputs: list[Input] = self._safely(partial(self.devices.poll, now)) or []
        timed = [self._jobs.popleft() for _ in range(len(self._jobs))]
        timed += [
            (key.at, partial(self.controller.on_button, key))
            for key in inputs
            if isinstance(key, ButtonEvent)
        ]
        timed.sort(key=itemgetter(0))
        first = timed[0][0] if timed else now
        dice = (heard for heard in inputs if not isinstance(heard, ButtonEvent))
        jobs: list[Job] = [partial(self._hear, heard) for heard in dice]
        if throws := self.devices.pixels.take(now):
            jobs.append(partial(self._take_throws, throws))
        return [*((first, job) for job in jobs), *timed]

    @property
    def has_work(self) -> bool:
        return not self._wakes.empty()

    def next_expiry(self, repeats: bool = True) -> float | None:
        """Return when a timer next ends or sets off a trigger. `repeats` counts its idle ends."""
        ticking = () if self.session.on_break else self.session.history.ticking
        scene = self.session.scene()
        ends = [timers.remaining(scene, timer) for timer in ticking if timer.repeat and repeats]
        soonest = min([*ends, self.session.history.until_next()]) if ticking else math.inf
        return None if soonest == math.inf else self._now + soonest

    def close(self) -> None:
        self._safely(partial(self._pass_time, self.platform.clock()))
        try:
            self.session.close()
        finally:
            self.devices.close()

    def _safely(self, part: Callable[[], T]) -> T | None:
        try:
            return part()
        except Exception as error:
            log.exception("a bug stopped part of the deck")
            self.controller.stack.notify_of_bug(error)
            return None

    def _next_checkpoint(self) -> float | None:
        history = self.session.history
        running = history.ticking and not self.session.on_break
        return self._now + history.to_checkpoint if running else None

    def _ask_for_dice(self) -> None:
        wait, pending = self.session.runner.wait, self.session.runner.pending
        if pending is not self._pending and not (wait and any(wait.faces)):
            self.devices.port.want(())  # a new roll, even if it wants the same dice
            self._filler.want((), self._now)
        self._pending = pending
        dice = list(wait.wanted.values()) if wait else []
        self._filler.want(tuple(die.sides for die in dice), self._now)
        if self._safely(self._codes.ask):
            return
        if self.devices.port.link == "pad" and any(die.symbols for die in dice):
            dice = []  # a number typed for a die with symbols would be taken as one of its faces
        self.devices.port.want(tuple(die.sides for die in dice))

    def _pass_time(self, until: float) -> None:
        before, self._now = self._now, max(self._now, until)
        wired = self.devices.port.link != "none"
        self.session.dice_attached = wired or self.devices.pixels.at_hand(self._now)
        self.session.pass_time(self._now - before)
        self.controller.catch_up(self._now)

    def _hear(self, heard: Reading | RubOut | Key | Ignored) -> None:
        if isinstance(heard, Key):
            self._codes.hear(heard.name)
        elif isinstance(heard, RubOut):
            self.controller.stack.do("roll", {}, "back")
        elif isinstance(heard, Ignored):
            self.controller.stack.notify(f"Not a roll: {heard.line}")
        elif self._codes.pad_is_too_old:
            self.controller.keep_awake()
            self.controller.stack.refuse("use the buttons. This pad needs new firmware for codes")
        else:
            self._take_dice(heard)

    def _take_throws(self, throws: Sequence[Throw]) -> None:
        throws = self.added_dice.for_the_game(throws)
        if not throws or not (self.session.real_dice or self.session.runner.wait):
            return
        self._ask_for_dice()  # The dice port may have ended the roll just now.
        for reading in self._filler.readings(throws, self._now):
            self._take_dice(reading)
        if kind := self._filler.lacking_half:
            self.controller.stack.notify(f"Now throw the {kind}")

    def _take_dice(self, reading: Reading) -> None:
        runner, stack = self.session.runner, self.controller.stack
        wanted = runner.wait.wanted if runner.wait else {}
        faces = " ".join(map(str, reading.faces))
        self.controller.keep_awake()
        if not (pairs := fit(reading, tuple(die.sides for die in wanted.values()))):
            unfit = f"which does not {'fit' if reading.asked else 'count for'} this roll"
            why = unfit if wanted else "but no roll is waiting"
            stack.notify(f"Rolled {faces}, {why}")
            return
        places = list(wanted)
        try:
            self.session.change(
                lambda: runner.place({places[index]: face for index, face in pairs})
            )
        except Refusal as refusal:
            stack.notify(refusal.public)
        stack.follow(own=True)

    def _watch_pins(self) -> None:
        if (fault := self.devices.pins.fault) is not self._pin_fault:
            self._pin_fault = fault
            log.warning("%s", fault or "the pins work now")
            self.controller.keep_awake()
            self.controller.stack.show_pin_fault(fault.problem if fault else None)

    def _watch_panel(self) -> float | None:
        """While no panel answers, have the lamp and the buzzer say so for a minute."""
        if not self.devices.panel.trouble:
            self._codes_left = NO_PANEL_CODES
            return None
        if self._codes_left and self._now >= self._code_at:
            if self._codes_left == NO_PANEL_CODES:
                log.warning("%s", self.devices.panel.trouble)
            self.devices.buzzer_and_lamp.play("no-panel", self._now)
            self._codes_left, self._code_at = self._codes_left - 1, self._now + NO_PANEL_CODE_EVERY
        return self._code_at if self._codes_left else None

    def _watch_disk(self) -> float | None:
        save_folder = self.session.save_folder
        if self._trouble and self._now >= self._retry_at:
            self._retry_at = self._now + RETRY_DISK
            save_folder.retry()
            self.controller.catch_up(self._now)
        if bool(save_folder.trouble) != bool(self._trouble):
            log.warning(
                f"not saving: {save_folder.trouble}" if save_folder.trouble else "saving again"
            )
            self._retry_at, self._warned_unsaved = self._now + RETRY_DISK, False
        self._trouble = save_folder.trouble
        return self._retry_at if self._trouble else None

    def _power_off(self) -> None:
        stack = self.controller.stack
        stack.do("break")
        self.session.save_folder.retry()
        if (trouble := self.session.save_folder.trouble) and not self._warned_unsaved:
            self._warned_unsaved = True
            why = f"Not saving: {trouble}. Shut down again to lose what is not saved."
            stack.open(TextPages(stack, "Game not saved", [why]))
            return
        words = "Unplug when the Pi's green light has been off for ten seconds."
        stack.open(TextPages(stack, "Shutting down", [words]))
        threading.Thread(target=self._ask_system, daemon=True).start()

    def _ask_system(self) -> None:
        stack = self.controller.stack

        def explain(why: str) -> None:
            stack.home()  # so that the advice to unplug is not left beneath
            stack.open(TextPages(stack, "Cannot shut down", [why], SMALL))

        if why := power_off(self.platform.run):
            self.call(partial(explain, why))
