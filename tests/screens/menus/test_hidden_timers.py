"""A hidden timer runs when play does, and only the GM can read it."""

import pytest

from hackdeck_sim import Deck
from tests.screens.panel_user import PanelUser, shows
from tests.screens.play.test_main_screen import HACK, run, state

SCENARIO = """game = "free"
[[pool]]
name = "Air"
size = 3
[[timer]]
name = "Guards"
length = "5m"
hidden = true
"""


def runs(deck, name="Guards"):
    before = state(deck)["timers"][name]
    deck.wait(5)
    return state(deck)["timers"][name] == before - 5


@pytest.mark.parametrize("button", ["ok", "go"])
def test_it_runs_once_a_scenarios_title_is_left(deck, user, tmp_path, button):
    (file := tmp_path / "heist.toml").write_text(SCENARIO)
    run(deck, f'load "{file}"')
    assert not runs(deck)
    user.press(button)
    assert runs(deck)


@pytest.mark.parametrize("lines", [[], ["setting dice=real", "end-round"]], ids=["idle", "rolling"])
def test_it_runs_again_with_the_first_press_after_a_restart(tmp_path, lines):
    with Deck(1, tmp_path) as deck:
        run(deck, "pool Air size=3", "timer Guards length=5m hidden=yes", *lines)
    with Deck(1, tmp_path) as deck:
        assert not runs(deck)
        deck.press("ok")
        assert runs(deck)


def test_it_waits_while_the_table_sees_another_waiting_and_starts_with_that(tmp_path):
    with Deck(1, tmp_path) as deck:
        run(deck, "timer Bomb length=9m", "timer Guards length=5m hidden=yes")
    with Deck(1, tmp_path) as deck:
        user = PanelUser(deck).press("ok")
        assert not runs(deck) and shows(deck, "Resume")
        user.press("go")
        assert runs(deck) and runs(deck, "Bomb")


def test_the_gm_reads_its_time_on_the_deck(deck, user):
    run(deck, "pool Air size=3", "timer Guards length=5m hidden=yes")
    user.press("ok").pick("Hidden things").press("ok")
    for _ in range(3):
        deck.wait(1)
        assert shows(deck, "{}:{:02}".format(*divmod(state(deck)["timers"]["Guards"], 60)))


def test_a_hidden_alerts_time_stays_out_of_the_log_and_the_fix_list(deck, user):
    run(deck, *HACK, "hack dice=1,5", 'timer "Turret alert" hidden=yes', "set alert=54")
    assert not any("54" in text or "9 rounds" in text for text in user.stack.view.recent)
    rows = user.press("back").pick("Fix").stack.top.rows
    assert {row.label: row.value for row in rows}["Alert"] == "?"


def test_a_hidden_timers_length_is_not_where_the_next_form_starts(deck, user):
    run(deck, "pool Air size=3", "timer Guards length=7m hidden=yes", "timer Guards length=8m")
    user.press("ok").pick("Add a timer")
    assert shows(deck, "5:00")


def test_hiding_a_rules_timer_leaves_the_main_move_as_it_was(deck, user):
    run(deck, "game swn", "hacker Ada", "target Net", "hack goal=suppress dice=6,6,3")
    run(deck, 'timer "Net control" hidden=yes')
    assert user.stack.view.go.verb == "end-round"
