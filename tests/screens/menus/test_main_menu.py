"""The deck between rolls: breaks, restarts, sleep, settings and the first boot."""

import threading
from subprocess import CompletedProcess

from hackdeck.screens.drawing.text import HUGE
from hackdeck_sim import Deck
from tests.screens.panel_user import PanelUser, shows, shows_time
from tests.screens.play.test_main_screen import HACK, run, state


def test_a_break_pauses_everything_and_recaps(deck, user):
    run(deck, *HACK, "timer Bomb length=5m")
    user.press("back").pick("Break")
    left = state(deck)["timers"]
    deck.wait(100)
    assert state(deck)["timers"] == left
    assert all(shows(deck, t) for t in ("Ada's turn", "Ada is added", "Turret is", "Bomb counts"))
    user.press("go")
    deck.wait(10)
    assert state(deck)["timers"]["Bomb"] < left["Bomb"] - 9


def test_next_week_begins_with_the_recap_and_old_games_reopen(tmp_path):
    with Deck(1, tmp_path) as deck:
        run(deck, "pool Old size=7", *HACK, "hack dice=10", "timer Bomb length=5m")
    with Deck(1, tmp_path) as deck:
        deck.wait(30)
        assert shows(deck, "Ada's turn") and shows(deck, "Ada hacks Turret")
        assert state(deck)["timers"]["Bomb"] == 288
        user = PanelUser(deck).press("go")
        deck.wait(1)
        assert shows_time(deck, "4:47")
        user.press("back").pick("New game", "Saved games", "1").press("go")
        assert shows(deck, "7", HUGE)


def test_a_long_accented_name_scrolls_by_and_then_rests(deck):
    deck.run('pool "Épuisement de l\'oxygène à bord, pont Ñ" size=3')
    assert shows(deck, "Épuisement")
    deck.wait(4.2)
    assert shows(deck, "pont Ñ")
    deck.wait(20)
    rested = deck.screen()
    deck.wait(1)
    assert deck.screen() == rested


def test_the_panel_dims_then_sleeps_and_the_waking_press_does_nothing(deck):
    run(deck, "pool Doom size=3")
    bright = deck.board.panel.contrast
    deck.wait(130)
    assert deck.board.panel.lit and deck.board.panel.contrast < bright
    deck.wait(600)
    assert not deck.board.panel.lit
    deck.hold("go")
    assert shows(deck, "3", HUGE) and deck.board.panel.contrast == bright
    assert state(deck)["clock"] == 0


def test_a_running_timer_keeps_the_panel_awake_until_it_ends(deck):
    deck.run("timer Bomb length=2h")
    deck.wait(3600)
    assert deck.board.panel.lit
    deck.wait(24 * 3600)
    assert not deck.board.panel.lit


def test_turning_the_picture_and_brightness(deck, user):
    run(deck, "pool Doom size=3")
    upright, bright = deck.screen(), deck.board.panel.contrast
    user.press("back").pick("Settings", "Brightness").press("down ok")
    user.pick("Turn 180").press("back back")
    assert deck.screen() == upright.rotate(180)
    assert deck.board.panel.contrast < bright


def test_shutting_down_asks_first(deck, user):
    run(deck, "timer Bomb length=5m")
    user.press("back").pick("Shut down", "No")
    assert deck.board.commands == []
    asked = threading.Event()
    deck.board.run = lambda argv: asked.set() or CompletedProcess(argv, 0, "", "")
    user.press("back").pick("Shut down", "Yes")
    assert asked.wait(10)
    assert shows(deck, "SHUTTING DOWN")
    assert deck.board.commands == [["systemctl", "poweroff"]]


def test_the_first_boot_checks_buttons_and_picks_the_panel_once(tmp_path):
    with Deck(1, tmp_path, model="sh1106") as deck:
        user = PanelUser(deck).press("up down ok back go")

        def frame_is_whole():
            return all(deck.screen().getpixel((x, y)) for x in (0, 127) for y in range(64))

        assert not frame_is_whole()
        user.press("up")
        assert frame_is_whole() and shows(deck, "SH1106")
        user.press("ok")
    with Deck(1, tmp_path, model="sh1106") as deck:
        assert shows(deck, "Countdown") and shows(deck, "HACKDECK")


def test_a_bad_scenario_says_why_and_leaves_the_game(tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "heist.toml").write_text('game = "free"\n[[pol]]\nname = "x"')
    with Deck(1, tmp_path) as deck:
        run(deck, "pool Doom size=3")
        PanelUser(deck).press("back").pick("New game", "Scenarios", "Heist")
        assert shows(deck, "heist.toml") and shows(deck, '"pool"?')
        assert state(deck)["pools"] == {"Doom": 3}


def test_the_oldest_of_many_saved_games_can_be_reached(deck, user):
    for size in range(1, 11):
        run(deck, f"pool Old size={size}", "game free")
    user.pick("Saved games", "Older games", "1 ").press("go")
    assert state(deck)["pools"] == {"Old": 1}
