"""A bug in one action, fact, board, screen or watcher costs a line of the log and no more."""

from dataclasses import replace

import pytest

from hackdeck.rules import registry
from hackdeck.rules.records import Focus
from hackdeck.rules.trackers import Pool
from hackdeck.screens.play.main_screen import MainScreen
from hackdeck_sim import Deck

pytestmark = pytest.mark.logs_errors
A5E, LOAD = registry.game_named("a5e"), registry._load
OPENING = ("game a5e", "hacker Ada int=2 bonus=5", "target Door dc=10", "pool doom size=5")


def crash(*_, **__):
    return 1 / 0


def crash_if_doom_is_one(sound):
    def spoilt(scene, *more):
        return crash() if any(p.size == 1 for p in scene.every(Pool)) else sound(scene, *more)

    return spoilt


@pytest.fixture
def begin(monkeypatch, tmp_path):
    """Gives a deck in the middle of a game, with some of the game's parts replaced."""
    decks = []

    def begin(*lines, **parts):
        for deck in decks:
            deck.close()
        spoilt = replace(A5E, **parts)
        monkeypatch.setattr(registry, "_load", lambda name: spoilt if name == "a5e" else LOAD(name))
        decks.append(deck := Deck(1, tmp_path))
        assert all(deck.run(line)["ok"] for line in lines)
        deck.wait(5)
        return deck

    yield begin
    decks[-1].close()


def spoilt_parts():
    game = A5E
    fact = game.facts[0]._replace(get=crash_if_doom_is_one(game.facts[0].get))
    yield pytest.param({"facts": (fact, *game.facts[1:])}, id="fact")
    for part in ("overview", "badge"):
        yield pytest.param({part: crash_if_doom_is_one(getattr(game, part))}, id=part)


def test_an_action_that_crashes_halfway_changes_nothing(begin, monkeypatch, caplog):
    def rule(scene, **_):
        scene.put(Focus())
        crash()

    deck = begin(*OPENING)
    before = deck.run("log")
    monkeypatch.setattr(deck.session.runner.verbs["hack"], "rule", rule)
    assert "a bug stopped that (ZeroDivisionError)" in deck.run("hack")["error"]
    picture = deck.screen()
    deck.press("go")
    assert deck.screen() != picture
    assert "ZeroDivisionError" in caplog.text
    assert deck.run("log") == before
    assert deck.run("end-round")["ok"]


@pytest.mark.parametrize("parts", list(spoilt_parts()))
def test_a_step_that_cannot_be_shown_is_not_kept(begin, parts):
    deck = begin(*OPENING, **parts)
    before = deck.run("log")
    assert "a bug" in deck.run("pool doom size=1")["error"]
    assert deck.run("log") == before == begin().run("log")


@pytest.mark.parametrize("parts", list(spoilt_parts()))
def test_a_save_that_cannot_be_shown_opens_and_plays(begin, parts):
    begin(*OPENING, "pool doom size=1")
    deck = begin("setting odds=yes", "timer fuse length=1m", **parts)
    assert deck.screen().getbbox()
    assert deck.run("pool doom size=2")["facts"]["status"] == "idle"


def test_a_timer_whose_end_crashes_ends_all_the_same(begin, caplog):
    deck = begin(*OPENING, "timer fuse length=9s", expired=crash)
    assert "A bug stopped what follows from that" in deck.run("wait 1h")["events"]
    assert len(caplog.records) == 1
    assert begin().run("end-round")["timers"] == {"fuse": 0}


def test_a_waiting_line_that_crashes_after_a_restart_is_abandoned(begin, monkeypatch):
    deck = begin(*OPENING, "setting dice=real", "hack")
    monkeypatch.setattr(deck.session.runner.verbs["hack"], "rule", crash)
    reply = begin().run("show")
    assert (reply["waiting"], reply["pools"]) == (None, {"doom": 5})


@pytest.mark.parametrize("part", ["draw", "press", "holds"])
def test_a_screen_that_crashes_is_logged_and_the_game_stands(begin, monkeypatch, caplog, part):
    deck = begin(*OPENING)
    before, picture = deck.run("log"), deck.screen()
    with monkeypatch.context() as patch:
        patch.setattr(MainScreen, part, crash)
        deck.press("up")
        assert deck.screen() != picture
    assert "ZeroDivisionError" in caplog.text
    assert deck.run("log") == before
    deck.press("go")
    assert deck.run("log") != before


def test_a_watcher_that_crashes_stops_nothing(begin, caplog):
    deck = begin(*OPENING, "timer fuse length=1m")
    deck.daemon.watchers.append(crash)
    assert deck.run("wait 5s")["timers"] == {"fuse": 50}
    assert "ZeroDivisionError" in caplog.text
