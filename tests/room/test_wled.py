"""The strip of lights, with each message read as WLED's documentation of its JSON API says."""

from itertools import pairwise

import pytest

from hackdeck.room.strip_looks import AMBER, BLACK, BLUE, GREEN, RED
from tests.room.lit_room import STRIP, LitRoom

API = f"{STRIP}/api"
BYTE, SWITCH, PRESETS = range(256), (True, False), range(1, 251)
STATE = {
    "on": SWITCH,
    "tt": range(65536),
    "ps": PRESETS,
    "psave": PRESETS,
    "ib": SWITCH,
    "sb": SWITCH,
}
SEGMENT = {"on": SWITCH, "frz": SWITCH, "fx": [98], "ix": range(101), "sx": BYTE, "pal": [0]}
OWNERS = "as its owner left it"


def looks(room, start=OWNERS, presets=None):
    """List how the strip has looked, after checking every key against its documented range."""
    seen, presets = [start], {} if presets is None else presets
    for message in room.prop.json(API):
        segment = message.pop("seg", {})
        colours, name = segment.pop("col", []), message.pop("n", "")
        assert all(value in STATE[key] for key, value in message.items())
        assert all(value in SEGMENT[key] for key, value in segment.items())
        assert all(len(one) == 3 and set(one) <= set(BYTE) for one in colours)
        assert len(name) <= 32
        if "psave" in message:
            assert message["ib"]  # or being off would not be restored
            presets[message["psave"]] = seen[-1]
        else:
            seen.append(
                presets[message["ps"]] if "ps" in message else (segment["ix"], tuple(colours[0]))
            )
    return seen


def test_it_drains_with_a_timer_flashes_at_its_end_and_is_given_back(room):
    assert looks(room) == [OWNERS]
    room.play("timer Bomb length=10s", wait=20)
    drain = [(n, BLUE if n > 50 else AMBER if n > 20 else RED) for n in range(90, 0, -10)]
    assert looks(room) == [OWNERS, *drain, *[(100, RED), (100, BLACK)] * 3, OWNERS]
    saved, painted = room.times(API)[:2]
    assert painted - saved == pytest.approx(1)  # WLED saves a preset some time after it is asked


def test_it_drains_with_a_pool_until_the_scene_is_won(room):
    room.play("pool doom size=4", wait=3)
    room.play("tick doom dice=6,6,1,1", wait=3)
    room.play("finish won", wait=5)
    flashes = [(100, GREEN), (100, BLACK)] * 3
    assert looks(room) == [OWNERS, (100, BLUE), (50, AMBER), *flashes, OWNERS]


@pytest.mark.parametrize(("dice", "colour"), [("20", GREEN), ("1,5", RED)])
def test_it_flashes_for_access_and_lockout(room, dice, colour):
    room.play("game a5e; hacker Ada; target Door dc=15", wait=3)
    room.play(f"hack dice={dice}", wait=6)
    assert looks(room)[2:8] == [(100, colour), (100, BLACK)] * 3


def test_however_many_alarms_come_it_flashes_at_most_three_times_a_second(room):
    room.play("pool doom size=4", wait=2)
    for _ in range(30):
        room.play("finish lost", wait=0.07)
        room.play("undo", wait=0.03)
    gaps = [after - before for before, after in pairwise(room.times(API))]
    assert len(gaps) > 10
    assert min(gaps) >= 1 / 6  # a flash is two changes


@pytest.mark.parametrize("lines", ["break", "cancel doom", "end-scene", "wait 11m"])
def test_it_is_given_back_when_play_stops(room, lines):
    room.play("pool doom size=4", wait=3)
    room.play(lines, wait=3)
    assert looks(room) == [OWNERS, (100, BLUE), OWNERS]


def test_it_is_given_back_at_shutdown_and_not_borrowed_by_a_restart(mosquitto, tmp_path):
    with LitRoom(mosquitto, tmp_path / "deck", wled=STRIP) as room:
        room.play("pool doom size=4", wait=3)
        room.in_step = False
        room.room.__exit__()
        room.until(lambda: looks(room) == [OWNERS, (100, BLUE), OWNERS])
    with LitRoom(mosquitto, tmp_path / "deck", wled=STRIP) as room:
        room.deck.wait(5)
        assert room.prop.on(API) == []


def test_after_a_power_cut_the_decks_own_look_is_not_saved_over_the_owners(mosquitto, tmp_path):
    presets = {}
    with LitRoom(mosquitto, tmp_path / "deck", wled=STRIP) as room:
        room.play("pool doom size=4", wait=3)
        left = looks(room, OWNERS, presets)[-1]
        room.in_step, room.room._strip = False, None
    with LitRoom(mosquitto, tmp_path / "deck", wled=STRIP) as room:
        room.play("tick doom dice=1,1,1,1", wait=4)
        room.play("break", wait=3)
        assert looks(room, left, presets)[-1] == OWNERS


def test_nothing_is_painted_before_the_owners_look_has_been_saved(room, mosquitto):
    room.in_step = False
    mosquitto.stall()
    room.play("pool doom size=4", wait=3)
    room.until(lambda: room.broker.trouble)
    mosquitto.resume()
    room.until(lambda: not room.broker.trouble)
    room.in_step = True
    room.deck.wait(3, frames=True)
    room.play("break", wait=3)
    assert looks(room) == [OWNERS, (100, BLUE), OWNERS]


def test_the_fullest_clock_fills_it_and_one_that_wins_flashes_no_warning(room):
    room.play('clock Burn size=4; clock Flow size=5; when Flow ends do="finish won"', wait=3)
    for line in ("tick Flow", "tick Burn by=3", "tick Burn", "tick Flow by=4"):
        room.play(line, wait=6)
    full, won = ([(100, colour), (100, BLACK)] * 3 for colour in (AMBER, GREEN))
    assert [look for look in looks(room) if look != (20, AMBER)] == [
        OWNERS, (0, AMBER), (75, AMBER), *full, *won, OWNERS
    ]  # fmt: skip


def test_a_pools_size_outlasts_a_restart_and_an_undo(mosquitto, tmp_path):
    with LitRoom(mosquitto, tmp_path / "deck", wled=STRIP) as room:
        room.play("pool a size=4", wait=3)
        room.play("tick a dice=6,6,6,1", wait=3)
        room.in_step = False
    with LitRoom(mosquitto, tmp_path / "deck", wled=STRIP) as room:
        room.play("tick a dice=6", wait=9)
        room.play("undo", wait=3)
        assert looks(room)[-1] == (25, AMBER)
