"""Beginning a game, or going back to one."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from hackdeck.rules.games import FIRST, GAMES
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.words import count
from hackdeck.screens.canvas import SMALL
from hackdeck.screens.cast import add_hacker
from hackdeck.screens.countdowns import add_countdown
from hackdeck.screens.menu import Reader, submenu
from hackdeck.screens.screen import Desk, Row

SAVED_AT_ONCE = 8


def is_blank(desk: Desk) -> bool:
    view = desk.view
    return view.game == FIRST and not (view.pools or view.timers)


def start_rows(desk: Desk) -> Iterator[Row]:
    """The game in play is left only when the first form of the new one is sent."""
    game = "" if is_blank(desk) else FIRST
    yield Row("Countdown", partial(add_countdown, desk, "timer", game))
    yield Row("Dice pool", partial(add_countdown, desk, "pool", game))
    yield submenu(desk, "Hack", _game_rows)
    yield submenu(desk, "Scenarios", _scenario_rows)
    yield submenu(desk, "Saved games", _saved_rows)


def _game_rows(desk: Desk) -> Iterator[Row]:
    games = ((game, title) for game, title in GAMES.items() if game != FIRST)
    return (Row(title, partial(add_hacker, desk, game)) for game, title in games)


def _scenario_rows(desk: Desk) -> Iterator[Row]:
    for found in desk.players.scenarios():
        hints = (("OK", GAMES.get(found.game, "has errors")),)
        yield Row(found.title, partial(_load, desk, found.path), hint=partial(tuple, hints))


def _load(desk: Desk, path: Path) -> None:
    try:
        desk.players.load(path)
    except Refusal as why:
        desk.open(Reader(desk, "Cannot load", str(why).splitlines(), SMALL))


def _saved_rows(desk: Desk, skip: int = 0) -> Iterator[Row]:
    """A few at a time, since each is a file to open."""
    others = desk.players.saved_games()
    for number, title, began, steps in islice(others, skip, skip + SAVED_AT_ONCE):
        day = time.strftime("%d %b %H:%M", time.localtime(began))
        hints = (("OK", f"{day}, {count(steps, 'step')}"),)
        reopen = partial(desk.do, "open", {}, str(number))
        yield Row(f"{number} {title}", reopen, hint=partial(tuple, hints))
    if next(others, None):
        yield submenu(desk, "Older games", partial(_saved_rows, skip=skip + SAVED_AT_ONCE))
