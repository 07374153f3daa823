"""What a row, a form or the foot of the panel says is what pressing it does."""

import pytest

from tests.screens.panel_user import shows, shows_time
from tests.screens.play.test_main_screen import HACK, run, state

PANEL = ("game a5e", "setting odds=yes", "hacker Ada", "target Door dc=15 panel=yes")


def last_roll(deck):
    return next(line for line in reversed(deck.run("log")["log"]) if " against " in line)


def cursor_row(user):
    return user.labels()[user.stack.top.cursor]


def test_the_foot_gives_the_odds_at_which_go_rolls(deck, user):
    run(deck, *PANEL)
    user.press("ok").pick("Open panel").press("up " * 10 + "go")
    assert " + 10 = " in last_roll(deck)
    run(deck, "undo")
    assert shows(deck, "Open panel 30%")
    user.press("go")
    assert " + 0 = " in last_roll(deck)


def test_a_remembered_bonus_is_shown_and_belongs_to_one_hacker_in_one_game(deck, user):
    run(deck, *PANEL)
    user.press("ok").pick("Open panel").press("up " * 10 + "go")
    run(deck, "set panel-shut=yes", "end-round")
    assert shows(deck, "Open panel +10 80%")
    user.press("go")
    assert " + 10 = " in last_roll(deck)
    run(deck, "set panel-shut=yes", "hacker Bo")
    assert "Open panel" in user.press("ok").labels()
    run(deck, *PANEL)
    user.press("go")
    assert " + 0 = " in last_roll(deck)


def test_a_rushed_hack_does_not_stick_and_a_goal_names_its_true_difficulty(deck, user):
    run(deck, "game swn", "hacker Ada", "target Net")
    user.press("go").pick("Suppress (8)").pick("Pace").press("ok")
    assert shows(deck, "SUPPRESS (10)")
    user.press("go")
    assert "difficulty 10" in last_roll(deck)
    run(deck, "game swn", "hacker Ada", "target Net type=corporation")
    user.press("go").pick("Suppress (9)", by="go")
    assert "difficulty 9" in last_roll(deck)


def test_a_value_typed_and_then_left_is_not_what_the_row_sends(deck, user):
    run(deck, *PANEL)
    user.press("ok").pick("Open panel").press("up up up back back")
    assert shows(deck, "30%") and shows(deck, "+0")
    user.press("go")
    assert " + 0 = " in last_roll(deck)


def test_a_waiting_roll_is_abandoned_from_the_menu(deck, user):
    run(deck, *HACK, "setting dice=real", "hack")
    user.press("back").pick("Abandon the roll")
    assert state(deck)["waiting"] is None and shows(deck, "abandoned")


def test_a_pool_is_filled_again_to_its_own_size_and_speed(deck, user):
    user.press("go").pick("Dice pool").press("down down down go")
    user.press("ok").pick("Add a pool").press("up up up up up ok ok go")
    assert deck.run("log 1")["log"] == ["Red pool is a medium pool of eight dice"]
    run(deck, "end-round dice=6,1,1,1,1,1,1,1,1,1,1")
    user.press("ok").pick("Pool", "Fill again").press("go")
    assert state(deck)["pools"] == {"Pool": 3, "Red pool": 8}
    assert deck.run("log 1")["log"] == ["Pool is a slow pool of three dice"]


def test_a_new_preset_shows_the_numbers_that_it_saves(deck, user):
    run(deck, *HACK)
    user.press("ok").pick("Targets", "Turret").press("down ok").pick("Preset", "Shield")
    assert {row.label: row.value for row in user.stack.top.rows}["DC"] == "25"
    user.press("go")
    assert deck.run("odds hack")["chance"] == pytest.approx(0.05)


def test_a_timer_starts_again_at_its_own_length(deck, user):
    deck.run("timer Bomb length=2m")
    deck.run("extend Bomb by=30s")
    user.press("ok").pick("Bomb", "Start again")
    assert state(deck)["timers"] == {"Bomb": 120}


OTHERS_MOVES = {
    "a hack elsewhere": (*HACK, "hack dice=20", "target Gun preset=automated-turret"),
    "a lockout": ("game fallout", "hacker Ada", "target Desk security=hard", "get-in dice=1,"),
    "a pending hack": (
        *("game fallout", "hacker Ada combat=yes", "target Desk security=hard"),
        *("set ap=2", "get-in"),
    ),
    "the crew's answer": (
        *("game futurepath", "hacker Ada", "target Raider", "access dice=20"),
        "gather system=engines dice=2",
    ),
}


@pytest.mark.parametrize("lines", OTHERS_MOVES.values(), ids=OTHERS_MOVES)
def test_ok_never_opens_on_the_defenders_move_or_the_gms(deck, user, lines):
    run(deck, *lines)
    assert cursor_row(user.press("ok")) in ("End round", "Gather", "Leave and hack")


@pytest.mark.parametrize("path", [["Countdown"], ["Dice pool"], ["Hack", "Fallout"]])
def test_backing_out_of_a_new_game_leaves_the_old_one_in_play(deck, user, path):
    run(deck, *HACK, "hack dice=10")
    user.press("back").pick("New game", *path).press("back back back back")
    assert state(deck)["facts"]["pool"] == 5


def test_a_new_countdown_begins_a_new_game_when_it_is_started(deck, user):
    run(deck, *HACK)
    user.press("back").pick("New game", "Countdown").press("go")
    assert (state(deck)["facts"], state(deck)["timers"]) == ({"result": None}, {"Timer": 300})
    assert shows_time(deck, "5:00")


def test_fix_says_whose_dice_it_changes(deck, user):
    run(deck, *HACK, "hack dice=10", "pool Air size=3")
    labels = user.press("back").pick("Fix").labels()
    assert {"Add a die: Ada", "Add a die: Air"} <= set(labels)
    assert shows(deck, "FIX ADA ▶ TURRET")


@pytest.mark.parametrize("path", [[], ["Fix"], ["Settings"], ["Log"]])
def test_holding_back_in_a_menu_only_leaves_it(deck, user, path):
    run(deck, "pool Doom size=3", "end-round dice=6,1,1")
    user.press("back")
    for label in path:
        user.pick(label)
    user.hold("back")
    assert state(deck)["pools"] == {"Doom": 2}
    assert shows(deck, "MENU") == bool(path)
