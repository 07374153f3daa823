"""The console's forms, made from the games' declarations and tried against the rules as they fill.

The page holds only what the GM has typed. Everything else is worked out here afresh, so a field
that the GM has not touched follows the game.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, Self

from msgspec import Struct, structs

from hackdeck.rules.fields import Field, fields_of, values_of
from hackdeck.rules.foresight import (
    Path,
    chance,
    lead_of,
    legal_args,
    objection,
    offers,
    opening_args,
)
from hackdeck.rules.game import Action
from hackdeck.rules.records import Focus, Named, Pool, Story
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.countdowns import TIMER_VERBS, find_timer
from hackdeck.rules.verbs.overrule import read_facts
from hackdeck.rules.words import slug, written
from hackdeck.table import roster
from hackdeck.table.forms import Entry, Values, entries, to_send
from hackdeck.table.settings import Settings
from hackdeck.table.table import Table
from hackdeck.web.console_state import sheet_kinds

SETTINGS = Action("setting", "Settings", lambda scene, **_: None, fields_of(Settings), "")

UNLISTED = "4711"


class Still(NamedTuple):
    """The table at one moment. Odds can take long, so they are worked out off the daemon's loop."""

    scene: Scene
    verbs: Mapping[str, Action]
    settings: Settings
    known: roster.Roster
    busy: str | None  # why nothing can be begun

    @classmethod
    def of(cls, table: Table) -> Self:
        busy = str(table.play.busy()) if table.play.wait else None
        known = roster.roster(table.shelf, table.game)
        return cls(table.scene(), table.play.verbs, table.settings, known, busy)


class Wanted(Struct, frozen=True, forbid_unknown_fields=True):
    verb: str
    fixed: dict[str, str] = {}  # sent, and not asked about; a `name` here is the thing to change
    typed: dict[str, str] = {}
    only: tuple[str, ...] = ()  # the fields to ask about, if not all
    picks: bool = True  # whether to judge each option of the action's first choice


class Verdict(Struct, frozen=True):
    refusal: str | None = None
    chance: float | None = None


class Form(Struct, frozen=True):
    label: str
    summary: str
    entries: list[Entry]  # those to show now, each at its present value
    later: list[str]  # the labels of the choices left until after the roll
    lead: str | None
    picks: dict[str, Verdict]  # for each option of the lead
    args: dict[str, str]  # what to send
    verdict: Verdict


def moves(still: Still) -> dict[str, Any]:
    """The game's actions, each with its odds or the rule that refuses it, and its quick fixes."""
    scene = still.scene
    if not (scene.get(Focus).hacker and scene.get(Focus).target):
        return {"moves": [], "fixes": []}
    return {
        "moves": [_move(scene, action) for action in scene.game.actions],
        "fixes": [fix._asdict() for fix in scene.game.fixes(scene)],
    }


def _move(scene: Scene, action: Action) -> dict[str, Any]:
    args = next(offers(scene, action), None)
    if args is not None and lead_of(action):
        verdict = Verdict()  # each option has odds of its own
    else:
        verdict = _verdict(scene, action, opening_args(scene, action) if args is None else args)
    return {"verb": action.name, "label": action.label, **structs.asdict(verdict)}


def form(still: Still, wanted: Wanted) -> Form:
    scene, action = still.scene, _action(still, wanted.verb)
    asked, args = _fill(still, action, wanted)
    if filled := _sheet_after(still, action, args):  # a preset may change which fields apply
        asked, args = _fill(still, action, wanted, filled)
    lead = lead_of(action) if action in scene.game.actions else None
    if lead and all(entry.name != lead.name for entry in asked):
        lead = None
    refusal = _hindrance(still, action, wanted)
    verdict = Verdict(refusal) if refusal else _verdict(scene, action, args)
    shown = {**(_sheet_after(still, action, args) or filled), **wanted.typed}
    return Form(
        label=action.label,
        summary=action.summary,
        entries=[_shown(scene, action, entry, shown) for entry in asked if not entry.after],
        later=[entry.label for entry in asked if entry.after and not entry.more],
        lead=lead.name if lead else None,
        picks=_picks(still, action, lead, wanted) if lead and wanted.picks else {},
        args=args,
        verdict=verdict,
    )


def _shown(scene: Scene, action: Action, entry: Entry, values: Values) -> Entry:
    """A choice that takes more than it lists, such as a sum of money, is typed as `open`."""
    entry = structs.replace(entry, value=values.get(entry.name, entry.value))
    if entry.type == "choice":
        with suppress(Refusal):
            action.field(entry.name).parse(UNLISTED, scene)
            return structs.replace(entry, type="open")
    return entry


def _action(still: Still, verb: str) -> Action:
    verbs = {**still.verbs, SETTINGS.name: SETTINGS}
    if verb not in verbs:
        raise unknown("verb", verb, verbs)
    return verbs[verb]


def _fill(
    still: Still, action: Action, wanted: Wanted, filled: Mapping[str, str] = {}
) -> tuple[list[Entry], dict[str, str]]:
    """The entries that apply, and the values that the line must carry."""
    scene = still.scene
    fields = [action.field(name) for name in wanted.only or action.fields]
    starts = {**_starts(still, action, wanted), **wanted.typed, **wanted.fixed}
    every = entries(scene, fields, starts, _current(still, action, wanted))
    values = {entry.name: entry.value for entry in every}
    unsure = wanted.typed.get("preset") and not filled  # of what the preset will make apply
    applying = (entry for entry in every if unsure or entry.applies({**values, **filled}))
    asked = [entry for entry in applying if entry.name not in wanted.fixed]
    # A typed value is sent even if it is the default, or a preset would overwrite it.
    typed = {entry.name: entry.value for entry in asked if wanted.typed.get(entry.name)}
    return asked, {**to_send(asked, values), **typed, **wanted.fixed}


def _starts(still: Still, action: Action, wanted: Wanted) -> Values:
    scene = still.scene
    if action.name == "hacker" and "name" not in wanted.fixed:
        name = slug(wanted.typed.get("name", ""))
        return next((values for who, values in still.known.items() if slug(who) == name), {})
    if action not in scene.game.actions:
        return {}
    lead, fixed = lead_of(action), dict(wanted.fixed)
    if lead and lead.name in wanted.typed:
        fixed[lead.name] = wanted.typed[lead.name]
    if lead and lead.name not in fixed:
        fixed = next(offers(scene, action), {}) | fixed
    return legal_args(scene, action, fixed) or opening_args(scene, action)


def _current(still: Still, action: Action, wanted: Wanted) -> Values | None:
    """The values of what a form changes. None if it makes something new, or acts."""
    scene, kind = still.scene, sheet_kinds(still.scene.game).get(action.name)
    match action.name:
        case "setting":
            return values_of(still.settings)
        case "assume" if scene.game.assumed:
            return values_of(scene.get(scene.game.assumed))
        case "story":
            return {"title": scene.get(Story).title, "reveal": scene.get(Story).reveal}
        case "pool" if pool := scene.look_up(Pool, wanted.fixed.get("name", "")):
            return {"size": str(pool.size), "speed": pool.speed}
        case "set":
            return {name: written(v) for name, v in read_facts(scene).items() if v is not None}
    if kind and (sheet := scene.look_up(kind, wanted.fixed.get("name", ""))):
        return values_of(sheet)
    # The values at which a form usually starts must not be sent over a preset's.
    return values_of(kind()) if kind and wanted.typed.get("preset") else None


def _hindrance(still: Still, action: Action, wanted: Wanted) -> str | None:
    """What stands in the way, beyond the action's own rule."""
    if still.busy and action not in (*TIMER_VERBS, SETTINGS):
        return still.busy
    scene = still.scene
    kind = {**sheet_kinds(scene.game), "pool": Pool}.get(action.name)
    if not kind and action.name != "timer":
        return None
    # One verb both makes and changes, but a form has said which of the two it does.
    name = {**wanted.typed, **wanted.fixed}.get("name", "")
    there = scene.look_up(kind, name) if kind else find_timer(scene, name)
    if "name" in wanted.fixed:
        return None if there else f"{name} is no longer here"
    return f"something is called {name} already" if there else None


def _verdict(scene: Scene, action: Action, args: Mapping[str, str]) -> Verdict:
    if why := objection(scene, action, args):
        return Verdict(str(why))
    if action.decides:
        with suppress(Refusal):
            return Verdict(chance=chance(scene, action, args))
    return Verdict()


def _picks(still: Still, action: Action, lead: Field, wanted: Wanted) -> dict[str, Verdict]:
    def verdict(option: str) -> Verdict:
        picked = structs.replace(wanted, typed={**wanted.typed, lead.name: option})
        return _verdict(scene, action, _fill(still, action, picked)[1])

    scene = still.scene
    return {option: verdict(option) for option in lead.kind.options(scene)}


def _sheet_after(still: Still, action: Action, args: Mapping[str, str]) -> Values:
    """A sheet's values as the line would leave them, which shows what a preset fills in."""
    scene = still.scene
    kind = sheet_kinds(scene.game).get(action.name)
    if not kind or objection(scene, action, args):
        return {}
    draft = scene.copy(Path())
    action.run(draft, args)
    sheets: list[Named] = draft.every(kind)
    name = slug(args.get("name", ""))
    return values_of(next((s for s in sheets if slug(s.name) == name), sheets[-1]))
