import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackdeck.rules.durations import DAY, LONGEST, Duration, digits, parse_duration, spoken, whole
from hackdeck.rules.refusal import Refusal

PIECES = ("1", "07", "99", ".", ":", "d", "h", "m", "s", " ", ",", "+", "-", "rounds", "٣", "e9")


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("0", Duration(0)),
        ("90s", Duration(90)),
        (" 5 MIN ", Duration(300)),
        ("1h30m", Duration(5400)),
        ("1 hour, 30 minutes", Duration(5400)),
        ("1h30", Duration(5400)),
        ("1H05", Duration(3900)),
        ("1m30", Duration(90)),
        ("1h30m15", Duration(5415)),
        ("1 hour 30", Duration(5400)),
        ("1h 30min", Duration(5400)),
        ("1 hr. 30 min.", Duration(5400)),
        ("1 hour and 30 minutes", Duration(5400)),
        ("1 hour, 1 minute, and 1 second", Duration(3661)),
        ("1d12h30m", Duration(131_400)),
        ("1.5h", Duration(5400)),
        ("0.1s", Duration(1)),
        ("1:30", Duration(90)),
        ("90:00", Duration(5400)),
        ("1:02:03", Duration(3723)),
        ("3 rounds", Duration(18)),
        ("1d 12h", Duration(129_600)),
        ("3650d", Duration(LONGEST)),
        ("1d12 h", Duration(0, (12,), 3600)),
        ("d4 rounds", Duration(0, (4,), 6)),
        ("2d6 + 1 minutes", Duration(60, (6, 6), 60)),
        ("20d100 s", Duration(0, (100,) * 20, 1)),
    ],
)
def test_lengths_as_people_write_them(text, length):
    assert parse_duration(text, 6) == length


@pytest.mark.parametrize(
    "text", ["", "90", "-5s", "1:60", "1:5", "5 parsecs", "0d6 s", "1d1 s", "1,5h", "1e9s", "٣s"]
)
def test_what_is_no_length_is_refused_with_examples(text):
    with pytest.raises(Refusal, match="write 90s"):
        parse_duration(text, 6)


@pytest.mark.parametrize(
    "text", ["1h60", "1h300", "1.5h30", "30s5", "3 rounds 2", "2 days 12", "1h.5", "1 hour and"]
)
def test_a_last_number_with_no_clear_unit_is_refused(text):
    with pytest.raises(Refusal, match="write 90s"):
        parse_duration(text, 6)


@pytest.mark.parametrize("text", ["1d12h", "2d12", "1d4 hours 30", "1d4 hours 30 minutes"])
def test_days_that_could_be_dice_are_not_guessed_at(text):
    with pytest.raises(Refusal, match="days or dice"):
        parse_duration(text, 6)


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text())
def test_any_text_is_refused_or_within_the_limit(text):
    try:
        length = parse_duration(text, 6)
    except Refusal as why:
        assert len(str(why)) < 200
    else:
        assert 0 <= length.fixed + sum(length.dice) * length.unit <= LONGEST


@given(st.integers(0, 200) | st.integers(0, LONGEST))
def test_a_length_reads_back_as_it_is_shown(seconds):
    assert parse_duration(spoken(seconds, 6), 6).fixed == seconds
    assert parse_duration(digits(seconds % (2 * DAY)), 6).fixed == seconds % (2 * DAY)


def test_seconds_round_up_but_dust_does_not():
    assert [whole(s) for s in (-1, 0.001, 1, sum([0.1] * 30))] == [0, 1, 1, 3]
