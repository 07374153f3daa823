"""The pad's logic and the dice port, over a link that loses, delays and repeats lines."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackdeck.devices.dice_lines import Reading, fit
from hackdeck.devices.dice_port import DicePort
from hackdeck.devices.pad_link import PATIENCE
from hackdeck_sim.pad_cable import MemoryCable
from hackdeck_sim.pad_firmware import Pad

DIE = 999  # So that each face typed can be told from every other.


class Table:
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

    def stamp(self):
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

    def step(self):
        self.port.step(self.now)
        for reading in self.port.take():
            if isinstance(reading, Reading) and fit(reading, self.wanted):
                self.count(*reading.faces)
        self.port.want(self.wanted)
        self.port.step(self.now)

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
        self.step()

    def lose_to_pad(self):
        del self.to_pad[:1]

    def lose_to_deck(self):
        del self.to_deck[:1]

    def repeat_all(self):
        self.to_deck += [line[6:] for line in self.transcript[-40:] if line.startswith("pad")]

    def wait(self, seconds=0.5):
        self.now += seconds
        self.pad.tick(int(seconds * 1000))
        self.step()

    def replug(self):
        self.cable.pull()
        self.plugs += 1
        self.step()

    def restart_pad(self):
        self.pad = Pad(self._pad_says)

    def restart_deck(self):
        self.port = DicePort(None, 9600, self, lambda: None)
        self.step()

    def new_roll(self, wanted=(DIE, DIE)):
        self.port.want(())
        self.wanted, self.typed = wanted, set()
        self.step()

    def type_face(self):
        self.last_face += 1
        self.type(f"{self.last_face}#", self.last_face)

    def type(self, keys, face):
        self.typed.add(face)
        for key in keys:
            self.pad.press(key)


def waiting_table():
    table = Table()
    table.new_roll()
    table.deliver()
    return table


MISHAPS = """type_face type_face deliver deliver reach_pad reach_deck lose_to_pad lose_to_deck
repeat_all wait replug restart_pad restart_deck new_roll"""


@given(st.lists(st.sampled_from(MISHAPS.split()), min_size=10, max_size=60))
def test_a_face_counts_at_most_once_in_its_own_roll_and_the_link_recovers(mishaps):
    table = waiting_table()
    for mishap in mishaps:
        getattr(table, mishap)()
    for mend in (table.wait, table.replug, table.new_roll, table.type_face):
        mend()
        table.deliver()
    assert table.counted[-1] == table.last_face


def test_a_face_lost_in_a_replug_is_sent_again_and_counts_once():
    table = waiting_table()
    table.type_face()
    table.lose_to_deck()
    table.replug()
    for step in (table.deliver, table.wait, table.wait, table.deliver):
        step()
    assert table.counted == [100]


def test_a_resend_that_comes_before_the_deck_has_acted_counts_once():
    table = waiting_table()
    table.type_face()
    table.cable.send(f"{table.to_deck.pop()}\r\n".encode() * 2)
    table.step()
    assert table.counted == [100]


@pytest.mark.parametrize(("keys", "typed"), [("7", "17"), ("*", "")])
def test_lost_digits_are_sent_again(keys, typed):
    table = waiting_table()
    table.pad.press("1")
    table.deliver()
    table.pad.press(keys)
    table.lose_to_deck()
    assert table.port.typed == "1"
    table.wait()
    table.deliver()
    assert table.port.typed == typed


def test_a_pad_that_reports_no_digits_still_gives_its_faces():
    table = waiting_table()
    for key in "123":
        table.type(key, 123)
        table.to_deck = [line for line in table.to_deck if not line.startswith("typed")]
        table.deliver()
        assert table.port.typed == ""
    assert table.counted == [123]


def test_a_lost_question_is_asked_again():
    table = Table()
    table.deliver()
    table.new_roll()
    table.to_pad.clear()
    table.wait()
    table.deliver()
    assert table.pad.led


def test_a_pad_that_stops_answering_is_silent_until_it_speaks():
    table = waiting_table()
    table.new_roll()
    table.wait(PATIENCE)
    assert (table.port.link, "silent" in table.port.trouble) == ("none", True)
    table.deliver()
    assert (table.port.link, table.port.trouble, table.pad.led) == ("pad", None, True)


def test_a_pico_that_prints_numbers_is_not_heard():
    table = Table()
    table.new_roll((6,))
    table.cable.send(b"4\r\nRolled: 4\r\nhello\r\nunasked 4\r\n")
    table.port.step(0)
    assert (table.port.take(), table.port.link) == ([], "none")


def test_the_transcript_in_the_docs_is_what_they_say():
    table = Table()
    table.to_deck.clear()
    del table.transcript[0]  # The greeting at power-up, before the port was open.
    table.deliver()
    table.new_roll((6, 20))
    table.deliver()
    table.type("4", 4)
    table.deliver()
    table.type("1", 17)
    table.deliver()
    table.type("7", 17)
    table.lose_to_deck()
    table.wait()
    table.deliver()
    docs = (Path(__file__).parents[2] / "docs/dice-port.md").read_text(encoding="utf-8")
    shown = re.findall(r"(?m)^((?:deck>|pad> ) .*?)(?:  .*)?$", docs)
    assert untagged(shown) == untagged(table.transcript)


def untagged(lines):
    return [re.sub(r"\b[0-9a-f]{8}\b", "TAG", line) for line in lines]
