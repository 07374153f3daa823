"""The table's own dice, entered by the buttons, a reader or the pad."""

import pytest

from hackdeck.screens.drawing.icons import icon
from hackdeck.screens.drawing.text import LARGE
from hackdeck_sim import Deck
from tests.screens.panel_user import PanelUser, holds, shows
from tests.screens.play.test_main_screen import HACK, run, state


def called(deck):
    return next(line for line in reversed(deck.run("log")["log"]) if "called" in line)


@pytest.mark.parametrize("total", range(6, 26))
def test_any_total_of_a_d20_takes_at_most_eight_presses(deck, user, total):
    run(deck, *HACK, "setting dice=real")
    user.press("go")
    assert shows(deck, "Roll 1d20")
    after_leaps = [6 + (7 + 5 * leaps) % 20 for leaps in range(4)]
    leaps = min(range(4), key=lambda n: n + abs(after_leaps[n] - total))
    off = total - after_leaps[leaps]
    user.press(("go " * leaps + "up " * off + "down " * -off or "ok ") + "ok")
    assert f"called {total} " in called(deck) if total >= 15 else state(deck)["waiting"] == "1d10"
    assert user.presses <= 8


def test_the_highest_total_is_a_natural_twenty(deck, user):
    run(deck, *HACK, "hack dice=10", "setting dice=real", "counter bonus=0")
    user.press("go go up up")
    assert shows(deck, "Natural 20!")
    user.press("ok")
    assert state(deck)["facts"]["pool"] == 3


def test_a_pool_asks_only_how_many_were_lost(deck, user):
    run(deck, "pool Doom size=5", "setting dice=real")
    user.press("go up up ok")
    assert state(deck)["pools"] == {"Doom": 3}


def test_only_holding_go_has_the_deck_roll(deck, user):
    run(deck, "pool Doom size=5", "setting dice=real")
    user.press("go go go")
    deck.serial("6 6")
    assert state(deck)["waiting"] == "3d6"
    user.hold("go")
    assert state(deck)["waiting"] is None
    assert deck.run("log")["log"][-1].startswith("Doom, 6 6 ")


def test_a_double_tap_does_not_answer_the_roll_that_it_opens(deck, user):
    run(deck, *HACK, "setting dice=real")
    user.press("ok").pick("Hack", "By terminal").reach("Do it")
    user.press("ok ok", watch=False)
    assert state(deck)["waiting"] == "1d20"


def test_a_half_entered_roll_is_corrected_survives_a_restart_and_is_abandoned(tmp_path):
    with Deck(1, tmp_path) as deck:
        run(deck, "pool Doom size=4", "setting dice=real", "end-round")
        deck.serial("6 5")
        PanelUser(deck).press("back")
    with Deck(1, tmp_path) as deck:
        assert shows(deck, "Roll 3d6") and shows(deck, "So far: 6")
        PanelUser(deck).hold("back")
        assert (state(deck)["waiting"], state(deck)["clock"]) == (None, 0)


def test_a_roll_that_nobody_asked_for_is_shown(deck):
    run(deck, "pool Doom size=4")
    deck.serial("Rolled: 4")
    assert shows(deck, "Rolled 4")
    assert holds(deck.screen(), icon("reader"))


def test_a_pad_makes_real_dice_the_default_and_may_be_replugged_mid_roll(deck, user):
    run(deck, "pool Doom size=3")
    port = deck.board.port
    port.plug_pad()
    deck.wait(1)
    assert holds(deck.screen(), icon("pad"))
    user.press("go")
    port.pad_key("6")
    deck.wait(0.1)
    port.unplug()
    deck.wait(1)
    assert not holds(deck.screen(), icon("pad"))
    port.plug_pad()
    for key in "26":
        deck.wait(1)
        assert port.pad_led
        port.pad_key(key)
    deck.wait(1)
    assert state(deck)["pools"] == {"Doom": 1}
    assert not port.pad_led


def test_buttons_finish_a_roll_that_the_port_began_and_keep_its_faces(deck, user):
    run(deck, "pool Doom size=3", "setting dice=real", "end-round")
    deck.serial("6 6")
    assert shows(deck, "Next d6")
    user.press("up ok")
    assert deck.run("log")["log"][-1].startswith("Doom, 6 6 4 ")


def test_a_waiting_roll_wakes_the_panel_and_shows_the_timer(deck):
    run(deck, *HACK, "setting dice=real")
    deck.wait(700)
    run(deck, "hack")
    assert shows(deck, "Roll 1d20")
    run(deck, "timer Bomb length=1m")
    assert shows(deck, "0:48")


def test_back_returns_to_the_pool_before(deck, user):
    run(deck, "pool A size=5", "pool B size=3", "setting dice=real")
    user.press("go up ok back up up ok ok ok")
    assert state(deck)["pools"] == {"A": 3, "B": 3}


def with_the_pad(deck, user, *lines):
    deck.board.port.plug_pad()
    run(deck, *lines)
    user.press("go")
    deck.wait(1)


def pad_keys(deck, keys):
    for key in keys:
        deck.board.port.pad_key(key)
        deck.wait(0.2)


def test_with_the_pad_in_the_panel_asks_for_a_face_and_shows_the_digits(deck, user):
    with_the_pad(deck, user, *HACK)
    assert shows(deck, "Next d20") and not shows(deck, "Total")
    pad_keys(deck, "1")
    assert shows(deck, "1_", LARGE)
    pad_keys(deck, "2")
    assert "12 + 5 = 17" in deck.run("log")["log"][-1]


def test_ok_enters_the_pads_digit_and_never_a_face_of_its_own(deck, user):
    with_the_pad(deck, user, *HACK)
    user.press("ok")
    assert state(deck)["waiting"] == "1d20"
    pad_keys(deck, "2")
    user.press("ok")
    assert deck.daemon.controller.stack.view.asking.notation == "1d10"
    pad_keys(deck, "4")
    assert any("2 + 5 = 7" in line for line in deck.run("log")["log"])


def test_a_number_on_the_pad_is_never_taken_as_a_face_with_symbols(deck, user):
    with_the_pad(deck, user, "game slicing", "hacker Ada intellect=2", "target Hub security=1")
    pad_keys(deck, "2")
    assert shows(deck, "Successes") and state(deck)["waiting"] == "2d8+1d8"


def test_a_reader_makes_real_dice_the_default(deck):
    deck.board.port.plug_reader()
    run(deck, "pool Doom size=2")
    assert deck.run("end-round")["waiting"] == "2d6"


def test_a_line_that_is_no_roll_is_shown_while_a_roll_waits(deck):
    run(deck, "setting dice=real", "pool Doom size=2", "end-round")
    deck.serial("value: 4")
    assert shows(deck, "Not a roll: value: 4") and state(deck)["waiting"] == "2d6"


def test_ok_enters_no_number_that_was_not_on_show(deck, user):
    run(deck, "pool Doom size=6", "setting dice=real")
    user.press("go")
    assert shows(deck, "?", LARGE)
    user.press("ok")
    assert state(deck)["waiting"] == "6d6" and shows(deck, "1", LARGE)
