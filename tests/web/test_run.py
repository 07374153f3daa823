"""`hackdeck run` as a real process, with a simulated board."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

from hackdeck.web.connections import LOOPBACK
from tests.firmware.pico import until
from tests.web.served import TIMEOUT, Client

RUN = """
from hackdeck.cli import main
from hackdeck.devices import platform
from hackdeck_sim.board import Board

platform.real_platform = lambda: Board().platform
main()
"""


@contextmanager
def running(folder, port):
    (config := folder / "config.toml").write_text(f"[web]\nport = {port}")
    argv = [sys.executable, "-c", RUN, "run", "--config", config, "--data-dir", folder]
    with subprocess.Popen(argv, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()
        assert (process.wait(TIMEOUT), process.stderr.read()) == (0, "")


def free_port():
    with socket.create_server((LOOPBACK, 0)) as free:
        return free.getsockname()[1]


def test_it_serves_on_the_configured_port(tmp_path):
    def state():
        with suppress(ConnectionRefusedError):
            return Client(port).get("/api/state").json

    with running(tmp_path, port := free_port()):
        assert until(state)["game"] == "free"


def test_it_stops_cleanly_with_a_page_open_and_a_request_unfinished(tmp_path):
    def follow():
        with suppress(ConnectionRefusedError):
            return Client(port).follow()

    with ExitStack() as clients, running(tmp_path, port := free_port()):
        events = clients.enter_context(until(follow))
        unfinished = clients.enter_context(socket.create_connection((LOOPBACK, port)))
        unfinished.sendall(b"POST /p/X HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert events.next()["game"] == "free"


def test_a_broken_game_is_named_at_the_start(tmp_path, monkeypatch):
    (package := tmp_path / "broken-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[hackdeck.games]\nbroken = no_such_module:GAME\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with running(tmp_path, free_port()) as process:
        assert process.stderr.readline().startswith("hackdeck: the game broken is skipped: ")


def test_it_runs_on_when_the_port_is_taken(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with running(tmp_path, port) as process:
            assert process.stderr.readline() == (
                f"hackdeck: The deck cannot listen on port {port}: Address already in use;"
                " it plays on without its web pages\n"
            )
            assert process.poll() is None
