"""The forms for a trigger and for each of its lines, so that making one needs no script."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct, structs

from hackdeck.rules import items, timers, triggers
from hackdeck.rules.fields import Choice
from hackdeck.rules.game import Action, game_of
from hackdeck.rules.lookahead import objection
from hackdeck.rules.parser import parse_line
from hackdeck.rules.records import Ending
from hackdeck.rules.refusal import Refusal, UnknownName
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import MOST_SEGMENTS, Tracker
from hackdeck.rules.triggers import SIGNALLED, Line, Trigger
from hackdeck.rules.verbs.item_verbs import KINDS, waiting_things
from hackdeck.rules.verbs.participants import named_kinds
from hackdeck.rules.verbs.signals import SignalName
from hackdeck.rules.verbs.trigger_verbs import (
    NOT_IN_TRIGGERS,
    checked_line,
    events_of,
    to_be_made,
)
from hackdeck.rules.words import slug, titled, written
from hackdeck.table.choices import forms
from hackdeck.table.choices.forms import Entry, Form, Request
from hackdeck.table.choices.situation import Situation, Verdict

# The verbs that triggers mostly play. Any other is listed after these, by its own label.
_USUAL = {
    "unveil": "Unveil something",
    "reveal": "Show the table a text",
    "tick": "Tick a tracker",
    "extend": "Change a timer's time",
    "pause": "Pause something",
    "resume": "Resume something",
    "cancel": "Cancel something",
    "signal": "Send a signal to the room",
    "finish": "Finish the scene",
}
_TRACKERS = tuple(verb for verb, kind in KINDS.items() if issubclass(kind, Tracker))
# What the name in each verb's line may be the name of.
_ACTS_ON = {
    "tick": tuple(verb for verb in _TRACKERS if verb != "code"),
    "try": ("check",),
    "enter": ("code",),
    "extend": ("timer",),
    "pause": ("timer", *_TRACKERS),
    "resume": ("timer", *_TRACKERS),
    "cancel": ("timer", *KINDS),
    "call-response": ("target",),
    "remove": ("hacker", "target"),
    "rename": ("hacker", "target", "timer", *KINDS),
    "unveil": ("target", "timer", *KINDS),
}
_TICK_FIELDS = {"clock": ("by",), "tension": ("roll",)}
_ENDS = {
    "timer": "Runs out",
    "pool": "Empties",
    "clock": "Fills",
    "usage": "Is spent",
    "tension": "Rolls a 1",
    "code": "Has no tries left",
}
_EVENTS = {"breached": "Is breached", "alarmed": "Is alarmed"}
_PROP = '"signal"'  # the choice of a signal, among names, which cannot hold a double quote


class TriggerRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """What has been typed for a new trigger, or for a change to the one with this `id`."""

    typed: dict[str, str] = {}
    id: int = 0


class LineRequest(Struct, frozen=True, forbid_unknown_fields=True):
    verb: str
    typed: dict[str, str] = {}
    before: tuple[str, ...] = ()  # the trigger's earlier lines


class LineView(Struct, frozen=True):
    text: str
    words: str
    verb: str
    args: Mapping[str, str]


class TriggerForm(Form, frozen=True):
    lines: list[LineView]
    usual_verbs: Mapping[str, str]
    other_verbs: Mapping[str, str]


class LineForm(Form, frozen=True):
    text: str  # the line, to be put in the trigger's `do`


def in_words(now: Situation, line: Line) -> str:
    """Say what a line does, as in "Tick Alarm (By: 2)"."""
    if not (action := now.verbs.get(line.verb)):
        return line.text
    values = []
    for name, text in line.args.items():
        label = name
        with suppress(Refusal):
            field = action.field(name)
            label, text = field.label, field.kind.options(now.scene).get(text, text)
        if name not in ("name", "select"):
            values.append(f"{_label(name, label)}: {text}")
    listed = ", ".join(values)
    return " ".join(filter(None, (action.label, line.args.get("name"), listed and f"({listed})")))


def _open_scene(now: Situation) -> Situation:
    """Return the situation as a trigger's line is judged in it, whatever is going on just now."""
    scene = now.scene.copy()
    scene.drop(Ending)
    return now._replace(scene=scene, busy=None)


def _things(scene: Scene, lines: list[Line]) -> list[tuple[str, str]]:
    """List the verb and the name of all that is here, waits, or will be made by a trigger."""
    kinds = named_kinds(game_of(scene)).items()
    things = [(verb, one.name) for verb, kind in kinds for one in scene.every(kind, later=True)]
    every_item = items.every(scene, items.Item, later=True)
    things += [(scene.rules.noun(type(item)), item.name) for item in every_item]
    things += [("timer", timer.name) for _, timer in timers.every(scene, later=True)]
    here = {"", *(slug(name) for _, name in things)}
    made = to_be_made(scene, lines).items()
    return things + [(verb, titled(name)) for name, verb in made if name not in here]


def _read(now: Situation, texts: Sequence[str]) -> list[Line]:
    commands = filter(None, map(parse_line, texts))
    return [Line(one.verb, now.action(one.verb).named_args(one)) for one in commands]


def _entry(name: str, label: str, type_: str, value: str, options: Mapping[str, str]) -> Entry:
    return Entry(name, label, type_, value, None, options, 0, MOST_SEGMENTS, False)


def _picking(label: str, things: Sequence[tuple[str, str]], name: str) -> Entry:
    """Make the entry for one of some things. A name that has gone stays among them."""
    options = {thing: f"{thing} ({verb})" for verb, thing in things}
    if (name := next((one for one in options if slug(one) == slug(name)), name)) not in options:
        options |= {name: name} if name else {}
    return _entry("name", label, "choice", name or next(iter(options), ""), options)


def _values(trigger: Trigger) -> dict[str, str]:
    mark = f"{trigger.mark}{'s' * trigger.timed}" if trigger.event == "reaches" else ""
    do = "\n".join(line.text for line in trigger.lines)
    values = {"name": trigger.name, "event": trigger.event, "reaches": mark, "do": do}
    if trigger.event == SIGNALLED:
        values |= {"name": _PROP, "signal": trigger.name}
    return values | {"repeat": written(trigger.repeat)}


def trigger_form(now: Situation, request: TriggerRequest) -> TriggerForm:
    scene, args, values = now.scene, {}, {"name": "", "do": "", "repeat": "no"}
    if request.id:
        if not (old := scene.find(Trigger, request.id)):
            raise Refusal("that trigger has fired, or has been dropped")
        args["number"], values = str(triggers.waiting(scene).index(old) + 1), _values(old)
    values |= request.typed
    lines = _read(now, values["do"].splitlines())
    nouns = ("target", "timer", *KINDS)
    subjects = [one for one in _things(scene, lines) if one[0] in nouns and events_of(one[0])]
    entries = _cause(subjects, values)
    args |= {entry.name: entry.value for entry in entries} | {"do": values["do"]}
    if args["name"] == _PROP:
        args |= {"name": args.pop("signal"), "event": SIGNALLED}
    refusal = now.refusal(now.action("when"), args) if lines else "add a line for it to play"
    if not args["name"].strip():
        refusal = "name the signal" + ", or add a timer, a tracker, a check or a target" * (
            not subjects
        )
    views = [LineView(one.text, in_words(now, one), one.verb, one.args) for one in lines]
    verdict = Verdict(refusal)
    return TriggerForm(
        "Trigger", "", entries, [], None, {}, args, verdict, False, views, *_verbs(now)
    )


def _cause(subjects: Sequence[tuple[str, str]], values: Mapping[str, str]) -> list[Entry]:
    subject = _picking("When", subjects, values["name"])
    options = {**subject.options, _PROP: "A prop's signal"}
    subject = structs.replace(subject, options=options, value=subject.value or _PROP)
    nouns = [noun for noun, name in subjects if name == subject.value]
    events = {
        event: _ENDS[noun] if event == "ends" else _EVENTS.get(event, titled(event))
        for noun in nouns
        for event in events_of(noun)
    }
    event = values["event"] if values.get("event") in events else next(iter(events), "")
    entries = [subject, _entry("event", "Event", "choice", event, events)]
    if subject.value == _PROP:
        named = _entry("signal", "Signal", "text", values.get("signal", ""), {})
        entries[1] = structs.replace(named, high=SignalName().longest)
    if event == "reaches":
        timed = "timer" in nouns
        label, type_, start = ("Time left", "seconds", "1m") if timed else ("Value", "number", "1")
        entries.append(_entry("reaches", label, type_, values.get("reaches") or start, {}))
    switch = {"no": "No", "yes": "Yes"}
    return [*entries, _entry("repeat", "Every time", "flag", values["repeat"], switch)]


def _makers(scene: Scene) -> tuple[str, ...]:
    return (*named_kinds(game_of(scene)), "timer", *KINDS)


def _verbs(now: Situation) -> tuple[dict[str, str], dict[str, str]]:
    makers = _makers(now.scene)
    others = {
        verb: f"Add or change a {action.label.lower().removeprefix('define ')}"
        if verb in makers
        else action.label
        for verb, action in now.verbs.items()
        if verb not in (*_USUAL, *NOT_IN_TRIGGERS) and _can_be_filled(now.scene, action)
    }
    return _USUAL, others


def _can_be_filled(scene: Scene, action: Action) -> bool:
    """Is there something to pick for each choice that the verb must be given?"""
    kinds = (field.kind for field in action.fields.values() if field.required)
    choices = (kind for kind in kinds if isinstance(kind, Choice) and not kind.takes_any)
    lacks_target = _ACTS_ON.get(action.name) == ("target",) and not scene.rules.target
    return not lacks_target and all(kind.options(scene) for kind in choices)


def line_form(now: Situation, request: LineRequest) -> LineForm:
    now, action = _open_scene(now), now.action(request.verb)
    before, typed = _read(now, request.before), dict(request.typed)
    things = _things(now.scene, before)
    naming = _naming(now.scene, action, things, typed.get("name", ""))
    fixed = {"name": naming.value} if naming and naming.value else {}
    if naming:
        typed.pop("name", None)
    nouns = [noun for noun, name in things if name == fixed.get("name")]
    if action.name == "tick":
        asked = [name for noun in nouns for name in _TICK_FIELDS.get(noun, ())]
    else:
        asked = [*(field.name for field in action.asked(now.scene)), *_settable(action, things)]
        asked += [name for name in typed if name not in asked]
    only = tuple(asked or ["name"] * bool(naming))
    form = forms.fill(now, Request(action.name, fixed, typed, only, picks=False))
    is_new = action.name in _makers(now.scene) and action.name not in nouns
    line = Line(action.name, args := _line_args(action, form, typed, is_new))
    refusal, caution = _judged(now, line, before)
    if naming and naming.type == "choice" and not naming.value:
        refusal = "there is nothing for that to act on yet"
    entries = [naming] if naming else []
    entries += [_labelled(entry) for entry in form.entries if not (naming and entry.name == "name")]
    label, later, verdict = action.label, form.later, Verdict(refusal)
    return LineForm(label, caution, entries, later, None, {}, args, verdict, False, line.text)


def _line_args(
    action: Action, form: Form, typed: Mapping[str, str], is_new: bool
) -> dict[str, str]:
    """Give a form's values as one line can hold them, without a timer's untouched switches."""
    args = {name: " ".join(text.split()) for name, text in form.args.items()}
    if action.name == "timer":
        args = {
            name: text for name, text in args.items() if text != "no" or name in (*typed, "name")
        }
    if args.keys() - {"select"} == {"name"}:
        if is_new:  # Other lines can name a new thing only if the line that makes it gives a value.
            return args | next(({e.name: e.value} for e in form.entries if e.value), {})
        args.pop("select", None)  # With nothing to change, the line selects it.
    return args


def _naming(
    scene: Scene, action: Action, things: Sequence[tuple[str, str]], name: str
) -> Entry | None:
    """Make the entry for what a line acts on, or for what it makes or changes."""
    if action.name in _ACTS_ON:
        fitting = [thing for thing in things if thing[0] in _ACTS_ON[action.name]]
        waiting = waiting_things(scene) if action.name == "unveil" else fitting
        return _picking("Which", waiting, name)
    if action.name in _makers(scene):
        names = {thing: thing for verb, thing in things if verb == action.name}
        return _entry("name", "Name", "open", name, names)
    return None


def _settable(action: Action, things: Sequence[tuple[str, str]]) -> list[str]:
    """List the fields by which an overruling sets each tracker and timer."""
    groups = dict.fromkeys(_TRACKERS, "trackers") | {"timer": "timers"}
    fields = [f"{groups[verb]}.{slug(name)}" for verb, name in things if verb in groups]
    return fields if action.name == "set" else []


def _labelled(entry: Entry) -> Entry:
    return structs.replace(entry, label=_label(entry.name, entry.label))


def _label(name: str, label: str) -> str:
    """Label the field that sets a tracker or a timer by that thing's name alone."""
    return titled(name.partition(".")[2]) or label


def _judged(now: Situation, line: Line, before: list[Line]) -> tuple[str | None, str]:
    """Say why a trigger cannot hold the line, or else what the rules have against it just now."""
    try:
        checked_line(now.scene, now.verbs, line.text, before)
    except Refusal as why:
        return why.reason.removeprefix(f"“{line.text[:80]}”: "), ""
    draft = now.scene.copy()
    for _, name in waiting_things(draft) if line.verb != "unveil" else ():
        if slug(name) == slug(line.args.get("name", "")):
            now.action("unveil").run(draft, {"name": name})
    against = objection(draft, now.action(line.verb), line.args)
    if against is None or isinstance(against, UnknownName):
        return None, ""
    return None, f"If it fired now, this would be refused: {against.reason}."
