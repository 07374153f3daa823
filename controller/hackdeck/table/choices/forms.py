"""Forms, made from the games' declarations, for the panel and the console alike.

A screen holds only what has been typed. Everything else is worked out here afresh, so a form always
shows the values that it will send, and a field that nobody has touched follows the game.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct, structs

from hackdeck.rules import items, roster, timers
from hackdeck.rules.checks_and_files import OwnCheck
from hackdeck.rules.dice_fields import Faces
from hackdeck.rules.fields import (
    Field,
    Flag,
    Kind,
    Name,
    Number,
    Seconds,
    Several,
    Span,
    Text,
    values_of,
)
from hackdeck.rules.game import Action, game_of
from hackdeck.rules.lookahead import lead_of, offers, starting_args
from hackdeck.rules.records import Story
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import Code
from hackdeck.rules.verbs.item_verbs import KINDS
from hackdeck.rules.verbs.names import noun_of
from hackdeck.rules.verbs.overrule import read_facts, secret_facts
from hackdeck.rules.verbs.participants import named_kinds
from hackdeck.rules.verbs.timer_verbs import timer_values
from hackdeck.rules.words import slug, written
from hackdeck.table.choices.moves import cost_of
from hackdeck.table.choices.situation import Situation, Values, Verdict

_TYPES = (
    (Number, "number"),
    (Flag, "flag"),
    (Several, "several"),
    (Span, "span"),
    (Seconds, "seconds"),
    (Name, "name"),
    (Text, "text"),
    (object, "choice"),
)


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """What a screen asks for: the form of `verb`, with its values as a line would spell them."""

    verb: str
    fixed: dict[str, str] = {}  # not asked about; a `name` here is the thing to change
    typed: dict[str, str] = {}
    only: tuple[str, ...] = ()  # the fields to ask about, if not all
    picks: bool = True  # whether to judge each option of the action's first choice


class Entry(Struct, frozen=True):
    """A row of a form. A value of "" is left out of what is sent."""

    name: str
    label: str
    type: str
    value: str
    unsaid: str | None  # what leaving it out means; None if it must be given
    options: Mapping[str, str]
    low: int
    high: int
    more: bool


class Pick(Verdict, frozen=True):
    """An option of an action's first choice, as it would be with the form's other values."""

    label: str = ""


class Form(Struct, frozen=True):
    label: str
    summary: str
    entries: list[Entry]
    later: list[str]  # the labels of the choices left until after the roll
    lead: str | None  # the entry that is the action's first choice
    picks: dict[str, Pick]
    args: dict[str, str]  # what to send
    verdict: Verdict
    unchanged: bool  # it changes something that exists, and there is no change to send yet


def fill(now: Situation, request: Request) -> Form:
    scene, action = now.scene, now.action(request.verb)
    current = _current(now, action, request)
    fields = [action.field(name) for name in request.only] or action.asked(scene)
    fields, args, values = _resolve(now, action, request, fields, current)
    asked = [field for field in fields if field.name not in request.fixed]
    asked = [field for field in asked if not (now.handed_over and field.hint("gm_only"))]
    lead = lead_of(action) if action in game_of(scene).actions else None
    label = action.label
    if lead and lead.name in request.fixed:
        label = lead.kind.options(scene).get(args[lead.name], label)
    lead = lead if lead in asked else None
    unchanged = current is not None and not any(field.name in args for field in asked)
    refusal = _wrong_name(scene, action, request)
    return Form(
        label=label if lead else now.with_difficulty(label, action, args),
        summary=action.summary,
        entries=[_entry(scene, f, values, current) for f in asked if not f.hint("after")],
        later=[field.label for field in asked if field.hint("after") and not field.hint("more")],
        lead=lead.name if lead else None,
        picks=_picks(now, action, lead, request) if lead and request.picks else {},
        args=args,
        verdict=Verdict(refusal) if refusal or unchanged else now.verdict(action, args),
        unchanged=unchanged,
    )


def _resolve(
    now: Situation,
    action: Action,
    request: Request,
    fields: Sequence[Field],
    current: Values | None,
) -> tuple[list[Field], dict[str, str], Values]:
    """Return the fields that apply, the arguments to send, and each field's value after."""
    scene, typed = now.scene, {**request.typed, **request.fixed}
    given = (_starts(scene, action, fields, request) if current is None else {}) | typed
    defaults = {field.name: _default(field) for field in action.fields.values()}
    values = {**defaults, **(current or {}), **given}
    # A preset decides which other fields apply. While it is refused, they all do.
    core = {name: typed[name] for name in ("name", "preset") if typed.get(name)}
    preset = "preset" in core and (
        _values_after(scene, action, core)
        or _values_after(scene, action, _sent(scene, action, given))
    )
    if preset or "preset" not in core:
        values = {**values, **(preset or {}), **typed}
        fields = [field for field in fields if field.applies(values)]
    names = {*(field.name for field in fields), *request.fixed}
    args = _sent(scene, action, {name: text for name, text in given.items() if name in names})
    if "select" in action.fields:  # filling in a form neither passes the turn nor moves the view
        args.setdefault("select", "no")
    return list(fields), args, {**values, **_values_after(scene, action, args), **typed}


def _default(field: Field) -> str:
    return "" if field.default is None else written(field.default)


def _sent(scene: Scene, action: Action, given: Values) -> dict[str, str]:
    """Leave out each blank, unless it is a value that is being emptied."""

    def may_be_blank(kind: Kind) -> bool:
        is_text = isinstance(kind, Text | Several | Faces) and not isinstance(kind, Name)
        return is_text or "" in kind.options(scene)

    return {
        name: text for name, text in given.items() if text or may_be_blank(action.field(name).kind)
    }


def _starts(
    scene: Scene, action: Action, fields: Sequence[Field], request: Request
) -> dict[str, str]:
    """Return the values at which something new begins, where those are not its defaults."""
    given = {**request.typed, **request.fixed}
    if action in game_of(scene).actions:
        lead, fixed = lead_of(action), dict(request.fixed)
        if lead and lead.name in given:
            fixed[lead.name] = given[lead.name]
        elif lead:
            fixed = next(offers(scene, action), {}) | fixed
        return starting_args(scene, action, fixed)
    in_roster = action.name == "hacker" and roster.entry(scene, given.get("name", ""))
    preset = given.get("preset") and _values_after(scene, action, {"preset": given["preset"]})
    if in_roster or preset:  # which bring all their numbers with them
        return {}
    starts = {f.name: written(f.hint("start")) for f in fields if "start" in f.kind.hints}
    for field in fields:
        if follows := field.hint("follows"):
            others = {f.name: _default(f) for f in fields} | starts | given
            with suppress(ValueError):  # a number that is still being typed
                starts[field.name] = written(follows(scene, others))
    return starts | action.opening_args(scene)


def _current(now: Situation, action: Action, request: Request) -> Values | None:
    """Return the values of what a form changes, or None if it makes something or acts."""
    scene, name = now.scene, request.fixed.get("name", "")
    kind, current = named_kinds(game_of(scene)).get(action.name), None
    match action.name:
        case "setting":
            current = values_of(now.settings)
        case "assume" if scene.rules.assumed:
            current = values_of(scene.get(scene.rules.assumed))
        case "story":
            current = {name: getattr(scene.get(Story), name) for name in action.fields}
        case "timer" if found := timers.find(scene, name):
            current = timer_values(found[1])
        case verb if verb in KINDS and (item := scene.look_up(KINDS[verb], name, later=True)):
            current = values_of(item)
        case "set":
            current = {name: written(v) for name, v in read_facts(scene).items() if v is not None}
            for key, timer in timers.every(scene) if request.only else ():
                current[f"timers.{timer.name}"] = str(timers.left(scene, key))
        case _ if kind and (thing := scene.look_up(kind, name, later=True)):
            current = values_of(thing)
    if now.for_players and current is not None and shows_secret(scene, request):
        raise Refusal("that form is for the GM alone")
    return current


def shows_secret(scene: Scene, request: Request) -> bool:
    """Would this form open on something that the players may not know?"""
    name, kind = request.fixed.get("name", ""), game_of(scene).target
    if request.verb == "set":
        hidden = {f"timers.{t.name}" for _, t in timers.every(scene) if t.hidden}
        return not request.only or bool((secret_facts(scene) | hidden) & set(request.only))
    if request.verb == "target":
        if not (target := scene.look_up(kind, name, later=True) if kind else None):
            return False
        return target.secret or target.later or bool(target.reveal) or target.response != "0"
    if request.verb == "timer" and (found := timers.find(scene, name)):
        return found[1].hidden or found[1].later
    if request.verb in KINDS and (item := items.find(scene, name)):
        secret = isinstance(item, Code) or (isinstance(item, OwnCheck) and item.secret)
        return secret or not item.known
    return request.verb == "story"


def _wrong_name(scene: Scene, action: Action, request: Request) -> str | None:
    """Refuse a new thing's name that is taken, or a change to something that has gone."""
    kind = named_kinds(game_of(scene)).get(action.name)
    name = request.fixed.get("name") or request.typed.get("name")
    if not (name and (kind or action.name in ("timer", *KINDS))):
        return None
    there = scene.look_up(kind, name, later=True) if kind else noun_of(scene, name)
    if request.fixed.get("name"):
        return None if there else f"{name} is no longer here"
    return f"something is called {name} already" if there else None


def _values_after(scene: Scene, action: Action, args: Values) -> Values:
    """Return a record's values as the line would leave them, with any preset filled in."""
    if not (kind := named_kinds(game_of(scene)).get(action.name)):
        return {}
    try:
        action.run(draft := scene.copy(), args)
    except Refusal:
        return {}
    named, name = draft.every(kind, later=True), slug(args.get("name", ""))
    return values_of(next((thing for thing in named if slug(thing.name) == name), named[-1]))


def _entry(scene: Scene, field: Field, values: Values, current: Values | None) -> Entry:
    kind = field.kind
    listed_as = next(name for cls, name in _TYPES if isinstance(kind, cls))
    unsaid = _default(field) if current is None else current.get(field.name, "")
    return Entry(
        name=field.name,
        label=field.label,
        type="open" if getattr(kind, "takes_any", False) else listed_as,
        value=values.get(field.name, ""),
        unsaid=None if field.required else unsaid,
        options=kind.options(scene),
        low=getattr(kind, "low", -1 if getattr(kind, "signed", False) else 0),
        high=getattr(kind, "high", getattr(kind, "longest", 0)),
        more=bool(field.hint("more")),
    )


def _picks(now: Situation, action: Action, lead: Field, request: Request) -> dict[str, Pick]:
    fields = action.asked(now.scene)

    def pick(option: str, label: str) -> Pick:
        picked = structs.replace(request, typed={**request.typed, lead.name: option})
        args = _resolve(now, action, picked, fields, None)[1]
        verdict = now.verdict(action, args)
        if cost := cost_of(now, action, args):
            label += f": {', '.join(f'{many} {name}' for many, name in cost)}"
        return Pick(verdict.refusal, verdict.chance, now.with_difficulty(label, action, args))

    return {option: pick(option, label) for option, label in lead.kind.options(now.scene).items()}
