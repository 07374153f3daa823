"""Ship-to-ship hacking in d20 FuturePath."""

from hackdeck.rules.futurepath import board, crew, facts, gathering, hacks, sabotage
from hackdeck.rules.futurepath.sheets import Assumed, Hack, Hacker, Outage, Ship, Target
from hackdeck.rules.game import Game
from hackdeck.rules.outcomes import Response

GAME = Game(
    hacker=Hacker,
    target=Target,
    actions=(
        hacks.access,
        gathering.gather,
        sabotage.disrupt,
        sabotage.harm,
        sabotage.capacitor_blast,
        crew.counter,
        crew.repair,
        hacks.leave,
    ),
    facts=facts.FACTS,
    records=(Hack, Ship, Outage, Response),
    assumed=Assumed,
    board=board.board,
    badge=board.badge,
    engaged=hacks.engaged,
    end_round=hacks.end_round,
    end_scene=hacks.end_scene,
)
