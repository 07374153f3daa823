"""A called result is taken only if the dice can give it."""

import pytest

from hackdeck.table.session import Session

INSIDE = ("game a5e", "hacker Ada int=2 bonus=5", "target Gun dc=15 contested=yes", "hack dice=10")


@pytest.fixture(params=["on the line", "for a waiting roll"])
def counter(request):
    """Plays a counter hack at +5 with a call, and gives the reply."""
    session = Session(seed=1)
    for line in (*INSIDE, "setting dice=real"):
        session.run(line)
    if request.param == "on the line":
        return lambda call: session.run(f"counter bonus=5 {call}")
    session.run("counter bonus=5")
    return lambda call: session.run(f"roll {call}")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("total=15 natural=20", "a natural 20 at +5 gives 25, not 15"),
        ("total=22 natural=1", "a natural 1 at +5 gives 6, not 22"),
        ("total=36", "36 is outside what this roll can give, 6 to 25"),
        ("total=5", "5 is outside"),
        ("total=24 natural=20", "gives 25, not 24"),
        ("total=7 natural=1", "gives 6, not 7"),
        ("total=25 natural=21", "21 is outside"),
        ("natural=20", "needs total="),
    ],
)
def test_an_impossible_call_is_refused(counter, call, cause):
    reply = counter(call)
    assert cause in reply["error"] and reply["facts"]["pool"] == 5


@pytest.mark.parametrize(
    ("call", "pool"),
    [("total=25", 3), ("total=25 natural=0", 4), ("total=28 natural=20", 3), ("total=27", 4)],
)
def test_the_highest_total_is_a_natural_and_a_blessing_may_be_added(counter, call, pool):
    assert counter(call)["facts"]["pool"] == pool


def test_a_total_above_the_dice_is_marked_in_the_log(counter):
    assert "called 27 (2 more than the dice can give)" in counter("total=27")["events"][0]


def test_a_call_never_overrules_faces_that_are_in():
    session = Session(seed=1)
    for line in ("setting dice=real", "pool Doom size=5", "end-round", "roll 6 6 6"):
        session.run(line)
    assert "some faces of this roll are entered" in session.run("roll lost=1")["error"]
    assert session.run("roll 1 1")["pools"] == {"Doom": 2}
