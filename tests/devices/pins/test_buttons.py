import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hackdeck.config import BUTTONS, Config, Pins
from tests.devices.driven_board import Bench

WITH_ENCODER = Config(Pins(encoder_a=5, encoder_b=6, encoder_push=13))


def phases(bench, button=None):
    return [event.phase for event in bench.events if button in (None, event.button)]


def hold(bench, button, seconds, then=0.1):
    bench.board.push(button)
    bench.wait(seconds)
    bench.board.release(button)
    bench.wait(then)


@pytest.mark.parametrize("button", BUTTONS)
def test_a_press_counts_at_its_first_edge(button):
    bench = Bench()
    bench.board.push(button)
    assert bench.wakes == 1
    assert [(event.button, event.phase) for event in bench.devices.poll(0)] == [(button, "down")]


def test_bounce_and_crackle_make_one_press():
    bench = Bench()
    for closed in (0.001, 0.002, 0.001, 0.2, 0.2, 0.001, 0.003):
        hold(bench, "go", closed, then=0.004)
    bench.wait(1)
    assert phases(bench) == ["down", "up"]


def test_quick_taps_all_count_even_when_the_loop_is_late():
    bench = Bench()
    for _ in range(5):
        for move in (bench.board.push, bench.board.release):
            move("ok")
            bench.clock.now += 0.03
    bench.wait(0)
    assert phases(bench) == ["down", "up"] * 5


def test_a_hold_is_told_once():
    bench = Bench()
    hold(bench, "back", 3)
    assert phases(bench) == ["down", "held", "up"]
    assert bench.events[1].at == pytest.approx(0.6)


def test_letting_go_just_in_time_is_no_hold():
    bench = Bench()
    hold(bench, "back", 0.59)
    assert phases(bench) == ["down", "up"]


def test_up_repeats_with_a_count():
    bench = Bench()
    hold(bench, "up", 1.05)
    assert [event.repeats for event in bench.events if event.phase == "repeat"] == [
        1,
        2,
        3,
        4,
        5,
        6,
        7,
    ]


def test_a_late_loop_gets_no_burst_of_repeats():
    bench = Bench()
    bench.board.push("down")
    bench.clock.now = 5
    bench.wait(0)
    assert phases(bench).count("repeat") == 1


def test_a_button_down_at_start_does_nothing_until_it_is_freed():
    bench = Bench(before=lambda board: board.push("go"))
    bench.wait(5)
    assert bench.events == []
    assert bench.devices.deadline() is None
    hold(bench, "ok", 0.1)
    bench.board.release("go")
    bench.wait(1)
    assert (phases(bench, "ok"), phases(bench, "go")) == (["down", "up"], [])
    hold(bench, "go", 0.1)
    assert phases(bench, "go") == ["down", "up"]


def test_a_button_that_sticks_stops_waking_the_loop():
    bench = Bench()
    bench.board.push("up")
    bench.wait(21)
    bench.events.clear()
    assert bench.devices.deadline() is None
    hold(bench, "down", 0.1)
    assert [event.button for event in bench.events] == ["down", "down"]


@settings(deadline=None, max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from(BUTTONS), st.booleans(), st.sampled_from([0, 0.005, 0.03, 0.7]))
    )
)
def test_mashing_gives_whole_presses_in_order(moves):
    bench = Bench()
    for button, down, pause in [*moves, *((button, False, 0.1) for button in BUTTONS)]:
        (bench.board.push if down else bench.board.release)(button)
        bench.wait(pause)
    for button in BUTTONS:
        edges = [phase for phase in phases(bench, button) if phase in ("down", "up")]
        assert edges == ["down", "up"] * (len(edges) // 2)
        assert bool(edges) == any(move[:2] == (button, True) for move in moves)
    assert bench.events == sorted(bench.events, key=lambda event: event.at)
    assert bench.devices.deadline() is None


def test_the_encoder_acts_as_up_down_and_ok():
    bench = Bench(WITH_ENCODER)
    bench.board.turn(20)
    bench.board.turn(-2)
    hold(bench, "encoder-push", 0.1)
    assert [event.button for event in bench.events[::2]] == ["down"] * 20 + ["up", "up", "ok"]
    assert phases(bench) == ["down", "up"] * 23
