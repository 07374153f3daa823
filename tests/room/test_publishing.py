"""What the deck publishes, and when."""

from collections import defaultdict
from random import Random

import pytest

from hackdeck.config import BUTTONS
from hackdeck.screens.animation.animations import TUMBLE
from tests.firmware.pico import until
from tests.room.lit_room import STRIP, LitRoom
from tests.room.mosquitto import Mosquitto, Prop
from tests.screens.test_hands import GAMES, SECRETS, version

HACK = "game a5e; hacker Ada bonus=40; target Door dc=10"


def test_a_late_reader_gets_the_state_but_no_event(room, mosquitto):
    room.play("pool doom size=5; timer Bomb length=90s; timer Gas length=1s", wait=10)
    assert "time-up" in room.events
    with Prop(mosquitto) as late:
        until(lambda: len(late.retained) == 4)
        names = ("hackdeck/status", "hackdeck/state", "hackdeck/summary")
        assert late.retained == {*names, "homeassistant/device/hackdeck/config"}
        assert late.on("hackdeck/status") == [b"online"]
        (state,) = late.json("hackdeck/state")
        assert (state["pools"][0]["size"], state["beats"], "gm" in state) == (5, [], False)
        pool, timer = {"pool": 5, "pool_name": "doom"}, {"timer": 80, "timer_name": "Bomb"}
        assert late.json("hackdeck/summary") == [{"status": "Playing", **pool, **timer}]


def test_a_running_timer_sends_one_small_message_a_second_and_a_still_game_none(room):
    room.play("timer Bomb length=60s", wait=0.1)
    states = len(room.prop.on("hackdeck/state"))
    room.deck.wait(5.5, frames=True)
    assert [one["timer"] for one in room.prop.json("hackdeck/summary")[-6:]] == [*range(60, 54, -1)]
    assert len(room.prop.on("hackdeck/state")) == states
    room.play("break", wait=5)
    said = len(room.timed)
    room.deck.wait(3600)
    assert (len(room.timed), room.summary["status"]) == (said, "Paused")


def test_nothing_tells_of_a_roll_until_its_dice_have_landed(room):
    room.play('pool doom size=20; when doom reaches=19 do="signal fog"', wait=5)
    said, thrown = len(room.timed), room.deck.clock.now
    room.play("tick doom", wait=5)
    assert room.summary["pool"] < 20
    topics = {"state", "summary", "event", "signal/out/fog"}
    told = {(round(at - thrown, 3), topic) for at, topic, _ in room.timed[said:]}
    assert told == {(TUMBLE, f"{STRIP}/api"), *((TUMBLE, f"hackdeck/{name}") for name in topics)}


def test_access_is_published_with_its_banner(room):
    room.play(HACK, wait=5)
    room.deck.run("hack")
    banner_at = room.deck.daemon.controller.stack.animations._animations[-1][0]
    room.deck.wait(6, frames=True)
    assert room.events[-1] == "granted"
    assert room.times("hackdeck/event")[-1] == pytest.approx(banner_at)


def test_skipping_the_dice_publishes_at_once_and_the_timer_runs_on_meanwhile(room):
    room.play("pool doom size=20; timer Bomb length=60s", wait=4.8)
    room.play("tick doom", wait=0.5)
    assert (room.summary["pool"], room.summary["timer"]) == (20, 55)
    room.deck.press("ok")
    assert room.summary["pool"] == room.deck.run("show")["pools"]["doom"] < 20


def test_undoing_a_later_step_drops_nothing_of_a_roll_that_is_still_in_the_air(room):
    room.play('pool doom size=2; when doom ends do="signal boom"', wait=5)
    room.play("tick doom dice=6,6; pool other size=2; undo", wait=5)
    assert room.prop.on("hackdeck/signal/out/boom") == [b"boom"]
    assert (room.events[-1], room.summary["pool"]) == ("undo", 0)


@pytest.mark.parametrize("game", GAMES)
def test_games_that_differ_only_in_secrets_publish_the_same_bytes_at_the_same_times(tmp_path, game):
    def published(which):
        (folder := tmp_path / str(which)).mkdir()
        with Mosquitto(folder) as mosquitto, LitRoom(mosquitto, wled=STRIP) as room:
            lines = filter(None, (f"game {game}", GAMES[game], *SECRETS.splitlines(), "hand-over"))
            room.play(version("; ".join(map(str.strip, lines)), which), wait=3)
            random = Random(game)
            for _ in range(40):
                room.deck.press(random.choice([*BUTTONS, "go", "go"]))
                room.deck.wait(random.choice([0.1, 0.5, 2]))
                room.deck.run(
                    f"clock Secret size=9 filled={which * random.randrange(9)} hidden=yes"
                )
            by_topic = defaultdict(list)
            for at, topic, payload in room.timed:
                by_topic[topic].append((round(at, 4), payload))
            return by_topic

    one, other = published(0), published(1)
    assert one["hackdeck/event"][-1][0] > 20
    assert one == other
