"""Every shipped scenario, and scenes made up on the spot, played by the buttons and counted."""

from contextlib import contextmanager

import pytest

from hackdeck.screens.drawing.text import BODY, HUGE, LARGE
from hackdeck.screens.play.dice_entry import ChoiceMenu
from hackdeck.screens.widgets.menu import Menu, TextPages
from hackdeck_sim import Deck
from tests.screens.panel_user import PanelUser, shows, shows_time

COMMON_TURN = 4


class GameMaster(PanelUser):
    def fact(self, name):
        return self.deck.run("show")["facts"][name]

    def sees(self, text, *fonts):
        """Is the text on the glass, once any notice has gone?"""
        self.deck.wait(10)
        return shows(self.deck, text, *fonts)

    def scenario(self, title):
        self.pick("Scenarios", title)
        assert shows(self.deck, title.split()[1].upper())
        return self.press("go")

    def read(self, opening):
        """Revealed text is read aloud at leisure, so turning its pages is no part of a turn."""
        assert shows(self.deck, opening)
        presses = self.presses
        while isinstance(self.stack.top, TextPages):
            self.press("ok")
        self.presses = presses
        return self

    @contextmanager
    def turn(self, presses):
        before = self.presses
        yield
        assert self.presses - before == presses


@pytest.fixture
def session():
    """Sits a GM at a deck that has just been switched on."""
    decks = []

    def sit(seed):
        decks.append(Deck(seed))
        gm = GameMaster(decks[-1]).press("go")
        gm.presses = 0
        return gm

    yield sit
    for deck in decks:
        deck.close()


def test_the_quarantine_lock(session):
    gm = session(14).scenario("The Quarantine")
    assert gm.presses == 5
    gm.press("go").read("Its last order")
    pool = gm.fact("pool")
    assert gm.sees(str(pool), LARGE)
    with gm.turn(1):
        gm.press("go")
    with gm.turn(3):
        gm.press("ok").pick("Maneuver", by="go").press("go")
    gm.press("ok").pick("End hack")
    assert gm.fact("status") == "locked-out"
    gm.press("down")
    assert gm.sees("Ward door")
    gm.press("go go").read("Forty beds")
    assert gm.fact("status") == "hacking"


def test_the_bailiffs_due(session):
    gm = session(12).scenario("The Bailiff's")
    assert gm.presses == 6
    with gm.turn(2):
        gm.press("go").read("Their log shows").press("go")
    assert gm.sees("13", LARGE) and shows_time(gm.deck, "9")
    with gm.turn(5):
        gm.press("go").pick("Structure", by="go").press("go")
    with gm.turn(3):
        gm.press("go go")
        assert shows(gm.deck, "It is Brig")
        gm.press("go")
    with gm.turn(COMMON_TURN):
        gm.press("go").pick("Captain", by="go").read("There is no debt").press("go")
    assert "captain" in gm.fact("consoles") and gm.fact("pressure") == 4


def test_pump_house_nine(session):
    gm = session(12).scenario("Pump House")
    assert gm.presses == 7
    with gm.turn(1):
        gm.press("go")
    with gm.turn(2):
        gm.press("go go").read("Nobody stole")
    with gm.turn(COMMON_TURN):
        gm.press("down go ok").read("It reels").press("go")
    assert gm.sees("BLINDED") and gm.fact("glitch-turns") == 1
    gm.press("down down go")
    assert gm.sees("Valve control") and gm.fact("status") == "in"
    gm.press("go").pick("Security", by="go").read("BALANCE FORGIVEN")
    assert 0 < gm.deck.run("show")["timers"]["Boiler"] < 12 * 60


def test_night_freight(session):
    gm = session(1).scenario("Night Freight")
    assert gm.presses == 7
    with gm.turn(3):
        gm.press("go go").read("The witness").press("go")
    assert gm.sees("Rounds") and gm.sees(str(gm.fact("control") // 6), LARGE)
    gm.press("down go")
    assert gm.sees("Shunts 1/1")
    with gm.turn(3):
        gm.press("go").pick("Swap the labels", by="go").read("Pod 14")
    gm.press("down")
    assert gm.sees("?", LARGE) and shows_time(gm.deck, "34:54")
    with gm.turn(3):
        gm.press("go").pick("Subvert", by="go").read("The lid lifts")
    assert gm.fact("control") and not gm.fact("traced")


def slice_once(gm):
    """The suggested action, the first thing that its symbols buy, and the end of the turn."""
    before, slicer = gm.presses, gm.stack.view.hacker
    gm.press("ok go")
    if isinstance(gm.stack.top, TextPages):
        return
    if isinstance(gm.stack.top, Menu):
        assert shows(gm.deck, "SPEND") and shows(gm.deck, "end turn")
        gm.press("ok")
    gm.press("go")
    assert gm.stack.view.hacker != slicer and gm.presses - before <= COMMON_TURN


def slice_to_the_text(gm):
    for _ in range(20):
        slice_once(gm)
        if isinstance(gm.stack.top, TextPages):
            return
    pytest.fail("ten rounds revealed nothing")


def test_the_impound_ledger(session):
    gm = session(3).scenario("The Impound")
    assert gm.presses == 6
    assert gm.sees("Programs") and gm.sees("2", LARGE)
    slice_to_the_text(gm)
    gm.read("The clamps")
    assert gm.fact("programs") == 0
    if isinstance(gm.stack.top, Menu):
        gm.press("back")
    gm.press("ok").pick("Log off").press("ok").pick("Targets").pick("Traffic", by="go")
    assert gm.sees("ACTIVE")
    while gm.fact("programs") or not gm.stack.view.revealed[1:]:
        assert gm.deck.run("show")["timers"]["Scrap crew"]
        gm.press("ok go")
        if isinstance(gm.stack.top, TextPages):
            gm.read("You are cleared")
        if isinstance(gm.stack.top, Menu):
            gm.press("back")
        gm.press("ok").pick("End round")
    assert gm.fact("commands") == 1


def test_two_slicers_from_nothing(session):
    gm = session(1).pick("Hack", "Star Wars").press("go")
    gm.pick("Own numbers").press("ok up go")
    gm.press("ok").pick("Hackers", by="go").press("ok go")
    assert gm.presses == 18
    assert gm.sees("Intruder") and gm.sees("1", HUGE)
    for _ in range(8):
        slice_once(gm)
    assert gm.sees(f"Fragments {gm.fact('fragments')}/5") and gm.fact("fragments")
    assert gm.deck.run("show")["clock"] == 24


def test_a_lone_slicer_declines_to_spend_and_the_round_ends(session):
    gm = session(1).pick("Hack", "Star Wars").press("go").pick("Datapad")
    with gm.turn(2):
        gm.press("go")
        assert shows(gm.deck, "SPEND")
        gm.press("go")
    assert gm.deck.run("show")["clock"] == 6 and gm.fact("advantage")
    gm.press("go")
    assert gm.labels()[gm.stack.top.cursor] == "Average"


def test_a_heist_from_nothing(session):
    gm = session(1).pick("Hack", "Stars Without").press("up go").pick("Corporation")
    assert gm.presses == 12
    gm.press("ok").pick("Buy a ghost", by="go")
    assert gm.fact("ghost") == "sound"
    with gm.turn(1):
        gm.press("go")
    with gm.turn(2):
        gm.press("go go")
    assert gm.sees("HELD") and gm.fact("control") == "held"
    gm.press("ok").pick("Steal", "1d6 x 1,000")
    assert gm.fact("credits") >= 1000
    gm.press("ok").pick("Spend credits", by="go")
    gm.press("ok").pick("Disturb")
    assert gm.sees("Shunts 0/1") and (gm.fact("credits"), gm.fact("control")) == (0, 0)


def test_a_robot_fight_from_nothing(session):
    gm = session(4).pick("Hack", "Fallout").press("ok ok ok go").pick("Robot").press("go")
    assert gm.presses == 15
    assert gm.sees("15", HUGE) and gm.sees("AP 10")
    with gm.turn(COMMON_TURN):
        gm.press("go")
        assert isinstance(gm.stack.top, ChoiceMenu) and "IFF: Madness" not in gm.labels()
        gm.pick("Servo")
        assert gm.sees("SLOWED") and gm.fact("ap") == 5
        gm.press("go")
    assert (gm.fact("glitch-turns"), gm.fact("ap")) == (1, 10)
    gm.press("go")
    assert gm.sees("15", HUGE) and gm.fact("glitch") is None


def test_a_duel_of_ships_from_nothing(session):
    gm = session(1).pick("Hack", "d20").press("up up up ok up go").press("up ok up go")
    assert gm.presses == 15
    assert gm.sees("12", HUGE)
    with gm.turn(2):
        gm.press("go go")
    with gm.turn(3):
        gm.press("go go go")
    with gm.turn(COMMON_TURN):
        gm.press("ok").pick("Disrupt", by="go")
        assert gm.sees("down") and gm.sees(str(gm.fact("amount"))) and shows_time(gm.deck, "1")
        gm.press("go")
    with gm.turn(3):
        gm.press("go go go")
    gm.press("ok").pick("Harm", "Blow a console", by="go")
    assert gm.sees("shaken") and gm.fact("aware")
    with gm.turn(2):
        gm.press("go go")
    assert gm.fact("status") == "inside" and gm.sees("1/3", BODY)


def test_house_rules_are_set_by_the_buttons(session):
    gm = session(1).pick("Hack", "Fallout").press("go ok back")
    gm.pick("House rules", "Assumed").press("ok ok ok").pick("AP a turn").press("down go")
    assert gm.fact("ap") == 9
    gm.press("back").pick("New game", "Hack", "Stars Without").press("go ok back")
    gm.pick("House rules", "Add a goal").press("ok go").press("up go").press("go up")
    assert shows(gm.deck, "A (11)", BODY)
