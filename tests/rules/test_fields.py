from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hackdeck.rules.fields import Choice, Field, Flag, Name, Number, Seconds, Several, Span, Text
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import titles
from hackdeck.table.session import Session
from hackdeck_sim.kit.random_lines import shipped_scenario

SCENE = Session().scene()
DOORS = {"blast-door": "Heavy door", "hatch": "Hatch"}


@pytest.mark.parametrize(
    ("kind", "texts", "value"),
    [
        (Number(-5, 5), ("2", "+2", "+ 2", "02", "2.0"), 2),
        (Number(-5, 5), ("-5", "−5"), -5),
        (Flag(), ("yes", "Y", "TRUE", " on ", "1"), True),
        (Flag(), ("no", "False", "off", "0"), False),
        (Choice(DOORS), ("Blast Door", "blast_door", "HEAVY  door"), "blast-door"),
        (Several(DOORS), ("hatch,blast-door", "Hatch, Blast door,"), ("hatch", "blast-door")),
        (Several(DOORS), ("", "None"), ()),
        (Choice(["O'Brien"]), ("o'brien", "O’Brien"), "O'Brien"),
        (Text(3), ("Zoë", " Zoe\u0308\t"), "Zoë"),
        (Span({"short": "1d4 rounds"}), ("Short", "1d4  rounds"), "1d4 rounds"),
        (Span(signed=True), ("-30s", "−30s"), "-30s"),
        (Seconds("never"), ("90", "1:30", "15 rounds"), 90),
        (Seconds("never"), ("Never",), "never"),
    ],
)
def test_values_as_people_write_them(kind, texts, value):
    assert [kind.parse(text, SCENE) for text in texts] == [value] * len(texts)


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (Number(-5, 5), "6", "6 is outside -5 to 5"),
        (Number(-5, 5), "2.5", "not a whole number"),
        (Number(0, 5000), "1.000", "not a whole number"),
        (Number(0, 50), "1 2", "not a whole number"),
        (Flag(), "maybe", "neither yes nor no"),
        (Choice(DOORS), "hach", 'did you mean "hatch"'),
        (Choice(DOORS), "window", "choose from blast-door, hatch"),
        (Text(3), "four", "limit of 3"),
        (Text(), "\x1b[2J", "control character"),
        (Name(), "  ", "blank"),
        (Name(), 'the "Ace"', "double quote"),
        (Span(), "-30s", "not a length"),
        (Seconds(), "1d6 rounds", "without dice"),
    ],
)
def test_a_bad_value_is_refused_by_field_and_cause(kind, text, cause):
    with pytest.raises(Refusal, match=f"^thing: .*{cause}"):
        Field("thing", "thing", kind).parse(text, SCENE)


def test_players_are_not_told_the_names_that_were_nearly_right():
    with pytest.raises(Refusal) as caught:
        Choice(DOORS).parse("hach", None)
    assert "hatch" not in caught.value.public


@cache
def fields_and_scene(game):
    session = Session()
    session.run(f'load "{shipped_scenario(game)}"')
    return [
        f for verb in session.runner.verbs.values() for f in verb.fields.values()
    ], session.scene()


@settings(max_examples=40, deadline=None)
@given(st.text() | st.text("019²٣()-+,.: dkx"))
def test_any_text_is_read_or_refused_by_every_field_of_every_game(text):
    for fields, scene in map(fields_and_scene, titles()):
        for field in fields:
            with suppress(Refusal):
                assert field.parse(text, scene) == field.parse(text, scene)
