"""Every byte that an unpaired client receives, in two games that differ only in their secrets."""

import json
import socket

import pytest

from hackdeck.web.live import event_stream
from hackdeck_sim.clock import VirtualClock
from tests.web.served import TIMEOUT, Served

REQUESTS = (
    "GET /api/state",
    "GET /api/state?gm",
    "POST /api/command",
    "GET /api/gm/log",
    "GET /p/ABCDEFGHJK",
    "GET /key/guess",
    "GET /screen",
    "GET /gm",
)

# A pair is what the two games do differently; None is doing nothing. A number is seconds passing.
TIMERS = [
    "timer bomb length=5m",
    ("timer ambush length=40s hidden=yes", None),
    (None, 'timer patrol length="1d6 rounds" runs=game hidden=yes'),
    ('story reveal="The butler did it"', 'story reveal="It was the cook, with a ladle"'),
    "pool doom size=12",
    10.1,
    ("extend ambush by=7s", "pause patrol"),
    ("undo", "undo"),
    ("redo", None),
    "end-round",
    60.7,
    "advance 1m",
    "break",
    "continue",
    "end-round",
]
A5E = [
    "game a5e",
    "setting odds=yes",
    "hacker ada bonus=5",
    (
        "target vault secret=yes contested=yes dc=14 save=1",
        "target vault secret=yes contested=yes dc=15 save=4",
    ),
    ("target vault reveal=Gold", "target vault reveal=Cobwebs"),
    ("odds hack", None),
    "hack access=terminal total=6",
    "end-round",
    (None, "log"),
]
SWN = [
    "game swn",
    "setting odds=yes",
    "hacker ada program=1",
    ("target bank secret=yes shunts-needed=2", "target bank secret=yes shunts-needed=3"),
    "buy-ghost level=1",
    ("set ghost=flawed", None),
    ("use-ghost dice=1", "use-ghost"),
    "shunt",
    "end-round",
]


def request(served, line):
    connection = socket.create_connection(("127.0.0.1", served.port), TIMEOUT)
    connection.sendall(f"{line} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode())
    with connection:
        return connection.makefile("rb")


class Recorder:
    def __init__(self, served):
        self.served, self.heard = served, []
        self._stream, self._seen = request(served, "GET /api/events"), None

    def listen(self):
        """Ask for everything, and read the stream until it has caught up with the game."""
        for line in REQUESTS:
            with request(self.served, line) as answer:
                self.heard.append(answer.read())
        now = without_time(self.served.player.get("/api/state").json)
        while self._seen != now:
            self.heard.append(line := self._stream.readline())
            if line.startswith(b"data: "):
                self._seen = without_time(json.loads(line.removeprefix(b"data: ")))

    def finish(self):
        self.served.close()
        with self._stream:
            return [*self.heard, self._stream.read()]


def without_time(state):
    return {**state, "timers": [{**timer, "left": None} for timer in state["timers"]]}


def record(script, side):
    with Served(clock=(clock := VirtualClock())) as served:
        recorder = Recorder(served)
        recorder.listen()
        for item in [*script, "end-round"]:
            item = item[side] if isinstance(item, tuple) else item
            if isinstance(item, float):
                clock.now += item
            elif item:
                reply = served.gm.command(item).json
                assert reply["ok"], reply["error"]
            recorder.listen()
        log = served.run("log")["log"]
        return recorder.finish(), log


@pytest.fixture(autouse=True)
def no_pings(monkeypatch):
    """They follow the real clock alone, which no two runs share."""
    monkeypatch.setattr(event_stream, "PING_EVERY", 3600)


@pytest.mark.parametrize("script", [TIMERS, A5E, SWN], ids=["timers", "a5e", "swn"])
def test_no_byte_tells_two_games_apart(script):
    (one, one_log), (other, other_log) = record(script, 0), record(script, 1)
    assert one_log != other_log
    assert one == other


def test_the_recording_does_tell_public_differences_apart():
    script = [("timer ambush length=40s", "timer ambush length=41s")]
    assert record(script, 0)[0] != record(script, 1)[0]


def test_a_secret_change_sends_players_nothing_at_all(served):
    with served.player.follow() as players, served.gm.follow() as gm:
        players.next()
        gm.next()
        served.run("timer ambush length=1m hidden=yes")
        gm.next()
        served.run("end-round")
        assert players.next()["round"] == 2
