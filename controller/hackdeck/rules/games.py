"""The list of games. Each is a sub-package with a GAME, imported only when it is played."""

from importlib import import_module

from hackdeck.rules.game import Game
from hackdeck.rules.refusal import unknown
from hackdeck.rules.words import slug

GAMES = {
    "free": "Pools and timers",
    "a5e": "Level Up A5E",
    "futurepath": "d20 FuturePath",
    "fallout": "Fallout",
    "swn": "Stars Without Number",
    "slicing": "Star Wars slicing",
}
FIRST = next(iter(GAMES))


def game_named(name: str) -> Game:
    if slug(name) not in GAMES:
        raise unknown("game", name, GAMES)
    game: Game = import_module(f"hackdeck.rules.{slug(name)}").GAME
    return game
