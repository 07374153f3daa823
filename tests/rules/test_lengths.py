import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackdeck.rules.lengths import DAY, LONGEST, Length, digits, parse_length, spoken, whole
from hackdeck.rules.refusal import Refusal

PIECES = ("1", "07", "99", ".", ":", "d", "h", "m", "s", " ", ",", "+", "-", "rounds", "٣", "e9")


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("0", Length(0)),
        ("90s", Length(90)),
        (" 5 MIN ", Length(300)),
        ("1h30m", Length(5400)),
        ("1 hour, 30 minutes", Length(5400)),
        ("1h30", Length(5400)),
        ("1H05", Length(3900)),
        ("1m30", Length(90)),
        ("1h30m15", Length(5415)),
        ("1 hour 30", Length(5400)),
        ("1h 30min", Length(5400)),
        ("1 hr. 30 min.", Length(5400)),
        ("1 hour and 30 minutes", Length(5400)),
        ("1 hour, 1 minute, and 1 second", Length(3661)),
        ("1d12h30m", Length(131_400)),
        ("1.5h", Length(5400)),
        ("0.1s", Length(1)),
        ("1:30", Length(90)),
        ("90:00", Length(5400)),
        ("1:02:03", Length(3723)),
        ("3 rounds", Length(18)),
        ("1d 12h", Length(129_600)),
        ("3650d", Length(LONGEST)),
        ("1d12 h", Length(0, (12,), 3600)),
        ("d4 rounds", Length(0, (4,), 6)),
        ("2d6 + 1 minutes", Length(60, (6, 6), 60)),
        ("20d100 s", Length(0, (100,) * 20, 1)),
    ],
)
def test_lengths_as_people_write_them(text, length):
    assert parse_length(text) == length


@pytest.mark.parametrize(
    "text", ["", "90", "-5s", "1:60", "1:5", "5 parsecs", "0d6 s", "1d1 s", "1,5h", "1e9s", "٣s"]
)
def test_what_is_no_length_is_refused_with_examples(text):
    with pytest.raises(Refusal, match="write 90s"):
        parse_length(text)


@pytest.mark.parametrize(
    "text", ["1h60", "1h300", "1.5h30", "30s5", "3 rounds 2", "2 days 12", "1h.5", "1 hour and"]
)
def test_a_last_number_with_no_clear_unit_is_refused(text):
    with pytest.raises(Refusal, match="write 90s"):
        parse_length(text)


@pytest.mark.parametrize("text", ["1d12h", "2d12", "1d4 hours 30", "1d4 hours 30 minutes"])
def test_days_that_could_be_dice_are_not_guessed_at(text):
    with pytest.raises(Refusal, match="days or dice"):
        parse_length(text)


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text())
def test_any_text_is_refused_or_within_the_limit(text):
    try:
        length = parse_length(text)
    except Refusal as why:
        assert len(str(why)) < 200
    else:
        assert 0 <= length.fixed + sum(length.dice) * length.unit <= LONGEST


@given(st.integers(0, 200) | st.integers(0, LONGEST))
def test_a_length_reads_back_as_it_is_shown(seconds):
    assert parse_length(spoken(seconds)).fixed == seconds
    assert parse_length(digits(seconds % (2 * DAY))).fixed == seconds % (2 * DAY)


def test_seconds_round_up_but_dust_does_not():
    assert [whole(s) for s in (-1, 0.001, 1, sum([0.1] * 30))] == [0, 1, 1, 3]
