from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hackdeck.config import Config, Pins
from hackdeck.devices.pins.cues import CUES
from hackdeck_sim.pwm import QUEUE
from tests.devices.driven_board import Bench


class Audience(Bench):
    def __init__(self, *config):
        super().__init__(*config)
        self.buzzer_and_lamp = self.devices.buzzer_and_lamp
        self.flashes, self.notes, self._last = [], [], (False, None)
        self.edges = []
        self.board.watch(self._notice)

    def _notice(self):
        lamp, tone = self.board.lamp, self.board.tone
        if lamp and not self._last[0]:
            self.flashes.append(self.clock.now)
        if tone and tone != self._last[1]:
            self.notes.append(tone)
        if tone != self._last[1]:
            self.edges.append((self.clock.now, tone))
        self._last = lamp, tone

    @property
    def lengths(self):
        return [end - start for (start, tone), (end, _) in pairwise(self.edges) if tone]

    def play(self, cue, seconds=4):
        self.buzzer_and_lamp.play(cue, self.clock.now)
        self.wait(seconds)
        return self


@pytest.mark.parametrize("cue", CUES)
def test_each_cue_is_played_whole_and_then_costs_nothing(cue):
    heard = Audience().play(cue)
    assert heard.notes == [pitch for _, pitch in CUES[cue].tune if pitch]
    assert len(heard.flashes) == sum(lit for _, lit in CUES[cue].flashes)
    assert len(heard.notes) <= QUEUE  # so that lgpio takes them all, however far behind it is
    assert all(500 < note < 3200 for note in heard.notes)
    assert (heard.board.tone, heard.board.lamp, heard.devices.deadline()) == (None, False, None)


@pytest.mark.parametrize("cue", CUES)
def test_each_note_keeps_its_length_wherever_in_its_sleep_lgpio_is(cue):
    ends = [(0, 0), *CUES[cue].tune]
    written = [end - start for (start, _), (end, pitch) in pairwise(ends) if pitch]
    for phase in range(0, 20, 3):
        heard = Audience().play("click", 1 + phase / 1000)
        assert heard.play(cue).lengths[1:] == pytest.approx(written, abs=0.002)


def test_a_slow_save_neither_draws_a_click_out_nor_loses_a_knock():
    heard = Audience().play("click", 0)
    heard.clock.now = 0.035  # The loop has not run since.
    assert heard.board.tone is None
    heard.play("add-die", 0)
    heard.clock.now += 0.2  # The first knock should be over by now.
    heard.wait(1)
    assert heard.lengths == pytest.approx([0.018, 0.014, 0.010], abs=0.001)


def test_notes_that_are_long_overdue_are_dropped():
    heard = Audience().play("add-die", 0)
    heard.clock.now += 5
    heard.wait(1)
    assert heard.notes == []


def test_a_spun_knob_is_heard_and_its_clicks_do_not_pile_up():
    heard = Audience()
    for _ in range(100):
        heard.play("click", 0.004)
    heard.wait(1)
    assert len(heard.notes) > 10
    assert heard.edges[-1][0] < 0.4 + 0.035


def test_the_no_panel_code_is_three_beeps_a_second_apart():
    heard = Audience().play("no-panel")
    assert (heard.notes, heard.flashes) == ([880] * 3, [0, 1, 2])


@settings(deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from([*CUES, True, False]), st.sampled_from([0, 0.05, 0.3]))))
def test_no_mix_of_cues_flashes_more_than_three_times_a_second(run):
    heard = Audience()
    for cue, pause in run:
        heard.play(cue, 0) if cue in CUES else heard.buzzer_and_lamp.glow(cue)
        heard.wait(pause)
    heard.buzzer_and_lamp.glow(True)
    heard.wait(4)
    assert heard.board.lamp
    assert all(b - a > 1 for a, b in zip(heard.flashes, heard.flashes[3:], strict=False))


def test_a_click_does_not_cut_a_fanfare_short_but_an_alarm_does():
    fanfare = Audience().play("granted").notes
    assert Audience().play("granted", 0.1).play("click").notes == fanfare
    alarm = Audience().play("alarm").notes
    assert Audience().play("granted", 0.15).play("alarm").notes == fanfare[:2] + alarm


def test_mute_silences_at_once_and_leaves_the_lamp():
    heard = Audience().play("alarm", 0.1)
    heard.buzzer_and_lamp.mute(True)
    assert heard.board.tone is None
    heard.wait(4)
    assert (len(heard.notes), len(heard.flashes)) == (1, 3)


def test_stop_goes_back_to_the_glow():
    heard = Audience()
    heard.buzzer_and_lamp.glow(True)
    heard.play("no-panel", 0.7)
    assert not heard.board.lamp
    heard.buzzer_and_lamp.stop()
    assert (heard.board.lamp, heard.board.tone, heard.devices.deadline()) == (True, None, None)


def test_a_deck_without_buzzer_or_lamp_plays_nothing():
    heard = Audience(Config(Pins(buzzer=None, lamp=None))).play("granted")
    assert (heard.notes, heard.flashes, heard.devices.deadline()) == ([], [], None)
