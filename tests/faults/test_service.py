"""`hackdeck run` as systemd sees it."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from hackdeck.table.session import Session

PROGRAM = Path(__file__).with_name("on_a_simulated_board.py")


@pytest.fixture
def systemd(tmp_path_factory):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(str(tmp_path_factory.mktemp("s") / "notify"))
        line.settimeout(30)
        yield line


@contextmanager
def running(folder, systemd, *options, **environment):
    config = folder / "config.toml"
    config.write_text(f"[web]\nport = {free_port()}\n")
    with subprocess.Popen(
        [sys.executable, PROGRAM, "run", "--config", config, "--data-dir", folder, *options],
        env=os.environ | {"NOTIFY_SOCKET": systemd.getsockname()} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def await_message(systemd, message):
    while systemd.recv(100) != message:
        pass


def stopped(process, number=signal.SIGTERM):
    process.send_signal(number)
    out, told = process.communicate(timeout=30)
    assert (process.returncode, "Traceback" in told) == (0, False), told
    return out.splitlines()[-1], told


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_saves_blanks_the_panel_and_silences_the_buzzer(tmp_path, systemd, number):
    with closing(Session(tmp_path)) as table:
        for line in ("timer fuse length=8s", "timer long length=1h"):
            table.run(line)
    with running(tmp_path, systemd, PRESS="go") as process:
        assert [process.stdout.readline() for _ in range(2)] == ["lit\n", "sounding\n"]
        assert stopped(process, number)[0] == "lit=False tone=None lamp=False"
    with closing(Session(tmp_path)) as table:
        assert 0 < min(table.scene().real.spent.values()) < 8


@pytest.mark.parametrize("command", ["run --config config.toml", "sim --no-browser --port 0"])
def test_a_signal_that_lands_on_another_thread_wakes_and_ends_the_loop(tmp_path, command):
    (tmp_path / "config.toml").write_text(f"[web]\nport = {free_port()}\n")
    program = PROGRAM.with_name("signalled_on_a_thread.py")
    argv = [sys.executable, program, *command.split(), "--data-dir", tmp_path]
    done = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, "")


def test_it_is_ready_and_feeds_the_watchdog_with_i2c_off(tmp_path, systemd):
    with running(tmp_path, systemd, "--keep-trying", I2C_OFF="", WATCHDOG_USEC="90000") as process:
        await_message(systemd, b"READY=1")
        assert [systemd.recv(100) for _ in range(4)] == [b"WATCHDOG=1"] * 4
        assert "I2C" in stopped(process)[1]


def test_it_is_ready_and_lit_with_no_pins(tmp_path, systemd):
    with running(tmp_path, systemd, "--keep-trying", NO_PINS="") as process:
        await_message(systemd, b"READY=1")
        assert process.stdout.readline() == "lit\n"
        assert stopped(process)[1].count("no permission to use the GPIO pins") == 1


def test_without_keep_trying_it_ends_with_no_pins(tmp_path, systemd):
    with running(tmp_path, systemd, NO_PINS="") as process:
        assert "usermod -aG gpio" in process.communicate(timeout=30)[1]
        assert process.returncode == 1


def test_without_keep_trying_it_says_what_is_missing_and_ends(tmp_path, systemd):
    with running(tmp_path, systemd, I2C_OFF="") as process:
        told = process.communicate(timeout=30)[1]
        assert process.returncode == 1
        assert "I2C" in told
        assert "hackdeck sim" in told
