"""Whole scenes by the buttons, judged by the panel's pixels."""

import pytest

from hackdeck.rules.words import count
from hackdeck.screens.drawing.dice import D6, die_sprite
from hackdeck.screens.drawing.text import HUGE, LARGE
from hackdeck_sim import Deck
from tests.screens.panel_user import PanelUser, holds, shows, shows_time

HACK = ("game a5e", "hacker Ada int=2 bonus=5", "target Turret preset=automated-turret")


def run(deck, *lines):
    for line in lines:
        reply = deck.run(line)
        assert reply["ok"], reply["error"]
    deck.wait(12)
    return reply


def state(deck):
    return deck.run("show")


def test_a_countdown_runs_three_presses_after_first_power_on(deck, user):
    user.press("go ok go")
    deck.wait(2)
    assert state(deck)["timers"] == {"Timer": 298}
    assert shows_time(deck, "4:58")


def test_a_contested_hack_from_first_power_on_to_the_end_of_its_alert():
    with Deck(seed=4) as deck:
        user = PanelUser(deck).press("go").pick("Hack", "Level Up").press("up go")
        user.pick("Turret").press("go")
        assert user.presses == 9
        assert state(deck)["facts"]["status"] == "hacking"
        while pool := state(deck)["facts"]["pool"]:
            deck.wait(5)
            assert shows(deck, str(pool), HUGE)
            clock = state(deck)["clock"]
            user.press("go")
            assert state(deck)["clock"] == clock + 6
        deck.wait(5)
        assert shows(deck, "LOCKED OUT")
        while alert := state(deck)["facts"]["alert"]:
            assert shows_time(deck, count(alert // 6, "round"))
            user.press("go")
            deck.wait(5)
        assert shows(deck, "15", HUGE)


def test_sixes_stand_out_and_burn_away(deck):
    run(deck, "pool Doom size=3")
    deck.run("end-round dice=6,2,3")
    deck.wait(0.2)
    assert holds(deck.screen(), die_sprite(D6, 6, 24, solid=True))
    assert shows(deck, "3", HUGE)
    deck.wait(0.65)
    assert not holds(deck.screen(), die_sprite(D6, 6, 24, solid=True))
    assert holds(deck.screen(), die_sprite(D6, 2, 24))
    assert shows(deck, "2", HUGE)


def watch(deck, seconds):
    """The banner words, pitches and lamp states that pass by."""
    words, tones, lamps = set(), set(), set()
    for _ in range(int(seconds * 10)):
        deck.wait(0.1)
        tones.add(deck.board.tone)
        lamps.add(deck.board.lamp)
        words |= {w for w in {"GRANTED", "LOCKED", "LAST DIE"} - words if shows(deck, w, LARGE)}
    return words, tones - {None}, lamps


@pytest.mark.parametrize(
    ("lines", "word"),
    [
        (["hack dice=10"], "GRANTED"),
        (["hack dice=1,1"], "LOCKED"),
        (["hack dice=10", "end-round dice=6,6,6,6,1"], "LAST DIE"),
    ],
)
def test_big_moments_come_in_picture_sound_and_light(deck, lines, word):
    run(deck, *HACK, *lines[:-1])
    deck.run(lines[-1])
    words, tones, lamps = watch(deck, 4)
    assert words == {word}
    assert len(tones) > 2
    assert lamps == {True, False}


def test_the_last_ten_seconds_fill_the_panel_and_tick(deck):
    deck.run("timer Bomb length=1m")
    deck.wait(49.5)
    assert shows_time(deck, "0:11")
    assert deck.board.tone is None
    deck.wait(0.52)
    assert shows_time(deck, "10")
    assert deck.board.tone and deck.board.lamp
    deck.wait(10.2)
    assert shows(deck, "TIME UP", LARGE)


def test_mute_silences_the_buzzer_and_keeps_the_lamp(deck, user):
    run(deck, *HACK)
    user.press("back").pick("Settings", "Mute").press("back back")
    deck.run("hack dice=10")
    _, tones, lamps = watch(deck, 3)
    assert not tones
    assert True in lamps


@pytest.mark.parametrize("gap", [0, 0.05, 0.2])
@pytest.mark.parametrize("line", ["pool Doom size=9", 'timer Guards length="9 rounds" runs=game'])
def test_a_double_tap_plays_one_round(deck, line, gap):
    run(deck, line)
    deck.press("go")
    deck.wait(gap)
    deck.press("go")
    assert state(deck)["clock"] == 6


@pytest.mark.parametrize("button", ["up", "down", "ok", "back", "go"])
def test_any_press_skips_an_animation_and_does_nothing_else(deck, button):
    run(deck, *HACK, "hack dice=10")
    deck.run("end-round dice=6,1,1,1,1")
    deck.wait(0.45)
    deck.press(button)
    assert shows(deck, "4", HUGE) and shows(deck, "End round")
    assert state(deck)["clock"] == 6


def test_holding_back_undoes_and_says_what(deck, user):
    run(deck, "pool Doom size=3", "end-round dice=6,6,1")
    user.hold("back")
    assert state(deck)["pools"] == {"Doom": 3}
    assert shows(deck, "Undid: Doom, 6 6 1")


def test_turns_pass_between_hackers(deck, user):
    run(deck, *HACK, "hack total=15", "hacker Bo bonus=5", "hack total=19", "hacker Cy")
    user.press("down")
    assert shows(deck, "1/3") and shows(deck, "Ada")
    assert user.stack.view.go.label == "End turn"
    user.press("go")
    assert shows(deck, "2/3")
    user.press("up")
    assert shows(deck, "done") and user.stack.view.go.label == "Next hacker"
    assert user.press("go go").stack.view.go.label == "Hack"
    assert user.press("go").stack.view.go.label == "End turn"
    assert state(deck)["clock"] == 0
    user.press("go")
    assert state(deck)["clock"] == 6
    user.press("ok").pick("Hackers", "Turn order", "Cy", by="go")
    assert user.labels() == ["Cy", "Ada", "Bo"]


def test_hackers_stay_in_the_roster_and_can_be_renamed(deck, user):
    run(deck, *HACK)
    user.press("ok").pick("Hackers", "Ada", "Rename", "Spell").press("down ok ok go")
    assert shows(deck, "Bb")
    user.press("back").pick("New game", "Hack", "Level Up")
    assert user.labels() == ["Bb", "Someone new…"]
    user.press("ok ok")
    assert deck.run("odds hack")["chance"] == pytest.approx(0.55)


def test_forms_remember_and_numbers_speed_up_when_held(deck, user):
    user.press("go").pick("Dice pool")
    deck.hold("up", 2.0)
    user.press("go")
    size = state(deck)["pools"]["Pool"]
    assert size > 6 + 2.0 / 0.1
    user.press("ok").pick("Add a pool").press("go")
    assert state(deck)["pools"] == {"Pool": size, "Red pool": size}


def test_menus_offer_only_what_is_legal(deck, user):
    run(deck, *HACK)
    user.press("ok")
    assert "Hack" in user.labels() and "Maneuver" not in user.labels()
    run(deck, "hack dice=10", "set pool=1")
    assert "Hack" not in user.labels()
    user.pick("Maneuver")
    assert [label[-3:] for label in user.labels()] == ["(0)", "(1)", "(1)", "(1)"]


def test_a_counter_hack_asks_after_its_roll(deck, user):
    run(deck, *HACK, "hack dice=10", "setting dice=real")
    user.press("ok").pick("Counter hack", by="go")
    deck.serial("15")
    deck.wait(5)
    user.pick("Trace")
    assert state(deck)["facts"]["traces"] == 1


def test_odds_show_only_when_asked_for_and_never_for_a_secret(deck):
    run(deck, *HACK)
    assert not shows(deck, "55%")
    run(deck, "setting odds=yes")
    assert shows(deck, "55%")
    run(deck, "target Turret secret=yes")
    assert not shows(deck, "%") and not shows(deck, "15")


def test_fix_mends_without_losing_later_rolls(deck, user):
    run(deck, *HACK, "hack dice=10", "end-round dice=6,6,1,1,1")
    user.press("back").pick("Fix", "Add a die")
    assert (state(deck)["facts"]["pool"], state(deck)["clock"]) == (4, 6)
    run(deck, "end-hack dice=5")
    user.press("back").pick("Fix", "Lift the lockout")
    assert state(deck)["facts"]["status"] == "idle"
    user.hold("back").press("back").pick("Fix", "Redo")
    assert state(deck)["facts"]["status"] == "idle"


def test_a_double_tap_that_skips_an_animation_rolls_nothing(deck):
    run(deck, "pool Doom size=9")
    deck.press("go")
    deck.wait(0.7)
    deck.press("go")
    deck.press("go")
    assert state(deck)["clock"] == 6


def test_an_open_menu_follows_a_roll_from_elsewhere(deck, user):
    run(deck, "pool Doom size=3")
    user.press("ok ok")
    run(deck, "end-round dice=6,6,1")
    user.pick("Add a die")
    assert state(deck)["pools"] == {"Doom": 2}


def test_a_menu_closes_when_the_phone_selects_another_hacker(deck, user):
    run(deck, *HACK)
    user.press("ok").pick("Hack")
    run(deck, "hacker Bo")
    assert shows(deck, "Bo") and shows(deck, "15", HUGE)


def test_a_form_does_not_bring_back_what_was_removed(deck, user):
    run(deck, *HACK, "target Door dc=10")
    user.press("ok").pick("Targets", "Turret", "Change")
    run(deck, "remove Turret")
    user.press("go")
    assert deck.run("log")["log"][-1] == "Turret leaves the scene"


def test_a_lone_hidden_timer_can_be_reached(deck, user):
    user.press("go")
    run(deck, "timer length=5m hidden=yes")
    user.press("back").pick("Timers", "Hidden things").press("ok").pick(
        "Hidden timer", "Show to players"
    )
    assert shows(deck, "Hidden timer") and shows(deck, "Pause")


def test_a_double_tap_on_the_last_redo_leaves_it_done(deck, user):
    run(deck, "pool Doom size=3", "end-round dice=6,1,1", "undo")
    user.press("back").pick("Fix", "Redo").press("ok")
    assert state(deck)["pools"] == {"Doom": 2}


def test_resuming_a_timer_ends_a_break_and_leaves_the_rest_paused(deck):
    run(deck, "timer A length=1m", "timer B length=1m", "break", "resume A")
    assert state(deck)["timers"] == {"A": 48, "B": 60}
