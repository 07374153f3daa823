"""Terminals and robots in the FalloutTTSRPG fan game."""

from hackdeck.rules.fallout import actions, board, facts, hacks
from hackdeck.rules.fallout.sheets import Assumed, Glitch, Hack, Hacker, Link, Target, Turn
from hackdeck.rules.game import Game
from hackdeck.rules.outcomes import Response

GAME = Game(
    hacker=Hacker,
    target=Target,
    actions=(actions.get_in, actions.command, actions.glitch, actions.disconnect, actions.reset),
    facts=facts.FACTS,
    records=(Link, Glitch, Hack, Turn, Response),
    assumed=Assumed,
    board=board.board,
    badge=board.badge,
    fixes=board.fixes,
    engaged=hacks.engaged,
    end_round=hacks.end_round,
    end_scene=hacks.end_scene,
)
