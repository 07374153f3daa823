"""The one loop that joins the table, the screens and the devices."""

import logging
import queue
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from hackdeck.config import Config
from hackdeck.devices.buttons import Key
from hackdeck.devices.dice_lines import PadKey, Reading, fit
from hackdeck.devices.rig import Rig
from hackdeck.devices.wires import Wires
from hackdeck.devices.worker import earliest
from hackdeck.rules import timers
from hackdeck.rules.refusal import Refusal
from hackdeck.screens.front import Front
from hackdeck.screens.menu import Reader
from hackdeck.table.table import Table

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
RETRY_DISK = 5.0
NO_PANEL_CODE_EVERY, NO_PANEL_CODES = 10.0, 6
log = logging.getLogger(__name__)


class Daemon:
    """Only the loop touches `table` and `front`. Other threads use `call`, `wake` and `stop`."""

    def __init__(self, config: Config, wires: Wires, table: Table) -> None:
        self.config, self.wires, self.table = config, wires, table
        self.watchers: list[Callable[[], float | None]] = []
        """Called at the end of each step. Each may give a time at which it wants another."""
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._stopping = False
        self._pending = table.play.pending
        self._trouble: str | None = None
        self._warned_unsaved = False
        self._now = self._retry_at = self._code_at = wires.clock()
        self._codes_left = NO_PANEL_CODES
        self.rig = Rig(config, wires, self.wake)
        self.front = Front(table, self.rig, config.panel.model, self._now)
        self.front.stage.power_off = self._power_off

    def wake(self) -> None:
        self._jobs.put(None)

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
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        self._jobs.put(job)
        return future

    def run(self, started: Callable[[], None] = lambda: None) -> None:
        """Run in real time until stopped. `started` is called after the first frame."""
        self.step()
        self.rig.start()
        started()
        job = None
        while not self._stopping:
            due = self.step(job)
            try:
                job = self._jobs.get(timeout=due and max(0, due - self.wires.clock()))
            except queue.Empty:
                job = None

    def step(self, job: Callable[[], object] | None = None) -> float | None:
        """Deal with all that is due, and give the time at which something next is."""
        self._safely(self._pass_time)
        if job:
            self._safely(job)
            self.front.catch_up(self._now)
        for happened in self.rig.poll(self._now):
            self._safely(partial(self._take, happened))
        self._ask_for_dice()
        parts = (self._mind_disk, self.front.present, self._mind_panel, *self.watchers)
        due = [self._safely(part) for part in parts]
        return earliest(*due, self._next_checkpoint(), self.next_expiry(), self.rig.deadline())

    @property
    def has_work(self) -> bool:
        return not self._jobs.empty()

    def drain(self) -> float | None:
        """In virtual time: step until no job is left."""
        due = None
        while self.has_work:
            due = self.step(self._jobs.get())
        return due

    def next_expiry(self) -> float | None:
        ticking = () if self.table.on_break else self.table.history.ticking
        scene = self.table.scene()
        return min((self._now + timers.remaining(scene, timer) for timer in ticking), default=None)

    def close(self) -> None:
        self._safely(self._pass_time)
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
        self.rig.port.want(tuple(die.sides for die in wait.wanted.values()) if wait else ())

    def _pass_time(self) -> None:
        before, self._now = self._now, self.wires.clock()
        self.table.pad_attached = self.rig.port.link == "pad"
        self.table.pass_time(self._now - before)
        self.front.catch_up(self._now)

    def _take(self, happened: Key | Reading | PadKey) -> None:
        if isinstance(happened, Key):
            self.front.key(happened)
        elif isinstance(happened, PadKey):
            self.front.stage.do("roll", {}, "back")
        else:
            self._take_dice(happened)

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
