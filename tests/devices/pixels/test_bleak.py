"""The real daemon and bleak's real BlueZ backend, on a private D-Bus."""

import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from hackdeck.daemon import Daemon
from hackdeck.devices.pixels import bleak_scan, bluetooth
from hackdeck.devices.pixels.advertisement import Pixel
from hackdeck.devices.pixels.bluetooth import Bluetooth
from hackdeck.devices.pixels.pixels_dice import PixelsDice
from hackdeck.doctor.findings import DeckUnderTest
from hackdeck.doctor.pixels import check_pixels
from hackdeck.table.session import Session
from hackdeck_sim.board import Board
from tests.devices.pixels.private_bus import PrivateBus
from tests.tools import need

D6S = [Pixel(number, "d6", f"Pixel{number}") for number in (1, 2, 3)]
FORBIDDEN = '<deny send_destination="org.bluez" send_type="method_call"/>'


@pytest.fixture(autouse=True)
def bus(monkeypatch):
    need("dbus-daemon")
    monkeypatch.setattr(bleak_scan, "RETRY_AFTER", 0.1)
    with PrivateBus() as bus:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bus.address)
        yield bus


@pytest.fixture
def pixels(bus, monkeypatch):
    monkeypatch.setattr(bleak_scan, "QUIET", 0.5)
    with closing(PixelsDice(Bluetooth(), time.monotonic, lambda: None)) as pixels:
        yield pixels


def until(true):
    end = time.monotonic() + 20
    while not (answer := true()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return answer


def problem(pixels):
    return fault.problem if (fault := pixels.fault) else ""


def hears_a_throw(bus, pixels):
    until(lambda: pixels.scanning and bus.tell("scanning"))
    bus.tell("die", 1, "d6")
    bus.tell("throw", 1, 5)
    return [throw.face for throw in until(lambda: pixels.take(time.monotonic()))] == [5]


def real_bluetooth():
    return replace(Board().platform, bluetooth=Bluetooth())


@contextmanager
def running():
    daemon = Daemon(Board().config, real_bluetooth(), Session(None, 1))
    daemon.added_dice.keep(D6S)
    (thread := threading.Thread(target=daemon.run)).start()
    try:
        yield daemon
    finally:
        daemon.stop()
        thread.join()
        daemon.close()


def test_a_pool_is_thrown_twice_over_with_lost_and_repeated_advertisements(bus):
    bus.start()
    bus.start_bluez()
    bus.tell("noise", 3, 2)
    for number in (1, 2, 3, 4):
        bus.tell("die", number, "d6", number == 2)
    with running() as daemon:

        def play(line):
            return daemon.call(lambda: daemon.session.run(line)).result()

        def faces():
            return daemon.call(lambda: daemon.session.runner.wait.faces).result()

        until(lambda: len(daemon.devices.pixels.awake(time.monotonic())) == 3)
        play("pool doom size=4")
        assert play("end-round")["waiting"] == "4d6"
        bus.tell("throw", 1, 6)
        bus.tell("throw", 2, 2)  # with the old firmware
        bus.tell("throw", 3, 6, True)  # crooked
        bus.tell("throw", 4, 6)  # the next table's
        until(lambda: faces()[1])
        bus.tell("set_down", 2, 6)
        time.sleep(2)
        assert sorted(faces()) == [0, 0, 2, 6]
        bus.tell("throw", 1, 6)
        bus.tell("throw", 3, 1)
        until(lambda: not play("show")["waiting"])
        assert play("show")["pools"] == {"doom": 2}
    assert not bus.tell("scanning")


def test_it_may_start_before_the_bus_and_bluez_and_the_adapter(bus, pixels):
    pixels.listen(D6S)
    until(lambda: "does not answer" in problem(pixels))
    bus.start()
    bus.start_bluez("missing")
    until(lambda: "no Bluetooth adapter" in problem(pixels))
    bus.tell("adapter", "blocked")
    until(lambda: "blocked" in problem(pixels))
    bus.tell("adapter", "on")
    assert hears_a_throw(bus, pixels)


def test_it_outlives_a_crash_of_bluez(bus, pixels):
    bus.start()
    bus.start_bluez()
    pixels.listen(D6S)
    assert hears_a_throw(bus, pixels)
    bus.kill_bluez()
    until(lambda: "does not answer" in problem(pixels))
    bus.start_bluez()
    assert hears_a_throw(bus, pixels)


@pytest.mark.parametrize(("state", "words"), [("blocked", "blocked"), ("missing", "no Bluetooth")])
def test_it_outlives_the_loss_of_the_adapter(bus, pixels, state, words):
    bus.start()
    bus.start_bluez()
    pixels.listen(D6S)
    until(lambda: pixels.scanning)
    bus.tell("adapter", state)
    until(lambda: words in problem(pixels))
    bus.tell("adapter", "on")
    assert hears_a_throw(bus, pixels)


def test_a_still_die_is_heard_and_one_that_bluez_only_remembers_is_not(bus, pixels, monkeypatch):
    heard = []
    monkeypatch.setattr(pixels, "hear", lambda *advertisement: heard.append(advertisement))
    bus.start()
    bus.start_bluez()
    bus.tell("die", 1, "d6")
    pixels.listen(D6S)
    until(lambda: len(heard) > 5)
    bus.tell("sleep", 1)
    pixels.listen(())
    until(lambda: not bus.tell("scanning"))
    heard.clear()
    pixels.listen(D6S)
    until(lambda: bus.tell("scanning"))
    bus.tell("mention", 1)
    time.sleep(0.5)
    assert heard == []


def test_a_missing_bleak_is_explained_and_found_once_it_is_there(bus, pixels, monkeypatch):
    monkeypatch.setattr(bluetooth, "IMPORT_AGAIN_AFTER", 0.1)
    bus.start()
    bus.start_bluez()
    with monkeypatch.context() as patch:
        patch.delitem(sys.modules, bleak_scan.__name__)
        patch.setitem(sys.modules, "bleak", None)
        pixels.listen(D6S)
        until(lambda: "bleak library is missing" in problem(pixels))
    assert hears_a_throw(bus, pixels)


@pytest.mark.parametrize(
    ("adapter", "rule", "words", "fix"),
    [
        ("missing", "", "no Bluetooth adapter", "disable-bt"),
        ("blocked", "", "blocked", "rfkill unblock bluetooth"),
        ("on", FORBIDDEN, "may not use Bluetooth", "usermod -aG bluetooth"),
        (None, "", "does not answer", "apt install bluez"),
    ],
)
def test_the_doctor_explains_each_fault(bus, adapter, rule, words, fix):
    bus.start(rule)
    if adapter:
        bus.start_bluez(adapter)
    for with_die, verdict in ((False, "skip"), (True, "FAULT")):
        (finding,) = check_pixels(DeckUnderTest(real_bluetooth()), with_die=with_die)
        assert finding.verdict == verdict
        assert words in finding.text
        assert fix in finding.fix


def test_the_doctor_reads_a_roll(bus):
    bus.start()
    bus.start_bluez()
    bus.tell("die", 7, "d20")
    findings = check_pixels(DeckUnderTest(real_bluetooth()), with_die=True)
    assert next(findings).verdict == "now"
    bus.tell("throw", 7, 17)
    assert [finding.text for finding in findings] == ["The d20 called Pixel7 rolled 17."]


def test_a_deck_with_no_dice_imports_no_bleak_and_starts_no_thread():
    program = """
import sys, threading
from dataclasses import replace
from hackdeck.daemon import Daemon
from hackdeck.devices.platform import real_platform
from hackdeck.table.session import Session
from hackdeck_sim.board import Board
platform = replace((board := Board()).platform, bluetooth=real_platform().bluetooth)
Daemon(board.config, platform, Session(None, 1)).run_due()
print({"bleak", "dbus_fast"} & set(sys.modules), "Bluetooth" in str(threading.enumerate()))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set() False\n"
