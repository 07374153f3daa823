"""Pages that are hidden, and devices that sleep."""

import time

import pytest
from playwright.sync_api import expect

from tests.web.screen.pages import screen_of, until

HACKING = ("game a5e", "hacker Wren int=3 bonus=6", "target Turret preset=automated-turret")
# Under Playwright every page is in sight, so `hide` tells a page otherwise. A stream that is `dead`
# gives no message and no error, as when the network has gone from under it.
DEVICE = """
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
window.streams = [];
window.openStreams = () => streams.filter(({ readyState }) => readyState !== 2).length;
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    streams.push(this);
    for (const kind of ["message", "ping", "error"])
      this.addEventListener(kind, (event) => this.dead && event.stopImmediatePropagation());
  }
};
"""


def fall_asleep(page, how):
    page.evaluate("streams.forEach((stream) => (stream.dead = true))")
    if how == "hidden":
        page.evaluate("hide(true)")


def wake(page, how):
    """A device that sleeps with no event finds that the date has moved, and nothing else has."""
    if how == "hidden":
        page.evaluate("hide(false)")
    else:
        page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 60)
        page.clock.run_for(500)


def stop_the_clock(page):
    """From now on the page's timers run only when told to, so it cannot pass a test by waiting."""
    page.clock.install()
    page.reload()
    expect(page.locator("#hands button")).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)


@pytest.fixture
def phone(phone_after):
    phone = phone_after("pool Doom size=50", "timer Bomb length=5m")
    phone.context.add_init_script(DEVICE)
    return phone


def test_the_console_plays_beside_six_hidden_tabs(phone, served):
    for path in ["/screen"] + ["/gm"] * 5:
        tab = phone.context.new_page()
        tab.goto(served.url + path)
        expect(tab.locator("#round")).to_contain_text("Round 1")
        tab.evaluate("hide(true)")
    phone.act("End round")
    phone.shows("Round 2", "header")
    tab.evaluate("hide(false)")
    expect(tab.locator("#round")).to_contain_text("Round 2")


def test_a_tab_that_opens_in_the_background_takes_no_stream(browser, served):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(DEVICE + "hide(true);")
        page.goto(f"{served.url}/screen")
        assert page.evaluate("streams.length") == 0
        page.evaluate("hide(false)")
        expect(page.locator("#round")).to_have_text("Round 1")


def test_only_the_last_hidden_tab_with_its_sound_on_keeps_its_stream(browser, served):
    with browser.new_context() as context:
        context.add_init_script(DEVICE)
        tabs = [context.new_page(), context.new_page()]
        for tab in tabs:
            tab.goto(f"{served.url}/screen")
            tab.mouse.click(300, 300)
            expect(tab.locator("#sound")).to_have_text("Sound on")
            tab.evaluate("hide(true)")
            assert tab.evaluate("openStreams()") == 1
        until(lambda: [tab.evaluate("openStreams()") for tab in tabs] == [0, 1])


@pytest.mark.parametrize("how", ["hidden", "unannounced"])
def test_a_phone_wakes_to_the_game_as_it_stands(phone, served, how):
    stop_the_clock(phone.page)
    fall_asleep(phone.page, how)
    for line in ("end-round", "extend Bomb by=10m", "pause Bomb"):
        assert served.run(line)["ok"]
    wake(phone.page, how)
    phone.shows("Round 2", "header")
    left = served.run("show")["timers"]["Bomb"]
    assert seconds(phone.page.locator("#countdowns time").inner_text()) == pytest.approx(
        left, abs=1
    )
    expect(phone.page.locator("#lost")).to_be_hidden()
    served.run("end-round")
    phone.shows("Round 3", "header")
    assert phone.page.evaluate("openStreams()") == 1


@pytest.mark.parametrize("how", ["hidden", "unannounced"])
def test_a_tv_wakes_to_the_game_as_it_stands_and_replays_nothing(browser, served, how):
    lines = (*HACKING, "timer Bomb length=5m", "hack dice=12", "set pool=1")
    with screen_of(browser, served, *lines, script=DEVICE) as screen:
        screen.burst(
            "end-turn dice=6,4", 'reveal text="Taken back later"', "check Climb roll=1d20 dc=5"
        )
        while not screen.page.locator("#banner[data-up]").count():
            screen.wait(0.25)
        fall_asleep(screen.page, how)
        for line in ("undo", "undo", "undo", "set pool=5", "end-turn dice=6,4,4,4,4"):
            assert (reply := served.run(line))["ok"], reply
        served.run("extend Bomb by=10m")
        wake(screen.page, how)
        until(lambda: screen.page.evaluate("lastBeat") == served.daemon.session.beat)
        left = served.run("show")["timers"]["Bomb"]
        assert seconds(screen.text("#time")) == pytest.approx(left, abs=3)
        for _ in range(12):
            assert (screen.layout, screen.text("#figure")) == ("gauge", "4")
            assert screen.page.locator("#banner[data-up], #link:visible").count() == 0
            screen.wait(0.5)
        screen.run('reveal text="New after waking"')
        screen.wait(1)
        assert screen.text("#prose") == "New after waking"


def test_a_timer_is_right_after_a_sleep_in_which_nothing_happened(browser, served):
    with screen_of(browser, served, "timer Bomb length=5m", script=DEVICE) as screen:
        screen.wait(60)  # The page's own count is now a minute away from the deck's.
        assert seconds(screen.text("#time")) <= 240
        began = time.monotonic()
        left = served.run("show")["timers"]["Bomb"]
        wake(screen.page, "unannounced")
        until(lambda: seconds(screen.text("#time")) > 240)
        assert abs(seconds(screen.text("#time")) - left) <= 1 + time.monotonic() - began


def test_a_phone_that_wakes_before_its_wifi_says_so_and_keeps_trying(phone, served):
    stop_the_clock(phone.page)
    fall_asleep(phone.page, "hidden")
    served.run("end-round")
    unanswered = []
    phone.page.route("**/api/events", lambda route: unanswered.append(route), times=1)
    wake(phone.page, "hidden")
    until(lambda: phone.page.evaluate("true") and unanswered)
    phone.page.clock.run_for(1000)
    phone.shows("No link", "#lost")
    phone.page.clock.run_for(3000)
    phone.shows("Round 2", "header")
    expect(phone.page.locator("#lost")).to_be_hidden()


def test_a_list_whose_request_was_lost_is_asked_for_again(phone_after):
    phone = phone_after(*HACKING)
    phone.shows("Power down", "#moves")
    phone.page.route("**/api/gm/moves", lambda route: route.abort(), times=1)
    with phone.page.expect_event("requestfailed", lambda request: "moves" in request.url):
        phone.page.reload()
    phone.shows("Power down", "#moves")


def test_a_form_is_as_it_was_left_when_the_phone_wakes(phone, served):
    phone.page.reload()
    phone.tab("Timers")
    phone.tap("Add a timer")
    phone.fill(name="Guards")
    phone.page.evaluate("hide(true)")
    served.run("end-round")
    phone.page.evaluate("hide(false)")
    phone.shows("Round 2", "header")
    phone.submit()
    assert "Guards" in phone.reply()["timers"]


def test_text_that_was_taken_back_while_the_link_was_lost_goes(browser, served):
    with screen_of(browser, served, *HACKING, script=DEVICE) as screen:
        screen.run('reveal text="The wrong clue"')
        assert screen.text("#prose") == "The wrong clue"
        screen.page.evaluate("stream.onerror()")
        served.run("undo")
        screen.wait(1)
        until(lambda: screen.layout != "reveal")


def seconds(digits):
    minutes, rest = digits.split(":")
    return 60 * int(minutes) + int(rest)
