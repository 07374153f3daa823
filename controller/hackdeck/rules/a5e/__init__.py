"""Hacking in Level Up: Advanced 5th Edition, from the Voidrunner's Codex."""

from hackdeck.rules.a5e import board, defence, facts, hacks, lockouts, maneuvers
from hackdeck.rules.a5e.sheets import Assumed, Device, Ended, Hack, Hacker, Maneuver, Target
from hackdeck.rules.game import Game
from hackdeck.rules.outcomes import Response

GAME = Game(
    hacker=Hacker,
    target=Target,
    actions=(
        hacks.hack,
        maneuvers.maneuver,
        defence.counter,
        hacks.open_panel,
        hacks.end_hack,
        defence.power_down,
        defence.power_up,
        hacks.add_deck,
    ),
    facts=facts.FACTS,
    records=(Hack, Device, Ended, Response),
    assumed=Assumed,
    entries=(Maneuver,),
    board=board.board,
    badge=board.badge,
    fixes=board.fixes,
    engaged=hacks.engaged,
    countdown=hacks.countdown,
    end_turn=hacks.end_turn,
    expired=lockouts.expired,
)
