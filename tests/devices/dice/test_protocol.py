"""The pad's logic and the dice port, over a link that loses, delays and repeats lines."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackdeck.devices.dice.connection import ANSWER_TIMEOUT
from hackdeck.devices.dice.dice_port import DicePort
from hackdeck.devices.dice.reader_lines import Reading, fit
from hackdeck_sim.cables import MemoryCable
from hackdeck_sim.pad_firmware import Pad

DIE = 999  # So that each face typed can be told from every other.


class Session:
    """The `Ports` of a deck that counts faces, with a pad whose lines wait to be delivered."""

    rescan_after = None

    def __init__(self):
        self.now = self.plugs = 0
        self.to_pad, self.to_deck, self.transcript = [], [], []
        self.wanted, self.typed, self.counted, self.last_face = (), set(), [], 99
        self.restart_pad()
        self.restart_deck()

    def watch(self, changed):
        pass

    def plug_stamp(self):
        return self.plugs

    def picos(self):
        return ["pico"]

    def open(self, name, baud, ready):
        self.cable = MemoryCable(ready, self._deck_says)
        return self.cable

    def _deck_says(self, data):
        self.to_pad.append(data)
        self.transcript.append(f"deck> {data.decode().strip()}")

    def _pad_says(self, line):
        self.to_deck.append(line)
        self.transcript.append(f"pad>  {line}")

    def run_due(self):
        self.port.run_due(self.now)
        for reading in self.port.take():
            if isinstance(reading, Reading) and fit(reading, self.wanted):
                self.count(*reading.faces)
        self.port.want(self.wanted)
        self.port.run_due(self.now)

    def count(self, face):
        assert face in self.typed, "it was counted twice, or typed for another roll"
        self.typed.remove(face)
        self.counted.append(face)
        self.wanted = self.wanted[1:]

    def deliver(self):
        while self.to_pad or self.to_deck:
            self.reach_pad()
            self.reach_deck()

    def reach_pad(self):
        if self.to_pad:
            self.pad.receive(self.to_pad.pop(0))

    def reach_deck(self):
        if self.to_deck:
            self.cable.send(f"{self.to_deck.pop(0)}\r\n".encode())
        self.run_due()

    def lose_to_pad(self):
        del self.to_pad[:1]

    def lose_to_deck(self):
        del self.to_deck[:1]

    def repeat_all(self):
        self.to_deck += [line[6:] for line in self.transcript[-40:] if line.startswith("pad")]

    def wait(self, seconds=0.5):
        self.now += seconds
        self.pad.tick(int(seconds * 1000))
        self.run_due()

    def replug(self):
        self.cable.pull()
        self.plugs += 1
        self.run_due()

    def restart_pad(self):
        self.pad = Pad(self._pad_says)

    def restart_deck(self):
        self.port = DicePort(None, 9600, self, lambda: None)
        self.run_due()

    def new_roll(self, wanted=(DIE, DIE)):
        self.port.want(())
        self.wanted, self.typed = wanted, set()
        self.run_due()

    def type_face(self):
        self.last_face += 1
        self.type(f"{self.last_face}#", self.last_face)

    def type(self, keys, face):
        self.typed.add(face)
        for key in keys:
            self.pad.press(key)


def waiting_table():
    session = Session()
    session.new_roll()
    session.deliver()
    return session


MISHAPS = """type_face type_face deliver deliver reach_pad reach_deck lose_to_pad lose_to_deck
repeat_all wait replug restart_pad restart_deck new_roll"""


@given(st.lists(st.sampled_from(MISHAPS.split()), min_size=10, max_size=60))
def test_a_face_counts_at_most_once_in_its_own_roll_and_the_link_recovers(mishaps):
    session = waiting_table()
    for mishap in mishaps:
        getattr(session, mishap)()
    for mend in (session.wait, session.replug, session.new_roll, session.type_face):
        mend()
        session.deliver()
    assert session.counted[-1] == session.last_face


def test_a_face_lost_in_a_replug_is_sent_again_and_counts_once():
    session = waiting_table()
    session.type_face()
    session.lose_to_deck()
    session.replug()
    for action in (session.deliver, session.wait, session.wait, session.deliver):
        action()
    assert session.counted == [100]


def test_a_resend_that_comes_before_the_deck_has_acted_counts_once():
    session = waiting_table()
    session.type_face()
    session.cable.send(f"{session.to_deck.pop()}\r\n".encode() * 2)
    session.run_due()
    assert session.counted == [100]


@pytest.mark.parametrize(("keys", "typed"), [("7", "17"), ("*", "")])
def test_lost_digits_are_sent_again(keys, typed):
    session = waiting_table()
    session.pad.press("1")
    session.deliver()
    session.pad.press(keys)
    session.lose_to_deck()
    assert session.port.typed == "1"
    session.wait()
    session.deliver()
    assert session.port.typed == typed


def test_a_pad_that_reports_no_digits_still_gives_its_faces():
    session = waiting_table()
    for key in "123":
        session.type(key, 123)
        session.to_deck = [line for line in session.to_deck if not line.startswith("typed")]
        session.deliver()
        assert session.port.typed == ""
    assert session.counted == [123]


def test_a_lost_question_is_asked_again():
    session = Session()
    session.deliver()
    session.new_roll()
    session.to_pad.clear()
    session.wait()
    session.deliver()
    assert session.pad.led


def test_a_pad_that_stops_answering_is_silent_until_it_speaks():
    session = waiting_table()
    session.new_roll()
    session.wait(ANSWER_TIMEOUT)
    assert (session.port.link, "silent" in session.port.trouble) == ("none", True)
    session.deliver()
    assert (session.port.link, session.port.trouble, session.pad.led) == ("pad", None, True)


def test_a_pico_that_prints_numbers_is_not_heard():
    session = Session()
    session.new_roll((6,))
    session.cable.send(b"4\r\nRolled: 4\r\nhello\r\nunasked 4\r\n")
    session.port.run_due(0)
    assert (session.port.take(), session.port.link) == ([], "none")


def test_the_transcript_in_the_docs_is_what_they_say():
    session = Session()
    session.to_deck.clear()
    del session.transcript[0]  # The greeting at power-up, before the port was open.
    session.deliver()
    session.new_roll((6, 20))
    session.deliver()
    session.type("4", 4)
    session.deliver()
    session.type("1", 17)
    session.deliver()
    session.type("7", 17)
    session.lose_to_deck()
    session.wait()
    session.deliver()
    docs = (Path(__file__).parents[3] / "docs/dice-port.md").read_text(encoding="utf-8")
    shown = re.findall(r"(?m)^((?:deck>|pad> ) .*?)(?:  .*)?$", docs)
    assert untagged(shown) == untagged(session.transcript)


def untagged(lines):
    return [re.sub(r"\b[0-9a-f]{8}\b", "TAG", line) for line in lines]
