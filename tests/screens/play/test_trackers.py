"""Starting, ticking and watching trackers by the buttons."""

import pytest

from hackdeck_sim.kit.cases import play
from tests.screens.panel_user import PanelUser, shows


def values(deck):
    reply = deck.run("show")
    return reply["trackers"] | reply["pools"] | reply["timers"]


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        (("Trackers", "Progress clock"), "Clock"),
        (("Trackers", "Supply"), "Supply"),
        (("Trackers", "Diminishing pool"), "Pool"),
        (("Trackers", "Usage die"), "Usage"),
        (("Trackers", "Tension pool"), "Tension"),
        (("Torch",), "Torch"),
        (("Round timer",), "Rounds"),
    ],
)
def test_each_ready_made_kind_runs_within_five_presses_of_the_start_menu(deck, rows, name):
    deck.press("go")
    deck.wait(1)
    user = PanelUser(deck).pick(*rows, by="go")
    assert user.presses <= 5 and list(values(deck)) == [name] and shows(deck, name)


@pytest.mark.parametrize("line", ["clock t", "tension t", "usage t", "pool t size=9 rolls=call"])
def test_go_ticks_a_lone_tracker(deck, line):
    play(deck.run, f"{line}\ntimer fuse length=1h")
    PanelUser(deck).press("go")
    assert deck.run("log 1")["log"][0].startswith(("t:", "t, ")) and deck.run("show")["clock"] == 0


@pytest.mark.parametrize(
    ("presses", "ticked"),
    [("go", "a"), ("down go", "b"), ("down down go", "c"), ("up up go", "d"), ("up go", "e")],
)
def test_any_of_five_is_ticked_in_three_presses_and_stays_on_show(deck, presses, ticked):
    play(deck.run, "\n".join(f"clock {name}" for name in "abcde"))
    PanelUser(deck).press(f"{presses} go")
    assert {name: value for name, value in values(deck).items() if value} == {ticked: 2}


def test_one_of_several_pools_is_rolled_alone_from_the_menu(deck):
    play(deck.run, "pool a size=9\npool b size=9\npool c size=9")
    PanelUser(deck).press("ok down go")
    assert [entry[0] for entry in deck.run("log 1")["log"]] == ["b"]


@pytest.mark.parametrize(
    "script",
    [
        "clock t size=4\ntick t by=2",
        "clock t size=40\ntick t by=20",
        "usage t\ntick t dice=1",
        "tension t\ntick t",
        "tension t size=1\ntick t dice=1",
        "code t answer=1\nenter t 1",
        "code t answer=1\nenter t 2",
        "finish won",
        "finish lost",
    ],
)
def test_each_change_moves_and_sounds(deck, script):
    tones, pictures = set(), set()
    deck.board.watch(lambda: tones.add(deck.board.tone))
    play(deck.run, script)
    for _ in range(40):
        pictures.add(deck.screen().tobytes())
        deck.wait(0.04, frames=True)
    assert len(pictures) >= 5 and len(tones - {None}) >= 2


def test_a_called_roll_is_drawn_without_faces(deck):
    play(deck.run, "setting dice=real\ntension t size=1\nusage u die=4")
    user = PanelUser(deck).press("go up ok")
    assert "t, 1d6 shows 1 one: trouble comes" in deck.run("log 1")["log"]
    user.press("down go down ok")
    assert values(deck)["u"] == 0


def test_an_ending_stays_until_it_is_undone(deck):
    play(deck.run, "timer Bomb length=15s\nwait 8s\nfinish won Saved\nwait 20s")
    user = PanelUser(deck)
    assert shows(deck, "YOU WIN") and shows(deck, "Saved") and deck.board.tone is None
    assert shows(user.press("go").deck, "Bomb: 0:07 left")
    user.hold("back")
    assert deck.run("wait 2s")["timers"] == {"Bomb": 5}
