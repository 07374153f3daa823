"""Hacking in Level Up: Advanced 5th Edition, from the Voidrunner's Codex."""

from hackdeck.api import Game
from hackdeck.games.a5e import defence, facts, hacks, lockouts, maneuvers, overview
from hackdeck.games.a5e.records import Assumed, Hacker, Maneuver, Target

GAME = Game(
    title="Level Up A5E",
    menu_place=1,
    hacker=Hacker,
    target=Target,
    actions=(
        hacks.hack,
        hacks.switch_hack,
        maneuvers.maneuver,
        defence.counter,
        hacks.open_panel,
        hacks.end_hack,
        defence.power_down,
        defence.power_up,
        hacks.add_deck,
    ),
    facts=facts.FACTS,
    assumed=Assumed,
    entries=(Maneuver,),
    overview=overview.overview,
    badge=overview.badge,
    fixes=overview.fixes,
    engaged=hacks.engaged,
    countdown=hacks.countdown,
    end_turn=hacks.end_turn,
    expired=lockouts.expired,
)
