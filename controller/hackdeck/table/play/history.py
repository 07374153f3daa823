"""A game's state through time: steps, undo, and the real time that undo does not touch."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from msgspec import structs

from hackdeck.rules import timers, triggers
from hackdeck.rules.events import Event
from hackdeck.rules.lookahead import Lookahead
from hackdeck.rules.records import Ending, Focus, Named, RosterChange, Round, Story, Timer
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import game_named
from hackdeck.rules.scene import Campaign, Happening, RealTime, Scene, Source, no_campaign
from hackdeck.rules.state import Changes, State, at, changed
from hackdeck.table.play import game_log, roster
from hackdeck.table.play.bug_guard import check_renders, or_else
from hackdeck.table.saves.game_file import GameFile, LogEntry, Pending, Rolled, Step, StepLog
from hackdeck.table.saves.save_folder import SaveFolder

CHECKPOINT = 8.0  # seconds between saves of live timers, which is all that a power cut can lose
_FOCUS, _ROSTER = (Focus, ()), (RosterChange, ())


class History:
    """The steps of one game, and the real time that has passed in it.

    `state` is the game as it stands, and can be ahead of what is stored. A live timer that runs out
    adds no step, so what follows from it is worked out again after each undo or restart, and is
    stored with the next step. If it sets off a trigger, that is saved in the header's `due` along
    with the time spent, and is cleared by the write that fires it. So a restart can neither repeat
    nor drop a trigger.
    """

    state: State
    recent: list[str]  # the last few things that players were told
    last_rolls: tuple[Rolled, ...]  # those of the last step that had any
    _stored: State
    _ahead: Changes  # how `state` differs from `_stored`

    def __init__(self, file: GameFile, save_folder: SaveFolder) -> None:
        self._save_folder = save_folder
        self._roster = partial(roster.roster, save_folder, file.header.game)
        self.campaign: Campaign = no_campaign
        self.file, self.game = file, game_named(file.header.game)
        self.serial = file.header.serial
        self._spent: dict[int, float] = {}
        self.real = RealTime(self._spent, frozenset())
        self._unsaved: set[int] = set()
        self._since_checkpoint = 0.0
        self._restore(changed({}, file.records()))
        self.hold()

    def scene(self, source: Source | None = None) -> Scene:
        source = source or Lookahead()
        return Scene(
            self.game, self.state, source, self.real, self.serial, self._roster, self.campaign
        )

    # Steps

    def commit(self, scene: Scene, pending: Pending | None) -> None:
        """Save what a scene did. It becomes a step, unless it changed only who is selected."""
        changes = scene.changes()
        check_renders(scene, self.scene)
        woken = {
            (Timer, key): replace(timer, paused=True)
            for key, timer in self.state.get(Timer, {}).items()
            if timer.id in scene.released
        }
        if not (woken or scene.events or changes.keys() - {_FOCUS}):
            if changes or pending != self.file.header.pending:
                self.file.save(structs.replace(self.file.header, pending=pending), changes)
                self._stored, self.state = changed(self._stored, changes), scene.state
            return
        places = (*self._ahead, *changes, *woken, _FOCUS)
        swap = {place: at(self._stored, place) for place in places} | woken
        after = {
            place: at(scene.state, place) for place in swap if place != _FOCUS or place in changes
        }
        n, log = self.file.header.head + 1, self._entries(scene.events)
        steps: list[Step | StepLog] = [
            *game_log.extended(self.file, game_log.of_undone_steps(self.file)),
            Step(n, log, swap),
        ]
        header = structs.replace(
            self.file.header,
            head=n,
            top=n,
            serial=scene.serial,
            pending=pending,
            title=scene.get(Story).title,
        )
        self.file.save(header, after, steps, self._spent_on(swap.values()))
        if change := changes.get(_ROSTER):
            roster.change(self._save_folder, header.game, change.before, change.after)
        self.serial = scene.serial
        self.real = self.real._replace(held=self.real.held - scene.released)
        self._stored, self._ahead = scene.state, {}
        self._set_state(scene.state)
        self.recent = game_log.recent(self.recent, log)
        self.last_rolls = game_log.last_rolls(log) or self.last_rolls

    def set_pending(self, pending: Pending | None, steps: Sequence[StepLog] = ()) -> None:
        self.file.save(structs.replace(self.file.header, pending=pending), None, steps)

    def abandon(self, so_far: Sequence[Event]) -> None:
        """Drop the waiting line. Any roll that it had finished stays in the log."""
        kept = game_log.marked_undone(self._entries(so_far))
        self.set_pending(None, game_log.extended(self.file, kept))

    def undo(self) -> tuple[list[LogEntry], list[Event]]:
        """Undo a step. Return its log, and the events of any timer that now has no time left."""
        if not (head := self.file.header.head):
            raise Refusal("there is nothing to undo")
        return self._swap(head, head - 1)

    def redo(self) -> tuple[list[LogEntry], list[Event]]:
        if (head := self.file.header.head) == self.file.header.top:
            raise Refusal("there is nothing to redo")
        return self._swap(head + 1, head + 1)

    def _swap(self, n: int, head: int) -> tuple[list[LogEntry], list[Event]]:
        """Exchange the records of step `n` with the game's, which undoes it or redoes it."""
        step, undoing = self.file.step(n), head < n
        back = step._replace(swap={place: at(self._stored, place) for place in step.swap})
        state = changed(self._stored, step.swap)
        every = self.state.get(Timer, {}).values()
        running = {timer.id for timer in every if not (timer.over or timer.repeat)}
        self._read_spent(state)
        before = self._with_timers_ended(
            Scene(self.game, state, Lookahead(), self.real, self.serial), running
        )
        due = self._due(self._with_timers_ended(before, ()))
        steps: list[Step | StepLog] = [back]
        if undoing and (stays := _still_true(step.log, before.events)):
            earlier = StepLog(head, self.file.log(head) + stays)
            steps = [earlier, back._replace(log=[e for e in step.log if e not in stays])]
        title = (at(state, (Story, ())) or Story()).title
        header = structs.replace(self.file.header, head=head, title=title, due=due)
        self.file.save(header, step.swap, steps, self._spent_on(back.swap.values()))
        if change := (back if undoing else step).swap.get(_ROSTER):
            ends = (change.after, change.before) if undoing else (change.before, change.after)
            roster.change(self._save_folder, header.game, *ends)
        self._restore(state, but=running)
        if events := self._end_timers().events:
            self.checkpoint(self._unlogged(events))
        return step.log, events

    def _unlogged(self, events: Sequence[Event]) -> list[Event]:
        """Leave out what the last step's log says already, such as a repeating timer's end."""
        logged = {entry.text for entry in self.file.log(self.file.header.head) if entry.later}
        return [event for event in events if event.text not in logged]

    def _restore(self, stored: State, but: Container[int] = ()) -> None:
        """Take up a stored state. Timers that had run out end again, unless they are in `but`."""
        self._read_spent(stored)
        self._stored = self.state = stored
        self._ahead = {}
        self._end_timers(but)
        steps = 2 * game_log.RECENT  # since some tell only of an undone roll or of handing over
        logs = self.file.last_logs(steps, public=True)
        self.recent = game_log.recent([], chain.from_iterable(logs))
        self.last_rolls = next(filter(None, map(game_log.last_rolls, reversed(logs))), ())

    def _read_spent(self, state: State) -> None:
        for timer in state.get(Timer, {}).values():
            if timer.id not in self._spent:
                self._spent[timer.id] = self.file.spent(timer.id)

    def _set_state(self, state: State) -> None:
        self.state = state
        every = () if at(state, (Ending, ())) else state.get(Timer, {}).values()
        self.ticking = [t for t in every if t.live and not (t.stopped or t.id in self.real.held)]
        self._marks = triggers.timer_marks(self.scene()) if self.ticking else {}

    def _entries(self, events: Sequence[Event], later: bool = False) -> list[LogEntry]:
        scene = self.scene()
        target = scene.get(self.game.target or Named, scene.get(Focus).target).name
        return game_log.entries(events, scene.get(Round).number, target, later)

    # Real time

    def until_next(self) -> float:
        """Return the real seconds until a timer ends or sets off a trigger, which may be never."""
        return timers.until_next(self.scene(), self.ticking, self._marks)

    def pass_time(self, seconds: float) -> list[Event]:
        """Let live timers run for no longer than `until_next`. Return the events of their ends."""
        scene = self.scene()
        with timers.watching(scene, self.ticking, self._marks):
            for timer in self.ticking:
                self._spent[timer.id] = self._spent.get(timer.id, 0) + seconds
                self._unsaved.add(timer.id)
        self._since_checkpoint += seconds
        clock = scene.clock
        if not all(timers.remaining(scene, timer, clock) for timer in self.ticking):
            scene.absorb(self._end_timers())
        if due := self._due(scene):
            self.file.header = structs.replace(self.file.header, due=due)
        if due or scene.events or self.to_checkpoint <= 1e-6:
            self.checkpoint(scene.events and self._unlogged(scene.events))
        return scene.events

    def _due(self, scene: Scene) -> tuple[Happening, ...]:
        wanted = scene.happenings and triggers.set_off(scene, scene.happenings)
        return tuple(scene.happenings) if wanted else ()

    def take_due(self) -> tuple[Happening, ...]:
        """Return what real time has done that triggers wait for. The next write forgets it."""
        if due := self.file.header.due:
            self.file.header = structs.replace(self.file.header, due=())
        return due

    @property
    def to_checkpoint(self) -> float:
        """The seconds until running timers are next saved."""
        return CHECKPOINT - self._since_checkpoint

    def checkpoint(self, events: Sequence[Event] = ()) -> None:
        """Save the real time spent, and add any events of its passing to the last step's log."""
        log = self._entries(events, later=True)
        steps = game_log.extended(self.file, log)
        if steps or self._unsaved or self.file.header.due:
            spent = {timer: self._spent[timer] for timer in self._unsaved}
            self.file.save(self.file.header, None, steps, spent)
        self.recent = game_log.recent(self.recent, log)
        self._unsaved, self._since_checkpoint = set(), 0.0

    def hold(self) -> None:
        """Make every running live timer wait for `continue`. Undo does not reach this."""
        self.checkpoint()
        self.release(but=self.real.held | {timer.id for timer in self.ticking})

    @property
    def holding(self) -> bool:
        """Is any live timer waiting for `continue`?"""
        every = self.state.get(Timer, {}).values() if self.real.held else ()
        return any(timer.id in self.real.held and not timer.stopped for timer in every)

    def release(self, but: frozenset[int] = frozenset()) -> None:
        """Let the live timers run, except those with these ids."""
        self.real = self.real._replace(held=but)
        self._set_state(self.state)

    def _end_timers(self, but: Container[int] = ()) -> Scene:
        scene = self._with_timers_ended(self.scene(), but)
        self._ahead |= scene.changes()
        self.serial = scene.serial
        self._set_state(scene.state)
        return scene

    def _with_timers_ended(self, before: Scene, but: Container[int]) -> Scene:
        """Return a draft in which each timer at 0 has ended, unless its id is in `but`."""
        scene = before.copy()
        if or_else(lambda: timers.end_due(scene, but), None, "the end of a timer") is None:
            scene = before.copy()  # the timer must end anyway, or it would stop every later line
            scene.rules = replace(self.game, expired=lambda scene, key: None)
            timers.end_due(scene, but)
            scene.say("A bug stopped what follows from that", public=None)
        return scene

    def _spent_on(self, records: Iterable[object]) -> dict[int, float]:
        touched = (record.id for record in records if isinstance(record, Timer))
        return {timer: self._spent[timer] for timer in touched if timer in self._unsaved}


def _still_true(log: Sequence[LogEntry], ends: Sequence[Event]) -> list[LogEntry]:
    """Return the entries of an undone step that stay true, as of a timer that stays run out."""
    texts = {event.text for event in ends}
    return [entry for entry in log if entry.lasting or (entry.later and entry.text in texts)]
