"""CPU for a whole frame: drawing, packing and handing to the bus."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from time import thread_time
from unittest.mock import patch

from bench import peers
from bench.measure import Figures, Laps, in_new_process, ms, spread_and_worst
from bench.playing import EVERY_GAME, Player, blind_deck, play
from bench.scale import crowd
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.screen_stack import ScreenStack
from hackdeck.screens.widgets.menu import Menu
from tests.screens.scenes import SCENES, deck_showing


@contextmanager
def _timing() -> Iterator[Laps]:
    laps: Laps = []
    draw, send = ScreenStack.draw, peers.hackdeck(peers.Tally())

    def timed(stack: ScreenStack) -> Canvas:
        playing = stack.animations.playing(stack.now)
        if not playing and isinstance(stack.top, Menu):
            len(stack.top.rows)  # making these is running the rules, which `actions` times
        began = thread_time()
        canvas = draw(stack)
        send(canvas.image)
        laps.append((thread_time() - began, "animation" if playing else type(stack.top).__name__))
        return canvas

    with patch.object(ScreenStack, "draw", timed):
        yield laps


def _played(game: str) -> Laps:
    with blind_deck(2) as deck, _timing() as laps:
        Player(deck, 2, wanders=True).scene(game, turns=30)
        return laps


def _crowded() -> Laps:
    with blind_deck(2) as deck:
        play(deck, *crowd("a5e", 10), "pool Swarm size=100")
        with _timing() as laps:
            play(deck, "end-round")
            deck.wait(60, frames=True)
        return laps


def _gallery() -> dict[str, list[float]]:
    times = defaultdict(list)
    for caption in SCENES:
        with deck_showing(caption) as deck, _timing() as laps:
            for _ in range(15):
                deck.daemon.controller.stack.draw()
        times[caption] = [seconds for seconds, _ in laps]
    return times


def run() -> Figures:
    screens = sorted((median(times), caption) for caption, times in _gallery().items())
    yield f"the gallery's {len(screens)} screens, warm: median", ms(screens[len(screens) // 2][0])
    yield "the worst of them", f"{ms(screens[-1][0])} ({screens[-1][1]})"
    every: Laps = []
    for game in EVERY_GAME:
        every += (laps := in_new_process(_played, game))
        yield f"every frame of {game}, from cold", spread_and_worst(laps)
    yield "all of those", spread_and_worst(every)
    yield "100 dice and 100 timers, from cold", spread_and_worst(in_new_process(_crowded))
