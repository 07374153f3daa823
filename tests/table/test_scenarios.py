import os
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from hackdeck.cli import main
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import FREE, titles
from hackdeck.table.scenario_story import WARNING, contents
from hackdeck.table.scenarios import listing, read_scenario
from hackdeck.table.session import Session
from hackdeck.web.console import scenario_files
from tests.scenario_plans import PLANS
from tests.scenario_rates import PATHS, careless, endings, play, sensible

CLEAN = """game = "a5e"
title = "Dock"
[[hacker]]
name = "Zoë"
int = 2
[[target]]
name = "Gun"
preset = "automated-turret"
secret = true
[[timer]]
name = "Fuse"
length = "90s"
"""
VALUES = ("0", "-1", "1e99", "nan", "true", '""', '"(,"', "[]", "[1, 2]", "[[1]]", "{}", "07:30:00")


def held(text):
    return list(contents(read_scenario(text.encode(), "dock.toml")))


@pytest.fixture
def check(tmp_path, monkeypatch):
    def check(text):
        (tmp_path / "dock.toml").write_text(text)
        return CliRunner().invoke(main, ["check", "dock.toml"])

    monkeypatch.chdir(tmp_path)
    return check


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("automated-turret", "Automated Turret"),
        ("automated-turret", "automated_turret"),
        ("int = 2", 'INT = "+2"'),
        ("true", '"Yes"'),
        ("[[hacker]]", "[Hacker]"),
        ('"a5e"', '" A5E "'),
        ('"90s"', '"1:30"'),
        ("\n", "\r\n"),
        ("game", "\ufeffgame"),
        ("Zoë", "Zoe\u0308"),
    ],
)
def test_a_file_as_people_type_it(clean, typed):
    assert held(CLEAN.replace(clean, typed)) == held(CLEAN)


@pytest.mark.parametrize(
    ("clean", "bad", "error"),
    [
        ("int =", "intt =", '[[hacker]] "Zoë": no hacker field called "intt"; did you mean "int"?'),
        ("int = 2", "int = 2.5", '[[hacker]] "Zoë": int: "2.5" is not a whole number'),
        ("int = 2", "int = {a = 1}", "int: it takes a plain value"),
        ("int = 2", "int = 2\nINT = 3", "int is given twice"),
        ("int = 2", "int = two", "line 5"),
        ("int = 2", "int =\xa02", r"'int =\xa02'"),
        ("-turret", "-turet", 'preset: no choice called "automated-turet"; did you mean "automa'),
        ("[[hacker]]", "[[hackers]]", 'no key called "hackers"; did you mean "hacker"?'),
        ('name = "Zoë"', "", "[[hacker]] number 1: it needs a name"),
        ('name = "Zoë"', 'nmae = "Zoë"', 'called "nmae"; did you mean "name"?'),
        ("int = 2", '[[hacker]]\nname = "ZOË"', "name: it is used twice"),
        ('"90s"', "90", '[[timer]] "Fuse": length: "90" is not a length of time'),
        ('length = "90s"', "", "a new timer needs length"),
        ('"90s"', '"90s"\ntitle = "Late"', "title: it belongs above the first table"),
        ('"Dock"', '["Dock", "Side"]', "title: it takes one value, not a list"),
        ('"Dock"', '"The "Dock" job"', "three single quotes"),
        ('"Dock"', "“Dock”", "straight quotes"),
        ("game", "{\\rtf1 game", "save it again as plain text"),
        ('"a5e"', '"a5"', 'no game called "a5"; did you mean "a5e"?'),
        ("game =", "gane =", 'it needs game = "…"'),
    ],
)
def test_check_names_the_file_the_key_and_the_cause(check, clean, bad, error):
    done = check(CLEAN.replace(clean, bad))
    assert done.exit_code == 1
    assert done.output.startswith("dock.toml: ")
    assert error in done.output


def test_check_lists_every_error_at_once(check):
    bad = CLEAN.replace("int = 2", "int = 99\nbonsu = 1").replace("90s", "soon")
    assert len(check(bad).output.splitlines()) == 3


def test_check_prints_what_a_preset_fills_in(check):
    done = check(CLEAN)
    assert done.exit_code == 0
    assert "target Gun: preset=automated-turret dc=15" in done.output


@pytest.mark.parametrize("path", PATHS.values(), ids=PATHS)
def test_a_mangled_file_loads_or_is_refused_and_then_disturbs_nothing(path):
    lines, random, session = path.read_text().splitlines(), Random(1), Session()
    assert session.run(f'load "{path}"')["ok"]
    for place, line in enumerate(lines):
        for value in random.sample(VALUES, 4) if " = " in line else ():
            text = "\n".join([*lines[:place], f"{line.split()[0]} = {value}", *lines[place + 1 :]])
            before = session.number, session.run("log")
            try:
                session.load(text.encode(), "mangled.toml")
            except Refusal as why:
                assert str(why).startswith("mangled.toml: ")
                assert (session.number, session.run("log")) == before


def test_a_loaded_scene_waits_with_its_first_hacker_and_target_selected(deck, tmp_path):
    (tmp_path / "dock.toml").write_text(CLEAN + '[[hacker]]\nname = "Bo"\n[[target]]\nname = "X"')
    deck.run(f'load "{tmp_path}/dock.toml"')
    assert deck.run("wait 1m")["timers"] == {"Fuse": 90}
    view = deck.daemon.controller.stack.view
    assert (view.hacker, view.target) == ("Zoë", "Gun")


def test_the_listing_has_the_gms_files_first_even_those_that_cannot_be_read(tmp_path):
    (tmp_path / "a.TOML").write_text(CLEAN)
    (tmp_path / "broken.toml").write_bytes(b"\xff")
    (tmp_path / "._a.toml").write_bytes(b"\0")
    os.mkfifo(tmp_path / "pipe.toml")
    found = [(one.title, one.game) for one in listing(tmp_path)]
    assert found[:3] == [("Dock", "a5e"), ("Broken", ""), ("Pipe", "")]
    assert {game for _, game in found[3:]} >= titles().keys()


@pytest.mark.parametrize("name", ["heist.toml.txt", "heist.txt", "heist", "week 2/heist.toml"])
def test_a_file_of_any_name_is_listed_and_loads(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('game = "a5e"')
    for litter in (".DS_Store", "heist.toml~", "heist.toml.bak", "Thumbs.db"):
        (tmp_path / litter).touch()
    assert listing(tmp_path) == [(tmp_path / name, "Heist", "a5e"), *listing(None)]
    first = scenario_files.listed(tmp_path)[0]
    assert (first["key"], first["own"]) == (f"own/{name}", True)
    assert scenario_files.describe(*scenario_files.fetch(tmp_path, first["key"])) == held(
        'game = "a5e"'
    )


def test_what_cannot_be_read_is_listed_and_says_why(tmp_path):
    (tmp_path / "a.toml.rtf").write_text(r"{\rtf1\ansi game = }")
    (tmp_path / "b.toml").symlink_to("nowhere")
    (tmp_path / "c").symlink_to(".")
    causes = ("as plain text", "No such file", "Is a directory")
    for found, cause in zip(listing(tmp_path)[:3], causes, strict=True):
        assert not found.game
        assert cause in Session().run(f'load "{found.path}"')["error"]


@pytest.mark.parametrize("typed", ["'''Say \"run\" or “hide”'''", r'"Say \"run\" or “hide”"'])
def test_text_keeps_its_quotes(typed):
    lines = held(f'game = "a5e"\nreveal = {typed}\n[[target]]\nname = "Gun"\nreveal = {typed}')
    assert lines[-4:] == [
        "When Gun is breached: reveal",
        '  they read: Say "run" or “hide”',
        "When any target is breached: reveal",
        '  they read: Say "run" or “hide”',
    ]


def when(name, event, *lines):
    return f'[[when]]\nname = "{name}"\nevent = "{event}"\ndo = {list(lines)}\n'


ROOMS = """game = "free"
check = [{name = "Gate", dc = 5}, {name = "Hall", dc = 6, later = true}]
file = [{name = "Map", text = ["Left", "Right"]}]
"""


def test_the_story_is_in_the_order_of_play_whatever_the_order_of_the_file():
    lose, hall = when("Gate", "fails", "finish lost Ouch"), when("Hall", "passes", "unveil Map")
    assert held(ROOMS + lose + hall + when("Gate", "passes", "unveil Hall"))[1:] == [
        "check Gate: roll=1d20 dc=5",
        "When Gate passes: unveil Hall",
        "  check Hall: roll=1d20 dc=6",
        "When Hall passes: unveil Map",
        "  file Map: Left / Right",
        "When Gate fails: finish lost",
        "  the ending: Ouch",
    ]


def test_the_story_follows_what_a_trigger_makes():
    fuse = when("Gate", "passes", "timer Fuse length=9s") + when("Fuse", "ends", "unveil Hall")
    story = held(ROOMS + fuse + when("Hall", "passes", "check Hall later=yes", "file Map later=no"))
    causes = [line.split(": ")[0] for line in story if line.startswith(("When", WARNING))]
    assert causes == ["When Gate passes", "When Fuse ends", "When Hall passes"]


@pytest.mark.parametrize("near_miss", ["check Hall dc=7", "cancel Hall"])
def test_the_story_warns_of_what_only_unveils_itself(near_miss):
    circle = when("Gate", "passes", near_miss) + when("Hall", "passes", "unveil Map", "unveil Hall")
    assert [line.removeprefix(WARNING) for line in held(ROOMS + circle) if WARNING in line] == [
        "nothing ever unveils the check Hall",
        "nothing ever unveils the file Map",
        "this can never fire by itself: When Hall passes: unveil Map; unveil Hall",
    ]


def test_the_scenarios_with_no_rule_book_are_listed_first():
    assert [found.game for found in listing(None)[:3]] == [FREE] * 3
    assert PLANS.keys() <= PATHS.keys()


@pytest.mark.parametrize("title", PLANS)
def test_no_shipped_scenario_has_a_warning(title):
    assert not [line for line in held(PATHS[title].read_text()) if line.startswith(WARNING)]


@pytest.mark.parametrize("title", PLANS)
def test_a_shipped_scenario_is_won_more_often_by_a_plan_than_at_random_and_always_ends(title):
    planned = list(endings(title, lambda seed: sensible(title), 60))
    at_random = list(endings(title, careless, 60))
    assert {*planned, *at_random} == {"won", "lost"}
    assert at_random.count("won") < planned.count("won")
    assert 0.45 <= planned.count("won") / 60 <= 0.85


@pytest.mark.parametrize("title", PLANS)
def test_no_line_of_a_shipped_trigger_is_refused_in_planned_play(title):
    for seed in range(10):
        events = play(PATHS[title], seed, sensible(title)).heard
        assert not [event.text for event in events if "could not play" in event.text]


def test_the_manuals_example_and_its_errors_are_true():
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text()
    text = page.split("```toml\n")[1].split("```")[0]
    assert "```\n{}\n```".format("\n".join(held(text))) in page
    for right, wrong in (("-turret", "-turet"), ("bonus", "bonsu"), ("size = 4", "size = 400")):
        text = text.replace(right, wrong)
    with pytest.raises(Refusal) as caught:
        read_scenario(text.encode(), "ferry.toml")
    assert f"```\n{caught.value}\n```" in page


def test_morse_code_is_not_taken_for_a_deep_key(tmp_path):
    morse = ".- .-- " * 17
    (path := tmp_path / "morse.toml").write_text(f'game = "free"\nintro = "{morse}"\n')
    assert Session().run(f'load "{path}"')["ok"]
