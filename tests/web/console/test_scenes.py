"""A scene of each game, played by tapping a phone, while the TV and the OLED follow.

A second deck is given the same scene as lines. Its facts and its pixels are the right answers.
"""

import time

import pytest
from playwright.sync_api import expect

from hackdeck.rules.registry import titles
from hackdeck_sim import Deck
from tests.web.console.phone import Phone
from tests.web.served import TIMEOUT


class Room:
    def __init__(self, phone, tv, twin):
        self.phone, self.tv, self.twin = phone, tv, twin

    def begin(self, game):
        self.phone.tap("Dice: deck rolls")
        self.phone.submit(dice="real")
        self.phone.act("Begin")
        self.phone.pick("New game", titles()[game])
        self.is_as_after("setting dice=real", f"game {game}")

    def add(self, what, **values):
        self.phone.act(f"Add a {what}")
        self.phone.submit(**values)

    def is_as_after(self, *lines):
        for line in lines:
            assert (reply := self.twin.run(line))["ok"], reply
        assert self.phone.reply() == self.twin.run("show")

    def follows(self):
        view = self.twin.daemon.controller.stack.view
        self.phone.shows(view.status, "#overview")
        expect(self.tv.locator("#status")).to_have_text(view.status)
        expect(self.tv.locator("#names")).to_contain_text(view.hacker)
        expect(self.tv.locator("#round")).to_have_text(f"Round {view.round}")
        self.twin.wait(60, frames=True)
        wanted, until = self.twin.screen().tobytes(), time.monotonic() + 2 * TIMEOUT
        while self.phone.served.board.panel.image().tobytes() != wanted:
            assert time.monotonic() < until, "the OLED never came to the second deck's picture"
            self.tv.wait_for_timeout(50)


@pytest.fixture
def room(browser, served):
    with (
        Phone(browser, served) as phone,
        browser.new_context(
            viewport={"width": 1920, "height": 1080}, reduced_motion="reduce"
        ) as tv,
        Deck() as twin,
    ):
        page = tv.new_page()
        page.goto(f"{served.url}/screen")
        yield Room(phone, page, twin)


def test_a5e(room):
    phone = room.phone
    room.begin("a5e")
    room.add("hacker", name="Ada", bonus=5, int_=2)
    room.add("target", name="Gun", preset="automated-turret", alert="3 rounds")
    phone.shows("55%", "#go")
    phone.act("Hack")
    phone.faces(10)
    room.is_as_after(
        "hacker Ada bonus=5 int=2",
        'target Gun preset=automated-turret alert="3 rounds"',
        "hack dice=10",
    )
    room.follows()
    phone.act("End round")
    phone.faces(6, 6, 6, 1, 6)
    phone.tap("Counter hack")
    phone.submit(bonus=4)
    phone.faces(18)
    phone.action_bar.locator(".pad button").first.tap()
    room.is_as_after("end-round dice=6,6,6,1,6", "counter bonus=4 dice=18")
    assert phone.reply()["facts"]["status"] == "locked-out"
    room.follows()


def test_futurepath(room):
    phone = room.phone
    room.begin("futurepath")
    room.add("hacker", name="Ada", electronics=3, sensors=2, int_=16)
    room.add("target", name="Raider", electronics=2, sensors=1)
    phone.act("Gain access")
    phone.act("Call it")
    phone.action_bar.get_by_label("Total", exact=True).fill("19")
    phone.act("Enter")
    phone.tap("Gather")
    phone.pick("Weapons")
    phone.submit()
    phone.act("Tap faces")
    phone.faces(15)
    room.is_as_after(
        "hacker Ada electronics=3 sensors=2 int=16",
        "target Raider electronics=2 sensors=1",
        "access total=19",
        "gather system=weapons dice=15",
    )
    assert phone.reply()["facts"]["result"] == "success"
    room.follows()


def test_fallout(room):
    phone = room.phone
    room.begin("fallout")
    room.add("hacker", name="Ada", science=5, int_=2)
    room.add("target", name="Desk", kind="Terminal", security="normal")
    phone.act("Get in")
    phone.faces(7)
    phone.act("Ada: Get in")
    phone.faces(8)
    phone.act("Ada: Command")
    phone.pick("Security")
    phone.submit()
    phone.faces(15)
    room.is_as_after(
        "hacker Ada int=2 science=5",
        "target Desk kind=terminal security=normal",
        *("get-in dice=7", "get-in dice=8", "command kind=security dice=15"),
    )
    assert phone.reply()["facts"]["failures"] == 1
    room.follows()


def test_swn(room):
    phone = room.phone
    room.begin("swn")
    room.add("hacker", name="Ada", program=2, int_=1, expert="Yes")
    room.add("target", name="Vault", type="corporation")
    phone.act("Hack")
    phone.pick("Subvert")
    phone.submit()
    phone.faces(1, 1)
    phone.act("Use the reroll")
    phone.faces(5, 4, 3)
    room.is_as_after(
        "hacker Ada program=2 int=1 expert=yes",
        "target Vault type=corporation",
        "hack goal=subvert reroll=yes dice=1,1,5,4,3",
    )
    assert phone.reply()["facts"]["control"] == 30
    room.follows()


def test_slicing(room):
    phone = room.phone
    room.begin("slicing")
    room.add("hacker", name="Ada", intellect=3, computers=2)
    room.add("target", name="Hub", security=2, programs=1)
    phone.page.locator("#go").tap()
    phone.faces("success", "triumph", "advantage and advantage", "blank", "threat")
    expect(phone.page.locator("#latest")).to_contain_text("1 triumph")
    phone.tap("Disable program")
    phone.submit()
    phone.faces("success and success", "success", "blank", "failure", "blank")
    room.is_as_after(
        "hacker Ada intellect=3 computers=2",
        "target Hub security=2 programs=1",
        *("access dice=2,12,10,1,4", "disable-program dice=4,2,1,2,1"),
    )
    assert phone.reply()["facts"]["programs"] == 0
    room.follows()
