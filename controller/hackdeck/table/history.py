"""A game's state through time: steps, undo, and the real time that undo does not touch."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from hackdeck.rules import timers
from hackdeck.rules.events import Event
from hackdeck.rules.foresight import Path
from hackdeck.rules.games import game_named
from hackdeck.rules.records import Focus, Round, Story, Timer
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import RealTime, Scene, Source
from hackdeck.rules.state import Changes, State, at, changed
from hackdeck.table.bugs import or_else, vet
from hackdeck.table.game_file import GameFile, Line, Pending, Step

CHECKPOINT = 8.0  # the most real time that a pulled plug can give back
RECENT = 12
_FOCUS = (Focus, ())


class History:
    """`state` is the game as it stands. It can be ahead of what the steps hold, since a live timer
    that runs out is no step: what follows from that is worked out again after each undo or restart,
    and is stored with the next step.
    """

    state: State
    _stored: State
    _ahead: Changes  # how `state` differs from `_stored`

    def __init__(self, file: GameFile) -> None:
        self.file, self.game = file, game_named(file.header.game)
        self.serial = file.header.serial
        self.real = RealTime({}, frozenset())
        self._spent: dict[int, float] = {}
        self._unsaved: set[int] = set()
        self._since_checkpoint = 0.0
        self._restore(changed({}, file.records()))
        self.hold()

    def scene(self, source: Source | None = None) -> Scene:
        return Scene(self.game, self.state, source or Path(), self.real, self.serial)

    # Steps

    def commit(self, scene: Scene, pending: Pending | None) -> bool:
        """Keep what a scene did. Was it a step, rather than nothing or only a new selection?"""
        changes = scene.changes()
        vet(scene, self.scene)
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
        header = structs.replace(
            self.file.header,
            head=n,
            top=n,
            serial=scene.serial,
            pending=pending,
            title=scene.get(Story).title,
        )
        self.file.save(header, after, Step(n, log, swap), self._spent_on(swap.values()))
        self.serial = scene.serial
        self._hold(self.real.held - scene.released)
        self._stored, self._ahead = scene.state, {}
        self._arrive(scene.state)
        self._remember(log)
        return True

    def set_pending(self, pending: Pending | None) -> None:
        self.file.save(structs.replace(self.file.header, pending=pending))

    def undo(self) -> list[Line]:
        if not (head := self.file.header.head):
            raise Refusal("there is nothing to undo")
        return self._swap(head, head - 1)

    def redo(self) -> list[Line]:
        if (head := self.file.header.head) == self.file.header.top:
            raise Refusal("there is nothing to redo")
        return self._swap(head + 1, head + 1)

    def _swap(self, n: int, head: int) -> list[Line]:
        step = self.file.step(n)
        back = step._replace(swap={place: at(self._stored, place) for place in step.swap})
        state = changed(self._stored, step.swap)
        title = (at(state, (Story, ())) or Story()).title
        header = structs.replace(self.file.header, head=head, title=title)
        self.file.save(header, step.swap, back, self._spent_on(back.swap.values()))
        self._restore(state)
        return step.log

    def _restore(self, stored: State) -> None:
        for timer in stored.get(Timer, {}).values():
            if timer.id not in self._spent:
                self._spent[timer.id] = self.file.spent(timer.id)
        self._hold(self.real.held)
        self._stored = self.state = stored
        self._ahead = {}
        self._settle()
        self.recent: list[str] = []
        self._remember(self.file.last_lines(RECENT, public=True))

    def _arrive(self, state: State) -> None:
        self.state = state
        self.ticking = [
            timer
            for timer in state.get(Timer, {}).values()
            if timer.live and not (timer.paused or timer.over or timer.id in self.real.held)
        ]

    # The log

    def _lines(self, events: Sequence[Event], later: bool = False) -> list[Line]:
        number = (at(self.state, (Round, ())) or Round()).number
        return [Line(number, e.text, e.public == e.text or e.public, later) for e in events]

    def _remember(self, log: Iterable[Line]) -> None:
        self.recent = [*self.recent, *filter(None, (line.for_players for line in log))][-RECENT:]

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
        step, log = None, self._lines(events, later=True)
        if log:
            step = self.file.step(self.file.header.head)
            step.log.extend(log)
        if step or self._unsaved:
            spent = {timer: self._spent[timer] for timer in self._unsaved}
            self.file.save(self.file.header, None, step, spent)
        self._remember(log)
        self._unsaved, self._since_checkpoint = set(), 0.0

    def hold(self) -> None:
        """Pause every running live timer, with no step."""
        self.checkpoint()
        self._hold(self.real.held | {timer.id for timer in self.ticking})
        self._arrive(self.state)

    def release(self, but: frozenset[int] = frozenset()) -> None:
        self._hold(but)
        self._arrive(self.state)

    def _hold(self, held: frozenset[int]) -> None:
        self.real = RealTime(self._spent, held)

    def _settle(self) -> list[Event]:
        scene = or_else(lambda: _settled(self.scene()), None, "the end of a timer")
        if scene is None:  # the timer must end all the same, or it would stop every line after it
            scene = self.scene()
            scene.game = self.game._replace(expired=lambda scene, key: None)
            _settled(scene).say("A bug stopped what follows from that", public=None)
        self._ahead |= scene.changes()
        self.serial = scene.serial
        self._arrive(scene.state)
        return scene.events

    def _spent_on(self, records: Iterable[object]) -> dict[int, float]:
        touched = (record.id for record in records if isinstance(record, Timer))
        return {timer: self._spent[timer] for timer in touched if timer in self._unsaved}


def _settled(scene: Scene) -> Scene:
    timers.settle(scene)
    return scene
