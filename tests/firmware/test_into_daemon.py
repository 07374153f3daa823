"""The firmware under MicroPython, with bouncing keys, over a pty into the real daemon."""

import pytest
from serial.tools import list_ports

from hackdeck.config import Config, DiceConfig
from hackdeck.devices.dice.serial_ports import SerialPorts
from tests.firmware.pico import FIRMWARE, VERSION_1, Pico, until
from tests.web.served import Served


@pytest.fixture
def pico(tmp_path, request):
    with Pico(tmp_path, getattr(request, "param", FIRMWARE)) as pico:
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


def hand_over_a_code(served, answer):
    for line in ("game free", f"code safe answer={answer}", "hand-over"):
        assert served.run(line)["ok"]


def entries(served):
    return [line for line in served.run("log")["log"] if "for safe" in line]


def test_a_code_is_typed_in_the_players_hands(pico, served):
    answer = "0047112233" * 4
    hand_over_a_code(served, answer)
    until(lambda: pico.lit)
    pico.type(f"12##9*{answer}#")
    until(lambda: len(entries(served)) == 2)
    until(lambda: not pico.lit)
    assert f"“{answer}”" in entries(served)[1]
    assert served.run("show")["trackers"] == {"safe": 2}


@pytest.mark.parametrize("pico", [VERSION_1], indirect=True)
def test_the_first_firmware_tries_no_code_and_still_gives_dice(pico, served):
    hand_over_a_code(served, "0471")
    pico.type("0471#")
    stack = served.daemon.controller.stack
    until(lambda: served.call(lambda: bool(stack.notices)))
    assert served.run("check lock roll=1d20 dc=10")["ok"]
    assert served.run("try lock")["waiting"] == "1d20"
    until(lambda: pico.lit)
    pico.type("17")
    reply = finished(served)
    assert any("17" in line and "lock" in line for line in reply["log"])
    assert (entries(served), reply["trackers"]) == ([], {"safe": 3})
