"""Trackers' odds against every throw, and the parsers of scenes against any text."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hackdeck.rules.dice_fields import amount_of
from hackdeck.rules.parser import parse_line, quoted
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.triggers import Line, Trigger
from hackdeck.table.scenario_story import contents
from hackdeck.table.scenarios import read_scenario
from hackdeck.table.session import Session
from hackdeck_sim.kit.cases import play


def counted(session, tick, ticks):
    """Play every throw of real dice, and give the share in which the `ended` clock fills."""
    if session.reply()["trackers"]["ended"] or not ticks:
        return Fraction(session.reply()["trackers"]["ended"])
    session.run(tick)
    wanted = session.runner.wait.wanted.values() if session.runner.wait else ()
    throws = list(product(*(range(1, die.sides + 1) for die in wanted)))
    session.run("undo")
    total = Fraction()
    for faces in throws:
        assert session.run(f"{tick} dice={','.join(map(str, faces))}" if faces else tick)["ok"]
        total += counted(session, tick, ticks - 1)
        session.run("undo")
    return total / len(throws)


@pytest.mark.parametrize(
    ("tracker", "how", "ticks"),
    [
        ("pool t size=2 die=4 loses=2-3", "", 2),
        ("pool t size=3 die=3 loses=1 most=2", "", 3),
        ("clock t size=7 filled=1", "by=1d4-1", 3),
        ("clock t size=3", "", 3),
        ("usage t die=6", "", 3),
        ("tension t size=2", "", 4),
        ("tension t size=4 filled=2", "roll=yes", 1),
    ],
)
def test_a_trackers_odds_equal_a_count_of_every_throw(tracker, how, ticks):
    session = Session()
    play(session.run, f'{tracker}\nclock ended size=1\nwhen t ends do="tick ended"')
    chance = session.run(f"odds tick t {how} rounds={ticks}")["chance"]
    session.run("setting dice=real")
    assert 0 < chance == pytest.approx(float(counted(session, f"tick t {how}", ticks)))


@pytest.mark.parametrize(
    ("roll", "die"),
    [
        ("3d6", 3 @ icepool.d6),
        ("1d20+1d4-2d6+3", icepool.d20 + icepool.d4 - 2 @ icepool.d6 + 3),
        ("20d100-1000", 20 @ icepool.d100 - 1000),
    ],
)
def test_a_checks_odds_equal_icepools(roll, die):
    session = Session()
    for under, expected in (("no", die.probability(">=", 9)), ("yes", die.probability("<=", 9))):
        session.run(f"check c roll={roll} dc=9 under={under}")
        assert session.run("odds try c")["chance"] == pytest.approx(float(expected))


PIECES = """tick try enter unveil finish won when ends reaches passes set rename cancel clock pool
    timer code usage tension check file target a b c name to by do event roll dc die loses size
    answer text later hidden trackers.a = = - + , # " “ d 0 1 6 100 % 1d6 5s yes é ٣ ²"""
TEXT = st.lists(st.sampled_from([*PIECES.split(), " ", " ", " ", "\n"]), max_size=12).map("".join)


@given(TEXT | st.text(max_size=30))
def test_any_text_is_dice_or_is_refused(text):
    with suppress(Refusal):
        dice, bonus = amount_of(text)
        assert len(dice) <= 20 and all(2 <= abs(d) <= 100 for d in dice) and abs(bonus) <= 1000


@settings(max_examples=400, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES.split()[:20]), TEXT), max_size=4))
def test_any_line_or_trigger_is_played_or_refused_with_a_cause(lines):
    session = Session(seed=1)
    play(session.run, "game a5e\nclock a size=1\ncode b answer=1\ntimer c length=5s")
    for verb, rest in lines:
        for line in (f"{verb} {rest}", f"when a ends do={quoted(f'{verb} {rest}')}"):
            assert "a bug" not in session.run(line).get("error", "")
    assert "a bug" not in session.run("fire-trigger 1").get("error", "")


@settings(max_examples=300, deadline=None)
@given(
    st.sampled_from(["when", "clock", "pool", "code", "check", "file", "usage", "tension"]),
    st.dictionaries(
        st.sampled_from(["event", "reaches", "do", "size", "loses", "die", "answer", "roll", "dc"]),
        st.sampled_from(["1", "1.5", "true", "[]", "[1]", "[[]]", "{}", "1979-05-27", '"ends"'])
        | TEXT.map(lambda text: f"'''{text}'''"),
    ),
)
def test_any_table_loads_or_is_refused(table, values):
    rows = "".join(f"{key} = {value}\n" for key, value in values.items())
    text = f'game = "free"\n[[timer]]\nname = "a"\nlength = "9s"\n[[{table}]]\n'
    name = "a" if table == "when" else "b"
    try:
        assert list(contents(read_scenario(f'{text}name = "{name}"\n{rows}'.encode(), "f")))
    except Refusal as why:
        assert str(why).startswith("f: ")


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Z"]) | st.just(" "), max_size=20))
def test_a_triggers_line_reads_back_as_it_was(text):
    verb = Session().runner.verbs["enter"]
    line = Line("enter", {"name": text, "answer": text})
    assert verb.named_args(parse_line(line.text)) == line.args
    assert line.text in Trigger(1, "a", "ends", (line,)).told(Session().scene())
