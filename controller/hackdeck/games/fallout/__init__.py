"""Terminals and robots in the FalloutTTSRPG fan game."""

from hackdeck.api import Game
from hackdeck.games.fallout import actions, facts, hacks, overview
from hackdeck.games.fallout.records import Assumed, Hacker, Target

GAME = Game(
    title="Fallout",
    menu_place=3,
    hacker=Hacker,
    target=Target,
    actions=(
        actions.get_in,
        actions.command,
        actions.glitch,
        actions.disconnect,
        actions.add_robot,
        actions.reset,
    ),
    facts=facts.FACTS,
    assumed=Assumed,
    overview=overview.overview,
    badge=overview.badge,
    fixes=overview.fixes,
    engaged=hacks.engaged,
    end_round=hacks.end_round,
    end_scene=hacks.end_scene,
)
