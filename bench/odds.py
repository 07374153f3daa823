"""Exact odds by line and in menus, and the largest pools that the rules allow."""

from functools import partial, reduce
from operator import add

import icepool

from bench.measure import Figures, cpu, in_new_process, ms, usual
from bench.playing import blind_deck, opening, play
from bench.scale import crowd
from hackdeck.games.futurepath.parts import MOST_PARTS
from hackdeck.games.slicing.narrative_dice import DICE
from hackdeck.screens.menus.moves import make_move
from hackdeck.table.choices.forms import Request, fill
from hackdeck.table.choices.moves import Move
from hackdeck.table.session import Session
from tests.table.choices.long_menus import LONG_MENUS

SLICER = ("game slicing", "hacker Ada intellect=4 computers=2", "target Hub security=3")
ELEVEN, FORTY = "access boost=2 setback=2 upgrade=1", "access boost=10 setback=10 upgrade=10"
MASTER = ("hacker Ada intellect=7 computers=5", "target Hub security=5 defensive=5")
SWARMS = [f"pool P{number} size=100" for number in range(100)]
BAYS = ",".join(f"Bay {number}" for number in range(MOST_PARTS))
SHIP = ("game futurepath", "hacker Ione", f'target Ark bays="{BAYS}"', "access total=20")
LARGEST = {
    "odds of 11 narrative dice": (SLICER, f"odds {ELEVEN}"),
    "odds of the largest narrative pool": ((*SLICER, *MASTER), f"odds {FORTY}"),
    "rolling it": ((*SLICER, *MASTER), FORTY),
    "asking for it as real dice": ((*SLICER, *MASTER, "setting dice=real"), FORTY),
    "odds of 100 dice over 1,000,000 rounds": (SWARMS[:1], "odds pool name=P0 rounds=1000000"),
    "rolling 100 dice": (SWARMS[:1], "end-round"),
    "rolling 100 pools of 100 dice": (SWARMS, "end-round"),
    "odds of SWN's steal": (("game swn", "hacker Imre expert=yes", "target T"), "odds steal 4"),
    "odds against a random one of 40 bays": (SHIP, "odds disrupt bay"),
}
MENUS = {
    "SWN's thefts, as shipped": (opening("swn"), "steal"),
    "the same with 50 game timers due meanwhile": (tuple(crowd("swn", 10)), "steal"),
}


def _menu(setting: list[str], verb: str) -> str:
    with blind_deck(1) as deck:
        play(deck, *setting, "setting odds=yes")
        deck.wait(30)
        stack, now = deck.daemon.controller.stack, deck.session.situation(for_players=False)

        def on_the_deck() -> None:
            make_move(stack, Move(verb, verb, opens="options"))
            deck.wait(0)

        cold, warm = cpu(on_the_deck), usual(on_the_deck, 5)
        console = usual(lambda: fill(now, Request(verb)), 5)
        return f"cold {ms(cold)}, warm {ms(warm)}; the console's form {ms(console)}"


def _cold_and_warm(setting: list[str], line: str) -> tuple[float, float]:
    with blind_deck(1) as deck:
        play(deck, *setting)
        times = []
        for _ in range(6):
            times.append(cpu(partial(play, deck, line)))
            play(deck, *["undo"] * (not line.startswith("odds")))
        return times[0], sorted(times[1:])[2]


def _successes(symbols: tuple[str, ...]) -> int:
    worth = {"success": 1, "triumph": 1, "failure": -1, "despair": -1}
    return sum(worth.get(symbol, 0) for symbol in symbols)


def _beside_icepool(line: str, *setting: str) -> tuple[str, str]:
    session = Session(None, 1)
    for each in setting:
        session.run(each)
    ours, chance = usual(lambda: session.run(f"odds {line}")), session.run(f"odds {line}")["chance"]
    letters = session.run(line)["facts"]["pool"]
    dice = {name: icepool.Die(list(map(_successes, die.symbols))) for name, die in DICE.items()}

    def theirs() -> float:
        return float(reduce(add, (dice[letter] for letter in letters)).probability(">=", 1))

    assert abs(theirs() - chance) < 1e-12
    return (
        f"{len(letters)} narrative dice, the line alone",
        f"{ms(ours)}, icepool {ms(usual(theirs))}",
    )


def run() -> Figures:
    yield _beside_icepool(ELEVEN, *SLICER)
    yield _beside_icepool(FORTY, *SLICER, *MASTER)
    for name, (setting, line) in LARGEST.items():
        cold, warm = in_new_process(_cold_and_warm, setting, line)
        yield name, f"cold {ms(cold)}, warm {ms(warm)}"
    for name, (setting, verb) in MENUS.items():
        yield f"menu: {name}", in_new_process(_menu, setting, verb)
    for name, menu in LONG_MENUS.items():
        for added in (0, menu.most // 4, menu.most // 2, menu.most):
            yield f"menu: {added} {name}", in_new_process(_menu, menu.lines(added), menu.verb)
