"""People at menus and forms are never shown the script language or a raw value."""

import ast
import re
from pathlib import Path

import pytest

from hackdeck import games, rules
from hackdeck.rules.parser import Command
from hackdeck.rules.registry import titles
from hackdeck.table.session import Session
from hackdeck_sim.kit.random_lines import RandomLines

SCRIPT_WORDS = re.compile(
    r"[a-z]=|\( |  | \)|\(\)|\b(?:True|False(?! data)|locked-out|end-round)\b"
)


def after(*lines):
    session = Session(seed=1)
    return session, [session.run(line) for line in lines][-1]


def test_no_refusal_gives_people_script_syntax():
    for path in (f for top in (rules, games) for f in Path(top.__file__).parent.rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("Refusal"):
                parts = (node for argument in call.args for node in ast.walk(argument))
                texts = [node.value for node in parts if isinstance(node, ast.Constant)]
                assert not any(re.search(r"[a-z]=", str(text)) for text in texts), (path, texts)


@pytest.mark.parametrize("game", titles())
def test_no_event_holds_script_words(game):
    session = Session(seed=1)
    lines = RandomLines(session, 1, nonsense=0)
    for line in lines.opening(game):
        session.run(line)
    events = [text for _ in range(600) for text in session.run(lines.next())["events"]]
    assert len(events) > 200
    assert not [text for text in events if SCRIPT_WORDS.search(text)]


def test_an_overruled_fact_is_told_by_its_label_and_in_words():
    _, reply = after("game a5e", "hacker Ada", "target Door", "set alert=54 status=locked-out")
    assert reply["events"][:2] == [
        "The GM sets Alert to 9 rounds",
        "The GM sets Status to Locked out",
    ]


def test_a_hacker_from_the_roster_is_added_without_empty_values():
    _, reply = after("game a5e", "hacker Ada bonus=5", "game a5e", "hacker Ada")
    assert reply["events"] == ["Ada is added from the roster"]


def test_a_form_is_refused_by_its_label_and_a_line_by_its_field():
    session, reply = after("advance")
    assert reply["error"] == "advance needs by="
    assert session.run(Command("advance"), typed=False)["error"] == "How long is missing"
