"""What the players may do while they hold the deck."""

from hackdeck.rules import items
from hackdeck.rules.game import game_of
from hackdeck.rules.records import Focus
from hackdeck.rules.trackers import Tracker
from hackdeck.rules.verbs.turns import hackers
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
    return bool(action and action.side == "hacker")


def may_make(now: Situation, verb: str, args: Values) -> bool:
    return not now.handed_over or is_players_move(now, verb, args)
