"""The one loop that joins the table, the screens and the devices."""

import logging
import queue
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, TypeVar

from hackdeck.config import Config
from hackdeck.devices.buttons import Key
from hackdeck.devices.dice_lines import Ignored, PadKey, Reading, fit
from hackdeck.devices.rig import Rig
from hackdeck.devices.wires import Wires
from hackdeck.devices.worker import earliest
from hackdeck.rules import timers
from hackdeck.rules.refusal import Refusal
from hackdeck.screens.front import Front
from hackdeck.screens.menu import Reader
from hackdeck.screens.secrets import SecretScreens
from hackdeck.screens.stage import Stage
from hackdeck.table.players import PlayersTable
from hackdeck.table.secrets import Secrets
from hackdeck.table.table import Table

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
RETRY_DISK = 5.0
NO_PANEL_CODE_EVERY, NO_PANEL_CODES = 10.0, 6
log = logging.getLogger(__name__)


Job = Callable[[], object]
Input = Key | Reading | PadKey | Ignored


class Daemon:
    """Only the loop touches `table` and `front`. Other threads use `call`, `wake` and `stop`."""

    def __init__(self, config: Config, wires: Wires, table: Table) -> None:
        self.config, self.wires, self.table = config, wires, table
        self.watchers: list[Callable[[], float | None]] = []
        """Called at the end of each step. Each may give a time at which it wants another."""
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._jobs: deque[tuple[float, Job]] = deque()  # each with the time at which it was asked
        self._stopping = self._ended = False
        self._pending = table.play.pending
        self._trouble: str | None = None
        self._warned_unsaved = False
        self._now = self._retry_at = self._code_at = wires.clock()
        self._codes_left = NO_PANEL_CODES
        self.rig = Rig(config, wires, self.wake)
        gm_screens = partial(SecretScreens, Secrets(table))
        stage = Stage(PlayersTable(table), gm_screens, config.panel.model, self._now)
        stage.power_off = self._power_off
        self.front = Front(stage, self.rig)

    def wake(self) -> None:
        self._wakes.put(None)

    def stop(self) -> None:
        """Safe in a signal handler too."""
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

        self._jobs.append((self.wires.clock(), job))
        self.wake()
        if self._ended:
            self._refuse_jobs()
        return future

    def _refuse_jobs(self) -> None:
        """Once the loop has ended, nobody is left waiting for it."""
        with suppress(IndexError):
            while True:
                self._jobs.popleft()[1]()

    def run(self, started: Callable[[], None] = lambda: None) -> None:
        """Run in real time until stopped. `started` is called after the first frame."""
        self.step()
        self.rig.start()
        started()
        while not self._stopping:
            due = self.step()
            with suppress(queue.Empty):
                if not self._stopping:
                    self._wakes.get(timeout=due and max(0, due - self.wires.clock()))
        self._ended = True
        self._refuse_jobs()

    def step(self, job: Job | None = None) -> float | None:
        """Deal with all that is due, and give the time at which something next is."""
        while self.has_work:
            self._wakes.get()
        now = self.wires.clock()
        for at, work in [*self._in_order(now), *([(now, job)] if job else [])]:
            self._safely(partial(self._pass_time, at))
            self._safely(work)
            self.front.catch_up(self._now)
        self._safely(partial(self._pass_time, now))
        self._ask_for_dice()
        parts = (self._mind_disk, self.front.present, self._mind_panel, *self.watchers)
        due = [self._safely(part) for part in parts]
        return earliest(*due, self._next_checkpoint(), self.next_expiry(), self.rig.deadline())

    def _in_order(self, now: float) -> list[tuple[float, Job]]:
        """Presses and jobs at the times when they were made, however long a save has kept them.

        Dice come first, since they answer the roll that was waiting, which a press may end.
        """
        inputs: list[Input] = self._safely(partial(self.rig.poll, now)) or []
        timed = [self._jobs.popleft() for _ in range(len(self._jobs))]
        timed += [(key.at, partial(self.front.key, key)) for key in inputs if isinstance(key, Key)]
        timed.sort(key=itemgetter(0))
        first = timed[0][0] if timed else now
        dice = (heard for heard in inputs if not isinstance(heard, Key))
        return [*((first, partial(self._hear, heard)) for heard in dice), *timed]

    @property
    def has_work(self) -> bool:
        return not self._wakes.empty()

    def drain(self) -> float | None:
        """In virtual time: step until no job is left."""
        due = None
        while self.has_work:
            due = self.step()
        return due

    def next_expiry(self) -> float | None:
        ticking = () if self.table.on_break else self.table.history.ticking
        scene = self.table.scene()
        return min((self._now + timers.remaining(scene, timer) for timer in ticking), default=None)

    def close(self) -> None:
        self._safely(partial(self._pass_time, self.wires.clock()))
        try:
            self.table.close()
        finally:
            self.rig.close()

    def _safely(self, part: Callable[[], T]) -> T | None:
        try:
            return part()
        except Exception as error:
            log.exception("a bug stopped part of the deck")
            self.front.stage.notify(
                f"A bug stopped that ({type(error).__name__}). The game stands."
            )
            return None

    def _next_checkpoint(self) -> float | None:
        history = self.table.history
        running = history.ticking and not self.table.on_break
        return self._now + history.to_checkpoint if running else None

    def _ask_for_dice(self) -> None:
        wait, pending = self.table.play.wait, self.table.play.pending
        if pending is not self._pending and not (wait and any(wait.faces)):
            self.rig.port.want(())  # a new roll, even if it wants the same dice
        self._pending = pending
        dice = list(wait.wanted.values()) if wait else []
        if self.rig.port.link == "pad" and any(die.symbols for die in dice):
            dice = []  # a number typed for a die with symbols would be taken as one of its faces
        self.rig.port.want(tuple(die.sides for die in dice))

    def _pass_time(self, until: float) -> None:
        before, self._now = self._now, max(self._now, until)
        self.table.dice_attached = self.rig.port.link != "none"
        self.table.pass_time(self._now - before)
        self.front.catch_up(self._now)

    def _hear(self, heard: Reading | PadKey | Ignored) -> None:
        if isinstance(heard, PadKey):
            self.front.stage.do("roll", {}, "back")
        elif isinstance(heard, Ignored):
            self.front.stage.notify(f"Not a roll: {heard.line}")
        else:
            self._take_dice(heard)

    def _take_dice(self, reading: Reading) -> None:
        play, stage = self.table.play, self.front.stage
        wanted = play.wait.wanted if play.wait else {}
        faces = " ".join(map(str, reading.faces))
        self.front.rouse()
        if not (pairs := fit(reading, tuple(die.sides for die in wanted.values()))):
            why = "which does not fit this roll" if wanted else "but no roll is waiting"
            stage.notify(f"Rolled {faces}, {why}")
            return
        places = list(wanted)
        try:
            self.table.change(lambda: play.place({places[index]: face for index, face in pairs}))
        except Refusal as refusal:
            stage.notify(refusal.public)
        stage.follow(own=True)

    def _mind_panel(self) -> float | None:
        """With no panel to say so, the lamp and buzzer do, for a minute."""
        if not self.rig.panel.trouble:
            self._codes_left = NO_PANEL_CODES
            return None
        if self._codes_left and self._now >= self._code_at:
            if self._codes_left == NO_PANEL_CODES:
                log.warning("%s", self.rig.panel.trouble)
            self.rig.signals.play("no-panel", self._now)
            self._codes_left, self._code_at = self._codes_left - 1, self._now + NO_PANEL_CODE_EVERY
        return self._code_at if self._codes_left else None

    def _mind_disk(self) -> float | None:
        shelf = self.table.shelf
        if self._trouble and self._now >= self._retry_at:
            self._retry_at = self._now + RETRY_DISK
            shelf.retry()
            self.front.catch_up(self._now)
        if bool(shelf.trouble) != bool(self._trouble):
            log.warning(f"not saving: {shelf.trouble}" if shelf.trouble else "saving again")
            self._retry_at, self._warned_unsaved = self._now + RETRY_DISK, False
        self._trouble = shelf.trouble
        return self._retry_at if self._trouble else None

    def _power_off(self) -> None:
        stage = self.front.stage
        stage.do("break")
        self.table.shelf.retry()
        if (trouble := self.table.shelf.trouble) and not self._warned_unsaved:
            self._warned_unsaved = True
            why = f"Not saving: {trouble}. Shut down again to lose what is not saved."
            stage.open(Reader(stage, "Game not saved", [why]))
            return
        words = "Unplug when the Pi's green light has been off for ten seconds."
        stage.open(Reader(stage, "Shutting down", [words]))
        threading.Thread(target=self._ask_system, daemon=True).start()

    def _ask_system(self) -> None:
        done = self.wires.run(["systemctl", "poweroff"])
        if done.returncode:
            stage = self.front.stage
            words = [done.stderr.strip() or "systemctl poweroff failed"]
            self.call(lambda: stage.open(Reader(stage, "Cannot shut down", words)))
