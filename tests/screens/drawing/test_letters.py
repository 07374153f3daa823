"""Every letter of a name has pixels of its own, and text is cut to fit by its width."""

import subprocess
import sys
from collections import defaultdict
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackdeck.screens.drawing.accents import accented
from hackdeck.screens.drawing.canvas import SCROLL_SECONDS, WIDTH, Canvas
from hackdeck.screens.drawing.text import (
    BODY,
    BOLD,
    HUGE,
    LARGE,
    SMALL,
    cells,
    clipped,
    lettering,
    wrapped,
)
from hackdeck.screens.drawing.wide_letters import wide_letter


def span(first, last):
    return "".join(map(chr, range(first, last + 1)))


def in_set(encoding, first, last):
    pairs = (code.to_bytes(2).decode(encoding, "ignore") for code in range(first, last + 1))
    return "".join(letter for letter in pairs if len(letter) == 1 and not letter.isascii())


TONES = ("", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323")
VIETNAMESE = "đd" + normalize("NFC", "".join(v + t for v in "aăâeêioôơuưy" for t in TONES))
KANA, HANGUL = span(0x3041, 0x3096) + span(0x30A1, 0x30FC), span(0xAC00, 0xD7A3)
COMMON = (  # the first level of each national set
    in_set("gb2312", 0xB0A1, 0xD7F9)
    + in_set("big5", 0xA440, 0xC67E)
    + in_set("euc_jp", 0xB0A1, 0xCFD3)
    + in_set("euc_kr", 0xB0A1, 0xC8FE)
    + KANA
)
GREEK, CYRILLIC = span(0x3AC, 0x3CE), span(0x430, 0x45F) + "ґ"
LETTERS = {
    "Vietnamese": VIETNAMESE + VIETNAMESE.upper(),
    "CJK": span(0x4E00, 0x9FFF) + KANA + HANGUL,
    "Greek": GREEK,
    "Greek capitals": normalize("NFC", GREEK.upper()).replace("\u0301", ""),
    "Cyrillic": CYRILLIC + CYRILLIC.upper(),
    "Thai": span(0xE01, 0xE3A),
    "Devanagari": span(0x905, 0x94D),
    "Arabic": span(0x627, 0x63A) + span(0x641, 0x64A),
    "emoji": span(0x1F600, 0x1F64F),
}
each_font = pytest.mark.parametrize("font", [SMALL, BODY, BOLD], ids=lambda font: font.file)
mixed_text = st.text("ab .张伟。「」さー김민ễ😀\u0301\u200d", max_size=60)


def alike(letters, font):
    drawn = defaultdict(str)
    for letter in sorted({" ", *letters}):
        drawn[lettering(letter, font).tobytes()] += letter
    return [group for group in drawn.values() if len(group) > 1]


@each_font
@pytest.mark.parametrize("script", LETTERS)
def test_no_two_letters_look_alike(script, font):
    assert alike(LETTERS[script], font) == []


@pytest.mark.parametrize("font", [LARGE, HUGE], ids=lambda font: font.file)
def test_the_large_fonts_tell_capitals_apart(font):
    for letters in (VIETNAMESE.upper(), CYRILLIC.upper(), LETTERS["Greek capitals"], KANA):
        assert alike(letters, font) == []


@each_font
def test_common_letters_are_drawings_and_not_patterns(font):
    assert len(set(COMMON)) > 9000
    size = (2 * font.width - 1, font.size - 1)
    assert [letter for letter in COMMON if not wide_letter(letter, *size)] == []
    assert wide_letter("😀", *size) is None


def test_a_letter_is_read_from_its_own_record():
    one, two, three = (wide_letter(letter, 9, 7).convert("L") for letter in "一二三")
    strokes = [sum(bool(s.getpixel((4, y))) for y in range(7)) for s in (one, two, three)]
    assert strokes == [1, 2, 3]


def test_every_vietnamese_letter_with_a_mark_can_be_made():
    unmade = [v for v in VIETNAMESE if not accented(v, lambda plain: lettering(plain, SMALL))]
    assert "".join(unmade) == "đdaeiouy"


@each_font
@pytest.mark.parametrize("name", ["Nguyễn Thị Phượng", "김민준", "ガード"])
def test_combining_marks_draw_as_whole_letters(name, font):
    typed = normalize("NFD", name)
    assert typed != name
    assert lettering(typed, font) == lettering(name, font)


def test_widths():
    texts = ("Wren", "Việt", "Vie\u0323\u0302t", "张伟", "ｶﾞｰﾄﾞ", "김 A", "❤\ufe0f", "")
    assert [cells(text) for text in texts] == [4, 4, 4, 4, 6, 4, 1, 0]


def test_clipping_keeps_whole_letters():
    cut = [clipped("自动炮塔", room) for room in (8, 7, 6, 2)]
    assert cut == ["自动炮塔", "自动炮…", "自动…", "…"]


def test_wrapping_follows_each_language():
    assert wrapped("门已打开。快跑", 8) == ["门已打", "开。快跑"]
    assert wrapped("경비원이 서버실로 온다", 14) == ["경비원이", "서버실로 온다"]
    assert wrapped("张伟 hacks 自动炮塔", 9, 2) == ["张伟", "hacks 自…"]


@given(mixed_text, st.integers(2, 25))
def test_wrapping_fits_and_loses_nothing(text, room):
    lines = wrapped(text, room)
    assert all(cells(line) <= room for line in lines + wrapped(text, room, 2))
    assert len(wrapped(text, room, 2)) <= 2
    seen = normalize("NFD", text.replace("\u200d", "").replace(" ", ""))
    assert normalize("NFD", "".join(lines).replace(" ", "")) == seen


@given(mixed_text, st.integers(1, 25), st.integers(0, 80))
def test_scrolling_text_stays_in_its_room(text, room, frame):
    assert cells(Canvas(frame * SCROLL_SECONDS).fitted(text, room)) <= room


def test_scrolling_reaches_the_last_letter():
    shown = {Canvas(frame * SCROLL_SECONDS).fitted("自动炮塔", 5) for frame in range(20)}
    assert shown == {"自动…", " 动炮", "动炮 ", " 炮塔"}


def test_the_canvas_places_wide_text_by_its_width():
    canvas = Canvas(0)
    assert canvas.text("张伟", 0, 0) == 20
    assert canvas.right("张伟", WIDTH, 8, BODY) == WIDTH - 24
    assert canvas.tag("张伟", 0, 20) == 23


def test_latin_text_opens_no_file_of_wide_letters():
    script = """
import sys
sys.addaudithook(lambda event, args: event == "open" and "wide-" in str(args[0]) and print("open"))
from hackdeck.screens.drawing.text import BODY, lettering
for name in ("Zoë", "Nguyễn", "张伟"):
    print(ascii(name[0]))
    lettering(name, BODY)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["'Z'", "'N'", r"'\u5f20'", "open"]
