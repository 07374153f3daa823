"""A game's state through time: steps, undo, and the real time that undo does not touch."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from hackdeck.rules import timers
from hackdeck.rules.events import Event
from hackdeck.rules.lookahead import Lookahead
from hackdeck.rules.records import Focus, RosterChange, Round, Story, Timer
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import game_named
from hackdeck.rules.scene import RealTime, Scene, Source
from hackdeck.rules.state import Changes, State, at, changed
from hackdeck.table.play import roster
from hackdeck.table.play.bug_guard import check_renders, or_else
from hackdeck.table.saves.game_file import GameFile, LogEntry, Pending, Step
from hackdeck.table.saves.save_folder import SaveFolder

CHECKPOINT = 8.0  # the most real time that a pulled plug can give back
RECENT = 12
_FOCUS, _ROSTER = (Focus, ()), (RosterChange, ())


class History:
    """`state` is the game as it stands. It can be ahead of what the steps hold, since a live timer
    that runs out is no step: what follows from that is worked out again after each undo or restart,
    and is stored with the next step.
    """

    state: State
    _stored: State
    _ahead: Changes  # how `state` differs from `_stored`

    def __init__(self, file: GameFile, save_folder: SaveFolder) -> None:
        self._save_folder, self._roster = (
            save_folder,
            partial(roster.roster, save_folder, file.header.game),
        )
        self.file, self.game = file, game_named(file.header.game)
        self.serial = file.header.serial
        self._spent: dict[int, float] = {}
        self.real = RealTime(self._spent, frozenset())
        self._unsaved: set[int] = set()
        self._since_checkpoint = 0.0
        self._restore(changed({}, file.records()))
        self._recall()
        self.hold()

    def scene(self, source: Source | None = None) -> Scene:
        return Scene(
            self.game, self.state, source or Lookahead(), self.real, self.serial, self._roster
        )

    # Steps

    def commit(self, scene: Scene, pending: Pending | None) -> bool:
        """Keep what a scene did. Was it a step, rather than nothing or only a new selection?"""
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
            return False
        places = (*self._ahead, *changes, *woken, _FOCUS)
        swap = {place: at(self._stored, place) for place in places} | woken
        after = {
            place: at(scene.state, place) for place in swap if place != _FOCUS or place in changes
        }
        n, log = self.file.header.head + 1, self._lines(scene.events)
        steps = [*self._keeping_undone_rolls(), Step(n, log, swap)]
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
        self._hold(self.real.held - scene.released)
        self._stored, self._ahead = scene.state, {}
        self._arrive(scene.state)
        self._remember(log)
        return True

    def _keeping_undone_rolls(self) -> list[Step]:
        """The last step that is done, if a new step is about to replace some that rolled dice."""
        head, top = self.file.header.head, self.file.header.top
        undone = [x for n in range(head + 1, top + 1) for x in _undone(self.file.step(n).log)]
        return [self._extended(head, undone)] if undone else []

    def set_pending(self, pending: Pending | None) -> None:
        self.file.save(structs.replace(self.file.header, pending=pending))

    def abandon(self, so_far: Sequence[Event]) -> None:
        """Drop the waiting line. Any roll that it had finished stays in the log."""
        header, undone = self.file.header, _undone(self._lines(so_far))
        steps = [self._extended(header.head, undone)] if undone else []
        self.file.save(structs.replace(header, pending=None), None, steps)

    def undo(self) -> tuple[list[LogEntry], list[Event]]:
        """Gives the log of the step, and the events of any timer that this leaves with no time."""
        if not (head := self.file.header.head):
            raise Refusal("there is nothing to undo")
        return self._swap(head, head - 1)

    def redo(self) -> tuple[list[LogEntry], list[Event]]:
        if (head := self.file.header.head) == self.file.header.top:
            raise Refusal("there is nothing to redo")
        return self._swap(head + 1, head + 1)

    def _swap(self, n: int, head: int) -> tuple[list[LogEntry], list[Event]]:
        step, undoing = self.file.step(n), head < n
        earlier = [self.file.step(head)] if undoing and any(x.later for x in step.log) else []
        back = step._replace(swap={place: at(self._stored, place) for place in step.swap})
        state = changed(self._stored, step.swap)
        running = {timer.id for timer in self.state.get(Timer, {}).values() if not timer.over}
        if earlier:  # what came after the step stays in the log, if it still stands without it
            self._read_spent(state)
            again = self._settled(
                Scene(self.game, state, Lookahead(), self.real, self.serial), running
            )
            texts = {event.text for event in again.events}
            stays = [x for x in step.log if x.later and x.text in texts]
            earlier[0].log.extend(stays)
            back = back._replace(log=[line for line in step.log if line not in stays])
        title = (at(state, (Story, ())) or Story()).title
        header = structs.replace(self.file.header, head=head, title=title)
        self.file.save(header, step.swap, [*earlier, back], self._spent_on(back.swap.values()))
        if change := (back if undoing else step).swap.get(_ROSTER):
            ends = (change.after, change.before) if undoing else (change.before, change.after)
            roster.change(self._save_folder, header.game, *ends)
        self._restore(state, but=running)
        self._recall()
        if events := self._settle():
            logged = {line.text for line in self.file.step(head).log if line.later}
            self.checkpoint([event for event in events if event.text not in logged])
        return step.log, events

    def _restore(self, stored: State, but: Container[int] = ()) -> None:
        """Timers that had run out end again with no event, except for those in `but`."""
        self._read_spent(stored)
        self._stored = self.state = stored
        self._ahead = {}
        self._settle(but)

    def _read_spent(self, state: State) -> None:
        for timer in state.get(Timer, {}).values():
            if timer.id not in self._spent:
                self._spent[timer.id] = self.file.spent(timer.id)

    def _arrive(self, state: State) -> None:
        self.state = state
        self.ticking = [
            timer
            for timer in state.get(Timer, {}).values()
            if timer.live and not (timer.paused or timer.over or timer.id in self.real.held)
        ]

    # The log

    def _lines(self, events: Sequence[Event], later: bool = False) -> list[LogEntry]:
        number = (at(self.state, (Round, ())) or Round()).number
        return [LogEntry.of(event, number, later) for event in events]

    def _extended(self, n: int, lines: Iterable[LogEntry]) -> Step:
        step = self.file.step(n)
        step.log.extend(lines)
        return step

    def _recall(self) -> None:
        self.recent: list[str] = []
        self._remember(self.file.last_lines(RECENT, public=True))

    def _remember(self, log: Iterable[LogEntry]) -> None:
        told = (line.brief or line.for_players for line in log if not line.undone)
        self.recent = [*self.recent, *filter(None, told)][-RECENT:]

    # Real time

    def pass_time(self, seconds: float) -> list[Event]:
        """Let live timers run. Gives the events of any that ran out."""
        if not self.ticking:
            return []
        ran_out = False
        for timer in self.ticking:
            spent = self._spent[timer.id] = min(
                timer.budget, self._spent.get(timer.id, 0) + seconds
            )
            ran_out |= timer.budget - spent <= 1e-6
            self._unsaved.add(timer.id)
        self._since_checkpoint += seconds
        events = self._settle() if ran_out else []
        if events or self.to_checkpoint <= 1e-6:
            self.checkpoint(events)
        return events

    @property
    def to_checkpoint(self) -> float:
        """The seconds until running timers are next saved."""
        return CHECKPOINT - self._since_checkpoint

    def checkpoint(self, events: Sequence[Event] = ()) -> None:
        """Save the real time spent, and add any events of its passing to the last step's log."""
        log = self._lines(events, later=True)
        steps = [self._extended(self.file.header.head, log)] if log else []
        if steps or self._unsaved:
            spent = {timer: self._spent[timer] for timer in self._unsaved}
            self.file.save(self.file.header, None, steps, spent)
        self._remember(log)
        self._unsaved, self._since_checkpoint = set(), 0.0

    def hold(self) -> None:
        """Pause every running live timer, with no step."""
        self.checkpoint()
        self._hold(self.real.held | {timer.id for timer in self.ticking})
        self._arrive(self.state)

    @property
    def holding(self) -> bool:
        """Is any live timer waiting for `continue`?"""
        every = self.state.get(Timer, {}).values() if self.real.held else ()
        return any(timer.id in self.real.held and not timer.paused for timer in every)

    def release(self, but: frozenset[int] = frozenset()) -> None:
        self._hold(but)
        self._arrive(self.state)

    def _hold(self, held: frozenset[int]) -> None:
        self.real = RealTime(self._spent, held)

    def _settle(self, but: Container[int] = ()) -> list[Event]:
        scene = self._settled(self.scene(), but)
        self._ahead |= scene.changes()
        self.serial = scene.serial
        self._arrive(scene.state)
        return scene.events

    def _settled(self, before: Scene, but: Container[int]) -> Scene:
        """A draft in which each timer that has reached 0 has ended, except for those in `but`."""
        scene = before.copy()
        if or_else(lambda: timers.settle(scene, but), None, "the end of a timer") is None:
            scene = before.copy()  # the timer must end anyway, or it would stop every later line
            scene.rules = replace(self.game, expired=lambda scene, key: None)
            timers.settle(scene, but)
            scene.say("A bug stopped what follows from that", public=None)
        return scene

    def _spent_on(self, records: Iterable[object]) -> dict[int, float]:
        touched = (record.id for record in records if isinstance(record, Timer))
        return {timer: self._spent[timer] for timer in touched if timer in self._unsaved}


def _undone(log: Sequence[LogEntry]) -> list[LogEntry]:
    """What the log keeps of a move that was taken back. Players never learn of a secret roll."""
    own, older = [x for x in log if not x.undone], [x for x in log if x.undone]
    if not (decisive := [line for line in own if line.decisive]):
        return older
    seen = any(line.public for line in decisive)
    publics = (line.public if seen and not line.reveals else None for line in own)
    return [
        structs.replace(line, later=True, undone=True, public=public)
        for line, public in zip(own, publics, strict=True)
    ] + older
