"""Ending turns one by one comes to the same as ending the round."""

import pytest

from hackdeck.rules.records import Focus
from hackdeck.rules.registry import titles
from hackdeck.rules.verbs.turns import hackers, yet_to_go
from hackdeck.table.session import Session
from tests.table.random_lines import RandomLines

# Small pools, short alerts and a response, so that many turns end in a lockout.
TENSE = {
    "a5e": (
        'target Gun dc=5 contested=yes alert="1d2 rounds" response="1 round"',
        *(line for name in "ABC" for line in (f"hacker {name}", "target Gun", "set pool=1")),
    )
}


def without_the_selection(session):
    return {
        kind: dict(all_)
        for kind, all_ in session.history.state.items()
        if all_ and kind is not Focus
    }


def end_each_turn(session):
    scene = session.scene()
    waiting = [one for one in hackers(scene) if one in yet_to_go(scene)]
    if waiting:
        session.run(f'hacker "{waiting[0].name}"')
    for _ in waiting or ["the round itself"]:
        assert (reply := session.run("end-turn"))["ok"], reply


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", titles())
def test_the_same_dice_give_the_same_game(game, seed):
    by_round, by_turns = tables = Session(seed=seed), Session(seed=seed)
    lines = RandomLines(by_round, seed, without=("end-round",), nonsense=0)

    def play(line):
        for session in tables:
            session.run(line)

    for line in lines.opening(game):
        play(line)
    for number in range(25):
        for line in TENSE.get(game, ()) if number % 5 == 0 else ():
            play(line)
        for _ in range(4):
            play(lines.next())
        while by_round.runner.wait:
            play(lines.answer(by_round.runner.wait))
        assert by_round.run("end-round")["ok"]
        end_each_turn(by_turns)
        while by_round.runner.wait:
            play(lines.answer(by_round.runner.wait))
        assert without_the_selection(by_round) == without_the_selection(by_turns)
        scene = by_round.scene()
        for verb in ("hacker", "target"):
            kind = getattr(scene.rules, verb)
            if kind and (one := scene.find(kind, getattr(scene.get(Focus), verb))):
                play(f'{verb} "{one.name}"')
