"""The console's forms, made from the games' declarations and tried against the rules as they fill.

The page holds only what the GM has typed. Everything else is worked out here afresh, so a field
that the GM has not touched follows the game.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs

from hackdeck.rules.fields import Field, fields_of
from hackdeck.rules.foresight import chance, lead_of, legal_args, objection, offers, opening_args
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


class Wanted(Struct, frozen=True, forbid_unknown_fields=True):
    verb: str
    fixed: dict[str, str] = {}  # sent, and not asked about; a `name` here is the thing to change
    typed: dict[str, str] = {}
    only: tuple[str, ...] = ()  # the fields to ask about, if not all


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


def moves(table: Table) -> dict[str, Any]:
    """The game's actions, each with its odds or the rule that refuses it, and its quick fixes."""
    scene = table.scene()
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


def form(table: Table, wanted: Wanted) -> Form:
    scene, action = table.scene(), _action(table, wanted.verb)
    lead = lead_of(action) if action in scene.game.actions else None
    if lead and lead.name in wanted.fixed:
        lead = None
    asked, args = _fill(table, action, wanted)
    refusal = _hindrance(table, action, wanted)
    verdict = Verdict(refusal) if refusal else _verdict(scene, action, args)
    outcome = {} if verdict.refusal else _sheet_after(table, action, args)
    shown = {**outcome, **wanted.typed}
    return Form(
        label=action.label,
        summary=action.summary,
        entries=[
            structs.replace(e, value=shown.get(e.name, e.value)) for e in asked if not e.after
        ],
        later=[entry.label for entry in asked if entry.after and not entry.more],
        lead=lead.name if lead else None,
        picks=_picks(table, action, lead, wanted) if lead else {},
        args=args,
        verdict=verdict,
    )


def _action(table: Table, verb: str) -> Action:
    verbs = {**table.play.verbs, SETTINGS.name: SETTINGS}
    if verb not in verbs:
        raise unknown(f"{table.game} verb", verb, verbs)
    return verbs[verb]


def _fill(table: Table, action: Action, wanted: Wanted) -> tuple[list[Entry], dict[str, str]]:
    """The entries that apply, and the values that the line must carry."""
    scene = table.scene()
    fields = [action.field(name) for name in wanted.only or action.fields]
    starts = {**_starts(table, action, wanted), **wanted.typed, **wanted.fixed}
    every = entries(scene, fields, starts, _current(table, action, wanted))
    values = {entry.name: entry.value for entry in every}
    asked = [entry for entry in every if entry.applies(values) and entry.name not in wanted.fixed]
    # A typed value is sent even if it is the default, or a preset would overwrite it.
    typed = {entry.name: entry.value for entry in asked if wanted.typed.get(entry.name)}
    return asked, {**to_send(asked, values), **typed, **wanted.fixed}


def _starts(table: Table, action: Action, wanted: Wanted) -> Values:
    scene = table.scene()
    if action.name == "hacker" and "name" not in wanted.fixed:
        return roster.recall(table.shelf, table.game, wanted.typed.get("name", ""))
    if action not in scene.game.actions:
        return {}
    lead, fixed = lead_of(action), dict(wanted.fixed)
    if lead and lead.name in wanted.typed:
        fixed[lead.name] = wanted.typed[lead.name]
    if lead and lead.name not in fixed:
        fixed = next(offers(scene, action), {}) | fixed
    return legal_args(scene, action, fixed) or opening_args(scene, action)


def _current(table: Table, action: Action, wanted: Wanted) -> Values | None:
    """The values of what a form changes. None if it makes something new, or acts."""
    scene, kind = table.scene(), sheet_kinds(table.history.game).get(action.name)
    match action.name:
        case "setting":
            return roster.values_of(table.settings)
        case "assume" if scene.game.assumed:
            return roster.values_of(scene.get(scene.game.assumed))
        case "story":
            return {"title": scene.get(Story).title, "reveal": scene.get(Story).reveal}
        case "pool" if pool := scene.look_up(Pool, wanted.fixed.get("name", "")):
            return {"size": str(pool.size), "speed": pool.speed}
        case "set":
            return {name: written(v) for name, v in read_facts(scene).items() if v is not None}
    sheet = scene.look_up(kind, wanted.fixed.get("name", "")) if kind else None
    return roster.values_of(sheet) if sheet else None


def _hindrance(table: Table, action: Action, wanted: Wanted) -> str | None:
    """What stands in the way, beyond the action's own rule."""
    if table.play.wait and action not in (*TIMER_VERBS, SETTINGS):
        return str(table.play.busy())
    scene = table.scene()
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


def _picks(table: Table, action: Action, lead: Field, wanted: Wanted) -> dict[str, Verdict]:
    def verdict(option: str) -> Verdict:
        picked = structs.replace(wanted, typed={**wanted.typed, lead.name: option})
        return _verdict(scene, action, _fill(table, action, picked)[1])

    scene = table.scene()
    return {option: verdict(option) for option in lead.kind.options(scene)}


def _sheet_after(table: Table, action: Action, args: Mapping[str, str]) -> Values:
    """A sheet's values as the line would leave them, which shows what a preset fills in."""
    if not (kind := sheet_kinds(table.history.game).get(action.name)):
        return {}
    draft = table.scene()
    action.run(draft, args)
    sheets: list[Named] = draft.every(kind)
    name = slug(args.get("name", ""))
    return roster.values_of(next((s for s in sheets if slug(s.name) == name), sheets[-1]))
