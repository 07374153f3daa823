"""Signals to and from props."""

import pytest

from hackdeck.room.signal_limit import MOST_AT_ONCE, SAME_AGAIN_AFTER, SignalLimit
from hackdeck.rules.parser import Command
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck_sim.kit.cases import play
from tests.room.lit_room import LitRoom
from tests.room.mosquitto import Prop

KEY = 'clock Power size=9; when "Reactor Key" signalled do="tick Power" repeat=yes'


def power(room):
    return room.deck.run("show")["trackers"]["Power"]


def test_a_prop_sets_off_a_trigger_as_one_step_even_while_a_roll_waits(room):
    room.play(f"{KEY}; pool doom size=3; setting dice=real; tick doom; hand-over")
    room.signal("REACTOR_key", payload="finish lost")
    reply = room.deck.run("show")
    assert (reply["trackers"], reply["waiting"], reply["ending"]) == ({"Power": 1}, "3d6", None)
    room.play("undo; undo")
    assert power(room) == 0


@pytest.mark.parametrize(
    "name", ["undo", "finish won", "tick Power", '"; undo', "", "é" * 900, "a/b"]
)
def test_nothing_else_that_comes_changes_the_game(room, name):
    room.play(KEY)
    revision = room.deck.session.revision
    room.prop.publish("hackdeck/command", name)
    room.signal(name, payload="reactor-key")
    assert room.deck.session.revision == revision


def test_a_retained_signal_counts_neither_when_it_is_sent_nor_on_connecting(mosquitto, tmp_path):
    with LitRoom(mosquitto, tmp_path / "deck") as room:
        room.play(KEY)
        room.signal("reactor-key", payload="on", retain=True)
        assert power(room) == 0
    with LitRoom(mosquitto, tmp_path / "deck") as room:
        assert "hackdeck/signal/in/reactor-key" in room.prop.retained
        assert power(room) == 0
        room.signal("reactor-key")
        assert power(room) == 1


def test_a_signal_is_ignored_during_a_break(room):
    room.play(f"{KEY}; break")
    room.signal("reactor-key")
    assert power(room) == 0


def test_a_signal_is_sent_once_unseen_by_the_players_and_does_not_come_back(room, mosquitto):
    room.play('pool doom size=3; when fog signalled do="finish lost"; setting dice=real')
    fire = 'when doom reaches=2 do="signal Fog"'
    room.play(f"{fire}; tick doom; roll 6; roll 1; roll 1", wait=5)
    room.play("undo; redo", wait=5)
    assert room.prop.on("hackdeck/signal/out/fog") == [b"fog"]
    assert {"event_type": "signal", "name": "fog"} in room.prop.json("hackdeck/event")
    assert room.deck.run("show")["ending"] is None
    assert "fog" not in str(Views(room.deck.session).players())
    with Prop(mosquitto) as late:
        late.publish("mark")
        assert not late.on("hackdeck/signal/out/fog")


def test_a_bouncing_switch_counts_once_and_a_flood_is_thinned():
    limit = SignalLimit()
    times = (0, 0.01, SAME_AGAIN_AFTER - 0.01, SAME_AGAIN_AFTER)
    assert [limit.allows("key", at) for at in times] == [True, False, False, True]
    assert sum(limit.allows(f"key{n}", 5) for n in range(1000)) == MOST_AT_ONCE


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("signal fog/#", "only letters, digits and hyphens"),
        ('when a+b signalled do="finish won"', "only letters, digits and hyphens"),
        ('when a signalled do="signalled a"', "a trigger cannot play signalled"),
        ("signalled door", "no trigger waits for the signal door"),
    ],
)
def test_mistakes_are_refused(line, why):
    assert why in Session().run(line)["error"]


def test_renaming_a_thing_leaves_a_signal_of_the_same_name_alone():
    session = Session()
    play(session.run, 'clock fog size=4\nwhen fog signalled do="signal fog"\nrename fog to=mist')
    assert session.run("when")["triggers"] == ["1. When fog is signalled: signal fog"]


def sent_by(*lines):
    session, heard = Session(), []
    session.listeners.append(heard.extend)
    for line in lines:
        assert (reply := session.run(line))["ok"], reply
    return [event.signal for event in heard if event.signal]


def when(name, event, *lines):
    return Command("when", {"name": name, "event": event, "do": "\n".join(lines)})


def test_the_signals_of_an_ending_are_sent_but_not_those_of_an_ending_that_came_too_late():
    triggers = (("finish won", "signal confetti"), ("signal boom",), ("signal gas", "finish lost"))
    made = (when("Bomb", "ends", *lines) for lines in triggers)
    lines = ("timer Bomb length=1m runs=game", *made, "advance by=1h", "signal house-lights")
    assert sent_by(*lines) == ["confetti", "boom", "house-lights"]


@pytest.mark.parametrize(("last", "sent"), [("roll 1 1", ["mid"]), ("undo", [])])
def test_a_line_that_waits_for_dice_sends_its_signals_once_it_is_done(last, sent):
    trigger = when("key", "signalled", "tick a", "signal mid", "tick b")
    lines = ("setting dice=real", "pool a size=2", "pool b size=2", trigger, "signalled key")
    assert sent_by(*lines, "roll 1 1", "roll back", "roll 1", last) == sent
