"""Finding the installed games, which announce themselves by the entry point `hackdeck.games`."""

import logging
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from hackdeck.rules import trackers, triggers  # noqa: F401 (they declare records of every game)
from hackdeck.rules.game import Game
from hackdeck.rules.records import GameError, records_in
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.words import slug

FREE = "free"  # the game with no rule book, which is always there
_FREE_GAME = Game(title="Pools and timers", menu_place=0, records=records_in("hackdeck.rules"))
log = logging.getLogger(__name__)


def game_named(name: str) -> Game:
    """Return a game, importing it if need be. A missing or broken one is refused."""
    if slug(name) not in (FREE, *_entry_points()):
        raise unknown("game", name, titles())
    if isinstance(game := _load(slug(name)), str):
        raise Refusal(f"the game {slug(name)} is broken: {game}")
    return game


def titles() -> dict[str, str]:
    """Map the name of each game that works to its title, in the order for a menu."""
    loaded = {name: _load(name) for name in (FREE, *_entry_points())}
    games = [(g.menu_place, g.title, name) for name, g in loaded.items() if isinstance(g, Game)]
    return {name: title for _, title, name in sorted(games)}


def title_of(name: str) -> str:
    """Return a game's title, or its name if it is missing, since its saves are still listed."""
    game = _load(name) if name in (FREE, *_entry_points()) else None
    return game.title if isinstance(game, Game) else name


def broken() -> dict[str, str]:
    """Map the name of each installed game that was skipped to the reason."""
    return {name: why for name in _entry_points() if isinstance(why := _load(name), str)}


@cache
def _entry_points() -> Mapping[str, EntryPoint]:
    """Find the games by name. If two packages use one name, hackdeck's own keeps it."""
    found: dict[str, EntryPoint] = {}
    points = entry_points(group="hackdeck.games")
    for point in sorted(points, key=lambda point: not point.module.startswith("hackdeck.")):
        if (name := slug(point.name)) in (FREE, *found):
            log.warning("%s is skipped, because another game is called %s", point.module, name)
        else:
            found[name] = point
    return found


@cache
def _load(name: str) -> Game | str:
    """Return the game, or the reason why it cannot be played."""
    if name == FREE:
        return _FREE_GAME
    point = _entry_points()[name]
    try:
        if not isinstance(game := point.load(), Game):
            raise GameError(f"{point.value} is not a Game")
        module = sys.modules[point.module]
        records = {**_FREE_GAME.records, **records_in(module.__package__ or point.module)}
        return replace(game, records=records, folder=Path(module.__file__ or "").parent).checked()
    except Exception as error:
        why = str(error) if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
        log.warning("the game %s is skipped: %s", name, why)
        return why
