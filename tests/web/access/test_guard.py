"""Foreign names, the stated limits, and clients that stall."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest

from hackdeck.web import connections
from hackdeck.web.access.guard import LARGEST_BODY
from hackdeck.web.app import LARGEST_UPLOAD
from hackdeck.web.connections import EVERYWHERE, LOOPBACK
from hackdeck.web.live import event_stream
from tests.firmware.pico import until
from tests.web.served import LAN, TIMEOUT, Client, Served

END_ROUND = '{"line": "end-round"}'
FOLLOW = b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"


def connect(served, address=LOOPBACK, source=LOOPBACK):
    return socket.create_connection((address, served.port), TIMEOUT, (source, 0))


def is_cut(connection):
    with suppress(ConnectionResetError):
        while connection.recv(1 << 16):
            pass
    return True  # or recv has timed out, and raised


def answers(client):
    with suppress(ConnectionError):
        return client.get("/api/state").status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Host": ""},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_credential(served, headers):
    assert served.gm.ask("POST", "/api/command", END_ROUND, **headers).status == 403
    for path in ("/api/state", "/api/events", "/screen", "/static/pair/pair.css"):
        assert served.gm.get(path, **headers).status == 403
    assert served.run("show")["clock"] == 0


@pytest.mark.parametrize("host", ["127.0.0.1:{}", "LocalHost:{}", "localhost:9999"])
def test_its_own_names_pass_through_a_tunnel_too(served, host):
    host = host.format(served.port)
    answer = served.gm.ask("POST", "/api/command", END_ROUND, Host=host, Origin=f"http://{host}")
    assert answer.json["ok"]


def test_on_the_network_it_answers_to_its_address_and_its_local_name(served):
    served.web.host.listen(LOOPBACK, LAN)
    tv = Client(served.port, address=LAN)
    assert tv.get("/").headers["location"] == "/screen"
    assert tv.get("/api/state", Host=f"{socket.gethostname()}.local").status == 200
    assert tv.get("/api/state", Host="localhost").status == 403


@pytest.mark.parametrize("path", ["/api/state", "/nothing", "/p/X", "/static/pair/pair.css"])
def test_every_response_forbids_inline_script_framing_and_caching(served, path):
    headers = served.player.get(path).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")


@pytest.mark.parametrize("path", ["/static/../pairing.py", "/static/%2e%2e/pairing.py", "/static/"])
def test_only_static_files_are_served(served, path):
    assert served.player.get(path).status == 404


def test_a_body_at_the_limit_passes_and_one_past_it_is_refused(served):
    full = END_ROUND.ljust(LARGEST_BODY).encode()
    assert served.gm.ask("POST", "/api/command", full).json["ok"]
    for body in (full + b" ", iter([full, b" "])):  # the second declares no length
        answer = served.gm.ask("POST", "/api/command", body)
        assert (answer.status, answer.json["error"]) == (
            413,
            "the body is past the limit of 64 KiB",
        )
    assert served.run("show")["clock"] == 6


def test_only_the_gm_may_upload_more_and_too_much_is_refused_unread(served):
    def status(client, length):
        return client.ask("POST", "/api/gm/scenarios", **{"Content-Length": str(length)}).status

    assert status(served.player, LARGEST_BODY + 1) == status(served.gm, LARGEST_UPLOAD + 1) == 413
    assert served.gm.ask("POST", "/api/gm/form", bytes(LARGEST_UPLOAD)).status == 413
    assert served.gm.ask("POST", "/api/gm/scenarios", bytes(LARGEST_UPLOAD)).status == 400


def test_connections_past_the_limit_are_turned_away_until_one_ends(served):
    with ExitStack() as stack:
        held = [stack.enter_context(connect(served)) for _ in range(connections.MOST_CONNECTIONS)]
        assert not answers(served.player)
        assert served.run("end-round")["ok"]
        held[0].close()
        until(lambda: answers(served.player))


def test_one_device_cannot_crowd_out_the_others(served):
    served.web.host.listen(LOOPBACK, LAN)
    with ExitStack() as stack:
        for _ in range(connections.MOST_FROM_ONE_DEVICE + 1):
            last = stack.enter_context(connect(served, LAN, source="127.0.0.3"))
        last.settimeout(connections.STALL_TIMEOUT / 2)
        assert is_cut(last)
        assert answers(Client(served.port, address=LAN))


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET /screen HTTP/1.1\r\nHost: loc",
        b"POST /api/command HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
        b"GET /api/state HTTP/1.1\r\nHost: localhost\r\n\r\nGET /api",
    ],
)
def test_a_client_that_never_finishes_asking_is_dropped(served, monkeypatch, caplog, sent):
    monkeypatch.setattr(connections, "STALL_TIMEOUT", 0.1)
    with connect(served) as connection:
        connection.sendall(sent)
        assert is_cut(connection)
    assert not caplog.records


def test_a_screen_that_has_stopped_reading_gives_up_its_place(served, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 1)
    monkeypatch.setattr(event_stream, "PING_EVERY", 0)  # The pings soon fill its buffers.
    with connect(served) as stalled:
        stalled.sendall(FOLLOW)
        assert stalled.recv(12) == b"HTTP/1.1 200"
        assert not answers(served.player)
        monkeypatch.setattr(connections, "STALL_TIMEOUT", 1)
        until(lambda: answers(served.player))
        assert is_cut(stalled)


def test_a_screen_that_keeps_reading_outlasts_the_timeout(served, monkeypatch):
    monkeypatch.setattr(connections, "STALL_TIMEOUT", 1)
    monkeypatch.setattr(event_stream, "PING_EVERY", 0.05)
    with served.player.follow() as events:
        assert [events.response.readline() for _ in range(92)].count(b"event: ping\n") == 30


def test_a_stalled_screen_delays_nobody_and_then_skips_to_the_newest():
    rounds = 100
    with Served() as served, socket.socket() as stalled, served.player.follow() as lively:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.settimeout(TIMEOUT)
        stalled.connect((LOOPBACK, served.port))
        stalled.sendall(FOLLOW)
        for played in range(1, rounds):
            served.run("pool doom size=100")
            served.run("end-round")
            assert any(state["round"] == played + 1 for state in lively)
        heard = []
        with stalled.makefile("rb") as lines:
            while rounds not in heard:
                if (line := lines.readline()).startswith(b"data: {"):
                    heard.append(json.loads(line.removeprefix(b"data: "))["round"])
        assert len(heard) < rounds / 2


def test_widening_takes_over_the_port_and_keeps_local_pages_open(served, monkeypatch):
    bind = socket.create_server  # It is replaced so that the test never really opens the network.
    monkeypatch.setattr(socket, "create_server", lambda where: bind((LOOPBACK, where[1])))
    with served.player.follow() as events:
        for number, address in enumerate((EVERYWHERE, LOOPBACK), 2):
            served.web.host.listen(address)
            assert served.gm.command("end-round").json["ok"]
            assert any(state["round"] == number for state in events)


def test_a_port_in_use_is_a_plain_message_and_the_deck_plays_on(caplog):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with Served(port=port) as served:
            assert served.run("end-round")["ok"]
    assert f"cannot listen on port {port}: Address already in use" in caplog.text


def test_no_web_library_is_loaded_until_someone_connects():
    script = """
import sys
from hackdeck.web.server import WebServer
from hackdeck_sim import Deck

with Deck() as deck, WebServer(deck.daemon, 0):
    deck.press("go")
    print(*{"starlette", "uvicorn", "asyncio", "segno", "ssl"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
