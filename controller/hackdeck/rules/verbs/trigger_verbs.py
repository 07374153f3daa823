"""The verbs that make, fire and drop triggers, and those that triggers exist to play."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from hackdeck.rules import items, roster, timers, triggers
from hackdeck.rules.checks_and_files import File, OwnCheck
from hackdeck.rules.consequences import start_response
from hackdeck.rules.events import Account, Event
from hackdeck.rules.fields import Choice, Flag, Name, Number, Paragraphs, Seconds, Text
from hackdeck.rules.game import ASK, Action, BaseTarget, action, game_of
from hackdeck.rules.lookahead import objection
from hackdeck.rules.parser import LONGEST_LINE, parse_line
from hackdeck.rules.records import LONGEST_TEXT, Ending, Story
from hackdeck.rules.refusal import Refusal, UnknownName, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import MOST_SEGMENTS, Code, Tracker
from hackdeck.rules.triggers import MOST_LINES, MOST_TRIGGERS, OF_TARGETS, SIGNALLED, Line, Trigger
from hackdeck.rules.verbs.item_verbs import KINDS
from hackdeck.rules.verbs.names import noun_of
from hackdeck.rules.verbs.signals import SignalName
from hackdeck.rules.words import slug

EVENTS = ("ends", "reaches", *OF_TARGETS, "passes", "fails", SIGNALLED)
NOT_IN_TRIGGERS = ("when", "fire-trigger", "drop-trigger", SIGNALLED)
_DECK_VERBS = ("game", "load", "open", "setting", "undo", "redo", "hand-over", "take-back")
_MAKERS = ("timer", "target", *KINDS)


class EventName(Choice):
    """One of the events. A scenario file may also write "reaches=3" as its event."""

    def parse(self, text: str, scene: Scene) -> str:
        event, equals, mark = text.partition("=")
        event = super().parse(event, scene)
        return f"{event}={mark.strip()}" if equals else event


def when_verb(verbs: Mapping[str, Action]) -> Action:
    """Make the `when` verb, which checks its lines against the game's `verbs`."""

    @action("Trigger", decides=False)
    def when(
        scene: Scene,
        *,
        name: Annotated[str, Name(longest=120, label="When")],
        event: Annotated[str, EventName(EVENTS, bare="word")] = "",
        reaches: Annotated[str, Text(only={"event": ("reaches",)})] = "",
        do: Annotated[str, Paragraphs(LONGEST_LINE)],
        repeat: Annotated[bool, Flag(label="Every time")] = False,
        number: Annotated[int | None, Number(1, 100_000, unlisted=True)] = None,
    ) -> None:
        """Make a trigger that plays its lines when something happens, or replace one by number."""
        old = _numbered(scene, number) if number else None
        if old and not old.id:
            raise Refusal(f"trigger {number} comes from a target, a file or the story: change that")
        known = _before(scene, old) if old else scene
        event, _, mark = (event or "reaches" * bool(reaches)).partition("=")
        if not event:
            raise Refusal(f"a trigger needs one of the events {', '.join(EVENTS)}")
        if (event == "reaches") != bool(mark := mark or reaches):
            raise Refusal(f"{event} takes no value" if mark else "reaches needs a value to reach")
        if len(known.state.get(Trigger, ())) >= MOST_TRIGGERS:
            raise Refusal(f"the limit is {MOST_TRIGGERS:,} triggers: drop one first")
        if not 1 <= len(texts := do.splitlines()) <= MOST_LINES:
            raise Refusal(f"a trigger needs from 1 to {MOST_LINES} lines to play")
        lines: list[Line] = []
        for text in texts:
            lines.append(checked_line(known, verbs, text, lines))
        name, noun = _subject(known, name, event, lines)
        kind = Seconds() if noun == "timer" else Number(0, MOST_SEGMENTS)
        value, id_ = int(kind.parse(mark, scene)) if mark else 0, old.id if old else scene.new_id()
        new = Trigger(id_, name, event, tuple(lines), value, noun == "timer", repeat)
        scene.put(new, new.id)
        scene.say(f"A trigger is set ({new.cause(scene)})", public=None)

    return when


def _before(scene: Scene, trigger: Trigger) -> Scene:
    """Return the scene with only the earlier triggers, as a scenario file would have it then."""
    draft = scene.copy()
    for key, other in scene.each(Trigger):
        if other.id >= trigger.id:
            draft.drop(Trigger, *key)
    return draft


def to_be_made(scene: Scene, own: list[Line]) -> dict[str, str]:
    """Map the slug of each name that a trigger or a response will make, to what it will be."""
    others = (line for _, trigger in scene.each(Trigger) for line in trigger.lines)
    making = (line for line in (*others, *own) if line.verb in _MAKERS and len(line.args) > 1)
    names = {slug(line.args.get("name", "")): line.verb for line in making}
    kind = game_of(scene).target
    for target in scene.every(kind, later=True) if kind else ():
        if any(scene.duration(target.response)):
            names[slug(f"{target.name} response")] = "timer"
    return names


def _subject(scene: Scene, name: str, event: str, own: list[Line]) -> tuple[str, str]:
    """Return the name as its owner spells it, and what that is, if it can have the event."""
    if event == SIGNALLED:
        return SignalName().parse(name, scene), "signal"
    kind = scene.rules.target
    targets = scene.every(kind, later=True) if kind else []
    target = scene.look_up(kind, name, later=True) if kind else None
    item, timer = items.find(scene, name), timers.find(scene, name)
    if target and (event in OF_TARGETS or not (item or timer)):
        name, noun = target.name, "target"
    else:
        name, noun = (
            item.name if item else timer[1].name if timer else name,
            noun_of(scene, name) or "",
        )
    if not (noun := noun or to_be_made(scene, own).get(slug(name), "")):
        known = [one.name for one in (*items.every(scene, items.Item, later=True), *targets)]
        known += [timer.name for _, timer in timers.every(scene, later=True)]
        raise unknown("thing", name, known)
    if event not in (events := events_of(noun)):
        can = f"its events are {', '.join(events)}" if events else "it has no events"
        raise Refusal(f"{name} is a {noun}, which has no event “{event}”: {can}")
    return name, noun


def events_of(noun: str) -> tuple[str, ...]:
    """List the events that a target, a timer or a kind of item can have."""
    if noun in ("target", "timer"):
        return OF_TARGETS if noun == "target" else ("ends", "reaches")
    runs, tried = issubclass(KINDS[noun], Tracker), KINDS[noun] in (OwnCheck, Code)
    return ("ends", "reaches") * runs + ("passes", "fails") * tried


def checked_line(scene: Scene, verbs: Mapping[str, Action], text: str, own: list[Line]) -> Line:
    """Read a trigger's line, and refuse it if anything in it is misspelt."""
    try:
        if not (command := parse_line(text)):
            raise Refusal("it is only a comment")
        if command.verb in (*_DECK_VERBS, *NOT_IN_TRIGGERS):
            raise Refusal(f"a trigger cannot play {command.verb}")
        if command.verb not in verbs:
            raise unknown("verb for a trigger", command.verb, verbs.keys() - NOT_IN_TRIGGERS)
        verb, draft = verbs[command.verb], scene.copy()
        line, draft.sees_later = Line(verb.name, verb.named_args(command)), True
        sure = {
            k: v for k, v in line.args.items() if not (v == ASK and verb.field(k).hint("after"))
        }
        verb.parse(draft, sure)
        verb.require(draft, line.args)
        _check_names(draft, verb, line, own)
    except Refusal as why:
        where = f"“{text[:80]}”"
        raise Refusal(f"{where}: {why}", "a line is wrong", typed=f"do: {where}: {why}") from None
    return line


def _check_names(scene: Scene, verb: Action, line: Line, own: list[Line]) -> None:
    """Other refusals are let pass, since the scene will have changed by the time that it fires."""
    name, why = line.args.get("name", ""), objection(scene, verb, line.args)
    kind = {"hacker": scene.rules.hacker, "target": scene.rules.target}.get(line.verb)
    if kind and len(line.args) == 1 and not scene.look_up(kind, name):
        in_roster = kind is scene.rules.hacker and roster.entry(scene, name)
        why = None if in_roster else unknown(line.verb, name, (o.name for o in scene.every(kind)))
    if isinstance(why, UnknownName):
        names = {slug(name), *(key.partition(".")[2] for key in line.args)} - {""}
        if not names & to_be_made(scene, own).keys():
            raise why


def _numbered(scene: Scene, number: int) -> Trigger:
    if number > len(every := triggers.waiting(scene)):
        raise Refusal(f"there is no trigger {number}, only {len(every)}")
    return every[number - 1]


Place = Annotated[int, Number(1, 100_000)]


@action("Fire a trigger", decides=False)
def fire_trigger(scene: Scene, *, number: Place) -> None:
    """Fire a trigger now, by its number in the list that `when` gives."""
    scene.say(f"The GM fires a trigger ({_numbered(scene, number).cause(scene)})", public=None)
    scene.happen("", triggers.FIRED, number - 1)


@action("Drop a trigger", decides=False)
def drop_trigger(scene: Scene, *, number: Place) -> None:
    """Take a trigger away, by its number in the list that `when` gives."""
    trigger = _numbered(scene, number)
    line = trigger.lines[0] if trigger.lines else None
    if trigger.id or not line:
        scene.drop(Trigger, trigger.id)
    elif line.verb == "unveil":
        file = scene.look_up(File, line.args["name"], later=True) or File()
        scene.put(replace(file, target=""), file.id)
    elif not trigger.name:
        scene.update(Story, reveal="")
    else:
        target = _target_named(scene, trigger.name, later=True)
        cleared = (
            replace(target, reveal="") if line.verb == "reveal" else replace(target, response="0")
        )
        scene.put(cleared, target.id)
    scene.say(f"A trigger is dropped ({trigger.cause(scene)})", public=None)


def _target_named(scene: Scene, name: str, later: bool = False) -> BaseTarget:
    kind = game_of(scene).target or BaseTarget
    if not (target := scene.look_up(kind, name, later=later)):
        raise unknown("target", name, (target.name for target in scene.every(kind)))
    return target


@action("Call the response", decides=False)
def call_response(scene: Scene, *, name: Annotated[str, Name()]) -> None:
    """Start a target's response timer, as its alarm would."""
    target = _target_named(scene, name)
    if not any(scene.duration(target.response)):
        raise Refusal(f"{target.name} has no response")
    if timers.left(scene, ("response", target.id)):
        raise Refusal(f"the response to {target.name} is on its way already")
    start_response(scene, target)


@action("Finish", decides=False)
def finish(
    scene: Scene,
    *,
    ending: Annotated[str, Choice(("won", "lost"))],
    text: Annotated[str, Text(LONGEST_TEXT, bare="rest")] = "",
) -> None:
    """End the scene as won or lost. Everything stops, and the text is shown."""
    won = ending == "won"
    scene.put(Ending(won, text))
    told = Account(f"The scene is {ending}", finding=text)
    banner = "YOU WIN" if won else "YOU LOSE"
    scene.events.append(Event(told, told, cue="won" if won else "lost", banner=banner))


VERBS = (fire_trigger, drop_trigger, call_response, finish)
