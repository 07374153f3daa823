"""Games from other packages, and the mistakes of a first draft, through the real entry point."""

import importlib
import sys
from itertools import count

import pytest

from hackdeck.rules import registry
from hackdeck.rules.game import RESERVED
from hackdeck.rules.verbs import verbs_of
from hackdeck.table.script.commands import VERBS
from hackdeck_sim import Deck
from tests.screens.panel_user import PanelUser, shows, shows_time

DRAFT = """{top}
from dataclasses import dataclass
from typing import Annotated
from hackdeck.api import *

@record("thief")
class Thief(Named):
    skill: Annotated[int, Number(0, 9)] = 0

@record("door")
class Door(BaseTarget):
    dc: Annotated[int, Number(0, 30)] = 7

{middle}

@action("Force")
def force(scene: Scene, {parameters}) -> None:
    bonus = scene.hacker(Thief).skill + push
    check = scene.roll(Check(bonus, scene.target(Door).dc, dice=(6, 6)), "Forcing")
    scene.decide({result})
    {after}

GAME = Game(title="Doors", hacker=Thief, target=Door, actions={actions}, {more})
"""
USUAL = {
    "top": "",
    "middle": "",
    "parameters": "*, push: Annotated[int, Number(0, 3)] = 0",
    "result": "check.passed",
    "after": "",
    "actions": "[force]",
    "more": "",
}
OPENING = ("game doors", "hacker Ada", "target Gate")
_numbers = count()


def forget_the_games():
    importlib.invalidate_caches()
    for cached in (registry._entry_points, registry._load, verbs_of):
        cached.cache_clear()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a one-file game, with some parts of its source changed."""

    def install(name="doors", **changes):
        module, site = f"doors_{next(_numbers)}", tmp_path / "site"
        (info := site / f"{module}-1.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text(f"Name: {module}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[hackdeck.games]\n{name} = {module}:GAME\n")
        (site / f"{module}.py").write_text(DRAFT.format(**USUAL | changes))
        monkeypatch.setattr(sys, "path", [str(site), *sys.path])
        forget_the_games()

    yield install
    monkeypatch.undo()
    forget_the_games()


def play(deck, *lines):
    for line in lines:
        reply = deck.run(line)
        assert reply["ok"], reply["error"]
    return reply


def test_a_margin_has_exact_odds_with_no_marks(install, deck):
    install(result="check.margin >= 2")
    assert play(deck, *OPENING, "odds force")["chance"] == pytest.approx(10 / 36)


def test_postponed_annotations_keep_their_fields(install, deck):
    install(top="from __future__ import annotations")
    reply = play(deck, *OPENING, "hacker Ada skill=2", "odds force push=3")
    assert reply["chance"] == 1


def test_a_record_needs_no_list_and_may_be_called_timer(install, tmp_path):
    middle = '@record("timer")\nclass Timer:\n    turns: int = 0'
    after = 'scene.put(Timer(scene.get(Timer).turns + 1)); scene.say(f"{scene.get(Timer)}")'
    install(middle=middle, after=after)
    with Deck(1, tmp_path / "data") as deck:
        play(deck, *OPENING, "timer Guards length=1m", "force")
    with Deck(1, tmp_path / "data") as deck:
        reply = play(deck, "force")
        assert (reply["timers"], reply["events"][-1]) == ({"Guards": 60}, "Timer(turns=2)")


@pytest.mark.logs_errors
def test_a_class_that_is_no_record_is_refused_when_it_is_first_used(install, deck):
    install(
        middle="@dataclass(frozen=True)\nclass Dent:\n    size: int", after="scene.put(Dent(1))"
    )
    play(deck, *OPENING)
    assert (
        'Dent cannot be saved: mark its class with @record("a-tag")' in deck.run("force")["error"]
    )
    assert play(deck, "log 1")["log"] == ["Gate is added"]


def test_a_game_sets_its_own_round(install, deck):
    install(more="round_seconds=60")
    reply = play(deck, *OPENING, 'timer Patrol length="4 rounds" runs=game', "end-round")
    assert (reply["clock"], reply["timers"]) == (60, {"Patrol": 180})
    assert play(deck, "extend Patrol by=1m")["events"] == ["Patrol now has 4 rounds"]
    deck.wait(9)
    assert shows_time(deck, "4 rounds")


def test_a_rule_counts_in_its_own_games_rounds(install, deck):
    guard = 'timers.start(scene, ("guard",), "Guard", scene.rounds(3))'
    install(more="round_seconds=60", after=guard)
    assert play(deck, *OPENING, "force")["timers"] == {"Guard": 180}


def test_lines_do_not_depend_on_the_names_of_classes(install, deck):
    install(middle='@record("tool")\nclass Crowbar(Named): ...', more="entries=[Crowbar]")
    play(deck, *OPENING, "define-tool Jemmy")
    for name, what in (("Ada", "hacker"), ("Gate", "target"), ("Jemmy", "tool")):
        assert play(deck, f"remove {name} what={what}")["events"] == [f"{name} leaves the scene"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"top": "import missing_library"}, "No module named 'missing_library'"),
        ({"top": "def"}, "SyntaxError"),
        ({"parameters": "*, push: int = 0"}, "push of force must follow a *, and be annotated"),
        ({"middle": "@record\nclass Dent: ..."}, "a record needs a tag"),
        ({"middle": '@record("door")\nclass Dent: ...'}, 'two records have the tag "door"'),
        ({"middle": '@record("deck.timer")\nclass Dent: ...'}, 'cannot begin with "deck."'),
        ({"middle": "class Thief(Named): ..."}, "Thief cannot be saved"),
        ({"actions": "[force, force]"}, 'two actions are called "force"'),
        ({"actions": "[lambda scene: None]"}, "is not marked @action"),
        (
            {"middle": '@action("Open")\ndef open(scene): ...', "actions": "[open]"},
            'an action cannot be called "open"',
        ),
        ({"more": "round_seconds=0"}, "round_seconds must be"),
    ],
)
def test_a_broken_game_is_named_with_the_cause_and_skipped(install, deck, caplog, changes, cause):
    install(**changes)
    assert cause in deck.run("game doors")["error"]
    assert "the game doors is skipped" in caplog.text
    user = PanelUser(deck).press("go").pick("Hack")
    assert user.labels()[4:] == ["Star Wars slicing", "Broken: doors"]
    user.pick("Broken")
    assert shows(deck, "DOORS")


def test_our_games_come_first_and_keep_their_names(install, caplog):
    install()
    install(name="swn")
    assert list(registry.titles().items())[-3:] == [
        ("swn", "Stars Without Number"),
        ("slicing", "Star Wars slicing"),
        ("doors", "Doors"),
    ]
    assert "another game is called swn" in caplog.text


def test_no_action_can_take_the_name_of_one_of_the_decks_verbs():

    own = {action.name for action in registry.game_named("fallout").actions}
    assert {*VERBS, *verbs_of("fallout")} - own <= RESERVED
