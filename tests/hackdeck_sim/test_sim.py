"""`hackdeck sim` as a real process."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from hackdeck.web.connections import LOOPBACK
from hackdeck_sim.ports import FILE, Ports, keep_ports, last_ports
from tests.firmware.pico import until
from tests.web.served import LAN, TIMEOUT, Client


@pytest.fixture
def launch(tmp_path):
    @contextmanager
    def running(options, **environment):
        argv = [sys.executable, "-m", "hackdeck", "sim", "--data-dir", tmp_path, *options.split()]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(argv, env={**os.environ, **environment}, **pipes) as process:
            yield process
            process.kill()

    with ExitStack() as stack:
        yield lambda options="--no-browser --port 0", **environment: stack.enter_context(
            running(options, **environment)
        )


def ports(process):
    """The simulator's page, and the deck's own pages."""
    return [int(re.search(r":(\d+)", process.stdout.readline())[1]) for _ in range(2)]


def ending(process):
    complaint = process.communicate(timeout=TIMEOUT)[1]
    return process.returncode, complaint


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_serves_then_ends_cleanly_with_pages_open_and_resumes(launch, tmp_path, stop):
    def gm(port):
        return Client(port, (tmp_path / "api-key").read_text().strip())

    page, web = ports(first := launch())
    assert b"<html" in Client(page).get("/").body
    assert gm(web).command("pool doom size=7").json["ok"]
    with gm(web).follow() as events:
        events.next()
        first.send_signal(stop)
        assert ending(first) == (0, "")
    assert gm(ports(launch())[1]).command("show").json["pools"] == {"doom": 7}


def test_it_listens_on_loopback_alone_and_refuses_foreign_names(launch):
    for port in ports(launch()):
        assert Client(port).get("/", Host="elsewhere.example").status == 403
        assert Client(port).get("/", Origin="http://elsewhere.example").status == 403
        with pytest.raises(ConnectionRefusedError):
            Client(port, address=LAN).get("/")


def test_its_link_to_the_console_signs_the_browser_in(launch):
    page, web = ports(launch())
    link = Client(page).get("/gm").headers["location"]
    welcome = Client(web).get(link.removeprefix(f"http://{LOOPBACK}:{web}"))
    cookie = welcome.headers["set-cookie"].partition(";")[0]
    assert "gm" in Client(web).get("/api/state", Cookie=cookie).json


def test_a_second_one_on_the_same_folder_is_refused(launch, tmp_path):
    _, web = ports(launch())
    assert ending(launch()) == (1, f"Error: another hackdeck is using {tmp_path}\n")
    assert Client(web).get("/api/state").status == 200


def test_a_port_in_use_is_a_plain_error(launch):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        why = f"cannot listen on port {port}: Address already in use; choose another with --port"
        assert ending(launch(f"--no-browser --port {port}")) == (1, f"Error: {why}\n")


def test_it_opens_a_browser_at_its_page(launch, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o700)
    page, _ = ports(launch("--port 0", BROWSER=str(browser)))
    assert until(lambda: opened.exists() and opened.read_text()) == f"http://{LOOPBACK}:{page}\n"


def end(process):
    process.terminate()
    assert ending(process) == (0, "")


def test_ports_that_are_taken_give_way_to_others_which_are_then_kept(launch, tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        keep_ports(tmp_path, Ports(port, port))
        page, web = ports(first := launch("--no-browser"))
        assert len({port, page, web}) == 3
        first.stdout.readline()
        assert "A port of the last run is taken" in first.stdout.readline()
        assert Client(page).get("/").status == Client(web).get("/screen").status == 200
    end(first)
    assert ports(launch("--no-browser")) == [page, web]


def test_the_page_may_be_given_the_port_that_the_big_display_had(launch, tmp_path):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    keep_ports(tmp_path, Ports(port, port))
    page, web = ports(launch(f"--no-browser --port {port}"))
    assert page == port != web
    assert last_ports(tmp_path) == Ports(page, web)


@pytest.mark.parametrize("damage", [b"", b"\xff", b'{"page": 70000, "web": 1}'])
def test_a_damaged_file_of_ports_is_ignored(tmp_path, damage):
    (tmp_path / FILE).write_bytes(damage)
    assert last_ports(tmp_path) is None
