"""A round's dice take at most 3 s, and every pool's outcome is shown."""

import pytest

from hackdeck.screens.animation.pool_rolls import MOST_ROWS
from hackdeck.screens.drawing.dice import D6, die_sprite
from hackdeck.screens.drawing.text import BOLD, LARGE, SMALL, lettering
from tests.screens.panel_user import holds, shows
from tests.screens.play.test_main_screen import run

TURRET = ("game a5e", "target Turret preset=automated-turret")


def playing(deck):
    return deck.daemon.controller.stack.animations.playing(deck.clock.now)


def roll(deck, setting, line):
    run(deck, *setting)
    deck.wait(60)
    reply = deck.run(line)
    assert reply["ok"], reply["error"]


def row_shows(deck, top, height, *texts):
    row = deck.screen().crop((0, top, 128, top + height))
    return all(holds(row, lettering(text, font)) for text, font in texts)


@pytest.mark.parametrize("pools", [1, 2, 3, 4, 5, 8, 9, 100])
def test_a_rounds_dice_take_at_most_three_seconds(deck, pools):
    roll(deck, [f"pool P{number} size=20" for number in range(pools)], "end-round")
    deck.wait(1)
    assert playing(deck)
    deck.wait(2)
    assert not playing(deck)


def test_each_pool_has_its_name_loss_and_count(deck):
    pools = ["pool Air size=4", "pool Hull size=3", "pool Fire size=7"]
    roll(deck, pools, "end-round dice=6,6,1,1,2,2,2,6,3,3,3,3,3,3")
    deck.wait(1)
    rows = [("Air", "2 lost", "2"), ("Hull", "None lost", "3"), ("Fire", "1 lost", "6")]
    for row, (name, loss, count) in enumerate(rows):
        assert row_shows(deck, row * 24, 16, (name, SMALL), (loss, SMALL), (count, BOLD))


def test_eight_pools_each_have_a_line(deck):
    pools = [f"pool Pool{letter} size=9" for letter in "ABCDEFGH"]
    faces = "".join("6" * lost + "1" * (9 - lost) for lost in range(8))
    roll(deck, pools, f"end-round dice={','.join(faces)}")
    deck.wait(1)
    for lost, letter in enumerate("ABCDEFGH"):
        texts = [f"Pool{letter}", str(9 - lost), *[f"-{lost}"] * bool(lost)]
        assert row_shows(deck, lost * 8, 8, *((text, SMALL) for text in texts))


def test_pools_that_get_no_row_are_told_afterwards(deck):
    names = [f"Pool{letter}" for letter in "ABCDEFGHIJ"]
    faces = ",".join(["1,1,1"] * 9 + ["6,1,1"])
    roll(deck, [f"pool {name} size=3" for name in names], f"end-round dice={faces}")
    deck.wait(1)
    with_rows = [name for name in names if shows(deck, name, SMALL)]
    assert len(with_rows) == MOST_ROWS - 1 and "PoolJ" in with_rows
    assert shows(deck, "3 more pools: none lost")
    deck.wait(2.2)
    assert all(shows(deck, f"{name}: three dice") for name in {*names} - {*with_rows})


def test_a_skipped_roll_of_several_pools_is_still_told(deck):
    roll(deck, ["pool Air size=3", "pool Hull size=4"], "end-round dice=6,1,1,1,1,1,1")
    deck.press("up")
    assert shows(deck, "Air: two dice") and shows(deck, "Hull: four dice")


def test_hackers_pools_roll_with_the_others_and_their_banners_follow(deck):
    hacks = [line for name in ("Ada", "Bo") for line in (f"hacker {name}", "hack dice=19")]
    run(deck, *TURRET, *hacks, 'target Turret alert="1d4 m"', "set pool=1", "pool Air size=3")
    roll(deck, ["hacker Ada", "set pool=3"], "end-round dice=1,1,1,6,2,1,1,1")
    deck.wait(1)
    assert all(shows(deck, name) for name in ("Ada's pool", "Bo's pool", "Air"))
    deck.wait(1.2)
    assert shows(deck, "LOCKED", LARGE)
    deck.wait(1.5)
    assert not playing(deck) and shows(deck, "on alert")


@pytest.mark.parametrize(
    "setting", [["pool Air size=5"], [*TURRET, "hacker Ada", "hack dice=19", "set pool=5"]]
)
def test_a_called_loss_burns_dice_that_show_no_face(deck, setting):
    roll(deck, setting, "end-round lost=2")
    deck.wait(0.2)
    lost = die_sprite(D6, 0, 24, True)
    assert holds(deck.screen(), lost) and shows(deck, "2 lost")
    assert not any(holds(deck.screen(), die_sprite(D6, face, 24)) for face in range(1, 7))
    deck.wait(0.4)
    burning = deck.screen()
    deck.wait(0.25)
    assert burning != deck.screen() and shows(deck, "2 lost")
