"""The start screen's rows, which begin a new game or reopen a saved one."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import FREE, broken, titles
from hackdeck.rules.words import count
from hackdeck.screens.drawing.text import SMALL
from hackdeck.screens.menus.countdowns import add_countdown, ready_made_rows
from hackdeck.screens.menus.participants import add_hacker
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.menu import TextPages, submenu

SAVED_AT_ONCE = 8


def is_blank(ui: Ui) -> bool:
    """Whether nothing has been set up yet."""
    view = ui.view
    there = view.items or view.timers or view.files or view.ending or view.handed_over
    return view.game == FREE and not there


def start_rows(ui: Ui) -> Iterator[Row]:
    """The game in play is left only when the first form of the new one is sent."""
    game = "" if is_blank(ui) else FREE
    yield Row("Countdown", partial(add_countdown, ui, "timer", game))
    yield Row("Dice pool", partial(add_countdown, ui, "pool", game))
    yield submenu(ui, "Hack", _game_rows)
    yield submenu(ui, "Scenarios", _scenario_rows)
    yield submenu(ui, "Saved games", _saved_rows)
    yield from ready_made_rows(ui, game, timers=True)
    yield submenu(ui, "Trackers", partial(ready_made_rows, game=game, timers=False))


def _game_rows(ui: Ui) -> Iterator[Row]:
    games = ((game, title) for game, title in titles().items() if game != FREE)
    yield from (Row(title, partial(add_hacker, ui, game)) for game, title in games)
    for game, why in broken().items():
        yield Row(f"Broken: {game}", partial(ui.open, TextPages(ui, game, [why], SMALL)))


def _scenario_rows(ui: Ui) -> Iterator[Row]:
    for found in ui.players.scenarios():
        game = "needs no rule book" if found.game == FREE else titles().get(found.game)
        hints = (("OK", game or "has errors"),)
        yield Row(found.title, partial(_load, ui, found.path), hint=partial(tuple, hints))


def _load(ui: Ui, path: Path) -> None:
    try:
        ui.players.load(path)
    except Refusal as why:
        ui.open(TextPages(ui, "Cannot load", str(why).splitlines(), SMALL))


def _saved_rows(ui: Ui, skip: int = 0) -> Iterator[Row]:
    """List a few games at a time, since each is a file to open."""
    others = ui.players.saved_games()
    for number, header in islice(others, skip, skip + SAVED_AT_ONCE):
        day = time.strftime("%d %b %H:%M", time.localtime(header.began))
        hints = (("OK", f"{day}, {count(header.head, 'step')}"),)
        reopen = partial(ui.do, "open", {}, str(number))
        yield Row(f"{number} {header.listed_name}", reopen, hint=partial(tuple, hints))
    if next(others, None):
        yield submenu(ui, "Older games", partial(_saved_rows, skip=skip + SAVED_AT_ONCE))
