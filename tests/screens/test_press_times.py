"""A press counts from when it was made, even if a slow save keeps the loop from seeing it."""

from tests.screens.play.test_main_screen import HACK, run, state


def tap_unseen(deck, button, after):
    """Tap a button with the loop held up, as it is in a save."""
    deck.clock.now += after
    deck.board.push(button)
    deck.clock.now += 0.05
    deck.board.release(button)


def test_a_double_tap_during_a_slow_save_ends_one_turn(deck):
    run(deck, *HACK, "hacker Bo", "hacker Cy", "hacker Ada", "hack dice=10", "wait 9s")
    deck.press("go")
    tap_unseen(deck, "go", after=0.1)
    deck.clock.now += 0.5
    deck.wait(1)
    assert deck.daemon.controller.stack.view.hacker == "Bo"


def test_a_pause_pressed_just_before_zero_is_in_time(deck):
    deck.run("timer Bomb length=10s")
    deck.wait(9.5)
    tap_unseen(deck, "go", after=0.3)
    deck.clock.now += 0.5
    deck.wait(1)
    assert state(deck)["timers"] == {"Bomb": 1}


def test_a_pause_sent_from_the_phone_just_before_zero_is_in_time(deck):
    deck.run("timer Bomb length=10s")
    deck.wait(9.8)
    deck.daemon.call(lambda: deck.session.run("pause Bomb"))
    deck.clock.now += 0.5
    deck.wait(1)
    assert state(deck)["timers"] == {"Bomb": 1}
