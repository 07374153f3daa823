import threading
import time

import pytest

from hackdeck_sim.clock import VirtualClock
from hackdeck_sim.pwm import QUEUE, SimPwm


@pytest.mark.parametrize(("length", "heard"), [(12, 11), (30, 20)])
def test_a_short_note_that_is_stopped_by_the_clock_is_often_never_sent(length, heard):
    def is_heard(phase):
        clock = VirtualClock()
        pwm = SimPwm(clock, lambda: None)
        clock.now = (phase + 0.5) / 1000
        pwm.send(2000, 0)
        clock.now += (length - 1) / 1000
        return pwm.hertz == 2000

    assert sum(map(is_heard, range(20))) == heard


def test_the_queue_is_short():
    pwm = SimPwm(VirtualClock(), lambda: None)
    for _ in range(QUEUE):
        pwm.send(1000, 10)
    with pytest.raises(RuntimeError, match="queue full"):
        pwm.send(1000, 10)


def test_in_real_time_a_wave_starts_and_ends_by_itself():
    tones, ended = [], threading.Event()
    pwm = SimPwm(time.monotonic, lambda: (tones.append(pwm.hertz), pwm.hertz or ended.set()))
    pwm.send(1000, 500)
    assert ended.wait(20)
    assert tones == [1000, None]
