"""The web server's response times, measured over loopback from another process."""

import time
from contextlib import ExitStack
from functools import partial

from msgspec import json

from bench.live import Live, live, read_state
from bench.measure import Figures, Laps, ms, spread, spread_and_worst, wall
from bench.playing import EVERY_GAME, begins_a_game, opening, script

SCREENS, PRESSES = 20, 100


def _press_to_screens() -> list[float]:
    """`down` on the main screen selects the next hacker, which is saved and shown."""
    times = []
    with live(*opening("slicing"), "hacker Second") as deck, ExitStack() as stack:
        deck.press("go")
        pages = [stack.enter_context(deck.follow(gm=n == 0)) for n in range(SCREENS)]
        for _ in range(PRESSES):
            edge = float(deck.send("push down"))
            for page in pages:
                read_state(page)
            times.append(time.monotonic() - edge)
            deck.send("release down")
            time.sleep(0.03)
    return times


def _commands(deck: Live, game: str) -> Laps:
    laps = []
    for line in script(game, 1, scenes=3):
        if begins_a_game(line):
            deck.play(line)
        else:
            laps.append(
                (wall(partial(deck.ask, "/api/command", json.encode({"line": line}))), line)
            )
            time.sleep(0.002)
    return laps


def _forms(deck: Live, game: str) -> Laps:
    deck.play(*opening(game))
    laps = [(wall(lambda: deck.ask("/api/gm/moves")), f"{game} moves")]
    for move in json.decode(deck.ask("/api/gm/moves"))["moves"]:
        seconds = wall(partial(deck.ask, "/api/gm/form", json.encode({"verb": move["verb"]})))
        laps.append((seconds, f"{game} {move['verb']}"))
    return laps


def run() -> Figures:
    yield f"a press to the last of {SCREENS} screens", spread(_press_to_screens())
    forms, first = [], []
    for game in EVERY_GAME:
        with live() as deck:
            first.append(wall(lambda: deck.ask("/gm")))
            yield f"a command's reply, {game}, from cold", spread_and_worst(_commands(deck, game))
            forms += _forms(deck, game)
    yield "the console's moves and forms, with odds", spread_and_worst(forms)
    yield "the first visit, which loads the server", ms(max(first))
