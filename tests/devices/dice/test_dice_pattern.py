import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackdeck.devices.dice.reader_lines import Reading, parse
from hackdeck.dice_pattern import Pattern


@pytest.mark.parametrize(
    ("pattern", "line", "reading"),
    [
        ("value: {face}", " VALUE :17", Reading((17,))),
        ("value:{ Face }", "value: 17", Reading((17,))),
        ("Würfel (oben): {face}", "WÜRFEL (oben): 4", Reading((4,))),
        ("* value: {face}", "value: 17", Reading((17,))),
        ("value: {face} *", "value: 17 25 ms", Reading((17,))),
        ("* {face}", "12 ms, up 17", Reading((17,))),
        ("d{sides} * {faces}", "D6 gave 1, 4", Reading((1, 4), 6)),
        ("die 2 {face}", "die 2 5", Reading((5,))),
        ("die 2 {face}", "die 25", None),
        ("value: {face}", "17", None),
        ("value: {face}", "value: 17 or so", None),
        ("value: {face} *", "value: 3.3", None),
        ("value: {face} *", "value: 1023", None),
        ("value: {face}", "value: ٤", None),
        ("* value: {face}", "raw_value: 17", None),
        ("* value: {face}", "\x00 value: 17", None),
        ("* {face}", "tilt -4", None),
        ("* {face}", "volts 3.3", None),
        ("* {face}", "time 1023", None),
    ],
)
def test_what_a_pattern_takes(pattern, line, reading):
    assert parse(line, Pattern(pattern)) == reading


def test_the_patterns_in_the_docs_take_their_lines():
    docs = (Path(__file__).parents[3] / "docs/dice-port.md").read_text(encoding="utf-8")
    faces = []
    for quoted, lines in re.findall(r"""(?m)^\| `(["'].*?)` \| (.*?) \|""", docs):
        *before, line = re.findall("`(.*?)`", lines)
        faces.append(parse(line, Pattern(tomllib.loads(f"p = {quoted}")["p"]), *before).faces)
    assert faces == [(17,), (17,), (3, 5), (1, 4, 6), (17,), (17,)]


@pytest.mark.parametrize("pattern", ["* 1 " * 45 + "{face} x", "*{faces}" * 24 + "x"])
def test_a_line_that_nearly_matches_in_countless_ways_is_refused(pattern):
    assert parse("1 " * 255, Pattern(pattern)) is None


parts = st.sampled_from([*"*{}()[]+?|$.-, 1aé", "{face}", "{faces}", "{sides}", "\n"])


@given(st.lists(parts).map("".join), st.text("1a -.,"))
def test_any_text_is_a_pattern_or_is_refused_with_a_cause(text, line):
    try:
        reading = parse(line, Pattern(text), line)
    except ValueError as why:
        assert re.search("expected|only", str(why))
    else:
        assert reading is None or reading.faces
