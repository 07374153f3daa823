import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackdeck.devices.dice.reader_lines import LONGEST_LINE, LineSplitter, Reading, fit, parse

ROLLS = {
    "17": Reading((17,)),
    "  07\t": Reading((7,)),
    "1, 4, 6": Reading((1, 4, 6)),
    "1,4 ,6": Reading((1, 4, 6)),
    "1\t4   6": Reading((1, 4, 6)),
    "d20 17": Reading((17,), 20),
    "D20:17": Reading((17,), 20),
    "d20=17": Reading((17,), 20),
    "1d20 -> 17": Reading((17,), 20),
    "3d6 1 4 6": Reading((1, 4, 6), 6),
    "3D6: 1, 4, 6": Reading((1, 4, 6), 6),
    "d6 1 4": Reading((1, 4), 6),
    "Rolled: 4": Reading((4,)),
    "ROLL=4": Reading((4,)),
    "Dice roll: 4": Reading((4,)),
    "Dice value : 4": Reading((4,)),
    "Roll result is 4.": Reading((4,)),
    "Rolled a 4": Reading((4,)),
    "You rolled an 8!": Reading((8,)),
    "Rolled d20: 17": Reading((17,), 20),
    "d20 rolled 17": Reading((17,), 20),
    "Roll d20 17": Reading((17,), 20),
    "d20 roll 17": Reading((17,), 20),
    "Roll value 4": Reading((4,)),
    "You roll 4": Reading((4,)),
    "Dice roll is 4": Reading((4,)),
    "Dice: 4": Reading((4,)),
    "Die = 4": Reading((4,)),
    "Result: 17": Reading((17,)),
    "Result is 17.": Reading((17,)),
    "d20 result: 17": Reading((17,), 20),
    "Top face: 4": Reading((4,)),
    "Die 1: 17": Reading((17,)),
    "Dice2=5": Reading((5,)),
    "Die 2 rolled a 5": Reading((5,)),
    "Roll #1234: 17": Reading((17,)),
    "Throw 3: d20 17": Reading((17,), 20),
    "Die 1: 4, Die 2: 5": Reading((4, 5)),
    "Die1=4 Die2=5 | Die3=6": Reading((4, 5, 6)),
    "[1, 4, 5]": Reading((1, 4, 5)),
    "[ 17 ]": Reading((17,)),
    "(4,)": Reading((4,)),
    "Dice [1 4 5]": Reading((1, 4, 5)),
    "3d6: (1, 4, 5)": Reading((1, 4, 5), 6),
}
NOISE = [
    "",
    "MicroPython v1.21.0 on 2023-10-06",
    "ets Jun  8 2016 00:22:57",
    "rst:0x1 (POWERON_RESET),boot:0x13",
    "Dice reader 2",
    "Dice roller v2",
    "battery: 4",
    "Roll count: 4",
    "Rolls: 4",
    "Roll #4",
    "Roll 1",
    "Roll 1.",
    "Roll 1:",
    "Roll 1 17",
    "Dice roll 2",
    "Die 1",
    "Throw 3",
    "Result 1",
    "Roll a 6!",
    "Roll 2d6",
    "Dice count: 2",
    "Total: 11",
    "value: 17",
    "Die 1: 4, Total: 4",
    "Die 1: 4, Die 2: 4.5",
    "[1] 17",
    "[1, 4",
    "[1, 4)",
    "[]",
    "Roll 3 of 5",
    "Last roll: 4",
    "scroll: 4",
    "pitch: 3 roll: 4",
    "Roll: 4.5",
    "Roll: -4",
    ">>> 4",
    "3.3",
    "1.",
    "-4",
    "12:05",
    "0x11",
    "1,024",
    "115200",
    "1,,4",
    "1, 4,",
    "d20",
    "d2017",
    "d0 1",
    "3d6 11",
    "2d6 1 4 6",
    "d6 4 d8 5",
    "4\x00",
    "\ufffd4",
    "1\x1c7",
    "٤",
]


@pytest.mark.parametrize("line", ROLLS)
def test_what_readers_print(line):
    assert parse(line) == parse(line.swapcase()) == ROLLS[line]


@pytest.mark.parametrize("line", NOISE)
def test_noise_is_no_roll(line):
    assert parse(line) is None


@pytest.mark.parametrize(
    ("line", "wanted", "pairs"),
    [
        ("3 11", (8, 12, 12), ((0, 3), (1, 11))),
        ("d12 3 11", (8, 12, 12), ((1, 3), (2, 11))),
        ("0", (10,), ((0, 10),)),
        ("d10 0", (6, 10), ((1, 10),)),
        ("0", (20,), None),
        ("21", (20,), None),
        ("d6 4", (20,), None),
        ("1 7", (6, 6), None),
        ("1 2 3", (6, 6), None),
        ("4", (), None),
    ],
)
def test_a_reading_fits_whole_or_not_at_all(line, wanted, pairs):
    assert fit(parse(line), wanted) == pairs


def test_a_reading_that_nobody_asked_for_fits_nothing():
    assert fit(Reading((4,), asked=False), (6,)) is None


@pytest.mark.parametrize("end", [b"\n", b"\r", b"\r\n", b"\n\r"])
def test_any_line_end_ends_a_line_at_once(end):
    assert LineSplitter().feed(b"\xef\xbb\xbf17" + end + b"4" + end + b"1") == ["17", "4"]


def test_no_part_of_an_overlong_line_is_kept():
    lines = LineSplitter()
    heard = lines.feed(b"3" + b" " * LONGEST_LINE) + lines.feed(b"4\n5\n")
    assert list(map(parse, heard)) == [None, Reading((5,))]


def test_an_endless_line_takes_no_memory():
    lines = LineSplitter()
    tracemalloc.start()
    for _ in range(500):
        lines.feed(b"1" * 4096)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000


pieces = st.sampled_from([*"0123456789 ,:=dD\r\n\t.", "Rolled", "d20 ", "9" * 300])
streams = st.lists(pieces.map(str.encode) | st.binary(max_size=3), max_size=30)


@given(streams)
def test_how_a_stream_is_split_makes_no_difference(chunks):
    lines = LineSplitter()
    assert [line for chunk in chunks for line in lines.feed(chunk)] == LineSplitter().feed(
        b"".join(chunks)
    )


@given(streams, st.lists(st.sampled_from([4, 6, 10, 20, 100]), max_size=5).map(tuple))
def test_no_stream_gives_an_impossible_face(chunks, wanted):
    for reading in filter(None, map(parse, LineSplitter().feed(b"".join(chunks) + b"\n"))):
        pairs = fit(reading, wanted) or ()
        assert len(dict(pairs)) in (0, len(reading.faces))
        assert all(1 <= face <= wanted[index] for index, face in pairs)


@given(st.sampled_from(list(ROLLS)), st.integers(0, 20), st.sampled_from([0, 3, 27, 127, 128, 255]))
def test_one_byte_of_binary_noise_spoils_a_line(line, at, byte):
    data = line.encode()
    [spoilt] = LineSplitter().feed(data[:at] + bytes([byte]) + data[at:] + b"\n")
    assert parse(spoilt) is None
