import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hackdeck.rules.parser import Command, parse_line, quoted
from hackdeck.rules.refusal import Refusal
from hackdeck.table.session import Session
from hackdeck.web.commands import CommandRequest, read_body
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
        ('set timers."big one"=5', Command("set", {"timers.big-one": "5"})),
        ('extend Bomb by=-"3 rounds"', Command("extend", {"by": "-3 rounds"}, ("Bomb",))),
        ('hacker talents="a b",c,"d e"', Command("hacker", {"talents": "a b,c,d e"})),
        ('load "C:\\my scenes\\"', Command("load", {}, ("C:\\my scenes\\",))),
        ("target name=#3 reveal=#hash", Command("target", {"name": "#3", "reveal": "#hash"})),
        ("cancel Bomb#2 # 2 of them", Command("cancel", {}, ("Bomb#2",))),
        ("pool doom size=5 #was size=6", Command("pool", {"size": "5"}, ("doom",))),
        ("hacker Ada #int=2 bonus=1", Command("hacker", {}, ("Ada",))),
        ('story title= # no "title', Command("story", {"title": ""})),
        ('story title="A” intro="B"', Command("story", {"title": "A", "intro": "B"})),
        ('story title=“A" intro="B”', Command("story", {"title": "A", "intro": "B"})),
    ],
)
def test_lines_as_people_type_them(line, command):
    assert parse_line(line) == command


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('hacker "Ada', "never closed"),
        ("pool size=1 SIZE=2", "twice"),
        ("size=1", "with a verb"),
        ("#1 the lobby", "a space after the #"),
        ("story reveal= #hash", "text or a comment"),
        ("target Door #B dc=25 secret=yes", "text or a comment"),
        ("end-round # first\nend-round", "one line at a time"),
        ("# first\nend-round", "one line at a time"),
        ("story reveal=Run now", "double quotes round a value with spaces"),
        ('story reveal="a 5" disk"', "inside it twice"),
        ('story reveal="a 5" and a 3" disk"', "inside it twice"),
        ('story reveal="Run"!', "inside it twice"),
        ('story reveal=said:"run"', "inside it twice"),
        ('story title="Dock reveal="Run"', "never closed"),
    ],
)
def test_a_bad_line_is_refused(line, cause):
    with pytest.raises(Refusal, match=cause):
        parse_line(line)


@given(st.text().filter(lambda text: not set(text) & set('"“”\0')))
def test_quotes_keep_any_text_whole(text):
    assert parse_line(f'story "{text}" title="{text}"') == Command(
        "story", {"title": text}, (text,)
    )


@given(st.text('"“”\\#=, a') | st.text().filter(lambda text: "\0" not in text))
def test_any_text_can_be_written(text):
    assert parse_line(f"story title={quoted(text)} intro=x").args == {"title": text, "intro": "x"}


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('"She said "run" twice"', 'She said "run" twice'),
        ('"She said "run now", twice"', 'She said "run now", twice'),
        ('""Run," she said, "now!""', '"Run," she said, "now!"'),
        ('"She said “run” twice"', "She said “run” twice"),
        ("“She said “run” twice”", "She said “run” twice"),
        ('“She said "run" twice”', 'She said "run" twice'),
        ('"She said ""run"" twice"', 'She said "run" twice'),
        (r'"She said \"run\" twice"', 'She said "run" twice'),
        ('"a 5"" disk"', 'a 5" disk'),
        ('"a 5” disk"', "a 5” disk"),
    ],
)
def test_text_keeps_its_quotes(deck, typed, text):
    assert text in deck.run(f'reveal {typed} # a "comment"')["events"][0]
    deck.run("game free")
    assert deck.run(f'story reveal={typed} title="The end"')["ok"]
    assert text in deck.run("reveal")["events"][0]


def test_text_sent_as_a_verb_and_its_args_keeps_its_quotes():
    order = read_body(
        json.dumps({"verb": "reveal", "args": {"text": '"Run" or “hide'}}).encode(), CommandRequest
    )
    assert Session().run(order.command())["events"] == ['Revealed: "Run" or “hide']


@pytest.mark.parametrize("line", ["target Door #3 dc=25 secret=yes", "cancel Bomb #2"])
def test_a_number_sign_before_a_digit_begins_no_comment(deck, line):
    for setting in ("game a5e", "timer Bomb length=1m", 'timer "Bomb #2" length=2m'):
        deck.run(setting)
    before = deck.run("log")
    assert "double quotes" in deck.run(line)["error"]
    assert deck.run("log") == before
    assert deck.run('cancel "Bomb #2"')["timers"] == {"Bomb": 60}


@settings(max_examples=300, deadline=None)
@given(st.sampled_from(PIECES), st.lists(st.sampled_from(PIECES + MARKS)).map("".join) | st.text())
def test_no_line_finds_a_bug(verb, rest):
    reply = Session().run(f"{verb} {rest}", files=False)
    assert reply["ok"] or "a bug" not in reply["error"]


def played(script):
    return hackdeck("play", "--json", "--seed", "1", script=script)


def test_play_skips_comments_but_not_a_line_that_begins_with_a_number_sign_and_a_digit():
    done = played(b"# 1 the lobby\n#lobby\n#1 the lobby\n")
    assert [json.loads(reply)["ok"] for reply in done.stdout.splitlines()] == [False]


def test_a_script_saved_on_windows_plays_the_same():
    clean = played(SCRIPT.encode())
    assert json.loads(clean.stdout.splitlines()[-1])["facts"]["status"] == "hacking"
    assert played(SCRIPT.replace("\n", " \r\n").rstrip().encode("utf-8-sig")).stdout == clean.stdout


def test_a_script_that_is_not_utf_8_is_not_misread():
    done = played(SCRIPT.encode("cp1252"))
    assert done.returncode == 1
    assert "save the script again as UTF-8" in json.loads(done.stdout.splitlines()[1])["error"]
