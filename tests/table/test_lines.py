import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hackdeck.rules.refusal import Refusal
from hackdeck.table.lines import Command, parse_line
from hackdeck.table.table import Table
from tests.faults.processes import hackdeck

PIECES = ("pool", "timer", "set", "odds", "roll", "load", "open", "log", "size", "length", "dice")
MARKS = (" ", " ", "=", '"', "#", ",", "1", "5m", ".", "timers.", "\0", "\ud800", "²", "\n", "”")
SCRIPT = 'game a5e\n# a comment\n\nhacker "Zoë B" int=2\ntarget door dc=10\nhack dice=15\n'


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("  # nothing", None),
        ("END_Round  # why", Command("end-round")),
        ("hacker O'Brien Max_AP = 3", Command("hacker", {"max-ap": "3"}, ("O'Brien",))),
        ("load C:\\scenes\\#1.toml", Command("load", {}, ("C:\\scenes\\#1.toml",))),
        ("hacker “Ada = #1”\tint=+2", Command("hacker", {"int": "+2"}, ("Ada = #1",))),
        ("end-round dice=6, 1, 3", Command("end-round", {"dice": "6, 1, 3"})),
        ("story title= reveal=x", Command("story", {"title": "", "reveal": "x"})),
        ('set "timers.big one"=5', Command("set", {"timers.big-one": "5"})),
    ],
)
def test_lines_as_people_type_them(line, command):
    assert parse_line(line) == command


@pytest.mark.parametrize(
    ("line", "cause"),
    [('hacker "Ada', "never closed"), ("pool size=1 SIZE=2", "twice"), ("size=1", "with a verb")],
)
def test_a_bad_line_is_refused(line, cause):
    with pytest.raises(Refusal, match=cause):
        parse_line(line)


@given(st.text().filter(lambda text: not set(text) & set('"“”\0')))
def test_quotes_keep_any_text_whole(text):
    assert parse_line(f'story "{text}" title="{text}"') == Command(
        "story", {"title": text}, (text,)
    )


@settings(max_examples=300, deadline=None)
@given(st.sampled_from(PIECES), st.lists(st.sampled_from(PIECES + MARKS)).map("".join) | st.text())
def test_no_line_finds_a_bug(verb, rest):
    reply = Table().run(f"{verb} {rest}", files=False)
    assert reply["ok"] or "a bug" not in reply["error"]


def played(script):
    return hackdeck("play", "--json", "--seed", "1", script=script)


def test_a_script_saved_on_windows_plays_the_same():
    clean = played(SCRIPT.encode())
    assert json.loads(clean.stdout.splitlines()[-1])["facts"]["status"] == "hacking"
    assert played(SCRIPT.replace("\n", " \r\n").rstrip().encode("utf-8-sig")).stdout == clean.stdout


def test_a_script_that_is_not_utf_8_is_not_misread():
    done = played(SCRIPT.encode("cp1252"))
    assert done.returncode == 1
    assert "save the script again as UTF-8" in json.loads(done.stdout.splitlines()[1])["error"]
