"""CPU for loading scenarios, long logs and lists, and the headless simulator."""

from collections.abc import Callable, Iterator
from functools import partial

from bench.measure import Figures, cpu, in_new_process, ms, scratch, usual
from bench.playing import EVERY_GAME, Player, blind_deck, opening, play
from hackdeck.screens.widgets.menu import Menu
from hackdeck_sim.deck import Deck


def _cold_and_warm(work: Callable[[], object]) -> str:
    return f"cold {ms(cpu(work))}, warm {ms(usual(work, 5))}"


def _loading(game: str) -> str:
    with scratch() as folder, blind_deck(1, folder) as deck:
        return _cold_and_warm(partial(play, deck, opening(game)[0]))


def _loading_the_most() -> str:
    tables = (
        f'[[hacker]]\nname = "H{n}"\n[[target]]\nname = "T{n}"\npreset = "warehouse-door"\n'
        f'[[timer]]\nname = "C{n}"\nlength = "5m"\n'
        for n in range(500)
    )
    with scratch() as folder, blind_deck(1, folder) as deck:
        (file := folder / "most.toml").write_text('game = "a5e"\n' + "".join(tables))
        return ms(cpu(partial(play, deck, f'load "{file}"')))


def _last_press(deck: Deck, *path: str) -> float:
    """Follow a path down from the main menu."""
    player = Player(deck, 1, watches=False)
    player.stack.home()
    player.stack.animations.clear()
    player.press("back")
    for label in path:
        menu = player.stack.top
        assert isinstance(menu, Menu)
        menu.cursor = [row.label for row in menu.rows].index(label)
        player.press("ok")
    return player.laps[-1][0]


def _opening(*path: str) -> str:
    with scratch() as folder:
        with blind_deck(1, folder) as deck:
            play(deck, *opening("free") * 50, *["pool Air size=9", "end-round"] * 40)
        with blind_deck(1, folder) as deck:
            deck.press("go")
            return f"cold {ms(_last_press(deck, *path))}, warm {ms(_last_press(deck, *path))}"


def _headless() -> Iterator[tuple[str, str]]:
    yield "Deck()", ms(usual(lambda: Deck().close()))
    with Deck(1) as deck:
        play(deck, *opening("a5e"), "timer Vigil length=30h")
        yield "`wait 24h` with timers running", ms(cpu(partial(play, deck, "wait 24h")))
        yield "a minute with every frame drawn", ms(cpu(lambda: deck.wait(60, frames=True)))


def run() -> Figures:
    for game in EVERY_GAME[1:]:
        yield f"loading the {game} scenario", in_new_process(_loading, game)
    yield "loading 500 hackers, targets and timers", _loading_the_most()
    yield "opening the log", in_new_process(_opening, "Log")
    yield "listing the scenarios", in_new_process(_opening, "New game", "Scenarios")
    yield "listing 50 saved games", in_new_process(_opening, "New game", "Saved games")
    yield from _headless()
