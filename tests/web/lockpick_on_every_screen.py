"""The example game on the panel, the console and the big display.

tests/examples/test_installed.py runs this file where the game is installed. It leaves a picture of
each screen in its temporary folder.
"""

from playwright.sync_api import expect

from tests.screens.panel_user import PanelUser, shows
from tests.web.screen.pages import opened


def test_on_the_panel(deck, tmp_path):
    user = PanelUser(deck)
    user.press("go").pick("Scenarios", "The Counting House").press("go")
    deck.wait(30)
    assert deck.session.game == "lockpick"
    assert deck.run("pick dice=1,1")["timers"] == {"Guard": 30}
    deck.wait(30)
    user.press("go")
    reply = deck.run("show")
    assert (reply["clock"], reply["timers"]) == (10, {"Guard": 20})
    user.press("go")
    assert deck.run("show")["facts"]["turn-used"]
    deck.run("set pins-set=2")
    deck.wait(30)
    deck.screen().resize((512, 256)).save(tmp_path / "panel.png")
    assert all(shows(deck, words) for words in ("Magpie", "Pins", "Guard", "rounds"))


def test_on_the_console_and_the_big_display(browser, served, phone_after, tmp_path):
    phone = phone_after("setting dice=real")
    with opened(browser, f"{served.url}/screen") as tv:
        phone.act("Begin")
        phone.pick("New game", "Lockpick")
        phone.act("Add a hacker")
        phone.submit(name="Magpie", skill=2)
        phone.act("Add a target")
        phone.submit(name="Back door", pins=4)
        for faces in ((4, 5), (1, 1)):
            phone.act("Pick")
            phone.wait_until_idle()
            phone.faces(*faces)
            phone.act("End")
            phone.wait_until_idle()
        reply = phone.reply()
        assert (reply["facts"]["pins-set"], reply["clock"]) == (2, 20)
        assert reply["timers"] == {"Guard": 20}
        phone.shows("2 rounds")
        expect(tv.locator("#status")).to_have_text("Locked")
        expect(tv.locator("#round")).to_have_text("Round 3")
        expect(tv.locator("body")).to_contain_text("2 rounds", use_inner_text=True)
        phone.page.screenshot(path=tmp_path / "console.png")
        tv.screenshot(path=tmp_path / "display.png")
