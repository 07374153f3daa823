"""Every shipped scenario in players' hands, and scenes made up on the spot, by the buttons."""

from contextlib import contextmanager

import pytest

from hackdeck.screens.drawing.canvas import WIDTH
from hackdeck.screens.drawing.text import BODY, HUGE, wrapped
from hackdeck.screens.play.dice_entry import ChoiceMenu
from hackdeck.screens.widgets.menu import Menu
from hackdeck_sim import Deck
from tests.scenario_plans import PLANS, Passcode
from tests.screens.panel_user import PanelUser, shows, shows_time
from tests.screens.scenario_players import Players

COMMON_TURN = 4
# With the first seed a scenario's plan wins, and with the second it loses.
SEEDS = {
    "Curtain Call": (1, 4),
    "The Well Bell": (1, 2),
    "Cold Storage": (1, 2),
    "The Quarantine Lock": (1, 9),
    "Pump House Nine": (1, 2),
    "The Bailiff's Due": (1, 4),
    "The Impound Ledger": (1, 3),
    "Night Freight": (1, 2),
}


class GameMaster(PanelUser):
    def fact(self, name):
        return self.deck.run("show")["facts"][name]

    def sees(self, text, *fonts):
        """Is the text on the glass, once any notice has gone?"""
        self.deck.wait(10)
        return shows(self.deck, text, *fonts)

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


@pytest.mark.parametrize("won", [True, False], ids=["won", "lost"])
@pytest.mark.parametrize("title", PLANS)
def test_the_players_reach_each_ending_by_the_buttons(title, won):
    with Deck(SEEDS[title][not won]) as deck:
        ending = Players(deck, title).play()
        deck.wait(60)
        assert ending.won == won
        assert shows(deck, "YOU WIN" if won else "YOU LOSE")
        assert all(shows(deck, line) for line in wrapped(ending.text, WIDTH // BODY.width))


def test_the_bomb_goes_off_ten_minutes_after_the_players_start_its_clock(deck):
    Players(deck, "Curtain Call")
    assert deck.run("wait 595s")["ending"] is None
    assert deck.run("wait 5s")["ending"] == "lost"


def test_three_wrong_codes_set_the_bomb_off():
    with Deck(SEEDS["Curtain Call"][0]) as deck:
        players = Players(deck, "Curtain Call")
        players.take(("Pry lid",))
        players.press("go")
        for wrong in ("0205", "2204", "0429"):
            assert not players.stack.view.ending
            players.take(Passcode("Keypad", wrong))
        assert deck.run("show")["ending"] == "lost"


def test_the_purge_starts_only_once_the_hall_is_crossed(deck):
    Players(deck, "The Quarantine Lock")
    assert deck.run("wait 1h")["timers"] == {}
    assert deck.run('try "Rush the gun" dice=20')["timers"] == {"Purge": 360}


def slice_once(gm):
    """The suggested action, the first thing that its symbols buy, and the end of the turn."""
    before, slicer = gm.presses, gm.stack.view.hacker
    gm.press("go")
    if isinstance(gm.stack.top, Menu) and gm.stack.top.title == "Enact command":
        gm.press("go")
    if isinstance(gm.stack.top, Menu):
        assert shows(gm.deck, "SPEND") and shows(gm.deck, "end turn")
        gm.press("ok")
    gm.press("go")
    assert gm.stack.view.hacker != slicer and gm.presses - before <= COMMON_TURN


def test_two_slicers_from_nothing(session):
    gm = session(1).pick("Hack", "Star Wars").press("go").pick("Add a hacker").press("go")
    gm.pick("Own numbers").press("ok up go")
    assert gm.presses == 15
    assert gm.sees("Intruder") and gm.sees("Programs 1")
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
    gm.press("ok").pick("More actions", "Buy a ghost", by="go")
    assert gm.fact("ghost") == "sound"
    for presses in ("go go", "go go go"):  # a turn's end and a shunt, and then another and a hack
        gm.press(presses)
    assert gm.sees("CONTROL") and gm.fact("control") == "held"
    gm.press("ok").pick("Steal", "1d6 x 1,000")
    assert gm.fact("credits") >= 1000
    gm.press("ok").pick("More actions", "Spend credits", by="go")
    gm.press("ok").pick("More actions", "Disturb")
    assert gm.sees("Shunts 0/1") and (gm.fact("credits"), gm.fact("control")) == (0, 0)


def test_a_robot_fight_from_nothing(session):
    gm = session(4).pick("Hack", "Fallout").press("ok ok ok go").pick("Robot").press("go")
    assert gm.presses == 15
    assert gm.sees("15", HUGE) and gm.sees("AP left 10")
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
    gm = session(1).pick("Hack", "d20").press("down ok down go").press("down ok down go")
    assert gm.presses == 13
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
    assert gm.fact("status") == "inside" and gm.sees("1/3")


def test_house_rules_are_set_by_the_buttons(session):
    gm = session(1).pick("Hack", "Fallout").press("go ok back")
    gm.pick("House rules", "Assumed").press("ok ok ok").pick("AP a turn").press("down go")
    assert gm.fact("ap") == 9
    gm.press("back").pick("New game", "Hack", "Stars Without").press("go ok back")
    gm.pick("House rules", "Add a goal").press("ok go").press("up go").press("go up")
    assert shows(gm.deck, "A (11)", BODY)
