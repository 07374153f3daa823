"""The firmware under MicroPython, with bouncing keys, over a pty into the real daemon."""

import pytest
from serial.tools import list_ports

from hackdeck.config import Config, DiceConfig
from hackdeck.devices.dice.serial_ports import SerialPorts
from tests.firmware.pico import Pico, until
from tests.web.served import Served


@pytest.fixture
def pico(tmp_path):
    with Pico(tmp_path) as pico:
        pico.plug()
        yield pico


@pytest.fixture
def served(pico, monkeypatch):
    monkeypatch.setattr(list_ports, "comports", list)  # so that no device of this machine is opened
    with Served(config=Config(dice=DiceConfig(port=str(pico.port))), ports=SerialPorts()) as served:
        until(lambda: served.call(lambda: served.daemon.session.dice_attached))
        for line in ("game a5e", "hacker ada bonus=3", "target door dc=15 contested=yes"):
            assert served.run(line)["ok"]
        yield served


def finished(served):
    until(lambda: not served.run("show")["waiting"])
    return served.run("log")


def test_a_face_typed_on_the_pad_decides_the_check(pico, served):
    assert served.run("hack access=terminal")["waiting"] == "1d20"
    until(lambda: pico.lit)
    pico.type("17")
    reply = finished(served)
    assert reply["facts"]["status"] == "hacking"
    assert sum("17 + 3 = 20" in line for line in reply["log"]) == 1
    until(lambda: not pico.lit)


def test_each_bouncing_key_counts_for_one_die_of_a_pool(pico, served):
    served.run("pool doom size=4")
    assert served.run("end-round")["waiting"] == "4d6"
    until(lambda: pico.lit)
    for face, waiting in zip("661", ("3d6", "2d6", "1d6"), strict=True):
        pico.type(face)
        until(lambda waiting=waiting: served.run("show")["waiting"] == waiting)
    pico.type("3")
    assert finished(served)["pools"] == {"doom": 2}
