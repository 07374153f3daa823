"""The check that the odds which the deck gives equal a count of every throw of the dice."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, TypeVar

from hackdeck.rules.dice import Roll
from hackdeck.rules.game import Action, game_of
from hackdeck.rules.lookahead import offers
from hackdeck.rules.scene import Scene
from hackdeck_sim.kit.random_lines import RandomLines, as_line
from hackdeck_sim.kit.reports import RecordedSession, reported

T = TypeVar("T")
SEEDS, LINES = 6, 10
MOST_THROWS, MOST_RUNS = 8000, 500  # of one roll, and of one action; any more is not counted


class _TooMany(Exception):
    pass


class _Decided(Exception):
    def __init__(self, success: bool) -> None:
        self.success = success


class _Undecided(Exception):
    def __init__(self, asked: Roll[Any] | Mapping[str, str]) -> None:
        self.asked = asked


class _BruteForce:
    """Runs an action for each outcome that faces can give. It never asks a roll for its odds."""

    def __init__(self, scene: Scene, action: Action, args: Mapping[str, str]) -> None:
        self.scene, self.action, self.args, self.runs = scene, action, args, 0
        self.answers: list[Any] = []

    def roll(self, roll: Roll[T], why: str, secret: bool) -> tuple[T, Sequence[int], bool]:
        if not self.answers:
            raise _Undecided(roll)
        return self.answers.pop(0), (), False

    def choose(self, question: str, options: Mapping[str, str]) -> str:
        if not self.answers:
            raise _Undecided(options)
        return str(self.answers.pop(0))

    def decided(self, success: bool) -> None:
        raise _Decided(success)

    def chance(self, *answers: object) -> float:
        self.answers, self.runs = list(answers), self.runs + 1
        if self.runs > MOST_RUNS:
            raise _TooMany
        try:
            self.action.run(self.scene.copy(self), self.args)
        except _Decided as end:
            return end.success
        except _Undecided as stop:
            asked = stop.asked
        if not isinstance(asked, Roll):
            return max(self.chance(*answers, option) for option in asked)
        if (throws := math.prod(die.sides for die in asked.dice)) > MOST_THROWS:
            raise _TooMany
        ways = Counter(map(asked.read, product(*(range(1, d.sides + 1) for d in asked.dice))))
        return sum(many * self.chance(*answers, one) for one, many in ways.items()) / throws


def check_odds(game: str, walk: Sequence[str]) -> int:
    """Compare the odds along `walk` and in random play. Gives how many could be counted."""
    counted = 0
    for seed in range(SEEDS):
        with reported(session := RecordedSession(seed)):
            lines = RandomLines(session, seed, nonsense=0)
            for line in lines.opening(game) if seed or not walk else (f"game {game}", *walk):
                session.run(line)
                counted += _compare(session, lines)
            for _ in range(LINES):
                session.run(lines.next())
                counted += _compare(session, lines)
    return counted


def _compare(session: RecordedSession, lines: RandomLines) -> int:
    """Try each action in one of the ways that menus offer, and again with random values."""
    scene, counted = session.scene(), 0
    for action in game_of(scene).actions:
        ways = list(offers(scene, action)) if action.decides else []
        for args in (way := lines.random.choice(ways), way | lines.args(action)) if ways else ():
            line = as_line(f"odds {action.name}", args)
            if (given := session.run(line).get("chance")) is not None:
                try:
                    count = _BruteForce(scene, action, args).chance()
                except _TooMany:
                    pass
                else:
                    counted += 1
                    assert math.isclose(given, count, abs_tol=1e-9), (
                        f"`{line}` gives {given:.2%}, but counting every throw gives {count:.2%}."
                        " A Check's marks= must list every total besides the DC at which the"
                        " result can change, and an Incidental roll must have no bearing on it."
                    )
            session.played.pop()  # a question changes nothing, so no reproduction needs it
    return counted
