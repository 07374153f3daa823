"""What the main screen gives its space to, and the line that keeps the last roll."""

import pytest

from hackdeck.screens.drawing.icons import icon
from hackdeck.screens.drawing.text import BODY, HUGE, LARGE, SMALL
from hackdeck_sim import Deck
from hackdeck_sim.kit.reports import lines_of
from tests.screens.panel_user import holds, shows, shows_time

A5E = "game a5e; hacker Ada int=2 bonus=5"
TURRET = "target Turret preset=automated-turret response=1m"


def after(deck, script):
    for line in lines_of(script):
        assert (reply := deck.run(line))["ok"], reply
    deck.wait(30)
    return deck


@pytest.mark.parametrize(
    ("script", "line"),
    [
        (f"{A5E}; {TURRET}; hack dice=10", "Rolled 15: five dice"),
        (f"{A5E}; {TURRET}; hack dice=1,4", "Rolled 6: failed"),
        (
            f"{A5E}; {TURRET}; hack dice=10; target Door; switch-hack dice=4,9",
            "Rolled 14: full control",
        ),
        (f"{A5E}; {TURRET}; hack dice=10; end-round dice=6,1,1,1,1", "1 lost, four dice left"),
        (f"{A5E}; {TURRET}; hack dice=10; end-round lost=2; undo", "Rolled 15: five dice"),
        (f"{A5E}; {TURRET}; hack dice=10; hacker Bo", "Ada: 15, five dice"),
        (f"{A5E}; {TURRET}; hack dice=10; clock Alarm; tick Alarm", "Rolled 15: five dice"),
        (f"{A5E}; {TURRET}; hack dice=1,4; target Door", "Turret: 6, failed"),
        ("pool Air size=2; pool Oil size=2; end-round dice=6,1,1,1", "Air 1 lost, Oil none lost"),
        ("check Lock dc=9; try Lock dice=8", "Lock: 8, it fails"),
        ("tension Dread; tick Dread roll=yes dice=1", "Dread: 1 one"),
        ("game swn; hacker Ada; target Hub; hack goal=subvert dice=6,6,1", "Rolled 12: success"),
    ],
)
def test_the_last_roll_stays_until_the_next(deck, script, line):
    assert shows(after(deck, script), line, SMALL)


def test_the_last_roll_is_there_after_a_restart(tmp_path):
    with Deck(1, tmp_path) as deck:
        after(deck, f"{A5E}; {TURRET}; hack dice=10")
    with Deck(1, tmp_path) as deck:
        deck.press("go")
        assert shows(deck, "Rolled 15: five dice")


def test_a_hidden_roll_leaves_the_line_as_it_was(deck):
    after(deck, "check Lock dc=9; try Lock dice=8; pool Air size=3 hidden=yes; tick Air")
    assert shows(deck, "Lock: 8, it fails")


def test_an_old_doors_alert_leaves_the_pool_its_space(deck):
    after(deck, f'{A5E}; target Door dc=20 alert="9 rounds"; hack dice=1; {TURRET}; hack dice=10')
    assert shows(deck, "5", HUGE) and not shows_time(deck, "9 rounds")
    assert shows_time(
        after(deck, 'end-hack dice=1; cancel "Turret response"; target Door'), "9 rounds"
    )


def test_a_live_bomb_outranks_a_nearer_response(deck):
    after(deck, f"{A5E}; {TURRET}; hack dice=1,10; timer Bomb length=5m")
    assert shows_time(deck, "4:30")


def test_a_torch_with_most_of_an_hour_left_gives_way_to_a_response(deck):
    after(deck, f"{A5E}; {TURRET}; hack dice=1,1; end-round; timer Torch length=1h")
    assert shows_time(deck, "9 rounds")


@pytest.mark.parametrize(
    ("length", "number", "unit"),
    [('"4 rounds"', "4", "rounds"), ("10m", "10", "min"), ("3d", "3", "days")],
)
def test_game_time_is_in_words_and_not_a_clock(deck, length, number, unit):
    after(deck, f"timer Patrol length={length} runs=game")
    assert shows(deck, number, LARGE) and shows(deck, unit)


def test_the_spending_menu_shows_what_is_left_in_hand(deck, user):
    after(deck, "game slicing; hacker Ada; target Hub; set advantage=3 triumph=1")
    user.press("ok").pick("Spend symbols")
    heading = deck.screen().crop((0, 0, 128, 10))
    assert shows(deck, "SPEND 3") and holds(heading, icon("advantage"))
    assert holds(heading, icon("triumph")) and shows(deck, "Boost next check", BODY)
    deck.run("spend option=opportunity")
    deck.wait(9)
    assert shows(deck, "SPEND 2")


def test_undoing_a_round_says_that_it_had_several_rolls(deck):
    after(deck, "pool Air size=1; pool Oil size=1; pool Gas size=1; end-round dice=1,2,3")
    assert deck.run("undo")["events"][0].endswith("one die left, and 2 other rolls")
