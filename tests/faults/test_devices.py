"""Faults of the panel, the buttons, the dice port and the clock, through the whole deck."""

import time
from random import Random

import pytest

from hackdeck.config import BUTTONS
from hackdeck.rules.registry import titles
from hackdeck_sim import Deck
from hackdeck_sim.kit.random_lines import shipped_scenario


@pytest.fixture(autouse=True)
def no_bug_is_logged(caplog):
    yield
    assert not [record.exc_text for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def twins():
    """A deck to spoil, and one to compare it with."""
    with Deck(seed=1) as deck, Deck(seed=1) as sound:
        for each in (deck, sound):
            each.run("pool doom size=20")
            each.run("timer fuse length=10m")
            each.wait(2.25)
        yield deck, sound


def rounds(deck):
    return deck.run("show")["clock"] // 6


def stall(seconds):
    return lambda board: setattr(board.bus, "stall", seconds)


def nothing(board):
    pass


PANEL_FAULTS = {
    "unplugged": (lambda board: board.bus.unplug(), lambda board: board.bus.replug(), 1),
    "failing mid-write": (lambda board: board.bus.fail_after(7), nothing, 1),
    "stalling": (stall(1), stall(0), 1),
    "reset with no error": (lambda board: board.panel.power_cycle(), nothing, 30),
}


@pytest.mark.parametrize(("spoil", "mend", "patience"), PANEL_FAULTS.values(), ids=PANEL_FAULTS)
def test_play_goes_on_through_a_panel_fault(twins, spoil, mend, patience):
    deck, sound = twins
    spoil(deck.board)
    for each in twins:
        for _ in range(3):
            each.press("go")
            each.wait(4, frames=True)
    mend(deck.board)
    for each in twins:
        each.wait(patience, frames=True)
    assert rounds(deck) == 3
    assert deck.run("show") == sound.run("show")
    assert deck.screen().tobytes() == sound.screen().tobytes()


def test_a_bouncing_go_rolls_once(twins):
    deck, _ = twins
    for gaps in ((0.001, 0.002, 0.004), (0.2, 0.003, 0.001)):
        for gap in gaps:
            deck.board.push("go")
            deck.wait(gap)
            deck.board.release("go")
            deck.wait(0.002)
    deck.wait(5)
    assert rounds(deck) == 1


@pytest.mark.parametrize("stuck", ["up", "down", "back"])
def test_a_stuck_button_leaves_the_others_working(twins, stuck):
    deck, _ = twins
    deck.run("pool spare size=1")
    deck.board.push(stuck)
    deck.wait(40, frames=True)
    assert "doom" in deck.run("show")["pools"]  # a stuck `back` undoes once at most
    deck.daemon.controller.stack.home()
    deck.press("go")
    assert rounds(deck) == 1


def test_a_stuck_go_rolls_once(twins):
    deck, _ = twins
    deck.board.push("go")
    deck.wait(40, frames=True)
    assert rounds(deck) == 1


@pytest.mark.parametrize("game", titles())
def test_mashed_buttons_lose_no_game(game, tmp_path):
    random, scenario = Random(game), shipped_scenario(game)
    with Deck(1, tmp_path) as deck:
        deck.run(f'load "{scenario}"' if scenario else "pool doom size=9")
        for _ in range(600):
            random.choice((deck.board.push, deck.board.release))(random.choice(BUTTONS))
            deck.wait(random.choice((0.001, 0.03, 0.03, 0.1, 0.1, 0.3)))
        ended = deck.run("games")
    with Deck(1, tmp_path) as deck:
        assert deck.run("games") == ended


def test_a_serial_flood_changes_nothing_and_holds_nothing_up(twins):
    deck, sound = twins
    deck.run("setting dice=deck")
    random = Random(1)
    for _ in range(50):
        deck.board.port.send_bytes(b"6\r\n" * 200 + random.randbytes(2000) + b"\r\n")
        for each in twins:
            each.wait(0.1)
    for each in twins:
        each.press("go")
    assert deck.run("show") == sound.run("show")
    assert rounds(deck) == 1


def test_a_flood_of_faces_answers_one_roll_only(twins):
    deck, _ = twins
    deck.serial("hello")
    deck.run("setting dice=real")
    deck.run("end-round")
    deck.board.port.send_bytes(b"1\r\n" * 2000)
    deck.wait(0.5)
    assert rounds(deck) == 1
    deck.run("end-round")
    deck.wait(5)
    assert deck.run("show")["waiting"] == "20d6"


def test_working_a_hidden_timer_does_not_clear_the_pad(deck):
    deck.board.port.plug_pad()
    for line in ("wait 1s", "game a5e", "hacker Ada int=2", "target Door", "hack", "wait 1s"):
        deck.run(line)
    deck.board.port.pad_key("1")
    assert deck.run("timer mole length=1m hidden=yes")["waiting"] == "1d20"
    deck.wait(1)
    assert deck.board.port.pad_digits == "1"


@pytest.mark.parametrize("years", [-57, 30])
def test_the_wall_clock_jumping_moves_no_timer_and_reorders_no_game(tmp_path, monkeypatch, years):
    with Deck(1, tmp_path) as deck:
        deck.run("timer fuse length=5m")
        deck.wait(10)
        then = time.time() + years * 365 * 86400
        monkeypatch.setattr(time, "time", lambda: then)
        assert deck.run("wait 10s")["timers"] == {"fuse": 280}
        deck.run("game a5e")
        deck.run("hacker Ada")
    with Deck(1, tmp_path) as deck:
        assert [game["game"] for game in deck.run("games")["games"]] == ["a5e", "free"]
        assert deck.session.game == "a5e"
        assert deck.run("open 1")["timers"] == {"fuse": 280}


@pytest.mark.parametrize("hidden", ["yes", "no"])
def test_a_pulled_plug_gives_back_under_ten_seconds(deck, hidden):
    deck.run(f"timer fuse length=5m hidden={hidden}")
    history = deck.session.history
    (timer,) = history.ticking
    for _ in range(6):
        deck.wait(7.9, frames=True)
        due = deck.daemon.run_due()
        unsaved = history.real.spent[timer.id] - history.file.spent(timer.id)
        assert unsaved + due - deck.clock.now < 10
