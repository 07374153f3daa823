"""Slicing encounters in Fantasy Flight's Star Wars roleplaying games."""

from hackdeck.rules.game import Game
from hackdeck.rules.outcomes import Response
from hackdeck.rules.slicing import actions, board, duels, facts, spending, systems
from hackdeck.rules.slicing.sheets import (
    Assumed,
    Hacker,
    LastRoll,
    Signature,
    Standing,
    System,
    Target,
)

GAME = Game(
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
    records=(System, Standing, Signature, LastRoll, Response),
    calls=("successes", "advantage", "triumph", "despair"),
    assumed=Assumed,
    board=board.board,
    badge=board.badge,
    engaged=systems.engaged,
    end_turn=spending.end_turn,
    end_scene=systems.end_scene,
)
