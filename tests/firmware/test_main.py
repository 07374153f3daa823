"""The firmware under MicroPython, with bouncing keys, over a pty into the real dice port."""

import os
import time
from contextlib import ExitStack

import pytest
import serial

from hackdeck.devices.dice.dice_port import DicePort
from hackdeck.devices.dice.reader_lines import Reading, RubOut
from hackdeck.devices.dice.serial_ports import SerialPorts
from hackdeck.devices.worker import WorkerThread
from tests.firmware.pico import Pico, until


class PortsWithPico(SerialPorts):
    """A pty has no USB identity, so this stands in for the look at it."""

    rescan_after = 0.02

    def __init__(self, pico):
        super().__init__(pico.port.parent)
        self._port = pico.port

    def picos(self):
        return [str(self._port)] if self._port.exists() else []


@pytest.fixture
def pico(tmp_path):
    with Pico(tmp_path) as pico:
        pico.plug()
        yield pico


@pytest.fixture
def start_port(pico):
    def start(configured=None):
        port = DicePort(configured, 9600, PortsWithPico(pico), lambda: None)
        running.callback(port.close)
        running.callback(WorkerThread(port, time.monotonic).stop, 5)
        until(lambda: port.link == "pad")
        return port

    with ExitStack() as running:
        yield start


@pytest.fixture
def port(start_port):
    return start_port()


def ask(port, pico, *sides):
    port.want(sides)
    until(lambda: pico.lit)


def test_every_digit_counts_once_though_it_bounces(port, pico):
    ask(port, pico, *[10] * 11)
    pico.type("1#ABCD2345678890")
    for left, face in zip(range(10, -1, -1), (1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 10), strict=True):
        assert until(port.take) == [Reading((face,), 10)]
        port.want((10,) * left)
    until(lambda: not pico.lit)


def test_rub_out_takes_back_a_digit_and_then_a_face(port, pico):
    ask(port, pico, 20, 100)
    pico.type("2*17*")
    assert until(port.take) == [Reading((17,), 20)]
    port.want((100,))
    assert until(port.take) == [RubOut()]


def test_the_deck_hears_the_digits_as_they_are_typed(port, pico):
    ask(port, pico, 100)
    for key, typed in [("1", "1"), ("0", "10"), ("*", "1"), ("*", "")]:
        pico.type(key)
        until(lambda typed=typed: port.typed == typed)
    pico.type("42")
    assert until(port.take) == [Reading((42,), 100)]


def test_an_impossible_face_flickers_the_led_and_is_not_sent(port, pico):
    ask(port, pico, 6)
    pico.type("75")
    assert until(port.take) == [Reading((5,), 6)]
    until(lambda: pico.led_history.endswith("10101"))


@pytest.mark.parametrize("mishap", ["replug", "restart"])
def test_a_roll_goes_on_after_the_pad_lost_power_half_way_through_a_face(port, pico, mishap):
    ask(port, pico, 20, 20)
    pico.type("91")
    assert until(port.take) == [Reading((9,), 20)]
    port.want((20,))
    if mishap == "replug":
        pico.unplug()
        until(lambda: port.link == "none")
        pico.plug()
    else:
        pico.restart()
    until(lambda: pico.lit)
    pico.type("4")
    assert until(port.take) == [Reading((4,), 20)]


def test_a_resend_meant_for_a_dead_deck_misses_the_next_decks_roll(start_port, pico):
    with serial.Serial(str(pico.port), timeout=20) as deck:
        deck.write(b"want 5c1e07aa 1 d6\n")
        assert deck.read_until(b"ready 5c1e07aa 1\n").endswith(b"ready 5c1e07aa 1\n")
        pico.type("3")
        assert [deck.readline(), deck.readline()] == [b"face 5c1e07aa 1 d6 3\n"] * 2
    port = start_port()
    until(lambda: not pico.lit)
    ask(port, pico, 6)
    pico.type("5")
    assert until(port.take) == [Reading((5,), 6)]


def test_a_pad_on_the_configured_port_is_a_pad(start_port, pico):
    port = start_port(str(pico.port))
    ask(port, pico, 20)
    pico.type("20")
    assert until(port.take) == [Reading((20,), 20)]


def test_noise_from_the_deck_does_not_stop_the_pad(pico):
    noise = bytes(byte for byte in os.urandom(2000) if byte != 3) + b"\nwant a 1 d\nwant\nack"
    with serial.Serial(str(pico.port), timeout=20) as deck:
        deck.write(noise + b"\nwant b 1 d6\n")
        assert deck.read_until(b"ready b 1\n").endswith(b"ready b 1\n")


def test_closing_the_port_puts_out_the_led(port, pico):
    ask(port, pico, 6)
    port.close()
    until(lambda: not pico.lit)
