"""Triggers: what each waits for, and which of them a happening sets off.

A target's `reveal` and `response`, and a file's `target`, are triggers too. Those are made afresh
from the fields that declare them, and have no id. A response starts within the rule that calls for
it, and not after the line, so that a later part of the same rule can call it off.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hackdeck.rules.checks_and_files import File
from hackdeck.rules.game import BaseTarget, game_of
from hackdeck.rules.parser import quoted
from hackdeck.rules.records import Story, record
from hackdeck.rules.scene import Happening, Scene
from hackdeck.rules.words import slug

MOST_TRIGGERS, MOST_LINES = 1000, 20
FIRED = "fired"  # the happening by which the GM fires the trigger at a place in `waiting`
OF_TARGETS = ("breached", "alarmed")
SIGNALLED = "signalled"  # by a prop, whose signal has a name of its own that nothing declares


@dataclass(frozen=True)
class Line:
    """A line that a trigger plays, with every value under its name."""

    verb: str
    args: dict[str, str]

    @property
    def text(self) -> str:
        bare = [key for key in self.args if key in ("name", "ending") and _is_word(self.args[key])]
        named = (
            f"{quoted(k)}={quoted(v) or _NOTHING}" for k, v in self.args.items() if k not in bare
        )
        return " ".join((self.verb, *(quoted(self.args[key]) for key in bare), *named))


_NOTHING = '""'


def _is_word(text: str) -> bool:
    return bool(text) and not {"=", "#"} & set(text)


@record("deck.trigger")
class Trigger:
    """It plays its lines when `event` happens to whatever is called `name`."""

    id: int
    name: str
    event: str
    lines: tuple[Line, ...]
    mark: int = 0  # the value, or the seconds left, that a "reaches" trigger waits for
    timed: bool = False  # whether its mark is in seconds
    repeat: bool = False

    def is_set_off_by(self, happening: Happening) -> bool:
        name, event, _, before, after, rising = happening
        if self.event != event or (self.name and slug(self.name) != slug(name)):
            return False
        crossed = before < self.mark <= after if rising else before > self.mark >= after
        return crossed or event != "reaches"

    def cause(self, scene: Scene) -> str:
        """Say what it waits for, as in "When Gas ends"."""
        mark = scene.spoken(self.mark) if self.timed else self.mark
        words = {event: f"is {event}" for event in (*OF_TARGETS, SIGNALLED)}
        words["reaches"] = f"reaches {mark}"
        often = "Each time" if self.repeat else "When"
        return f"{often} {self.name or 'any target'} {words.get(self.event, self.event)}"

    def told(self, scene: Scene) -> str:
        return f"{self.cause(scene)}: {'; '.join(line.text for line in self.lines)}"


def _declared(scene: Scene, targets: Sequence[BaseTarget]) -> Iterator[Trigger]:
    story, files = scene.get(Story), [f for f in scene.every(File, later=True) if f.later]

    def revealing(name: str, text: str) -> Iterator[Trigger]:
        if text and text not in story.revealed:
            yield Trigger(0, name, "breached", (Line("reveal", {"text": text}),))

    for target in targets:
        yield from revealing(target.name, target.reveal)
        for file in (file for file in files if file.target == target.name):
            yield Trigger(0, target.name, "breached", (Line("unveil", {"name": file.name}),))
        if any(scene.duration(target.response)):
            line = Line("call-response", {"name": target.name})
            yield Trigger(0, target.name, "alarmed", (line,), repeat=True)
    yield from revealing("", story.reveal if scene.rules.target else "")


def waiting(scene: Scene) -> list[Trigger]:
    """List every trigger that can still fire, in the order in which they would."""
    kind = game_of(scene).target
    targets = scene.every(kind, later=True) if kind else []
    return [*_declared(scene, targets), *(trigger for _, trigger in scene.each(Trigger))]


def set_off(scene: Scene, happenings: Sequence[Happening]) -> list[tuple[Trigger, int]]:
    """List each trigger that these set off, with the game time of its cause, in firing order."""
    kind, made = game_of(scene).target, scene.state.get(Trigger, {}).values()
    due: list[tuple[Trigger, int]] = []
    for happening in happenings:
        if happening.event == FIRED:
            due.append((waiting(scene)[happening.before], happening.at))
            continue
        event, own = happening.event, []
        if event == "breached" and kind and (target := scene.look_up(kind, happening.name)):
            own = list(_declared(scene, [target]))
        due += [
            (trigger, happening.at)
            for trigger in (*own, *made)
            if trigger.event == event and trigger.is_set_off_by(happening)
        ]
    return sorted(due, key=lambda pair: (pair[1], pair[0].id))


def timer_marks(scene: Scene) -> dict[str, set[int]]:
    """Map the slug of each name that a trigger waits on to the times left at which one fires."""
    marks: dict[str, set[int]] = {}
    for trigger in scene.state.get(Trigger, {}).values():
        if trigger.event in ("ends", "reaches"):
            marks.setdefault(slug(trigger.name), set()).add(trigger.mark)
    return marks


def rename(scene: Scene, old: str, new: str, participant: bool) -> None:
    """Have the triggers and files follow a new name: a participant's, or an item's or timer's."""

    def renamed(name: str, fits: bool = True) -> str:
        return new if fits and slug(name) == slug(old) else name

    def follow(line: Line) -> Line:
        if line.verb == "signal":
            return line
        either = line.verb in ("unveil", "rename")
        own = either or participant == (line.verb in _OF_PARTICIPANTS)
        args = {}
        for key, value in line.args.items():
            group, dot, member = key.partition(".")
            fits = own if key == "name" else participant and key in _NAMING_A_PARTICIPANT
            args[group + dot + slug(renamed(member, not participant))] = renamed(value, fits)
        return Line(line.verb, args)

    for _, trigger in scene.each(Trigger):
        fits = trigger.event != SIGNALLED and participant == (trigger.event in OF_TARGETS)
        name = renamed(trigger.name, fits)
        scene.put(replace(trigger, name=name, lines=tuple(map(follow, trigger.lines))), trigger.id)
    for file in scene.every(File, later=True):
        scene.put(replace(file, target=renamed(file.target, participant)), file.id)
    if participant:
        rename(scene, f"{old} response", f"{new} response", participant=False)


_OF_PARTICIPANTS = ("hacker", "target", "remove", "call-response")
_NAMING_A_PARTICIPANT = ("who", "via", "second", "target")
