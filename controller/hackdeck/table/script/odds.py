"""Answering the `odds` line."""

from hackdeck.rules.fields import Number
from hackdeck.rules.game import game_of
from hackdeck.rules.lookahead import chance
from hackdeck.rules.records import Pool
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.countdowns import countdown_of
from hackdeck.rules.words import slug
from hackdeck.table.play.action_runner import named_args
from hackdeck.table.script.parser import Command


def odds(scene: Scene, command: Command) -> float:
    actions = {action.name: action for action in game_of(scene).actions if action.decides}
    if not command.words:
        raise Refusal(f"odds needs one of {', '.join(('pool', *actions))}")
    asked = Command(slug(command.words[0]), command.args, command.words[1:])
    if asked.verb == "pool":
        return _pool_odds(scene, asked)
    if asked.verb not in actions:
        raise unknown("action with odds", asked.verb, ("pool", *actions))
    return chance(scene, actions[asked.verb], named_args(actions[asked.verb], asked))


def _pool_odds(scene: Scene, asked: Command) -> float:
    if stray := asked.args.keys() - {"name", "rounds"}:
        raise unknown("odds pool field", min(stray), ("name", "rounds"))
    rounds = Number(0, 1_000_000).parse(asked.args.get("rounds", "1"), scene)
    if name := asked.args.get("name") or " ".join(asked.words):
        return countdown_of(scene.named(Pool, name)).empty_within(rounds)
    if pool := scene.rules.countdown(scene):
        return pool.empty_within(rounds)
    raise Refusal("the selected hacker has no pool: name one with name=")
