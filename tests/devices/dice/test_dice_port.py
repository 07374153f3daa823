"""The dice port under virtual time."""

import errno

import pytest

from hackdeck.devices.dice.connection import ANSWER_TIMEOUT
from hackdeck.devices.dice.dice_port import DicePort
from hackdeck.devices.dice.reader_lines import Ignored, Reading, RubOut, fit
from hackdeck.devices.dice.waiting_roll import MOST_QUEUED
from hackdeck_sim.port import PAD_PORT, READER_PORT, SimPorts

DAY = 86_400


class Bench:
    def __init__(self, configured=READER_PORT):
        self.usb = SimPorts()
        self.now = self.runs = self.wakes = 0
        self.port = DicePort(configured, 9600, self.usb, self._wake)
        self.port.poke = self._poke
        self._poke()

    def _wake(self):
        self.wakes += 1

    def _poke(self):
        self._due = self.now

    def wait(self, seconds=0):
        end = self.now + seconds
        while self._due is not None and self._due <= end:
            self.now, self._due = max(self.now, self._due), None
            self.runs += 1
            due = self.port.run_due(self.now)
            self._due = due if self._due is None else self._due
        self.now = end
        return self.port

    def want(self, *sides):
        self.port.want(sides)
        self.wait()

    def take(self):
        return self.wait().take()

    def faces(self):
        readings = [heard for heard in self.take() if isinstance(heard, Reading)]
        return [face for reading in readings if reading.asked for face in reading.faces]

    def type(self, keys):
        for key in keys:
            self.usb.pad_key(key)


@pytest.fixture
def reader():
    bench = Bench()
    bench.usb.plug_reader()
    bench.wait()
    return bench


@pytest.fixture
def pad():
    bench = Bench(configured=None)
    bench.usb.plug_pad()
    bench.wait()
    return bench


def test_a_reading_wakes_the_daemon_and_noise_between_rolls_does_not(reader):
    reader.wakes = 0
    reader.usb.send("boot 17")
    assert (reader.take(), reader.wakes) == ([], 0)
    reader.want(20)
    reader.usb.send("D20:17")
    assert (reader.take(), reader.wakes) == ([Reading((17,), 20)], 1)


@pytest.mark.parametrize(
    ("data", "heard"),
    [
        (b"Roll 1\nTotal:\t 9 \n", [Ignored("Total: 9")]),
        (b"\xff\x1b[2Jok\n", [Ignored("??[2Jok")]),
        (b"x" * 600 + b"\n", [Ignored("x" * 57 + "...")]),
        (b"Roll 1\n4\n", [Reading((4,)), Ignored("Roll 1")]),
        (b"4\n5\nTotal: 9\n", [Reading((4,)), Reading((5,))]),
        (b"x\n" * 1000 + b"4\n" + b"y\n" * 1000, [Reading((4,)), Ignored("y")]),
        (b"\r\n \t\r\n", []),
        (b"ready 5c1e07aa 1\nface 5c1e07aa 1 d6 3\ntyped 5c1e07aa 1 1\n", []),
    ],
    ids=["newest", "binary", "long", "with a face", "after the roll", "flood", "blank", "a pad"],
)
def test_a_line_that_is_ignored_while_a_roll_waits_is_told_once(reader, data, heard):
    reader.want(6, 6)
    reader.wakes = 0
    reader.usb.send_bytes(data)
    assert (reader.take(), reader.wakes, reader.take()) == (heard, bool(heard), [])


def test_a_line_ignored_in_one_roll_is_not_told_in_the_next(reader):
    reader.want(6)
    reader.usb.send("Roll 1")
    reader.want(20)
    assert reader.take() == []


def test_a_reader_is_linked_only_while_its_port_is_open():
    bench = Bench()
    assert bench.wait(DAY).link == "none"
    bench.usb.refuse(errno.EBUSY)
    bench.usb.plug_reader()
    assert bench.wait().link == "none"
    bench.usb.refuse(None)
    assert bench.wait(DAY).link == "reader"
    bench.usb.plug_pad()
    assert bench.wait().link == "pad"
    bench.usb.unplug_pad()
    assert bench.wait().link == "reader"
    bench.wakes = 0
    bench.usb.unplug_reader()
    assert (bench.wait().link, bench.wakes) == ("none", 1)


@pytest.mark.parametrize("stepped", [True, False])
def test_a_line_from_before_the_roll_is_shown_and_does_not_fit(reader, stepped):
    reader.usb.send("6")
    if stepped:
        reader.wait()
    reader.want(6)
    [reading] = reader.take()
    assert (reading.faces, fit(reading, (6,))) == ((6,), None)


def test_a_line_begun_before_the_roll_is_lost_whole(reader):
    reader.usb.send_bytes(b"1")
    reader.want(20)
    reader.usb.send_bytes(b"7\n4\n")
    assert reader.faces() == [4]


def test_a_line_begun_during_the_roll_outlasts_an_earlier_face(reader):
    reader.want(20, 20)
    reader.usb.send_bytes(b"4\n1")
    assert reader.faces() == [4]
    reader.want(20)
    reader.usb.send_bytes(b"7\n")
    assert reader.faces() == [17]


def test_faces_left_over_miss_the_next_roll_of_the_same_die(reader):
    reader.want(20)
    reader.usb.send_bytes(b"17\n4\n")
    assert reader.faces() == [17]
    reader.usb.send("5")
    reader.want(20)
    assert reader.faces() == []
    reader.usb.send("6")
    assert reader.faces() == [6]


def test_half_a_line_cut_by_an_unplug_is_lost(reader):
    reader.want(20)
    reader.usb.send_bytes(b"1")
    reader.wait()
    reader.usb.unplug()
    assert (reader.wait().link, reader.take()) == ("none", [])
    reader.usb.send("7")
    assert (reader.faces(), reader.port.link) == ([7], "reader")


def test_a_flood_is_read_at_a_bounded_rate_into_a_bounded_queue(reader):
    reader.usb.send_bytes(b"4\n" * 50_000)
    assert len(reader.wait(1).take()) == MOST_QUEUED
    assert reader.wakes < 20
    reader.want(6)
    reader.wait(1)
    reader.usb.send("2")
    assert reader.faces() == [2]


def test_a_reader_on_no_configured_port_is_not_opened():
    bench = Bench(configured=None)
    bench.usb.send("4")
    assert (bench.take(), bench.port.link, bench.port.trouble) == ([], "none", None)


def test_another_pico_is_no_dice_source_and_is_let_go():
    bench = Bench(configured=None)
    bench.usb.plug_pad(flashed=False)
    assert bench.wait(DAY).link == "none"
    assert bench.port.trouble == f"{PAD_PORT} is silent: it does not answer as a dice pad"
    bench.usb.plug_pad()
    assert (bench.wait().link, bench.port.trouble) == ("pad", None)


@pytest.mark.parametrize(
    ("code", "cause"),
    [(errno.EBUSY, "busy"), (errno.EACCES, "no permission"), (errno.EIO, "Input/output")],
)
def test_trouble_names_the_port_and_the_cause_until_it_is_mended(code, cause):
    bench = Bench()
    assert bench.wait().trouble == f"{READER_PORT} is missing"
    bench.usb.refuse(code)
    bench.usb.plug_reader()
    assert cause in bench.wait().trouble
    bench.usb.refuse(None)
    assert (bench.wait().trouble, bench.port.link) == (None, "reader")


def test_a_reader_is_silent_until_its_first_roll(reader):
    assert "silent" in reader.wait(ANSWER_TIMEOUT).trouble
    reader.usb.send("4")
    assert reader.wait().trouble is None


@pytest.mark.parametrize("plug", ["nothing", "reader", "pad", "blank Pico"])
def test_a_day_of_waiting_takes_few_runs(plug):
    bench = Bench()
    if plug == "reader":
        bench.usb.plug_reader()
    elif plug != "nothing":
        bench.usb.plug_pad(flashed=plug == "pad")
    bench.want(20)
    bench.wait(DAY)
    assert bench.runs < 12


def test_the_pad_is_lit_and_told_each_die_in_turn(pad):
    assert (pad.port.link, pad.usb.pad_led) == ("pad", False)
    pad.want(6, 20)
    assert pad.usb.pad_led
    pad.type("1*117")
    for event, left in [
        (Reading((1,), 6), (20,)),
        (RubOut(), (6, 20)),
        (Reading((1,), 6), (20,)),
        (Reading((17,), 20), ()),
    ]:
        assert pad.take() == [event]
        pad.want(*left)
    assert not pad.usb.pad_led


def test_the_pad_goes_on_after_a_rub_out_with_nothing_to_take_back(pad):
    pad.want(6)
    pad.type("*4")
    assert pad.take() == [RubOut()]
    pad.want(6)
    assert pad.faces() == [4]


def test_an_extra_key_misses_the_next_roll_of_the_same_die(pad):
    pad.want(6)
    pad.type("45")
    assert pad.faces() == [4]
    pad.want(6)
    assert (pad.faces(), pad.usb.pad_led) == ([], True)


def test_a_number_entered_at_an_unlit_pad_is_shown_and_does_not_fit(pad):
    pad.type("17#")
    [reading] = pad.take()
    assert (reading.faces, reading.asked) == ((17,), False)


def test_a_pad_and_a_reader_share_a_roll(reader):
    reader.want(6, 20)
    reader.usb.plug_pad()
    reader.usb.send("3")
    assert (reader.faces(), reader.port.link) == ([3], "pad")
    reader.want(20)
    reader.type("12")
    assert reader.faces() == [12]


def test_the_simulated_pad_tells_its_page_of_each_change(pad):
    usb, seen = pad.usb, []
    usb.on_change = lambda: seen.append((usb.pad_plugged, usb.pad_led, usb.pad_digits))
    pad.want(20)
    pad.type("A1")
    usb.unplug()
    assert seen == [(True, True, ""), (True, True, "1"), (False, False, "")]
    with pytest.raises(ValueError, match="no key '12'"):
        usb.pad_key("12")


def test_each_change_of_the_pads_digits_wakes_the_loop(pad):
    pad.want(100)
    for key, typed in [("1", "1"), ("0", "10"), ("*", "1"), ("*", ""), ("0", "0"), ("7", "")]:
        pad.wakes = 0
        pad.type(key)
        assert (pad.wait().typed, pad.wakes) == (typed, 1)
    assert pad.faces() == [7]


def test_the_next_question_clears_the_pads_digits_though_its_die_is_the_same(pad):
    pad.want(20, 20)
    pad.type("1")
    assert pad.wait().typed == "1"
    pad.port.want((20,))
    assert pad.port.typed == ""
    assert (pad.wait().typed, pad.usb.pad_digits) == ("", "")
    pad.type("7")
    assert pad.faces() == [7]


@pytest.mark.parametrize("mishap", ["unplug", "plug_pad"])
def test_the_digits_go_when_the_pad_loses_power(pad, mishap):
    pad.want(20)
    pad.type("1")
    assert pad.wait().typed == "1"
    getattr(pad.usb, mishap)()
    assert pad.wait().typed == ""


def test_digits_typed_between_rolls_are_not_told(pad):
    pad.type("1")
    assert pad.wait().typed == ""
