"""/screen in Chromium, following the real daemon."""

import pytest
from playwright.sync_api import expect

from hackdeck.games.slicing.narrative_dice import DICE
from hackdeck.rules.durations import digits
from hackdeck.table.scenarios import listing
from tests.web.screen.pages import TIMEOUT_MS, opened, screen_of, until
from tests.web.served import Served

READY = ("game a5e", "hacker Wren int=1 bonus=5", "target Turret preset=automated-turret")
HACKING = (*READY, "hack dice=12")
SLICING = ("game slicing", "hacker Vess intellect=3 computers=2", "target Hub security=2")
LONG = "Žofie-Ångström Nguyễn Þórsdóttir WWWWW"
COUNT_SOUNDS = """
window.sounds = 0;
const start = AudioScheduledSourceNode.prototype.start;
AudioScheduledSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };
"""
SPILLS = """async () => {
  await new Promise((laidOut) => new ResizeObserver(laidOut).observe(document.body));
  const within = (a, b) => a.left >= b.left - 2 && a.right <= b.right + 2
    && a.top >= b.top - 2 && a.bottom <= b.bottom + 2;
  const box = (element) => element.getBoundingClientRect();
  const parts = [...document.querySelectorAll("#frame :is(.fit > div, li)")];
  return parts.filter((part) => part.offsetWidth && part.textContent).filter((part) =>
    !within(box(part), box(part.parentElement)) || !within(box(part), box(document.body))
    || part.scrollWidth > part.parentElement.clientWidth + 2
  ).map((part) => part.parentElement.id);
}"""


def picture(screen):
    return screen.page.evaluate("document.getElementById('dice').toDataURL()")


def banner(screen):
    is_up = screen.page.get_attribute("#banner", "data-up") is not None
    return screen.text("#banner-words") if is_up else None


def test_a_check_tells_nothing_until_its_die_lands(browser, served):
    def while_tumbling(bonus):
        served.run(f"hacker Wren bonus={bonus}")
        with screen_of(browser, served) as screen:
            status = screen.run("hack")["facts"]["status"]
            screen.wait(0.7)
            assert screen.dice == "Rolling"
            told = screen.page.inner_text("body")
            screen.wait(1.5)
            return told, status, screen.text("#status")

    for line in READY:
        served.run(line)
    won = while_tumbling(15)
    served.run("undo")
    lost = while_tumbling(-10)
    assert won[0] == lost[0]
    assert won[1:] == ("hacking", "Hacking")
    assert lost[1] == "locked-out"


def test_a_pool_tumbles_and_its_sixes_burn_away(browser, served):
    with screen_of(browser, served, "pool Doom size=30") as screen:
        left = screen.run("end-round")["pools"]["Doom"]
        frames = set()
        for _ in range(4):
            screen.wait(0.15)
            frames.add(picture(screen))
            assert screen.text("#figure") == "30"
        screen.wait(0.4)
        assert screen.dice.split(", ").count("6") == 30 - left > 0
        landed = screen.dice.split(", ")
        for _ in range(3):
            screen.wait(0.35)
            frames.add(picture(screen))
        assert len(frames) == 7
        screen.wait(2)
        assert screen.dice.split(", ") == [face for face in landed if face != "6"]
        assert screen.text("#figure") == str(left)
        assert screen.footer == [f"Doom: {left} dice left"]


def test_a_lockout_plays_in_order(browser, served):
    with screen_of(browser, served, *HACKING, "set pool=1") as screen:
        screen.run("end-turn dice=6,4")
        assert (banner(screen), screen.text("#status")) == (None, "Hacking")
        screen.wait(2.5)
        assert banner(screen) == "LOCKED OUT"
        assert screen.page.locator("#clock").is_hidden()  # the alert's length is not yet rolled
        screen.wait(10)
        assert (banner(screen), screen.text("#figure")) == (None, "LOCKED")
        assert screen.text("#timer-name") == "Turret alert"


def test_each_pool_is_rolled_beside_the_others(browser, served):
    with screen_of(browser, served, "pool Air size=2", "pool Fire size=3") as screen:
        screen.run("end-round dice=6,1,1,2,3")
        assert (screen.text("#label"), screen.cards) == ("Air", ["Air2", "Fire3"])
        screen.wait(4.8)
        assert (screen.text("#label"), screen.cards) == ("Fire", ["Air1", "Fire3"])


def test_narrative_dice_show_their_symbols(browser, served):
    with screen_of(browser, served, *SLICING) as screen:
        screen.run("access dice=4,12,1,4,1")
        assert screen.dice == "success success, triumph, blank, threat, blank"
        nets = screen.page.locator("#figure .net").all_text_contents()
        assert nets == ["3success", "1threat", "1triumph"]
        drawn = screen.page.evaluate("import('/static/shared/symbols.js').then((m) => m.SYMBOLS)")
        assert set(drawn) == {s for die in DICE.values() for face in die.symbols for s in face}


def test_a_waiting_roll_says_what_it_wants(browser, served):
    with screen_of(browser, served, *SLICING, "setting dice=real") as screen:
        screen.run("access")
        screen.run("roll 4 12")
        assert screen.dice == "success success, triumph, d12, d8, d8"
        assert screen.text("#caption") == "Roll 1 proficiency + 2 difficulty"
        screen.run("undo")
        assert screen.layout == "gauge"


def test_a_choice_lists_its_options(browser, served):
    lines = ("game fallout", "hacker Ada science=5", "target Bot kind=robot level=6")
    with screen_of(browser, served, *lines) as screen:
        choices = screen.run("glitch effect=ask dice=15")["choices"]
        screen.wait(8)
        assert screen.layout == "choice"
        assert screen.page.locator(".option").count() == len(choices) > 1


@pytest.mark.parametrize("scenario", listing(None), ids=lambda found: found.game)
def test_every_game_shows_its_title_and_then_its_main_gauge(browser, served, scenario):
    with screen_of(browser, served, f'load "{scenario.path}"', width=1280, height=720) as screen:
        view = served.player.get("/api/state").json
        assert (screen.text("#figure"), screen.text("#prose")) == (view["title"], view["intro"])
        screen.run("timer Tea length=1h")  # the title card stays until players are told more
        view = served.player.get("/api/state").json
        assert screen.text("#names") == (view["hacker"] + view["target"] or view["title"])
        gauges = [*view["gauges"], *(item["gauge"] for item in view["items"])]
        assert screen.text("#label") == gauges[0]["label"]
        assert screen.page.evaluate(SPILLS) == []


def test_timers_run_on_between_messages_to_their_last_seconds(browser, served):
    with screen_of(browser, served, "pool Doom size=3") as screen:
        screen.run('timer Guards length="4 rounds" runs=game')
        assert screen.text("#time") == "4 rounds"
        screen.run("timer Bomb length=2m")
        screen.wait(30.5)
        assert (screen.text("#time"), screen.text("#timers")) == ("1:30", "Guards4 rounds")
        screen.wait(82)
        assert (screen.text("#timer-name"), screen.text("#time")) == ("Bomb", "8")
        assert screen.page.locator("#content").is_hidden()
        screen.run("extend Bomb by=-5m")
        assert banner(screen) == "TIME UP"


def test_times_read_as_on_the_deck(browser, served):
    seconds = [0, 9, 59, 60, 3599, 3600, 86400, 172799, 172800, 10**7]
    with screen_of(browser, served) as screen:
        script = "(all) => import('/static/shared/time.js').then((m) => all.map(m.digits))"
        assert screen.page.evaluate(script, seconds) == list(map(digits, seconds))


def test_turn_order_and_break(browser, served):
    with screen_of(browser, served, *READY, "hacker Juno", "hacker Wren") as screen:
        screen.run("timer Bomb length=2m")
        screen.run("end-turn")
        assert screen.text("#seats [aria-current] .name") == "Juno"
        assert screen.text("#seats .gone .name") == "Wren"
        screen.run("break")
        stopped = screen.text("#time")
        screen.wait(5)
        assert (screen.text("#figure"), screen.text("#label")) == ("Break", "Next: Juno")
        assert (screen.text("#time"), screen.text("#timer-state")) == (stopped, "Paused")


def test_revealed_text_follows_the_roll_and_stays_to_be_read(browser, served):
    with screen_of(browser, served, *READY, 'target Turret reveal="Let nobody out."') as screen:
        screen.run("hack dice=12")
        assert "nobody" not in screen.page.inner_text("body")
        screen.wait(15)
        assert screen.text("#prose") == "Let nobody out."
        screen.wait(10)
        assert screen.layout == "gauge"
        screen.run('reveal text="Too soon."')
        screen.run("undo")
        assert screen.layout == "gauge"


@pytest.mark.parametrize(
    ("width", "height", "query"), [(1920, 1080, ""), (1280, 720, ""), (1920, 1080, "?overlay")]
)
def test_the_largest_table_fits(browser, served, width, height, query):
    lines = (
        "game a5e",
        *(f'hacker "{LONG}{n:02}" int=3' for n in range(40)),
        *(f'timer "{LONG}{n:02}" length={n + 70}m' for n in range(100)),
        f'target "{LONG}WW" preset=automated-turret',
        "hack dice=19",
        "set pool=100",
    )
    with screen_of(browser, served, *lines, width=width, height=height, query=query) as screen:
        assert len(screen.dice.split(", ")) == 100
        assert screen.text("#seats [aria-current] .place") == "40"
        assert screen.text("#timers .more") == "+97 timers"
        assert screen.page.evaluate(SPILLS) == []
        for text in ("Åll is lost. " * 38 + "Really", "W" * 500):
            screen.run(f'reveal text="{text}"')
            assert screen.text("#prose") == text
            assert screen.page.evaluate(SPILLS) == []
            screen.wait(8)


def test_names_are_text(browser, served):
    name = "<img src=x onerror=alert(1)><b>"
    lines = ("game a5e", f'hacker "{name}"', "hacker Juno", f'hacker "{name}"')
    more = (f'target "{name}!" preset=automated-turret', f'timer "{name}1" length=5m')
    with screen_of(browser, served, *lines, *more) as screen:
        screen.run(f'extend "{name}1" by=1m')
        screen.run(f'reveal text="{name}"')
        for place in ("#names", "#seats", "#timer-name", "#prose", "#event"):
            assert name in screen.text(place)
        assert screen.page.locator("img").count() == 0


def test_the_gms_own_browser_gets_the_players_view(browser, served):
    served.run("timer Ambush length=5m hidden=yes")
    with opened(browser, f"{served.url}/screen", before=lambda p: served.pair(p.context)) as page:
        assert "Ambush" not in page.content()
        assert "Ambush" in page.evaluate("fetch('/api/state').then((reply) => reply.text())")


def test_reduced_motion_keeps_everything_still(browser, served):
    with screen_of(browser, served, "pool Doom size=30", reduced_motion="reduce") as screen:
        screen.run("timer Bomb length=9s")
        left = screen.run("end-round")["pools"]["Doom"]
        screen.page.screenshot()  # the tray takes its size in a real frame
        screen.wait(0.1)
        blank = picture(screen)
        screen.wait(0.5)
        assert picture(screen) == blank
        assert screen.page.evaluate("document.getAnimations().length") == 0
        screen.wait(0.8)
        assert picture(screen) != blank
        assert screen.text("#figure") == str(left)


def test_sound_begins_with_a_click_and_can_be_muted(browser, served):
    def sounds_of(line):
        before = screen.page.evaluate("sounds")
        screen.run(line)
        screen.wait(6)
        return screen.page.evaluate("sounds") - before

    with screen_of(browser, served, *READY, script=COUNT_SOUNDS) as screen:
        assert sounds_of("hack dice=12") == 0
        screen.page.mouse.click(500, 500)
        until(lambda: screen.text("#sound") == "Sound on")
        assert sounds_of("end-turn") > 0
        screen.page.keyboard.press("m")
        assert sounds_of("undo") == 0


def test_a_lost_link_is_told_and_mends_itself(browser, tmp_path):
    with Served(tmp_path) as first:
        for line in (*HACKING, "timer Bomb length=5m"):
            first.run(line)
        with opened(browser, f"{first.url}/screen") as page:
            first.close()
            expect(page.locator("#link")).to_be_visible(timeout=TIMEOUT_MS)
            with Served(tmp_path, port=first.port) as second:
                expect(page.locator("#link")).to_be_hidden(timeout=TIMEOUT_MS)
                expect(page.locator("#timer-state")).to_have_text("Paused")
                second.run("set pool=1")
                second.run("end-turn dice=6,4")
                expect(page.locator("#banner")).to_be_visible(timeout=TIMEOUT_MS)


def test_a_silent_link_counts_as_lost_and_stops_the_clock(browser, served):
    with screen_of(browser, served) as screen:
        screen.run("timer Bomb length=5m")
        screen.page.evaluate("pinging = false")
        screen.page.route("**/api/events*", lambda route: route.abort())
        screen.wait(25)
        assert screen.page.locator("#link").is_visible()
        stopped = screen.text("#time")
        screen.wait(5)
        assert screen.text("#time") == stopped
