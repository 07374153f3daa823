"""A reader of /api/events that falls behind still gets every beat."""

import pytest


def burst(served, many):
    session = served.daemon.session
    served.call(lambda: [session.run("end-round") for _ in range(many)])


def texts(state):
    return [event["text"] for beat in state["beats"] for event in beat["events"]]


@pytest.mark.parametrize("who", ["player", "gm"])
def test_a_reader_gets_every_beat_of_a_burst_and_then_the_usual_four(served, who):
    with getattr(served, who).follow() as events:
        events.next()
        burst(served, 50)
        assert texts(events.next()) == [f"Round {n} ends" for n in range(1, 51)]
        served.run("end-round")
        assert texts(events.next()) == [f"Round {n} ends" for n in range(48, 52)]


def test_the_beats_that_are_put_back_hold_no_secret(served):
    session = served.daemon.session
    with served.player.follow() as events:
        events.next()
        lines = ["timer Ambush length=1s runs=game hidden=yes", *["end-round"] * 9]
        served.call(lambda: [session.run(line) for line in lines])
        state = events.next()
        assert len(state["beats"]) == 9
        assert "Ambush" not in str(state)


def test_a_new_reader_gets_only_the_last_four_beats(served):
    burst(served, 9)
    with served.player.follow() as events:
        assert texts(events.next()) == [f"Round {n} ends" for n in range(6, 10)]
