"""Lengths, names, secrets and explanations in the panel's menus and forms."""

import pytest

from hackdeck.rules.game import game_of
from hackdeck.rules.registry import FREE, titles
from hackdeck.screens.drawing.text import BODY
from hackdeck_sim.kit.reports import lines_of
from tests.screens.panel_user import shows
from tests.screens.play.test_main_screen import HACK, run, state


def values_on_the_way(user, button, presses):
    return [user.press(button).stack.top.rows[0].value for _ in range(presses)]


def test_a_menu_shows_four_rows(deck, user):
    user.press("go")
    assert all(shows(deck, row, BODY) for row in ("Countdown", "Dice pool", "Hack", "Scenarios"))


def test_holding_up_for_two_and_a_half_seconds_stays_near_an_hour(deck, user):
    user.press("go ok")
    deck.hold("up", 2.5)
    assert user.stack.top.rows[0].value == "2:00:00"


def test_game_time_steps_through_rounds_and_dice_in_order(deck, user):
    run(deck, 'timer Old length="1 round" runs=game')
    user.press("ok").pick("Add a timer")
    assert values_on_the_way(user, "up", 5) == [
        *("2 rounds", "1d4 rounds", "3 rounds", "1d6 rounds", "4 rounds")
    ]


def test_a_live_timer_has_dice_lengths_below_its_shortest(deck, user):
    user.press("go ok")
    assert values_on_the_way(user, "down", 14)[-4:] == [
        "None",
        "1d4 minutes",
        "1d10 minutes",
        "1d10 minutes",
    ]
    assert values_on_the_way(user, "up", 3) == ["1d4 minutes", "None", "0:05"]


def test_any_length_can_be_set_exactly(deck, user):
    user.press("go ok back").pick("Exact length").press("up up ok down go")
    assert shows(deck, "7:59")
    assert values_on_the_way(user.pick("Length"), "up", 1) == ["10:00"]


def test_time_is_taken_off_a_live_timer_in_its_own_units(deck, user):
    run(deck, "timer Bomb length=5m paused=yes")
    user.press("ok").pick("Bomb", "More or less")
    assert values_on_the_way(user, "down", 6)[-2:] == ["None", "-0:05"]
    user.press("go")
    assert state(deck)["timers"] == {"Bomb": 295}


def test_a_name_in_use_is_not_offered_again(deck, user):
    run(deck, "timer Guards length=5m", "timer Alarm length=5m hidden=yes", "timer length=9m")
    assert user.press("ok").pick("Timer", "Rename").labels()[:2] == ["Alarm", "Bomb"]


def test_automatic_names_differ_in_their_first_word(deck):
    run(deck, *["pool size=2"] * 3, "pool size=2 hidden=yes", "pool size=2")
    assert [*state(deck)["pools"]] == ["Pool", "Red pool", "Blue pool", "Hidden pool", "Green pool"]


@pytest.mark.parametrize("game", sorted(titles().keys() - {FREE}))
def test_holding_go_adds_a_target_as_a_secret_in_every_game(deck, user, game):
    run(deck, f"game {game}", "hacker Ada")
    user.press("go").hold("go")
    scene = deck.session.scene()
    assert scene.target(game_of(scene).target).secret


def test_a_hidden_alert_is_not_among_the_fixes(deck, user):
    run(deck, *HACK, "hack dice=1,4", 'timer "Turret alert" hidden=yes')
    assert "Turret alert" not in user.press("back").pick("Fix").labels()


@pytest.mark.parametrize(
    ("script", "rows", "words"),
    [
        ("game a5e; hacker Ada; target Door", ["Hack"], "Begin a hack with a"),
        ("game a5e; hacker Ada; target Door; hack", ["Maneuver", "Spam"], "Spam costs one die."),
        ("game swn; hacker Ada; target Hub", ["Hack", "Sabotage"], "difficulty 10."),
        (
            "game slicing; hacker Ada; target Hub; set triumph=1",
            ["Spend", "Make a back"],
            "Backdoor costs 3",
        ),
    ],
)
def test_holding_ok_explains_an_action_and_does_not_take_it(deck, user, script, rows, words):
    run(deck, *lines_of(script))
    revision = deck.session.revision
    user.press("ok")
    for row in rows[:-1]:
        user.pick(row)
    user.reach(rows[-1])
    deck.wait(2.5)
    assert shows(deck, "HOLD OK")
    user.hold("ok")
    assert shows(deck, words) and deck.session.revision == revision


def test_a_break_can_be_taken_while_dice_are_half_entered(deck, user):
    run(deck, "pool Air size=3", "setting dice=real", "end-round", "roll 6 2")
    user.hold("ok").pick("Break")
    assert shows(deck, "BREAK")
    user.press("go")
    assert shows(deck, "So far: 6 2")
    assert deck.run("roll 6")["pools"] == {"Air": 1}


def test_half_of_a_call_is_kept_through_the_menu(deck, user):
    run(
        deck,
        "game slicing",
        "hacker Ada intellect=4",
        "target Hub security=1",
        "setting dice=real",
        "access",
    )
    user.press("up up ok").hold("ok").pick("Break").press("go")
    assert shows(deck, "Advantage") and user.stack.top.values["successes"] > 1


def test_a_called_total_is_asked_for_with_its_bonus_and_dc(deck):
    run(deck, *HACK, "setting dice=real", "hack")
    assert shows(deck, "Roll 1d20+5, DC 15")


def test_a_choice_that_starts_with_a_value_has_no_blank_option(deck, user):
    user.press("go ok back").reach("Hidden")
    seen = [user.press("ok").stack.top.rows[3].value for _ in range(3)]
    assert seen == ["Yes", "Value only", "No"]
