"""Ship-to-ship hacking in d20 FuturePath."""

from hackdeck.api import Game
from hackdeck.games.futurepath import crew, facts, gathering, hacks, overview, sabotage
from hackdeck.games.futurepath.records import Assumed, Hacker, Target

GAME = Game(
    title="d20 FuturePath",
    menu_place=2,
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
    assumed=Assumed,
    overview=overview.overview,
    badge=overview.badge,
    engaged=hacks.engaged,
    end_round=hacks.end_round,
    end_scene=hacks.end_scene,
)
