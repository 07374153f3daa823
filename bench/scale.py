"""The usual scene (4 hackers, 10 targets, 10 timers) beside one ten times its size."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from bench.measure import Figures, cpu, ms, p99, scratch
from bench.playing import EVERY_GAME, Player, blind_deck, play
from hackdeck.table.session import Session
from hackdeck_sim.deck import Deck
from hackdeck_sim.kit.random_lines import RandomLines

ACTIONS = 120
TARGETS = {"a5e": "preset=warehouse-door"}


class Costs(NamedTuple):
    lines: list[float]
    presses: list[float]
    growth: float  # of the save, in bytes an action
    written: float


def crowd(game: str, times: int) -> Iterator[str]:
    yield from (f"game {game}", "setting odds=yes")
    if game == "free":
        yield from (f"pool P{number} size=20" for number in range(4 * times))
    else:
        yield from (f"hacker H{number}" for number in range(4 * times))
        yield from (f"target T{number} {TARGETS.get(game, '')}" for number in range(10 * times))
    for number in range(10 * times):
        yield f"timer C{number} length={20 + number}m runs={('live', 'game')[number % 2]}"


def _written() -> int:
    return int(Path("/proc/self/io").read_text().partition("wchar:")[2].split()[0])


def _size(session: Session) -> int:
    database = session.history.file.database
    return int(database.rows("PRAGMA page_count")[0][0] * database.rows("PRAGMA page_size")[0][0])


def _turns(deck: Deck) -> list[float]:
    moves, times = RandomLines(deck.session, 7, nonsense=0), []
    for turn in range(ACTIONS):
        wait = deck.session.runner.wait
        line = moves.answer(wait) if wait else moves.legal() if turn % 2 else None
        ending = "end-turn" if turn % 10 and deck.session.game != "free" else "end-round"
        times.append(cpu(partial(deck.run, line or ending)))
        deck.clock.now += 1
    return times


def _costs(game: str, times: int) -> Costs:
    with scratch() as folder, blind_deck(7, folder) as deck:
        play(deck, *crowd(game, times))
        size, written = _size(deck.session), _written()
        lines = _turns(deck)
        growth, written = _size(deck.session) - size, _written() - written
        player = Player(deck, 7, watches=False)
        for _ in range(20):
            player.turn()
        return Costs(lines, [lap for lap, _ in player.laps], growth / ACTIONS, written / ACTIONS)


def run() -> Figures:
    for game in EVERY_GAME:
        usual, large = _costs(game, 1), _costs(game, 10)
        for way, few, many in (("line", usual[0], large[0]), ("press", usual[1], large[1])):
            times = f"{ms(mean(few))} and {ms(mean(many))} ({mean(many) / mean(few):.1f}x)"
            yield f"{game}, a {way}", f"mean {times}; p99 {ms(p99(many))} in the large"
        yield (
            "  bytes an action in the large",
            f"kept {large.growth:.0f}, written {large.written:.0f}",
        )
