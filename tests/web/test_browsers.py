"""The pages in each of the three browser engines, and in a browser that is too old."""

import pytest
from playwright.sync_api import expect

from hackdeck.web.access.pairing import new_code
from tests.web import browsers
from tests.web.screen.pages import simulator_host, until

SCENE = ("game a5e", "hacker Wren int=3 bonus=6", "target Turret preset=automated-turret")
# The boxes whose words are larger than they are.
OVERFLOWING = """[...document.querySelectorAll("main .fit")]
  .filter((box) => box.clientWidth && box.firstChild?.offsetHeight > box.clientHeight + 1)
  .map((box) => box.id)"""


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def new_window(request, tmp_path):
    needs = request.getfixturevalue("browser") if request.param == "chromium" else tmp_path
    with getattr(browsers, request.param)(needs) as new_window:
        yield new_window


def shows(window, selector, words):
    until(lambda: words in window.value(f"document.querySelector({selector!r})?.innerText ?? ''"))


def tap(window, within, label):
    """Click the first button whose words begin with `label`, once the console takes taps."""
    button = f"//*[@id='{within}']//button[not(@disabled)][starts-with(., '{label}')]"
    ready = f"boolean(/html/body[not(@data-blocked)]{button})"
    until(lambda: window.value(f"document.evaluate({ready!r}, document).booleanValue"))
    window.click(button)


def play(served, *lines):
    for line in lines:
        assert (reply := served.run(line))["ok"], reply


def pair(phone, served):
    offer = served.call(lambda: served.web.pairing.offer(new_code()))
    phone.open(f"{served.url}/P/{offer.code}")
    phone.click("//button[.='Pair this phone']")
    shows(phone, "#hands", "Hand over")


def test_a_scene_is_paired_and_played_with_the_big_display_following(new_window, served):
    tv, phone = new_window(1280, 760), new_window(500, 800)
    play(served, "game slicing", "hacker Vess intellect=3 computers=2")
    play(served, "target Hub security=2 defensive=1", "setting dice=real", "access")
    tv.open(f"{served.url}/screen")
    shows(tv, "#caption", "Roll 1 ability")
    # This caption fits only if it is fitted again when its font arrives.
    until(lambda: tv.value("document.fonts.status") == "loaded")
    until(lambda: tv.value(OVERFLOWING) == [])

    play(served, *SCENE, "setting dice=real")
    pair(phone, served)
    tap(phone, "action-bar", "Hack")
    shows(tv, "#caption", "d20")
    tap(phone, "action-bar", "12")
    shows(tv, "#figure", "18")
    shows(phone, "#latest", "18")

    phone.click("//nav/button[.='Timers']")
    tap(phone, "timers", "Add a timer")
    shows(phone, "#dialog", "New timer")
    phone.type("//*[@data-name='name']//input", "Guards")
    tap(phone, "dialog", "Start")
    shows(tv, "#timer-name", "Guards")
    tap(phone, "running", "Pause")
    shows(tv, "#timer-state", "PAUSED")
    assert tv.value("document.getElementById('time').textContent") == phone.value(
        "document.querySelector('#running time').textContent"
    )

    phone.click("//nav/button[.='Scene']")
    tap(phone, "finish", "Finish won")
    tap(phone, "dialog", "Finish")
    shows(tv, "#banner-words", "WIN")
    assert served.player.get("/api/state").json["ending"]["won"]


def test_the_console_plays_in_a_seventh_tab_of_firefox(served, tmp_path):
    """Firefox really hides its tabs, which Chromium does not under Playwright."""
    with browsers.firefox(tmp_path) as new_window:
        play(served, "pool Doom size=50")
        tabs = [first := new_window()]
        pair(first, served)
        for _ in range(6):
            tabs.append(new_window())
            tabs[-1].open(f"{served.url}/gm")
            shows(tabs[-1], "#round", "Round 1")
        tap(tabs[-1], "action-bar", "End round")
        shows(tabs[-1], "#round", "Round 2")
        shows(first, "#round", "Round 2")


@pytest.mark.parametrize("path", ["/screen", "/gm", "/p/WRONG", "simulator"])
def test_an_old_browser_is_told_so_in_place_of_the_page(browser, served, path):
    with browser.new_context() as context, simulator_host(served) as simulator:
        page = context.new_page()
        # Before Chromium 93 and Safari 15, an error took no options.
        page.add_init_script("Error = class extends Error { constructor(why) { super(why); } }")
        page.goto(simulator.url if path == "simulator" else served.url + path, wait_until="commit")
        expect(page.locator("h1")).to_have_text("This browser is too old for hackdeck")
        expect(page.locator("body")).to_contain_text("Chromium 94, Safari or iOS 15")
        expect(page.locator("html")).to_have_css("background-color", "rgb(5, 8, 12)")
