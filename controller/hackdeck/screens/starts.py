"""Beginning a game, or going back to one."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from hackdeck.rules.games import FIRST, GAMES
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.words import count
from hackdeck.screens.canvas import SMALL
from hackdeck.screens.cast import set_up
from hackdeck.screens.countdowns import add_pool, add_timer
from hackdeck.screens.menu import Reader, submenu
from hackdeck.screens.screen import Desk, Row

SAVED_AT_ONCE = 8


def is_blank(desk: Desk) -> bool:
    view = desk.view
    return view.game == FIRST and not (view.pools or view.timers)


def start_rows(desk: Desk) -> Iterator[Row]:
    yield Row("Countdown", partial(_free, desk, add_timer))
    yield Row("Dice pool", partial(_free, desk, add_pool))
    yield submenu(desk, "Hack", _game_rows)
    yield submenu(desk, "Scenarios", _scenario_rows)
    yield submenu(desk, "Saved games", _saved_rows)


def _free(desk: Desk, add: Callable[[Desk], None]) -> None:
    if is_blank(desk) or desk.do("game", {}, FIRST):
        add(desk)


def _game_rows(desk: Desk) -> Iterator[Row]:
    def begin(game: str) -> None:
        if desk.do("game", {}, game):
            set_up(desk)

    return (Row(title, partial(begin, game)) for game, title in GAMES.items() if game != FIRST)


def _scenario_rows(desk: Desk) -> Iterator[Row]:
    from hackdeck.table.scenarios import listing

    for found in listing(desk.table.scenario_folder):
        hints = (("OK", GAMES.get(found.game, "has errors")),)
        yield Row(found.title, partial(_load, desk, found.path), hint=partial(tuple, hints))


def _load(desk: Desk, path: Path) -> None:
    try:
        desk.table.change(lambda: desk.table.load(path, path.name))
    except Refusal as why:
        desk.open(Reader(desk, "Cannot load", str(why).splitlines(), SMALL))


def _saved_rows(desk: Desk, skip: int = 0) -> Iterator[Row]:
    """A few at a time, since each is a file to open."""
    others = (game for game in desk.table.shelf.games() if game[0] != desk.table.number)
    for number, header in islice(others, skip, skip + SAVED_AT_ONCE):
        began = time.strftime("%d %b %H:%M", time.localtime(header.began))
        hints = (("OK", f"{began}, {count(header.head, 'step')}"),)
        label = f"{number} {header.title or GAMES[header.game]}"
        yield Row(label, partial(desk.do, "open", {}, str(number)), hint=partial(tuple, hints))
    if next(others, None):
        yield submenu(desk, "Older games", partial(_saved_rows, skip=skip + SAVED_AT_ONCE))
