import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackdeck_sim import pad_firmware
from hackdeck_sim.pad_firmware import FLICKER_MS, GREETING, MOST_KEYS_AHEAD, RESEND_MS, Pad
from tests.firmware.pico import FIRMWARE


class Bench:
    def __init__(self, die=None):
        self._said = []
        self.pad = Pad(self._said.append)
        if die:
            self.hear(f"want r 1 {die}")

    def said(self):
        said = self._said.copy()
        self._said.clear()
        return said

    def hear(self, line):
        self.pad.receive(f"{line}\n".encode())
        return self.said()

    def type(self, keys):
        """What it says, apart from the digits that it reports on the way."""
        for key in keys:
            self.pad.press(key)
        return [line for line in self.said() if not line.startswith("typed")]

    def wait(self, ms=RESEND_MS):
        self.pad.tick(ms)
        return self.said()


def test_the_simulated_pad_is_the_firmware():
    with open(pad_firmware.__file__, "rb") as simulated:  # noqa: PTH123
        assert simulated.read() == (FIRMWARE / "dice_pad.py").read_bytes()


@pytest.mark.parametrize("sides", [2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 120])
def test_each_face_goes_at_once_unless_another_begins_with_it(sides):
    faces = [str(face) for face in range(1, sides + 1)]
    for face in faces:
        bench, line = Bench(f"d{sides}"), [f"face r 1 d{sides} {face}"]
        longer = any(other != face and other.startswith(face) for other in faces)
        assert (bench.type(face), bench.type("#")) == (([], line) if longer else (line, []))


@pytest.mark.parametrize(
    ("die", "keys", "face"),
    [("d10", "0", 10), ("d100", "00", 100), ("d100", "07", 7), ("d20", "02", 2), ("d20", "1*5", 5)],
)
def test_shorthands(die, keys, face):
    assert Bench(die).type(keys) == [f"face r 1 {die} {face}"]


@pytest.mark.parametrize(
    ("die", "keys"), [("d6", "7"), ("d6", "0"), ("d20", "21"), ("d20", "00"), ("d100", "0#")]
)
def test_an_impossible_face_is_cleared_with_a_flicker(die, keys):
    bench = Bench(die)
    assert (bench.type(keys), bench.pad.digits) == ([], "")
    levels = set()
    for _ in range(FLICKER_MS // 50):
        bench.wait(50)
        levels.add(bench.pad.led)
    assert levels == {True, False}
    assert bench.pad.led


def test_digits_are_reported_until_there_is_an_answer_or_a_new_question():
    bench = Bench("d20")
    for key, line in [("2", "typed r 1 2"), ("5", "typed r 1"), ("1", "typed r 1 1")]:
        bench.pad.press(key)
        assert bench.said() == bench.wait() == [line]
    assert (bench.hear("want r 2 d20"), bench.wait()) == (["ready r 2"], [])
    bench.type("17")
    assert bench.wait() == ["face r 2 d20 17"]


def test_it_greets_until_it_is_asked_and_whenever_it_is_hailed():
    bench = Bench()
    assert bench.said() == bench.wait() == [GREETING]
    assert bench.hear("want r 1 none") == ["ready r 1"]
    assert bench.wait() == []
    assert bench.hear("hello") == [GREETING]


def test_an_answer_is_repeated_until_its_own_acknowledgement():
    bench = Bench("d6")
    answer = bench.type("4")
    bench.hear("ack r 0")
    bench.hear("want r 1 d6")
    assert bench.wait() == answer == ["face r 1 d6 4"]
    bench.hear("ack r 1")
    assert bench.wait() == []


def test_keys_typed_ahead_serve_the_same_roll_and_no_other():
    bench = Bench("d6")
    bench.type("4175")
    assert bench.hear("want r 2 d20") == ["ready r 2", "typed r 2 1", "face r 2 d20 17"]
    assert bench.hear("want s 1 d6") == ["ready s 1"]


def test_a_digit_typed_before_the_roll_is_not_part_of_it():
    bench = Bench("none")
    assert bench.type("12#*1") == ["unasked 12"]
    bench.hear("want s 1 d20")
    assert bench.type("7") == ["face s 1 d20 7"]


@given(st.lists(st.binary() | st.sampled_from("0123456789*#A")), st.integers(1, 999))
def test_whatever_is_typed_or_heard_it_sends_only_possible_faces(events, sides):
    bench = Bench(f"d{sides}")
    for number, event in enumerate(events, 2):
        bench.pad.receive(event) if isinstance(event, bytes) else bench.pad.press(event)
        said = bench.hear(f"\nwant r {number} d{sides}") if number % 4 == 0 else bench.said()
        assert all(1 <= int(face) <= sides for face in re.findall(r" d\d+ (\d+)", "\n".join(said)))


def test_a_codes_keys_go_one_for_each_question_and_a_stale_question_takes_none():
    bench = Bench("key")
    assert (bench.pad.led, bench.type("0A*#")) == (True, ["key r 1 0"])
    for number, key in enumerate("A*#", 2):
        assert bench.hear(f"want r {number} key") == [f"ready r {number}", f"key r {number} {key}"]
        assert bench.hear(f"want r {number - 1} key") == []
    assert bench.hear("want r 5 key-now") == ["ready r 5", "key r 5 none"]


def test_keys_that_overflow_are_owned_up_to():
    bench = Bench("key")
    bench.type("1" * (MOST_KEYS_AHEAD + 9))
    said = [bench.hear(f"want r {number} key")[-1] for number in range(2, MOST_KEYS_AHEAD + 2)]
    assert [line.split()[-1] for line in said] == ["1"] * (MOST_KEYS_AHEAD - 1) + ["missed"]
