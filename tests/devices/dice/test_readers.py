"""Dice readers of several kinds, through the whole deck."""

import pytest

from hackdeck.config import load_config
from hackdeck_sim import Deck


def ask(deck, dice=4):
    """A roll of d6s, of which each 6 leaves the pool."""
    for line in ("setting dice=real", f"pool air size={dice}", "end-round"):
        assert deck.run(line)["ok"]


def waiting(deck):
    return deck.run("show")["waiting"]


def left(deck):
    reply = deck.run("show")
    assert reply["waiting"] is None
    return reply["pools"]["air"]


def stream(deck, *lines, times=1, every=0.1):
    for line in lines * times:
        deck.serial(line)
        deck.wait(every)


def test_no_reader_is_plugged_in_until_a_line_is_sent(deck):
    deck.wait(10)
    assert deck.daemon.devices.port.link == "none"
    deck.run('serial "ready"')
    assert deck.daemon.devices.port.link == "reader"


def test_a_counter_is_no_face_and_ordinary_labels_are(deck):
    ask(deck, 6)
    deck.serial("Roll 1")
    assert waiting(deck) == "6d6"
    for line in ("Dice: 6", "Result: 2", "Die 1: 6", "[1, 6, 5]"):
        deck.serial(line)
    assert left(deck) == 3


@pytest.mark.parametrize(
    ("pattern", "lines"),
    [
        ("value: {face}", ["state: 1", "3", "Roll: 2", "value: 6"]),
        ("* value: {face}", ["state: 1", "state: 1, value: 6"]),
        ("state: still\\nvalue: {face}", ["state: moving", "value: 2", "state: still", "value: 6"]),
    ],
)
def test_a_pattern_takes_its_own_lines_and_no_others(tmp_path, pattern, lines):
    (file := tmp_path / "config.toml").write_text(f'[dice]\npattern = "{pattern}"')
    with Deck(config=load_config(file)) as deck:
        ask(deck, 2)
        stream(deck, *lines)
        assert waiting(deck) == "1d6"
        stream(deck, *(line.replace("6", "1") for line in lines))
        assert left(deck) == 1


@pytest.mark.parametrize(
    "noise", [b"\xfe\x00rl\x9c", b"\x80\xff1", b"Booting...", b">>> ", b"v1.2"]
)
@pytest.mark.parametrize("during_the_roll", [False, True])
def test_the_first_roll_after_noise_with_no_line_end_counts(deck, noise, during_the_roll):
    if during_the_roll:
        ask(deck)
    deck.board.port.send_bytes(noise)
    deck.wait(0)
    if not during_the_roll:
        ask(deck)
    deck.wait(0.5)
    deck.serial("6")
    assert waiting(deck) == "3d6"


def test_binary_noise_just_before_the_roll_does_not_cost_its_first_face(deck):
    deck.board.port.send_bytes(b"\xfe\x00rl\x9c")
    ask(deck)
    deck.serial("6")
    assert waiting(deck) == "3d6"


@pytest.mark.parametrize(
    ("begun", "still"),
    [(b"1 2 ", "1d6"), (b"Rolled: ", "3d6"), (b"battery: ", "4d6"), (b"Roll ", "4d6")],
)
def test_a_line_that_is_printed_slowly_is_read_whole(deck, begun, still):
    ask(deck)
    deck.board.port.send_bytes(begun)
    deck.wait(2)
    deck.serial("4")
    assert waiting(deck) == still


@pytest.mark.parametrize("every", [0.02, 0.1, 1])
def test_a_die_that_lies_still_and_repeats_its_face_is_not_thrown(deck, every):
    stream(deck, "6", times=3, every=every)
    ask(deck)
    stream(deck, "6", times=30, every=every)
    assert waiting(deck) == "4d6"


@pytest.fixture
def lying(deck):
    """A deck that waits for two dice, with a repeating die that lies on 3."""
    stream(deck, "3", times=20)
    ask(deck, 2)
    return deck


def test_a_repeating_die_counts_once_it_has_changed_and_stayed_for_half_a_second(lying):
    stream(lying, "1", "5", "5", "5", "2")
    stream(lying, "6", times=4)
    lying.wait(0.09)
    assert waiting(lying) == "2d6"
    lying.wait(0.02)
    assert waiting(lying) == "1d6"
    stream(lying, "6", times=30)
    assert waiting(lying) == "1d6"
    stream(lying, "4", *"1" * 6)
    assert left(lying) == 1


def test_a_repeating_die_may_tumble_back_to_its_old_face(lying):
    stream(lying, "5", *"3" * 20)
    assert waiting(lying) == "1d6"


def test_a_repeating_die_that_is_silent_in_the_air_counts_once(lying):
    stream(lying, "6")
    lying.wait(3)
    assert waiting(lying) == "2d6"
    stream(lying, "2", times=20)
    assert waiting(lying) == "1d6"


def test_a_repeating_die_is_not_thrown_by_a_silence_or_a_replug(lying):
    lying.wait(60)
    stream(lying, "3", times=20)
    lying.board.port.unplug()
    lying.wait(5)
    stream(lying, "4", times=20)
    assert waiting(lying) == "2d6"


def test_a_face_that_came_up_before_the_roll_is_not_part_of_it(deck):
    stream(deck, *"3" * 20, "6", "6")
    ask(deck)
    stream(deck, "6", times=20)
    assert waiting(deck) == "4d6"


def test_numbered_dice_that_repeat_are_followed_one_by_one(deck):
    stream(deck, "Die 1: 3", "Die 2: 4", times=10, every=0.05)
    ask(deck)
    stream(deck, "Die 1: 3", "Die 2: 6", times=20, every=0.05)
    assert waiting(deck) == "3d6"


def test_a_port_that_has_stopped_repeating_is_instant_again(lying):
    lying.wait(5)
    stream(lying, "3", every=2)
    assert waiting(lying) == "1d6"
    lying.serial("6")
    assert left(lying) == 1


@pytest.mark.parametrize("every", [0, 0.05, 0.5, 3])
def test_equal_throws_from_a_reader_that_prints_once_each_count_at_once(deck, every):
    stream(deck, "6", times=2, every=every)
    ask(deck, 12)
    for still in range(11, 0, -1):
        deck.serial("6")
        assert waiting(deck) == f"{still}d6"
        deck.wait(every)


@pytest.mark.parametrize(("every", "pause"), [(0, 0), (0.05, 2)])
def test_a_handful_of_equal_stray_dice_is_not_taken_for_repeating(deck, every, pause):
    stream(deck, "6", times=5, every=every)
    deck.wait(pause)
    ask(deck)
    deck.serial("6")
    assert waiting(deck) == "3d6"
