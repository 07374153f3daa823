"""Entering a code in the players' hands, by the buttons and by the pad's own firmware."""

import re
from runpy import run_path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackdeck.devices.dice.connection import ANSWER_TIMEOUT, RESEND_AFTER
from hackdeck.screens.play.code_entry import CodeEntry
from hackdeck_sim import Deck, port
from hackdeck_sim.pad_firmware import RESEND_MS, Pad
from tests.firmware.pico import VERSION_1
from tests.screens.panel_user import PanelUser, shows


class Player(PanelUser):
    """Each line to or from the pad arrives as often as the next of `copies` says, or else once."""

    def __init__(self, deck, answer="0471", firmware=Pad):
        super().__init__(deck)
        self.usb, self.firmware = deck.board.port, firmware
        self.copies, self.told = [], []
        self.run("game free", f"code Safe answer={answer}", "hand-over")
        deck.wait(9)

    def run(self, *lines):
        for line in lines:
            assert self.deck.run(line)["ok"], line

    def plug(self):
        def wired(say):
            self.pad = self.firmware(self._carried(say))
            carry = self._carried(self.pad.receive)
            self.pad.receive = lambda data: (self.told.append(data.decode()), carry(data))
            return self.pad

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(port, "Pad", wired)
            self.usb.plug_pad()
        self.deck.wait(0.1)
        return self

    def _carried(self, deliver):
        def carry(line):
            for _ in range(self.copies.pop(0) if self.copies else 1):
                deliver(line)

        return carry

    def type(self, keys):
        for key in keys:
            self.usb.pad_key(key)
            self.deck.wait(0.01)
        return self

    def let_resend(self, times=1):
        for _ in range(times):
            self.pad.tick(RESEND_MS)
            self.deck.wait(RESEND_AFTER)
        return self

    @property
    def tried(self):
        return re.findall(r"“(\w*)” for", "\n".join(self.deck.run("log")["log"]))

    @property
    def is_entering(self):
        return isinstance(self.stack.top, CodeEntry)


@pytest.fixture
def player(deck):
    return Player(deck)


def test_go_tries_the_digit_that_is_picked_but_not_added(player):
    assert player.press("go ok down down go").tried == ["02"]


def test_back_takes_away_the_picked_digit_first(player):
    assert player.press("go ok down ok down back go").tried == ["01"]


def test_go_with_no_digit_stays_and_tries_nothing(player):
    assert (player.press("go go").tried, player.is_entering) == ([], True)


def test_a_tap_of_back_leaves_only_an_untouched_screen(player, deck):
    assert not player.press("go back").is_entering
    assert player.press("go ok back back back").is_entering
    assert shows(deck, "Hold BACK to leave")
    assert (player.hold("back").is_entering, player.tried) == (False, [])


def test_a_refused_entry_keeps_its_digits(player):
    player.press("go ok ok").run("pause Safe")
    player.press("go").run("resume Safe")
    assert player.press("go").tried == ["00"]


def test_typing_begins_the_code_on_show_and_the_led_goes_out_once_it_is_open(player, deck):
    assert player.plug().usb.pad_led
    assert not player.type("#*").is_entering
    player.type("0479*1")
    assert (shows(deck, "0471_"), player.usb.pad_led) == (True, True)
    assert (player.type("##").tried, player.usb.pad_led) == (["0471"], False)
    assert deck.run("show")["trackers"] == {"Safe": 3}


def test_keys_and_buttons_mix(player):
    player.plug().press("go ok").type("4B9").press("back up ok").type("1").press("go")
    assert player.tried == ["04BZ1"]


def test_forty_digits_show_and_no_more_are_taken(player, deck):
    code = "0012345678" * 4
    player.plug().type(code)
    assert shows(deck, code[:21])
    assert shows(deck, code[21:])
    assert player.type("9#").tried == [code]


def test_a_second_try_may_be_typed_before_the_first_is_shown(player):
    player.plug()
    for key in "1111#0471#":
        player.usb.pad_key(key)
    assert player.let_resend().tried == ["1111", "0471"]


def test_typing_goes_to_the_code_that_was_turned_to(player, deck):
    player.run("code Gate answer=9")
    player.plug().press("down")
    shown = player.stack.top.code
    player.type("5#")
    assert deck.run("show")["trackers"] == {"Safe": 3, "Gate": 3} | {shown: 2}


def test_a_waiting_roll_comes_before_the_code(player, deck):
    player.plug().run("pool Doom size=1", "end-round")
    assert not player.type("3").is_entering
    deck.wait(9)
    assert (deck.run("show")["waiting"], player.type("0471#").tried) == (None, ["0471"])


def test_a_face_too_many_wastes_no_try(player):
    player.plug().run("pool Doom size=1", "end-round")
    assert player.type("3#4#").tried == []


def test_the_pad_is_told_the_same_whatever_the_answer():
    def told(answer):
        with Deck(1) as deck:
            player = Player(deck, answer).plug().type("123#1234567").press("ok go")
            return [re.sub(r"\b[0-9a-f]{8}\b", "TAG", line) for line in player.told]

    assert told("1234") == told("9" * 30)


@given(st.lists(st.sampled_from([0, 1, 1, 2, 3]), max_size=40), st.booleans())
def test_lost_and_repeated_lines_give_one_whole_try(copies, by_go):
    with Deck(1) as deck:
        player = Player(deck, "00477").plug().press("go")
        player.copies = copies
        while copies.count(0) > 4:  # More could silence the pad, which is tested apart.
            copies.remove(0)
        player.type("0049*77")
        player.press("go") if by_go else player.type("#")
        assert player.let_resend(8).tried == ["00477"]


def test_go_waits_for_a_digit_whose_line_was_lost(player):
    player.plug().type("047").copies = [0]
    assert player.type("1").press("go").tried == []
    assert player.let_resend().tried == ["0471"]


def test_go_is_not_answered_by_what_the_pad_said_before_it(player):
    player.plug().press("go").copies = [1, 1, 0]  # The pad's `none` for the next press is lost.
    player.press("ok", watch=False).type("471").press("go", watch=False).let_resend()
    assert (player.tried, player.stack.top.text) == ([], "0471")


def test_a_button_that_overtakes_a_lost_key_makes_the_player_check(player, deck):
    player.plug().type("1").copies = [0]
    player.type("2").press("ok").let_resend().type("#")
    assert (player.tried, shows(deck, "A key may be missing.")) == ([], True)
    assert player.type("**20#").tried == ["120"]


def test_digits_typed_before_a_lost_question_make_the_player_check(player):
    player.plug().press("back").copies = [0]
    player.press("back", watch=False).type("0").let_resend()
    assert (player.type("471#").tried, player.stack.top.text) == ([], "471")


def test_typing_on_after_the_screen_was_closed_makes_the_player_check(player):
    player.plug().type("04").run("take-back")
    assert player.type("71#").tried == []


def test_a_code_that_was_left_is_typed_afresh(player):
    assert player.plug().type("99").hold("back").type("0471#").tried == ["0471"]


def test_go_gives_up_on_a_silent_pad_and_the_buttons_go_on(player, deck):
    player.plug().type("047").copies = [0] * 99
    player.type("1").press("go")
    deck.wait(ANSWER_TIMEOUT)
    assert player.tried == []
    assert player.press("down go").tried == ["0471"]


def test_a_replug_in_mid_code_makes_the_player_check(player, deck):
    player.plug().type("04").usb.unplug_pad()
    deck.wait(0.1)
    assert player.plug().type("71#").tried == []
    assert player.type("#").tried == ["0471"]


def test_the_first_firmware_wastes_no_try_and_stays_a_pad(deck):
    player = Player(deck, firmware=run_path(str(VERSION_1 / "dice_pad.py"))["Pad"]).plug()
    player.press("go").let_resend(8).type("0471#")
    assert (shows(deck, "Use the buttons."), player.stack.link) == (True, "pad")
    assert player.press("go").tried == []
    assert player.press("ok go").tried == ["0"]
