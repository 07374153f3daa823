"""CPU for an action while 500 triggers wait, beside the same scene with none."""

from collections.abc import Iterator
from functools import partial
from random import Random

from bench.measure import Figures, Laps, cpu, ms, scratch, spread_and_worst
from bench.playing import Player, blind_deck, play
from hackdeck_sim.deck import Deck

TRIGGERS, TURNS = 500, 300
LINES = ("tick Clock{n}", "try Check{n}", "end-round", "advance 1m", "undo", "tick Oil", "hack")


def scene(triggers: int) -> Iterator[str]:
    """Every action that is played has triggers to match against, and some of them fire."""
    yield from ("game a5e", "setting odds=yes", "hacker Ada bonus=5", "usage Oil die=20")
    for n in range(10):
        yield f"target Door{n} dc=12 alert=6s"
        yield f"clock Clock{n} size=1000"
        yield f"check Check{n} roll=1d20 dc=11"
        yield f"timer Timer{n} length=9h runs={('live', 'game')[n % 2]}"
        yield f"timer Later{n} length=1m later=yes"
    causes = ("Clock{n} reaches={far}", "Timer{n} reaches={far}s", "Later{n} ends")
    for number in range(triggers):
        n = number % 10
        if number < 20:
            cause = (f"Check{n} passes", f"Door{n} breached")[number // 10]
            yield f'when {cause} do="tick Clock{n}" repeat=yes'
        else:
            cause = causes[number % 3].format(n=n, far=400 + number)
            yield f'when {cause} do="unveil Later{n}"'


def by_script(deck: Deck) -> Laps:
    laps, random = [], Random(1)
    for _ in range(TURNS):
        line = random.choice(LINES).format(n=random.randrange(10))
        laps.append((cpu(partial(deck.run, line)), line))
        deck.wait(0.1)
    return laps


def by_button(deck: Deck) -> Laps:
    play(deck, "hand-over")
    player = Player(deck, 1, watches=False)
    for _ in range(TURNS // 5):
        player.turn()
    return player.laps


def by_serial(deck: Deck) -> Laps:
    laps, random = [], Random(1)
    deck.board.port.plug_reader()
    for _ in range(TURNS):
        play(deck, "setting dice=real", f"try Check{random.randrange(10)}")
        deck.board.port.send(f"d20 {random.randint(1, 20)}")
        laps.append((cpu(lambda: deck.wait(0)), "a check"))
    return laps


def run() -> Figures:
    for way in (by_button, by_script, by_serial):
        for triggers in (0, TRIGGERS):
            with scratch() as folder, blind_deck(1, folder) as deck:
                play(deck, *scene(triggers))
                name = way.__name__.replace("_", " ")
                yield f"{name}, {triggers} triggers", spread_and_worst(way(deck))
    with scratch() as folder, blind_deck(1, folder) as deck:
        play(deck, "clock Laps size=1000", "timer Drip length=1s runs=game repeat=yes")
        play(deck, 'when Drip ends do="tick Laps" repeat=yes')
        yield "a line that sets off 1,000 firings", ms(cpu(lambda: play(deck, "advance 1000s")))
        yield "refusing one that would set off more", ms(cpu(lambda: deck.run("advance 1d")))
