"""Pixels dice on the whole deck, in virtual time."""

import pytest

from hackdeck.devices.pixels.scanner import AdapterOffError
from hackdeck.screens.drawing.icons import icon
from hackdeck_sim.deck import Deck
from tests.screens.panel_user import PanelUser, holds, shows


def open_dice(deck):
    return PanelUser(deck).press("back").pick("Settings", "Pixels dice")


def add(deck, **faces):
    PanelUser(deck).press("go")  # which skips the first check of the buttons
    user = open_dice(deck)
    deck.throw(**faces)
    user.press("ok")
    deck.wait(3)
    return deck.board.bluetooth.dice


def ask(deck, size, more=""):
    assert deck.run(f"pool doom size={size} {more}")["ok"]
    assert deck.run("end-round")["waiting"]


def entered(deck):
    return [face for face in deck.session.runner.wait.faces if face]


def pools(deck):
    return deck.run("show")["pools"]


def test_dice_are_added_in_six_presses_and_are_remembered(tmp_path):
    with Deck(1, tmp_path) as deck:
        deck.run("pool doom size=2")
        assert deck.board.bluetooth.listener is None
        user = open_dice(deck)
        deck.throw(d6=[1, 2])
        user.press("ok")
        assert shows(deck, "Added 2 dice")
        assert user.presses == 6
    with Deck(1, tmp_path) as deck:
        deck.run("continue")
        deck.throw(d6=[6, 6])
        assert deck.run("end-round")["waiting"] == "2d6"
        deck.throw(d6=[6, 3])
        assert pools(deck) == {"doom": 1}


def test_leaving_adds_nothing_and_ends_the_scan(deck):
    deck.run("pool doom size=2")
    user = open_dice(deck)
    deck.throw(d6=1)
    user.press("back")
    assert not deck.daemon.added_dice.added
    assert deck.board.bluetooth.listener is None


def test_the_players_cannot_add_dice(deck):
    deck.run("pool doom size=2")
    user = open_dice(deck)
    deck.throw(d6=1)
    deck.run("hand-over")
    deck.throw(d6=1)
    user.press("ok back back back")
    assert not deck.daemon.added_dice.added
    assert deck.board.bluetooth.listener is None


def test_a_die_is_found_by_rolling_it_and_forgotten(deck):
    add(deck, d6=[1, 2, 3])
    user = open_dice(deck)
    deck.board.bluetooth.dice[1].throw(4, deck.clock.now)
    deck.wait(2)
    user.press("ok")
    assert user.labels() == ["Add dice", "d6 Pixel1", "d6 Pixel3", "Forget all"]
    user.press("back back back")
    ask(deck, 3)
    deck.throw(d6=[1, 6, 3])
    assert entered(deck) == [1, 3]


def test_forgetting_all_ends_the_scan_and_the_deck_rolls(deck):
    add(deck, d6=[1, 2])
    open_dice(deck).pick("Forget all")
    assert deck.board.bluetooth.listener is None
    deck.run("pool doom size=2")
    assert not deck.run("end-round")["waiting"]


@pytest.mark.parametrize("old", [False, True])
def test_two_dice_throw_a_pool_of_five_and_its_sixes_burn(deck, old):
    for _ in range(2):
        deck.board.bluetooth.new_die("d6", old)
    add(deck, d6=[6, 6])
    ask(deck, 5)
    deck.throw(d6=[6, 2])
    deck.wait(20, frames=True)
    deck.throw(d6=[6, 5])
    assert entered(deck) == [6, 2, 6, 5]
    deck.throw(d6=[1, 6])
    assert pools(deck) == {"doom": 3}


@pytest.mark.parametrize("old", [False, True])
def test_a_die_that_is_set_down_or_crooked_or_a_strangers_never_counts(deck, old):
    die = deck.board.bluetooth.new_die("d6", old)
    add(deck, d6=6)
    ask(deck, 2)
    deck.board.bluetooth.new_die("d6").throw(6, deck.clock.now)
    die.set_down(5, deck.clock.now)
    deck.wait(3)
    die.throw(6, deck.clock.now, crooked=True)
    deck.wait(3)
    die.set_down(6, deck.clock.now)
    deck.wait(3)
    assert entered(deck) == []


@pytest.mark.parametrize(("asked_after", "faces"), [(0.5, [6]), (1.01, []), (1.3, []), (3, [])])
def test_a_die_counts_only_if_it_was_still_rolling_at_the_question(deck, asked_after, faces):
    (die,) = add(deck, d6=1)
    die.throw(6, deck.clock.now)
    deck.wait(asked_after)
    ask(deck, 2)
    deck.wait(3)
    assert entered(deck) == faces


def test_a_landing_that_was_missed_for_long_does_not_count(deck):
    (die,) = add(deck, d6=1)
    ask(deck, 2)
    die.throw(6, deck.clock.now)
    deck.wait(0.6)
    die.awake = False
    deck.wait(4)
    die.awake = True
    deck.wait(3)
    assert entered(deck) == []


def test_a_die_that_is_knocked_by_another_counts_once(deck):
    first, second = add(deck, d6=[1, 1])
    ask(deck, 5)
    first.throw(6, deck.clock.now)
    second.throw(3, deck.clock.now, tumble=2)
    deck.wait(1.9)
    first.throw(2, deck.clock.now, tumble=0.4)
    deck.wait(4)
    assert sorted(entered(deck)) == [2, 3]


@pytest.mark.parametrize("tumble", [0.8, 1.5, 3.5])
def test_dice_left_over_do_not_fill_the_next_roll(deck, tumble):
    first, second = add(deck, d6=[1, 1])
    deck.run("pool air size=1")
    ask(deck, 1)
    first.throw(2, deck.clock.now)
    second.throw(6, deck.clock.now, tumble)
    deck.wait(5)
    assert deck.run("show")["waiting"] == "1d6"
    deck.throw(d6=3)
    assert (deck.run("show")["waiting"], pools(deck)) == (None, {"air": 1, "doom": 1})


def test_a_die_of_the_wrong_kind_is_refused(deck):
    add(deck, d6=1, d20=1)
    ask(deck, 2)
    deck.throw(d20=6, d6=2)
    assert entered(deck) == [2]
    assert shows(deck, "Rolled 6, which does not")


def test_a_d10s_zero_is_ten_and_a_d00_is_no_d10(deck):
    add(deck, d10=1, d00=0)
    ask(deck, 3, "die=d10")
    deck.throw(d00=10, d10=10)
    assert entered(deck) == [10]


@pytest.mark.parametrize(
    ("tens", "units", "whole"), [(0, 10, 100), (0, 5, 5), (90, 10, 90), (40, 2, 42)]
)
def test_a_d00_and_a_d10_make_a_d100_together_or_apart(deck, tens, units, whole):
    add(deck, d10=1, d00=0)
    ask(deck, 3, "die=d100")
    deck.throw(d10=units, d00=tens)
    deck.throw(d10=units)
    assert shows(deck, "Now throw the d00")
    deck.throw(d00=tens)
    assert entered(deck) == [whole, whole]


def test_numbered_dice_stand_for_dice_with_symbols(deck):
    add(deck, d8=1)
    for line in (
        "game slicing",
        "hacker Ada side=intruder intellect=3 computers=2",
        "target Hub security=2",
    ):
        assert deck.run(line)["ok"]
    deck.wait(5)
    PanelUser(deck).press("go")
    before = deck.session.runner.wait.wanted
    assert all(die.symbols for die in before.values())
    deck.throw(d8=7)
    (place,) = before.keys() - deck.session.runner.wait.wanted.keys()
    assert (before[place].sides, entered(deck)) == (8, [7])


@pytest.mark.parametrize("away", [{"awake": False}, {"charging": True}])
def test_the_deck_rolls_while_the_dice_are_away(deck, away):
    (die,) = add(deck, d6=1)
    ask(deck, 20)
    vars(die).update(away)
    deck.wait(1 if die.charging else 11, frames=True)
    assert shows(deck, "No Pixels die is in")
    deck.hold("go")
    assert not deck.run("show")["waiting"]
    assert not deck.run("end-round")["waiting"]


def test_with_dice_set_to_deck_a_throw_is_passed_over(deck):
    add(deck, d6=1)
    deck.run("setting dice=deck")
    deck.throw(d6=4)
    assert not shows(deck, "Rolled 4")


def test_a_low_battery_is_told_once_and_marked_until_it_is_charged(deck):
    (die,) = add(deck, d6=1)
    deck.run("pool doom size=2")
    deck.wait(5)
    die.battery = 15
    deck.wait(1)
    assert shows(deck, "Low battery: d6 Pixel1")
    deck.wait(5)
    die.battery = 14
    deck.wait(1)
    assert not shows(deck, "Low battery")
    assert holds(deck.screen(), icon("low battery"))
    die.charging = True
    deck.wait(1)
    assert not holds(deck.screen(), icon("low battery"))


def test_a_lasting_fault_is_told_and_a_short_one_is_not(deck, caplog):
    add(deck, d6=1)
    for seconds, told in ((20, False), (31, True)):
        deck.board.bluetooth.fault = AdapterOffError()
        deck.wait(seconds, frames=True)
        assert shows(deck, "Pixels dice: Bluetooth") == ("rfkill" in caplog.text) == told
        deck.board.bluetooth.fault = None
        deck.wait(1)


def test_dice_that_lie_still_do_not_wake_the_loop(deck):
    dice = add(deck, d6=[1] * 20)
    for die in dice:
        deck.daemon.devices.pixels.hear(*die.advertisement(deck.clock.now))
    assert not deck.daemon.has_work
