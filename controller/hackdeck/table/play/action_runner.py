"""Running a verb of the rules, including one that has to wait for real dice or a choice."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import structs

from hackdeck.rules.answers import Answer, Answers, DiceRng, Waiting, check_call, check_face
from hackdeck.rules.dice import Die, Roll
from hackdeck.rules.events import Account, Event
from hackdeck.rules.fields import Choice
from hackdeck.rules.firing import Firing
from hackdeck.rules.parser import Command, number, numbers
from hackdeck.rules.records import Ending
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs import verbs_of
from hackdeck.rules.verbs.item_verbs import is_on_a_timer
from hackdeck.table.play.history import History
from hackdeck.table.saves.database import SaveError
from hackdeck.table.saves.game_file import Pending

CALLS = ("total", "natural", "lost", "sum")
log = logging.getLogger(__name__)


class Wait(NamedTuple):
    """What the waiting line wants: the rest of `roll`, or one of `options`."""

    why: str
    roll: Roll[Any] | None
    options: Mapping[str, str]
    faces: tuple[int, ...]
    so_far: Sequence[Event]
    begun: bool

    @property
    def wanted(self) -> dict[int, Die]:
        """The dice still to come, by their place in the roll."""
        dice = self.roll.dice if self.roll else ()
        return {place: die for place, die in enumerate(dice) if not self.faces[place]}


class ActionRunner:
    """Each method either refuses and changes nothing, or saves and returns the new events."""

    def __init__(self, history: History, rng: DiceRng) -> None:
        self.history, self.rng = history, rng
        self.verbs = verbs_of(history.file.header.game)
        self.wait: Wait | None = None
        self.questions = 0  # rises each time that the table is asked for something new
        self.recheck()

    @property
    def pending(self) -> Pending | None:
        return self.history.file.header.pending

    def begin(self, command: Command, real: bool) -> list[Event]:
        action = self.verbs[command.verb]
        args = action.named_args(command)
        typed = numbers(args.pop("dice"), "dice") if "dice" in args else None
        known = (*CALLS, *self.history.game.calls)
        calls = [name for name in known if name in args and name not in action.fields]
        called = {name: number(args.pop(name), name) for name in calls}
        line = Pending(action.name, args)
        if not self.wait:
            return self._run(line, real, typed=typed, called=called)
        on_a_timer = is_on_a_timer(self.history.scene(), action, args.get("name", ""))
        if not (on_a_timer or action.name in ("signal", "signalled")):
            raise self.busy()
        return self._meanwhile(line, Answers(self.rng, typed=typed, called=called))

    def fire_due(self, real: bool) -> list[Event]:
        """Fire the triggers that real time has set off, as a step of their own."""
        if not (due := self.history.take_due()):
            return []
        line = Pending("", {}, happenings=due)
        try:
            return self._meanwhile(line, Answers(self.rng)) if self.wait else self._run(line, real)
        except Refusal as why:
            told = Account(f"No trigger fired, because {why.reason}")
            event = Event(told, None, cue="failure", alert=True)
            self.history.checkpoint([event])
            return [event]

    def _meanwhile(self, line: Pending, answers: Answers) -> list[Event]:
        """Play a line while another waits. The deck rolls any dice that it wants."""
        scene, answers.may_wait = self.history.scene(answers), False
        self._play(line, scene, answers)
        self.history.commit(scene, self.pending)
        return scene.events + self.recheck()

    def _play(self, line: Pending, scene: Scene, answers: Answers) -> None:
        scene.happenings += line.happenings
        Firing(self.verbs).play(scene, line.verb, line.args)
        answers.finish_faces()
        answers.finish_call()

    def busy(self) -> Refusal:
        assert self.wait
        wanted = "its dice (roll …)" if self.wait.roll else "a choice (choose …)"
        return Refusal(
            f"{self.wait.why} is waiting for {'its dice' if self.wait.roll else 'a choice'}",
            typed=f"{self.wait.why} is waiting for {wanted}; undo abandons it",
        )

    def recheck(self) -> list[Event]:
        """Run the waiting line again, since the game may have changed beneath it."""
        try:
            return self._run(self.pending, real=True) if self.pending else []
        except SaveError:
            raise
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("a bug stopped the waiting line")
            return self.abandon()

    def abandon(self) -> list[Event]:
        self.history.abandon(self.wait.so_far if self.wait else ())
        self.wait = None
        ended = self.history.scene().find(Ending)
        return [] if ended else [Event.plain("The roll is abandoned", "undo")]

    # Answering

    def enter(self, faces: Sequence[int]) -> list[Event]:
        return self._run(self._rolling()[0], real=True, entered=faces)

    def place(self, faces: Mapping[int, int]) -> list[Event]:
        """Enter faces for particular dice, by their place in the roll."""
        pending, roll = self._rolling()
        filled = list(pending.answers[-1].faces)
        for place, face in faces.items():
            filled[place] = check_face(roll.dice[place], face)
        return self._answer(replace(pending.answers[-1], faces=tuple(filled)))

    def call(self, values: dict[str, int]) -> list[Event]:
        pending, roll = self._rolling()
        if any(pending.answers[-1].faces):
            reason = "some faces of this roll are entered: give the rest, or take those back first"
            raise Refusal(reason, typed=f"{reason} (roll back)")
        return self._answer(replace(pending.answers[-1], called=check_call(roll, values)))

    def throw_rest(self) -> list[Event]:
        return self._run(self._rolling()[0], real=False)

    def rub_out(self) -> list[Event]:
        """Take back the last face or call that the table entered."""
        if not self.pending:
            raise Refusal("no roll is waiting")
        answers = list(self.pending.answers)
        while answers and not _entered(answers[-1]):
            answers.pop()
        if not answers:
            raise Refusal("nothing has been entered yet")
        last = answers.pop()
        faces = list(last.faces)
        if not last.called:
            faces[max(place for place, face in enumerate(faces) if face)] = 0
        answers.append(Answer(last.asked, tuple(faces)))
        return self._run(structs.replace(self.pending, answers=tuple(answers)), real=True)

    def choose(self, text: str, real: bool) -> list[Event]:
        if not (self.pending and self.wait and self.wait.options):
            raise Refusal("no choice is waiting")
        choice = Choice(self.wait.options).parse(text, self.history.scene())
        return self._answer(replace(self.pending.answers[-1], choice=choice), real)

    def _rolling(self) -> tuple[Pending, Roll[Any]]:
        if not (self.pending and self.wait and self.wait.roll):
            raise Refusal("no roll is waiting")
        return self.pending, self.wait.roll

    def _answer(self, answer: Answer, real: bool = True) -> list[Event]:
        assert self.pending
        answers = (*self.pending.answers[:-1], answer)
        return self._run(structs.replace(self.pending, answers=answers), real)

    def _run(
        self,
        line: Pending,
        real: bool,
        typed: Sequence[int] | None = None,
        entered: Sequence[int] = (),
        called: Mapping[str, int] | None = None,
    ) -> list[Event]:
        answers = Answers(
            self.rng, real=real, given=line.answers, typed=typed, entered=entered, called=called
        )
        scene, seen = self.history.scene(answers), self.wait.so_far if self.wait else []
        try:
            self._play(line, scene, answers)
        except Waiting as need:
            answers.finish_faces()
            answers.finish_call(f" before it waits for {need.why}")
            given = tuple(answers.answers)
            waiting = structs.replace(line, answers=given)
            if waiting != self.pending:
                self.history.set_pending(waiting)
                self.questions += 1
            faces, begun = given[-1].faces, any(map(_entered, given))
            self.wait = Wait(need.why, need.roll, need.options, faces, scene.events, begun)
            return [event for event in _unseen(scene.events, seen) if not event.signal]
        self.history.commit(scene, None)
        self.wait = None
        if not seen:
            return list(scene.events)
        # A line that waits is run many times, so its signals are sent only now that it is done.
        told = [event for event in _unseen(scene.events, seen) if not event.signal]
        return told + [event for event in scene.events if event.signal]


def _entered(answer: Answer) -> bool:
    return not (answer.thrown or answer.secret) and bool(answer.called or any(answer.faces))


def _unseen(events: Sequence[Event], seen: Sequence[Event]) -> list[Event]:
    """Return the events that are new, or have gained an outcome, since the line last waited."""
    pairs = zip(events, seen, strict=False)
    grown = [now._replace(thrown=False) for now, then in pairs if now.gm != then.gm]
    return grown + list(events[len(seen) :])
