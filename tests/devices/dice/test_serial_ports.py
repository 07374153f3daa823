"""The dice port on pyserial and a pty."""

import errno
import os
import threading
import time
import tty
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports

from hackdeck.devices.dice import serial_ports
from hackdeck.devices.dice.dice_port import DicePort
from hackdeck.devices.dice.reader_lines import Ignored, Reading
from hackdeck.devices.dice.serial_ports import SerialPorts
from hackdeck.devices.worker import WorkerThread
from hackdeck_sim.port import READER_PORT, SimPorts
from tests.firmware.pico import until


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """What pyserial lists, so that no test opens a device of this machine."""
    listed = []
    monkeypatch.setattr(list_ports, "comports", lambda: listed)
    return listed


@pytest.fixture
def reader():
    device, deck = os.openpty()
    tty.setraw(deck)
    with os.fdopen(device, "wb", buffering=0) as end, os.fdopen(deck):
        yield SimpleNamespace(name=os.ttyname(deck), write=end.write, unplug=end.close)


@pytest.fixture
def port(reader):
    port = DicePort(reader.name, 9600, SerialPorts(), lambda: None)
    yield port
    port.close()


def heard(port):
    port.run_due(time.monotonic())
    return port.take()


def test_bytes_wake_the_worker_and_an_unplug_drops_the_link(reader, port):
    poked = threading.Event()
    heard(port)
    port.want((20,))
    port.poke = poked.set
    reader.write(b"d20 17\r")
    assert poked.wait(20)
    assert until(lambda: heard(port)) == [Reading((17,), 20)]
    reader.unplug()
    heard(port)
    assert (port.link, "missing" in port.trouble) == ("none", True)


def test_a_port_opened_in_the_middle_of_a_line_loses_that_line(reader, port, monkeypatch):
    reader.write(b"4\nbattery 1")
    slow_time = SimpleNamespace(sleep=lambda seconds: (reader.write(b"2"), time.sleep(seconds)))
    monkeypatch.setattr(serial_ports, "time", slow_time)
    port.want((6, 6))
    assert heard(port) == []
    reader.write(b"3\n5\n")
    assert until(lambda: heard(port)) == [Reading((5,)), Ignored("?23")]


def opened_on(early, reader, port, monkeypatch):
    """Open the port in mid-roll, at time 0, while the reader prints this."""
    slow_time = SimpleNamespace(sleep=lambda seconds: (reader.write(early), time.sleep(seconds)))
    monkeypatch.setattr(serial_ports, "time", slow_time)
    port.want((6, 6))
    port.run_due(0)


def heard_at(now, port):
    return until(lambda: (port.run_due(now), port.take())[1])


def test_noise_as_the_port_opens_does_not_cost_the_first_roll(reader, port, monkeypatch):
    opened_on(b"\xfe\x00rl", reader, port, monkeypatch)
    port.run_due(1)
    reader.write(b"5\n")
    assert heard_at(2, port) == [Reading((5,))]


def test_a_die_that_is_repeating_as_the_port_opens_is_not_thrown(reader, port, monkeypatch):
    opened_on(b"4\n", reader, port, monkeypatch)
    reader.write(b"4\nmark\n")
    assert heard_at(0.1, port) == [Ignored("mark")]


def test_a_busy_port_is_opened_once_it_is_free(reader, port):
    with serial.Serial(reader.name, exclusive=True):
        due = port.run_due(0)
        assert "busy" in port.trouble
    port.run_due(due)
    assert (port.link, port.trouble) == ("reader", None)


def test_no_permission(port, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        port.run_due(0)
    assert "no permission" in port.trouble


@pytest.mark.parametrize(("name", "cause"), [("absent", "missing"), ("file", "cannot be opened")])
def test_a_path_that_is_no_port(tmp_path, name, cause):
    (tmp_path / "file").touch()
    port = DicePort(str(tmp_path / name), 9600, SerialPorts(), lambda: None)
    port.run_due(0)
    assert cause in port.trouble


def test_a_device_that_never_reads_does_not_stall_the_deck(reader):
    opened = SerialPorts().open(reader.name, 9600, lambda: None)
    for _ in range(20_000):
        opened.write(b"want 5c1e07aa 1 d20\n")
    reader.write(b"4\n")
    assert until(opened.read) == b"4\n"
    opened.close()


def test_only_picos_are_opened_and_only_after_a_plug(tmp_path, usb, reader):
    usb.append(SimpleNamespace(device=str(tmp_path / "uno"), vid=0x2341, pid=0x0043))
    port = DicePort(None, 9600, SerialPorts(tmp_path), lambda: None)
    port.run_due(0)
    usb.append(SimpleNamespace(device=str(tmp_path / "pico"), vid=0x2E8A, pid=0x0005))
    port.run_due(10)
    assert port.trouble is None
    os.utime(tmp_path, (0, 0))
    port.run_due(20)
    assert port.trouble == f"{tmp_path / 'pico'} is missing"


def test_the_simulator_in_real_time_leaves_no_thread_behind():
    before = set(threading.enumerate())
    usb = SimPorts(real_time=True)
    port = DicePort(READER_PORT, 9600, usb, lambda: None)
    with ExitStack() as running:
        running.callback(port.close)
        running.callback(WorkerThread(port, time.monotonic).stop, 5)
        for _ in range(2):
            port.want((6, 20))
            usb.send("Rolled: 4")
            assert until(port.take) == [Reading((4,))]
            port.want((20,))
            usb.plug_pad()
            until(lambda: usb.pad_led)
            usb.pad_key("9")
            assert until(port.take) == [Reading((9,), 20)]
            usb.unplug()
            until(lambda: port.link == "none")
    assert set(threading.enumerate()) <= before
