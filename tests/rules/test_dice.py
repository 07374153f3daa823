import itertools
import math
from collections import Counter
from random import Random

import pytest

from hackdeck.rules.answers import DiceRng, check_call
from hackdeck.rules.dice import Check, Countdown, Die, Sum, notation
from hackdeck.rules.refusal import Refusal
from hackdeck.table.session import Session

THROWS_A_FACE = 500


def is_fair(counts, cells):
    """Chi-squared, at a bound (Laurent and Massart's) that fair dice pass but once in 10**12."""
    expected, freedom, x = counts.total() / cells, cells - 1, math.log(1e12)
    chi = sum((n - expected) ** 2 for n in counts.values()) + (cells - len(counts)) * expected**2
    return chi / expected < freedom + 2 * math.sqrt(freedom * x) + 2 * x


def sixes_of(session, rounds):
    """The faces that the deck throws for a pool of a hundred."""
    faces = []
    for _ in range(rounds):
        session.run("pool doom size=100")
        session.run("end-round")
        faces += [shown.face for shown in session.beats[-1][1][0].dice]
    return faces


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20, 100])
def test_each_die_is_fair(sides, secret):
    rng = DiceRng(Random(1), Random(2))
    counts = Counter(rng.throw(Die(sides), secret) for _ in range(sides * THROWS_A_FACE))
    assert counts.keys() == set(range(1, sides + 1))
    assert is_fair(counts, sides)


def test_the_unseeded_deck_is_fair_singly_and_in_pairs():
    faces = sixes_of(Session(), 300)
    assert is_fair(Counter(faces), 6)
    assert is_fair(Counter(zip(faces[::2], faces[1::2], strict=True)), 36)


def test_the_test_catches_a_slightly_loaded_die():
    assert not is_fair(Counter(Random(1).choices(range(6), [1, 1, 1, 1, 1, 1.2], k=30_000)), 6)


def test_dice_do_not_repeat_after_a_restart_or_an_undo(tmp_path):
    throws = set()
    for _ in range(3):
        session = Session(tmp_path)
        for _ in range(2):
            throws.add(tuple(sixes_of(session, 1)))
            session.run("undo")
        session.close()
    assert len(throws) == 6


def test_a_seed_repeats_and_secret_rolls_do_not_shift_it():
    plain, sly = Session(seed=1), Session(seed=1)
    assert sly.run('timer mole length="3d6 hours" hidden=yes')["ok"]
    assert sixes_of(plain, 1) == sixes_of(sly, 1) != sixes_of(Session(seed=2), 1)


def sort_of(outcome):
    if isinstance(outcome, int):
        return outcome
    return outcome.passed, outcome.natural, outcome.total >= 20


@pytest.mark.parametrize(
    "roll",
    [
        Sum(6, 4, bonus=-2),
        Countdown(4, 5),
        Check(3, 15, marks=(20,), naturals=(1, 20)),
        Check(0, 12, dice=(20, 20), keep=1, extra=(4,), marks=(20,), naturals=(20,)),
        Check(5, 12, dice=(20, 20), keep=-1, extra=(-6,), marks=(20,)),
        Check(2, 9, dice=(6, 6, 6), keep=2),
    ],
)
def test_branches_and_calls_agree_with_every_throw(roll):
    throws = list(itertools.product(*(range(1, die.sides + 1) for die in roll.dice)))
    outcomes = [roll.read(faces) for faces in throws]
    branched = Counter()
    for outcome, chance in roll.branches():
        branched[sort_of(outcome)] += chance * len(throws)
    assert branched == pytest.approx(Counter(map(sort_of, outcomes)))
    call = roll.calls()[0]
    called = [roll.called({call.name: value}) for value in range(call.low, call.high + 1)]
    assert {roll.score(one) for one in called} == {roll.score(one) for one in outcomes}


@pytest.mark.parametrize(
    ("roll", "values", "cause"),
    [
        (Countdown(3), {"lost": 4}, "can give, 0 to 3"),
        (Countdown(3), {"natural": 20}, "takes lost, not natural"),
        (Check(0, 10), {"natural": 20}, "needs total="),
        (Sum(6, 6), {"total": 7}, "takes sum, not total"),
    ],
)
def test_a_call_that_does_not_fit_is_refused(roll, values, cause):
    with pytest.raises(Refusal, match=cause):
        check_call(roll, values)


def test_a_secret_dc_is_left_out_for_players_alone():
    roll = Check(-1, 15, dice=(20, 20), keep=1, secret_dc=True)
    told = [roll.tell(roll.read((4, 17)), (4, 17), public) for public in (True, False)]
    assert told == ["best of (4, 17) 17 - 1 = 16", "best of (4, 17) 17 - 1 = 16 against DC 15"]


def test_notation_keeps_the_order_of_the_dice():
    assert notation(map(Die, (8, 12, 12, 8))) == "1d8+2d12+1d8"
