"""What the players may do while they hold the deck."""

from hackdeck.rules import items
from hackdeck.rules.game import Action, game_of
from hackdeck.rules.records import Focus
from hackdeck.rules.trackers import Tracker
from hackdeck.rules.verbs.turns import hackers
from hackdeck.rules.words import written
from hackdeck.table.choices.situation import Situation, Values


def is_players_move(now: Situation, verb: str, args: Values) -> bool:
    """Is it a hacker's action, a check, a code, the end of a turn, or selecting who is there?"""
    scene, game, name = now.scene, game_of(now.scene), args.get("name", "")
    if verb in ("try", "enter"):
        item = items.find(scene, name)
        unseen = isinstance(item, Tracker) and item.hidden == "yes"
        return bool(item and item.in_play and not unseen)
    if verb in ("hacker", "target"):
        kind = game.hacker if verb == "hacker" else game.target
        thing = scene.look_up(kind, name) if kind and len(args) == 1 else None
        return bool(thing and not (verb == "hacker" and game.defends(thing)))
    selected = scene.find(game.hacker, scene.get(Focus).hacker) if game.hacker else None
    if selected and game.defends(selected):
        return False
    if verb in ("end-turn", "end-round"):
        return verb == "end-turn" or len(hackers(scene)) < 2
    action = next((action for action in game.actions if action.name == verb), None)
    if not action or action.side != "hacker":
        return False
    return all(args.get(name, value) == value for name, value in gms_values(now, action).items())


def gms_values(now: Situation, action: Action) -> dict[str, str]:
    """Return the values of an action that the players may not change, while they hold the deck."""
    fields = [f for f in action.fields.values() if now.handed_over and f.hint("gm_only")]
    opening = action.opening_args(now.scene) if fields else {}
    return {field.name: opening.get(field.name, written(field.default)) for field in fields}


def may_make(now: Situation, verb: str, args: Values) -> bool:
    return not now.handed_over or is_players_move(now, verb, args)
