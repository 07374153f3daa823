"""Slicing encounters in Fantasy Flight's Star Wars roleplaying games."""

from hackdeck.api import Game
from hackdeck.games.slicing import actions, duels, facts, overview, spending, systems
from hackdeck.games.slicing.records import Assumed, Hacker, Target

GAME = Game(
    title="Star Wars slicing",
    menu_place=5,
    hacker=Hacker,
    target=Target,
    actions=(
        spending.spend,
        actions.access,
        actions.disable_program,
        actions.enact,
        duels.trace,
        duels.expel,
        actions.activate_program,
        actions.lockdown,
        actions.restart,
        actions.log_off,
    ),
    facts=facts.FACTS,
    calls=("successes", "advantage", "triumph", "despair"),
    assumed=Assumed,
    overview=overview.overview,
    badge=overview.badge,
    defends=lambda slicer: not slicer.intrudes,
    engaged=systems.engaged,
    end_turn=spending.end_turn,
    end_scene=systems.end_scene,
)
