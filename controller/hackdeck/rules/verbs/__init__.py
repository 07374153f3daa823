"""The verbs that change a game: those that all games share, joined to each game's own."""

from collections.abc import Mapping
from functools import cache

from hackdeck.rules.game import Action
from hackdeck.rules.registry import game_named
from hackdeck.rules.verbs import countdowns, overrule, participants, turns


@cache
def verbs_of(name: str) -> Mapping[str, Action]:
    game = game_named(name)
    verbs = (
        *game.actions,
        *turns.VERBS,
        *participants.verbs(game),
        *countdowns.VERBS,
        *overrule.verbs(game),
    )
    return {verb.name: verb for verb in verbs}
