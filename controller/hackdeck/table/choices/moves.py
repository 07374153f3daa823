"""Moves: the game's actions as the panel and the console offer them."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from hackdeck.rules.dice import Symbols
from hackdeck.rules.fields import Field
from hackdeck.rules.game import Action, Side, Suggestion, game_of
from hackdeck.rules.lookahead import lead_of, offers, starting_args
from hackdeck.table.choices.hands import gms_values, may_make
from hackdeck.table.choices.situation import Situation, Values


class Move(Struct, frozen=True):
    """Making a move sends `verb` with exactly `args`, from which its label and odds come too.

    One that `opens` something sends nothing yet. Its "options" are more moves, and its "form" has
    `args` typed in already. Any form for a move does not ask about what is `fixed`.
    """

    label: str
    verb: str
    args: Mapping[str, str] = {}
    opens: Literal["", "options", "form"] = ""
    fixed: Mapping[str, str] = {}
    note: str = ""  # a value to show beside the label
    side: Side = "gm"
    decides: bool = False  # it succeeds or fails
    prompt: bool = False  # the deck offers its options by itself after a roll
    more: bool = False  # it is seldom wanted
    cost: Symbols = ()
    only: tuple[str, ...] = ()  # the fields that its form asks about, if not all


END_ROUND = Move("End round", "end-round")


def renaming(what: str, name: str) -> Move:
    return Move("Rename", "rename", {"to": name}, "form", {"name": name, "what": what})


def suggested(now: Situation, suggestion: Suggestion) -> Move:
    """Turn a game's suggestion into a move, filling in all that it leaves unsaid."""
    label, verb, fixed, prompt = suggestion
    action = now.action(verb)
    if action not in game_of(now.scene).actions:
        return Move(label, verb, fixed)
    if (lead := _open_lead(now, action)) and lead.name not in fixed:
        return _to_options(action, label, fixed, prompt)
    return _move(now, action, label, starting_args(now.scene, action, fixed))


def _open_lead(now: Situation, action: Action) -> Field | None:
    """Return the action's first choice, unless that is the GM's and the players hold the deck."""
    lead = lead_of(action)
    return lead if lead and lead.name not in gms_values(now, action) else None


def actions(now: Situation) -> Iterator[Move]:
    """List the game's actions, the hacker's first. Players get only those that are legal."""
    for action in sorted(game_of(now.scene).actions, key=lambda action: action.side != "hacker"):
        if not may_make(now, action.name, {}):
            continue
        allowed = (a for a in offers(now.scene, action) if may_make(now, action.name, a))
        if (args := next(allowed, None)) is not None and _open_lead(now, action):
            yield _to_options(action, action.label, {})
        elif args is not None or not now.for_players:
            yield _move(now, action, action.label, args or action.opening_args(now.scene))


def options(now: Situation, verb: str) -> Iterator[Move]:
    """List a move for each legal option of an action's first choice."""
    action = now.action(verb)
    if lead := lead_of(action):
        labels = lead.kind.options(now.scene)
        for args in offers(now.scene, action):
            yield _move(now, action, labels[args[lead.name]], args)


def likeliest(now: Situation, verb: str) -> Move | None:
    """Return the option at which an action's first choice starts, or the first legal one."""
    lead = lead_of(now.action(verb))
    if lead and (start := lead.hint("start")):
        named = (move for move in options(now, verb) if move.args[lead.name] == start)
        return next(named, None) or next(options(now, verb), None)
    return next(options(now, verb), None)


def list_title(now: Situation, move: Move) -> str:
    lead = lead_of(now.action(move.verb))
    return (lead and lead.hint("heading")) or now.action(move.verb).label


def explanation(now: Situation, move: Move) -> list[str]:
    """Say what the move's option does, if it has one, and give the rule of its action."""
    action = now.action(move.verb)
    lead = lead_of(action)
    about = lead and lead.name in move.fixed and lead.hint("about")
    return (
        [about(now.scene, move.fixed[lead.name]), action.summary]
        if lead and about
        else [action.summary]
    )


def cost_of(now: Situation, action: Action, args: Values) -> Symbols:
    lead = lead_of(action)
    cost = lead and lead.name in args and lead.hint("cost")
    return tuple(cost(now.scene, args[lead.name])) if lead and cost else ()


def odds(now: Situation, move: Move) -> float | None:
    return now.chance(now.action(move.verb), move.args) if move.decides and not move.opens else None


def _to_options(action: Action, label: str, fixed: Values, prompt: bool = False) -> Move:
    side, decides = action.side, action.decides
    return Move(label, action.name, fixed, "options", fixed, "", side, decides, prompt, action.more)


def _move(now: Situation, action: Action, label: str, args: Values) -> Move:
    """Make a move whose label shows each remembered number, since nobody has just typed it."""
    lead, remembered = lead_of(action), action.remembered(now.scene)
    fixed = {lead.name: args[lead.name]} if lead and lead.name in args else {}
    for name in remembered:
        if (text := args.get(name, "0")) != "0":
            label += f" {'+' * text.isdigit()}{text}"
    label = now.with_difficulty(label, action, args)
    side, decides, cost = action.side, action.decides, cost_of(now, action, args)
    return Move(label, action.name, args, "", fixed, "", side, decides, False, action.more, cost)
