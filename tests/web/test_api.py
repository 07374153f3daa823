"""The state, the event stream and commands."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from hackdeck.web.commands import REMEMBERED
from hackdeck.web.live import change_tracker, event_stream
from hackdeck_sim.clock import VirtualClock
from tests.web.served import Client, Served


def stamp(served):
    return served.gm.get("/api/state").json["gm"]["stamp"]


def rounds_played(served):
    return served.player.get("/api/state").json["round"] - 1


def test_the_players_view_is_objects_under_the_python_names(served):
    served.run("pool doom size=2")
    served.run("end-round dice=6,1")
    state = served.player.get("/api/state").json
    assert state["pools"] == [{"name": "doom", "size": 1, "burns": 6, "faces": [1]}]
    go = {"label": "End round", "verb": "end-round", "args": {}, "prompt": False}
    assert go.items() <= state["go"].items()
    (roll,) = (event for event in state["beats"][-1]["events"] if event["countdown"])
    die = {"sides": 6, "name": "", "symbols": []}
    assert roll["dice"][0] == {"die": die, "face": 6, "fate": "lost"}


def test_only_the_credential_adds_the_gms_part_and_players_turns_it_off(served):
    public = served.player.get("/api/state").json
    private = served.gm.get("/api/state").json
    assert private.pop("gm")["stamp"]
    assert private == public == served.gm.get("/api/state?players").json
    with served.gm.follow("?players") as events:
        assert events.next() == public


@pytest.mark.parametrize("token", [None, "0" * 64, "é"])
def test_without_the_credential_there_is_no_command_and_no_console(served, token):
    stranger = Client(served.port, token)
    assert stranger.command("end-round").status == 401
    assert stranger.get("/api/gm/anything").status == 401
    assert "gm" not in stranger.get("/api/state").json
    assert rounds_played(served) == 0


def test_a_button_press_reaches_every_open_screen(served):
    served.run("pool doom size=50")
    with ExitStack() as stack:
        screens = [stack.enter_context(served.player.follow()) for _ in range(20)]
        assert {screen.next()["round"] for screen in screens} == {1}
        served.board.push("go")
        assert {screen.next()["round"] for screen in screens} == {2}


def test_screens_that_are_ready_together_share_one_encoding(served, monkeypatch):
    with ExitStack() as stack:
        screens = [stack.enter_context(served.player.follow()) for _ in range(5)]
        for screen in screens:
            screen.next()
        encoded, encode = [], event_stream.encode
        monkeypatch.setattr(
            event_stream, "encode", lambda state: encoded.append(state) or encode(state)
        )
        served.run("end-round")
        assert [screen.next()["round"] for screen in screens] == [2] * 5
    assert len(encoded) == 1


def test_the_gms_state_is_not_made_for_players(served, monkeypatch):
    made = []
    monkeypatch.setattr(change_tracker, "gm_state", lambda session: made.append(session) or {})
    with served.player.follow() as events:
        events.next()
        served.run("end-round")
        events.next()
    assert not made
    served.gm.get("/api/state")
    assert made


def test_the_gm_hears_of_a_secret_change(served):
    with served.gm.follow() as events:
        before = events.next()["gm"]["stamp"]
        served.run("timer ambush length=1m hidden=yes")
        assert events.next()["gm"]["stamp"] != before


def test_a_quiet_stream_is_pinged(served, monkeypatch):
    monkeypatch.setattr(event_stream, "PING_EVERY", 0.01)
    with served.player.follow() as events:
        assert b"event: ping\n" in [events.response.readline() for _ in range(3)]


def test_time_passing_moves_a_timer_but_not_the_stamp():
    with Served(clock=(clock := VirtualClock())) as served:
        served.run("timer bomb length=5m")
        before = stamp(served)
        clock.now += 100
        with served.player.follow() as events:
            assert events.next()["timers"][0]["left"] == 200
        assert stamp(served) == before


@pytest.mark.parametrize(
    "body",
    [
        b'{"line": "pool \\"<b>doom\\" size=4"}',
        b'\xef\xbb\xbf{"line": " POOL \\"<b>doom\\" Size=4\\r\\n"}\r\n',
        b'{"verb": "pool", "args": {"name": "<b>doom", "size": "4"}}',
        b'{"verb": "Pool", "args": {"Size": "4"}, "words": ["<b>doom"]}',
    ],
)
def test_a_command_is_a_line_or_its_parts(served, body):
    assert served.gm.ask("POST", "/api/command", body).json["pools"] == {"<b>doom": 4}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("end-round", 400, "not a command"),
        (b"\xff", 400, "not a command"),
        ('{"lime": "end-round"}', 400, "lime"),
        ('{"verb": "pool", "args": {"size": 4}}', 400, "Expected `str`"),
        pytest.param("[" * 50_000, 400, "not a command", id="nested"),
        ("{}", 200, "give either"),
        ('{"line": "show", "verb": "end-round"}', 200, "not both"),
        ('{"verb": "pool", "args": {"size": "1", "Size": "2"}}', 200, "twice"),
        pytest.param(json.dumps({"verb": "x", "words": ["x"] * 5000}), 200, "8192", id="long"),
        ('{"line": "end-rond"}', 200, "end-round"),
        ('{"line": "press go"}', 200, "press"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(served, body, status, cause):
    answer = served.gm.ask("POST", "/api/command", body)
    assert (answer.status, answer.json["ok"]) == (status, False)
    assert cause in answer.json["error"]
    assert rounds_played(served) == 0


def test_no_command_reads_or_writes_a_file_by_path(served, tmp_path):
    (scenario := tmp_path / "vault.toml").write_text('game = "a5e"')
    assert "by its path" in served.gm.command(f'LOAD "{scenario}"').json["error"]
    assert "by its path" in served.gm.command(verb=" Load", words=[str(scenario)]).json["error"]
    assert not served.gm.command(f'screenshot "{tmp_path}/x.png"').json["ok"]
    assert not (tmp_path / "x.png").exists()


def test_a_command_sent_many_times_at_once_acts_once(served):
    request = {"id": "tap", "stamp": stamp(served)}
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: served.gm.command("end-round", **request), range(8)))
    assert len({(answer.status, answer.body) for answer in answers}) == 1
    assert answers[0].json["ok"]
    assert rounds_played(served) == 1


def test_a_repeat_too_old_to_remember_is_stale():
    with Served() as served:
        request = {"id": "tap", "stamp": stamp(served)}
        served.gm.command("end-round", **request)
        for number in range(REMEMBERED):
            served.gm.command("show", id=number)
        assert served.gm.command("end-round", **request).status == 409


def test_a_tap_on_a_stale_page_does_nothing(served):
    seen = stamp(served)
    served.run("end-round")
    answer = served.gm.command("end-round", stamp=seen)
    assert (answer.status, answer.json["ok"], answer.json["stale"]) == (409, False, True)
    assert rounds_played(served) == 1
    assert served.gm.command("end-round", stamp=stamp(served)).json["ok"]


def test_a_stamp_from_before_a_restart_is_stale(tmp_path):
    with Served(tmp_path) as served:
        seen = stamp(served)
    with Served(tmp_path) as served:
        assert served.gm.command("end-round", stamp=seen).status == 409


@pytest.mark.logs_errors
def test_a_bug_is_one_line_and_the_deck_serves_on(served, monkeypatch):
    monkeypatch.setattr(change_tracker, "gm_state", lambda session: 1 / 0)
    answer = served.gm.get("/api/state")
    assert (answer.status, answer.json["error"]) == (500, "a bug stopped that (ZeroDivisionError)")
    assert served.gm.command("end-round").json["ok"]
