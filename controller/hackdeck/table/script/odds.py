"""Answering the `odds` line."""

from hackdeck.rules.fields import Number
from hackdeck.rules.game import game_of
from hackdeck.rules.lookahead import chance
from hackdeck.rules.parser import Command
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.tracker_odds import chance_to_end
from hackdeck.rules.verbs.ticks import asked_tick, tick, try_
from hackdeck.rules.words import slug

MOST_ROUNDS = 1_000_000


def odds(scene: Scene, command: Command) -> float:
    actions = {one.name: one for one in (*game_of(scene).actions, try_) if one.decides}
    if not command.words:
        raise Refusal(f"odds needs one of {', '.join(('pool', 'tick', *actions))}")
    asked = Command(slug(command.words[0]), command.args, command.words[1:])
    if asked.verb in ("pool", "tick"):
        return _tracker_odds(scene, asked)
    if asked.verb not in actions:
        raise unknown("action with odds", asked.verb, ("pool", "tick", *actions))
    return chance(scene, actions[asked.verb], actions[asked.verb].named_args(asked))


def _tracker_odds(scene: Scene, asked: Command) -> float:
    """Give the chance of an end within some rounds or ticks, which are the same thing here."""
    known = ("name", "rounds", *(("by", "roll") if asked.verb == "tick" else ()))
    if stray := asked.args.keys() - known:
        raise unknown(f"odds {asked.verb} field", min(stray), known)
    args = {"name": " ".join(asked.words), **asked.args}
    rounds = Number(0, MOST_ROUNDS).parse(args.pop("rounds", "1"), scene)
    if args["name"]:
        return chance_to_end(*asked_tick(scene, **tick.parse(scene, args)), rounds)
    if asked.verb == "tick":
        raise Refusal("odds tick needs the name of a tracker")
    if pool := scene.rules.countdown(scene):
        return pool.empty_within(rounds)
    raise Refusal("the selected hacker has no pool: name one with name=")
