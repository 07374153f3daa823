"""The verbs that change a game: those that all games share, joined to each game's own."""

from collections.abc import Mapping
from functools import cache

from hackdeck.rules.game import Action
from hackdeck.rules.registry import game_named
from hackdeck.rules.verbs import (
    item_verbs,
    overrule,
    participants,
    signals,
    ticks,
    trigger_verbs,
    turns,
)


@cache
def verbs_of(name: str) -> Mapping[str, Action]:
    game = game_named(name)
    verbs: dict[str, Action] = {}
    for verb in (
        *game.actions,
        *turns.VERBS,
        *participants.verbs(game),
        *item_verbs.VERBS,
        *ticks.VERBS,
        trigger_verbs.when_verb(verbs),
        *trigger_verbs.VERBS,
        *signals.VERBS,
        *overrule.verbs(game),
    ):
        verbs[verb.name] = verb
    return verbs
