"""Undo beside real time, and what the log keeps."""

import pytest

from hackdeck_sim import Deck

LOCKED_OUT = ("game a5e", "hacker Ada", "target Door dc=15", "hack dice=1,5")


def play(deck, *lines):
    for line in lines:
        reply = deck.run(line)
        assert reply["ok"], reply
    return reply


def log(deck):
    return deck.run("log")["log"]


def test_undoing_live_gives_back_the_game_timer_as_it_was(deck):
    play(deck, *LOCKED_OUT, 'timer "Door alert" runs=live')
    assert play(deck, "wait 40s")["facts"]["status"] == "idle"
    facts = play(deck, "undo")["facts"]
    assert (facts["status"], facts["alert"]) == ("locked-out", 30)
    assert play(deck, "redo")["facts"]["alert"] == 0


def test_a_timer_moved_to_game_time_and_back_keeps_the_real_time_spent(deck):
    play(deck, "timer Bomb length=60s", "wait 10s", "timer Bomb runs=game", "end-round")
    assert play(deck, "wait 30s")["timers"] == {"Bomb": 44}
    assert play(deck, "undo", "undo", "wait 5s")["timers"] == {"Bomb": 45}


@pytest.mark.parametrize("lines", [("extend Bomb by=30s",), ("set timers.Bomb=40",)])
def test_undoing_more_time_past_the_old_deadline_ends_the_timer_with_its_event(deck, lines):
    play(deck, "timer Bomb length=60s", "wait 50s", *lines, "wait 20s")
    reply = play(deck, "undo")
    assert (reply["timers"], reply["events"][-1]) == ({"Bomb": 0}, "Bomb has run out")
    assert log(deck).count("Bomb has run out") == 1
    assert deck.daemon.controller.stack.view.beats[-1].events[-1].banner == "TIME UP"


def test_has_run_out_stays_in_the_log_once_through_undo_redo_and_a_restart(tmp_path):
    with Deck(1, tmp_path) as deck:
        play(deck, "timer Bomb length=5s", "pool A size=3", "pool B size=3", "wait 9s")
        for line in ("undo", "undo", "redo", "redo", "undo"):
            assert "Bomb has run out" not in play(deck, line)["events"]
            assert log(deck).count("Bomb has run out") == 1
    with Deck(1, tmp_path) as deck:
        assert log(deck).count("Bomb has run out") == 1
        play(deck, "undo", "undo")
        assert "Bomb has run out" not in log(deck)


def test_a_roll_that_was_undone_and_replaced_stays_in_the_log(deck):
    play(deck, "pool Doom size=2", "end-round dice=6,6", "undo")
    assert not any("6 6" in line for line in log(deck))
    play(deck, "end-round dice=1,1")
    undone = "Undone: Doom, 6 6 loses two dice: it is empty"
    assert log(deck)[-2:] == [undone, "Doom, 1 1 loses no dice: two dice left"]
    assert play(deck, "undo")["events"] == ["Undid: Doom, 1 1 loses no dice: two dice left"]
    play(deck, "undo", "pool Air size=1")
    assert undone in log(deck)


def test_an_undone_secret_roll_stays_a_secret(deck):
    play(deck, 'timer Guards length="1d4 rounds" hidden=yes', "undo", "pool Air size=2")
    assert any(line.startswith("Undone: Length of Guards") for line in log(deck))
    assert not any("Guards" in line for line in deck.daemon.controller.stack.players.log(50))


@pytest.mark.parametrize("line", ['reveal "The duke did it"', "hack dice=20"])
def test_a_text_that_was_revealed_by_mistake_is_a_secret_again(deck, line):
    play(deck, "game a5e", "hacker Ada", 'target Door reveal="The duke did it"', line, "undo")
    stack = deck.daemon.controller.stack
    assert "duke" not in stack.view.beats[-1].events[0].text
    play(deck, "end-round")
    assert "duke" not in " ".join(stack.players.log(50))


def test_a_roll_stays_in_the_log_when_its_move_is_abandoned_at_the_next_question(deck):
    play(deck, *LOCKED_OUT[:3], "setting dice=real", "hack", "roll 1", "undo")
    told = deck.daemon.controller.stack.players.log(50)
    assert told[-2:] == [
        "Undone: Ada hacks Door, 1 + 0 = 1 against DC 15: failed",
        "Undone: Ada is locked out of Door",
    ]


def test_an_undone_outcome_of_a_secret_roll_stays_in_the_players_log(deck):
    play(deck, "game a5e", "hacker Ada", "target Gun contested=yes secret=yes", "hack dice=20")
    play(deck, "maneuver name=blackout dice=20", "undo", "advance 6s")
    told = deck.daemon.controller.stack.players.log(50)
    assert any(line.startswith("Undone:") and "resists" in line for line in told)


def test_one_expiry_is_logged_once_however_often_more_time_is_undone(deck):
    play(deck, "timer B length=10s", "wait 15s", "extend B by=30s", "undo", "redo", "undo")
    assert log(deck).count("B has run out") == 1


def test_an_undo_names_the_outcome_rather_than_the_time_that_it_took(deck):
    play(deck, "game swn", "hacker Ada", "target Net", "make-ghost level=1 dice=6,6", "undo")
    assert (
        deck.daemon.controller.stack.view.beats[-1].events[0].text
        == "Undid: Ada makes a level 1 ghost"
    )
