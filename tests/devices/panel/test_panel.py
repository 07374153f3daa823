import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from hackdeck.config import MODELS
from hackdeck.devices.errors import NoAnswerError, NoBusError, NoPermissionError
from hackdeck.devices.panel.check_pattern import panel_pattern
from hackdeck.devices.panel.panel import Look
from hackdeck.devices.panel.panel_refresh import INTERVAL, PIECES
from hackdeck_sim.bus import wire_seconds, without_refresh
from tests.devices.driven_board import Bench, picture


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


def box(x, y, width, height):
    return picture((x, y, x + width, y + height))


def lit_bench(**board):
    bench = Bench(**board)
    bench.show(PICTURE, 1)
    return bench


PICTURE = noise(0)
every_model = pytest.mark.parametrize("model", MODELS)
edits = st.one_of(
    st.builds(box, st.integers(0, 127), st.integers(0, 63), st.integers(0, 20), st.integers(0, 20)),
    st.builds(noise, st.integers(0, 99)),
)
pauses = st.sampled_from([0, 0.001, 0.03, 0.6, 2])
looks = st.builds(Look, st.integers(0, 255), st.booleans(), st.booleans(), st.sampled_from(MODELS))
mishaps = st.sampled_from(["unplug", "replug", "power"]) | st.integers(0, 60) | st.integers(0, 1200)


@every_model
@settings(deadline=None, max_examples=60)
@given(flipped=st.booleans(), run=st.lists(edits, max_size=12))
def test_the_glass_equals_each_picture(model, flipped, run):
    bench, image = Bench(model=model), picture()
    bench.panel.adjust(Look(model=model, flipped=flipped))
    for edit in run:
        image = ImageChops.logical_xor(image, edit)
        bench.show(image)
        assert bench.shows(image.rotate(180 * flipped))


@every_model
@settings(deadline=None, max_examples=100)
@given(run=st.lists(st.tuples(edits | looks | mishaps, pauses), max_size=15))
def test_the_glass_comes_right_after_any_run_of_frames_and_faults(model, run):
    bench, image, look, patience = Bench(model=model), picture(), Look(), 2
    for event_view, pause in run:
        match event_view:
            case Image.Image():
                bench.panel.show(image := ImageChops.logical_xor(image, event_view))
            case Look():
                bench.panel.adjust(look := event_view)
            case int():
                bench.bus.fail_after(event_view)
            case "replug":
                bench.bus.replug()
            case _:
                patience = 30  # power may come and go between two writes
                (bench.bus.unplug if event_view == "unplug" else bench.board.panel.power_cycle)()
        bench.wait(pause)
    bench.bus.replug()
    bench.bus.fail_after(10**9)
    bench.panel.adjust(replace(look, on=True, model=model))
    bench.wait(patience)
    assert bench.shows(image.rotate(180 * look.flipped))
    assert bench.board.panel.contrast == look.contrast
    assert bench.panel.trouble is None


@every_model
@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_the_first_thing_lit_is_the_picture_at_its_contrast(model, address):
    bench, seen = Bench(model=model, address=address), set()
    glass = bench.board.panel
    bench.board.watch(lambda: glass.lit and seen.add((glass.image().tobytes(), glass.contrast)))
    bench.panel.adjust(Look(contrast=9, model=model))
    bench.show(PICTURE, 60)
    assert seen == {(PICTURE.tobytes(), 9)}


def slow_panel(pulse, start_up):
    return lambda board: vars(board.panel).update(shortest_pulse=pulse, start_up=start_up)


@pytest.mark.parametrize(
    ("pulse", "start_up", "lit_by"),
    [(0, 0, 0), (0, 0.1, 0.121), (0.1, 0, 0.301), (0.1, 0.1, 0.421), (0.1, 0.8, 1.121)],
)
def test_a_slow_ssd1309_is_lit_as_soon_as_it_can_be_and_raises_no_alarm(pulse, start_up, lit_by):
    bench = Bench(model="ssd1309", before=slow_panel(pulse, start_up))
    bench.show(PICTURE, lit_by)
    assert bench.shows(PICTURE)
    assert bench.wakes == 0
    bench.bus.unplug()
    bench.wait(10)
    bench.bus.replug()
    bench.wait(2)
    assert bench.shows(PICTURE)


@every_model
def test_a_reset_pin_that_is_claimed_late_brings_the_picture_at_once(model):
    bench = lit_bench(model=model, before=lambda board: board.pins.busy.add(4))
    bench.board.pins.busy.clear()
    bench.wait(1.6)
    assert bench.shows(PICTURE)


@every_model
@pytest.mark.parametrize("from_the_start", [False, True])
@pytest.mark.parametrize(
    ("contrast", "precharge", "deselect"),
    [(1, 0x11, 0x20), (8, 0x21, 0x20), (48, 0x41, 0x20), (112, 0x91, 0x30), (192, 0xF1, 0x30)],
)
def test_dimming_is_more_than_contrast(model, from_the_start, contrast, precharge, deselect):
    bench = Bench(model=model) if from_the_start else lit_bench(model=model)
    bench.panel.adjust(Look(contrast, model=model))
    glass = bench.board.panel
    for seconds in (0.2, 30):  # The refresh must not undo it.
        bench.show(PICTURE, seconds)
        assert (glass.contrast, glass.precharge, glass.deselect) == (contrast, precharge, deselect)
        assert bench.shows(PICTURE)


def test_an_unchanged_picture_costs_nothing():
    assert lit_bench().show(PICTURE.copy()) == []


def test_a_moved_cursor_costs_five_bytes_a_row_over_what_changed():
    bench = Bench()
    bench.show(box(0, 8, 4, 7))
    assert sum(map(len, bench.show(box(0, 16, 4, 7)))) == 2 * (5 + 5)


@pytest.mark.parametrize("gap", range(1, 12))
def test_a_gap_is_skipped_only_when_that_is_cheaper(gap):
    bench = Bench()
    bench.wait(0.2)
    writes = bench.show(picture((9, 0, 9, 0), (10 + gap, 0, 10 + gap, 0)))
    assert sum(1 + len(write) for write in writes) == 7 + 2 + min(gap, 6)


def test_six_tumbling_dice_fit_thirty_frames_a_second():
    bench, dice = Bench(), picture(*[(21 * n, 24, 21 * n + 15, 39) for n in range(6)])
    bench.wait(0.2)
    assert wire_seconds(bench.show(dice), 100_000) < 1 / 30


def test_the_newest_picture_wins_while_the_bus_is_busy():
    bench = lit_bench()
    whole_frame = len(bench.show(noise(1)))
    bench.bus.log.clear()
    for seed in range(2, 12):
        bench.panel.show(noise(seed))
        bench.wait(0.005)
    bench.wait(0.1)
    assert bench.shows(noise(11))
    assert len(bench.bus.log) == 2 * whole_frame


def test_a_picture_of_the_wrong_kind_is_refused():
    with pytest.raises(ValueError, match="128x64 in mode 1"):
        Bench().panel.show(Image.new("L", (128, 64)))


def test_an_sh1106_is_readable_before_it_is_chosen_and_right_after():
    bench = Bench(model="sh1106")
    bench.panel.adjust(Look(model="ssd1306"))
    bench.show(PICTURE)
    seen = bench.board.panel.image()
    assert seen.crop((0, 0, 126, 64)).tobytes() == PICTURE.crop((2, 0, 128, 64)).tobytes()
    bench.show(panel_pattern())
    assert bench.board.panel.image().getpixel((0, 10)) == 0  # the frame has lost a side
    bench.panel.adjust(Look(model="sh1106"))
    bench.wait(0.2)
    assert bench.shows(panel_pattern())


def test_a_sleeping_panel_is_sent_nothing_and_wakes_right_even_after_a_reset():
    bench = lit_bench()
    bench.panel.adjust(Look(on=False))
    bench.wait(1)
    assert not bench.board.panel.lit
    assert bench.show(noise(1), 3600) == []
    assert bench.panel.run_due(bench.clock.now) is None
    bench.board.panel.power_cycle()
    bench.panel.adjust(Look())
    bench.wait(0.2)
    assert bench.shows(noise(1))


@pytest.mark.parametrize(
    ("switch", "fault"),
    [("enabled", NoBusError), ("permitted", NoPermissionError), ("plugged", NoAnswerError)],
)
def test_trouble_is_told_apart_wakes_the_loop_once_and_ends_by_itself(switch, fault):
    bench = Bench()
    setattr(bench.bus, switch, False)
    bench.panel.connect()
    bench.show(PICTURE, 5)
    assert type(bench.panel.fault) is fault
    assert (bench.panel.trouble, bench.wakes) == (str(bench.panel.fault), 1)
    setattr(bench.bus, switch, True)
    bench.wait(0.7)
    assert bench.shows(PICTURE)
    assert (bench.panel.trouble, bench.wakes) == (None, 2)


@every_model
def test_an_unplug_is_noticed_though_nothing_is_drawn(model):
    bench = lit_bench(model=model)
    bench.bus.unplug()
    bench.wait(2)
    assert "No panel answers" in bench.panel.trouble
    bench.bus.replug()
    bench.wait(1.2)
    assert bench.shows(PICTURE)


@every_model
def test_a_write_broken_off_at_any_byte_is_mended_without_troubling_the_loop(model):
    bench = lit_bench(model=model)
    for count in range(40):
        bench.bus.fail_after(count)
        bench.panel.adjust(Look(contrast=count, model=model))
        bench.show(noise(count + 1), 0.7)
        assert bench.shows(noise(count + 1))
        assert bench.board.panel.contrast == count
    assert bench.wakes == 0


def test_writes_that_keep_breaking_off_become_trouble():
    bench = lit_bench()
    bench.board.watch(lambda: bench.clock.now < 6 and bench.bus.fail_after(10))
    bench.wait(5)
    assert ("break off" in bench.panel.trouble, bench.wakes) == (True, 1)
    bench.wait(1.2)
    assert bench.shows(PICTURE)
    assert bench.panel.trouble is None


@every_model
@pytest.mark.parametrize("animated", [False, True])
@pytest.mark.parametrize("phase", [0.6, 2.2, 3.7, 14, 26])
def test_a_silent_reset_heals_within_thirty_seconds(model, animated, phase):
    bench = lit_bench(model=model)
    frames = [PICTURE, ImageChops.logical_xor(PICTURE, box(0, 0, 3, 3)) if animated else PICTURE]

    def play(seconds):
        for _ in range(int(seconds / 0.4)):
            for frame in reversed(frames):
                bench.show(frame, 0.2)

    play(phase)
    bench.board.panel.power_cycle()
    play(30)
    assert bench.shows(PICTURE)


STRAY_COMMANDS = {
    "addressing by rows": "20 00",
    "addressing by columns": "20 01",
    "a window": "20 00 21 10 30 22 02 05",
    "a mirror": "a0",
    "a start line": "55",
    "darkness": "ae",
    "no voltage": "ad 8a",
    "scrolling": "2f",
    "the lock": "fd 16",
    "one operand short": "a8",
    "several operands short": "26",
}


@every_model
@pytest.mark.parametrize("stray", STRAY_COMMANDS.values(), ids=STRAY_COMMANDS)
def test_a_stray_command_heals_within_thirty_seconds_at_every_phase(model, stray):
    for piece in range(PIECES):
        bench = lit_bench(model=model)
        bench.wait(INTERVAL * (piece + 1) - 0.99)  # A piece of the refresh has just gone out.
        bench.board.panel.receive(bytes.fromhex(f"00 {stray}"))
        bench.show(noise(piece % 2), 24)
        for frame in range(30):  # An animation holds the last pieces back.
            bench.show(ImageChops.logical_xor(noise(piece % 2), box(0, 0, 3, frame % 2)), 0.2)
        assert bench.shows(ImageChops.logical_xor(noise(piece % 2), box(0, 0, 3, 1))), piece


@pytest.mark.parametrize(("model", "most"), [("sh1106", 45), ("ssd1306", 47), ("ssd1309", 48)])
def test_the_refresh_is_cheap_and_can_be_told_apart(model, most):
    bench = lit_bench(model=model)
    writes = bench.show(PICTURE, 100)
    assert max(map(len, writes)) == 1 + 64
    assert 0 < sum(map(len, writes)) < most * 100
    assert without_refresh(writes) == []


def test_the_refresh_waits_for_an_animation_to_end():
    bench = lit_bench()
    writes = [write for n in range(75) for write in bench.show(box(n, 0, 7, 7), 1 / 30)]
    assert writes == without_refresh(writes)
    assert bench.show(box(74, 0, 7, 7), 0.3)


@pytest.mark.parametrize("plugged", [True, False])
def test_refreshes_missed_in_a_long_gap_are_not_made_up(plugged):
    bench = lit_bench()
    bench.bus.plugged = plugged
    bench.bus.log.clear()
    bench.clock.now += 24 * 3600
    bench.wait(1)
    assert len(bench.bus.log) <= 2
