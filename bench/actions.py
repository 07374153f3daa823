"""CPU for an action with odds on: rules, saving, the reply, and the frame that follows."""

from collections.abc import Callable
from functools import partial
from random import Random

from msgspec import json

from bench.measure import (
    Figures,
    Laps,
    cpu,
    in_new_process,
    scratch,
    spread,
    spread_and_worst,
    wall,
)
from bench.playing import EVERY_GAME, Player, begins_a_game, blind_deck, opening, play, script
from hackdeck.table.session import Session
from hackdeck_sim.deck import Deck
from hackdeck_sim.kit.random_lines import RandomLines

SEEDS = (3, 4)  # the first is played in a new process, and the second after it


def by_button(deck: Deck, game: str, seed: int, lines: list[str]) -> Laps:
    player = Player(deck, seed, wanders=True, watches=False)
    play(deck, "setting odds=yes")
    for _ in range(3):
        player.scene(game, turns=25)
    return player.laps


def by_script(deck: Deck, game: str, seed: int, lines: list[str]) -> Laps:
    laps = []
    for line in lines:
        seconds = cpu(partial(_answer, deck, line))
        laps += [(seconds, line)] * (not begins_a_game(line))
        deck.wait(0.1)
    return laps


def _answer(deck: Deck, line: str) -> bytes:
    return json.encode(deck.run(line))


def by_serial(deck: Deck, game: str, seed: int, lines: list[str]) -> Laps:
    laps, random, moves = [], Random(seed), RandomLines(deck.session, seed, nonsense=0)
    deck.board.port.plug_reader()
    play(deck, "setting odds=yes dice=real")
    for turn in range(160):
        play(deck, *opening(game) * (turn % 20 == 0))
        deck.run((turn % 3 and moves.legal()) or "end-round")
        while wait := deck.session.runner.wait:
            if wait.options:
                deck.run(moves.answer(wait))
                continue
            sides = next(iter(wait.wanted.values())).sides
            deck.board.port.send(f"d{sides} {random.randint(1, sides)}")
            laps.append((cpu(lambda: deck.wait(0)), wait.why))
            assert deck.session.runner.wait != wait, "the die was not taken"
    return laps


Way = Callable[[Deck, str, int, list[str]], Laps]


def _cold_and_warm(way: Way, game: str, scripts: list[list[str]]) -> list[Laps]:
    passes = []
    for seed, lines in zip(SEEDS, scripts, strict=True):
        with scratch() as folder, blind_deck(seed, folder) as deck:
            passes.append(way(deck, game, seed, lines))
    return passes


def _saving(on_disk: bool) -> list[float]:
    with scratch(on_disk) as folder:
        session = Session(folder, 1)
        session.run("timer Bomb length=1h")
        times = [wall(lambda: session.run("extend Bomb by=1s")) for _ in range(300)]
        session.close()
        return times


def run() -> Figures:
    scripts = {game: [list(script(game, seed)) for seed in SEEDS] for game in EVERY_GAME}
    for way in (by_button, by_script, by_serial):
        name, warm = way.__name__.replace("_", " "), []
        for game in EVERY_GAME:
            cold, again = in_new_process(_cold_and_warm, way, game, scripts[game])
            warm += again
            yield f"{name}, {game}, from cold", spread_and_worst(cold)
        yield f"{name}, every game, warm", spread_and_worst(warm)
    yield "a small action, wall time, saved in memory", spread(_saving(on_disk=False))
    yield "the same on this disk, with its sync", spread(_saving(on_disk=True))
