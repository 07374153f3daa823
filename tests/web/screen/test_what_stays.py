"""What the table needs stays in sight, and the large space goes to what matters now."""

import pytest

from tests.web.screen.pages import screen_of
from tests.web.screen.test_screen import HACKING, READY
from tests.web.screen.test_trackers import STILL

SIX_DICE = (*HACKING, "set pool=6")
SHAPES = [{}, {"width": 375, "height": 667}, {"query": "?overlay"}]


def in_sight(screen, selector):
    return [
        " ".join(one.split())
        for one in screen.page.locator(f"{selector}:visible").all_text_contents()
    ]


@pytest.mark.parametrize("shape", SHAPES, ids=["wide", "stacked", "overlay"])
def test_revealed_text_leaves_the_count_and_the_last_move(browser, served, shape):
    def standing():
        return [in_sight(screen, part) for part in ("#prose", "#figure", "#items li", "#event p")]

    with screen_of(browser, served, *SIX_DICE, "clock Alarm", **shape, **STILL) as screen:
        screen.run("end-turn dice=1,2,3,4,5,6")
        screen.wait(20)
        move = screen.footer
        assert move[0] == "Wren's pool: five dice left"
        screen.run('reveal text="Let nobody out."')
        screen.wait(1)
        assert standing() == [["Let nobody out."], ["5"], ["Alarm0/6"], move]
        screen.reload()
        assert standing() == [["Let nobody out."], ["5"], ["Alarm0/6"], move]
        screen.run('reveal text="Run."')
        screen.run("set pool=2")
        screen.wait(0.5)
        assert standing()[:2] == [["Run."], ["2"]]


def test_revealed_text_leaves_a_lone_tracker(browser, served):
    with screen_of(browser, served, "clock Alarm filled=2", **STILL) as screen:
        screen.run('reveal text="Run."')
        assert [in_sight(screen, part) for part in ("#label", "#figure")] == [["Alarm"], ["2/6"]]


@pytest.mark.parametrize(
    ("lines", "move", "shown"),
    [
        ((*READY, "target Turret dc=17"), "hack", "DC 17"),
        ((*READY, "target Turret dc=17 secret=yes"), "hack", "DC ?"),
        (("check Sneak dc=17 under=yes",), "try Sneak", "at most 17"),
        (("check Sneak dc=17 secret=yes",), "try Sneak", "DC ?"),
    ],
)
def test_an_open_dc_stays_while_real_dice_are_wanted(browser, served, lines, move, shown):
    with screen_of(browser, served, *lines, "setting dice=real", **STILL) as screen:
        screen.run(move)
        assert (screen.layout, in_sight(screen, "#figure")) == ("waiting", [shown])
        assert in_sight(screen, "#gauges li") == []
        asking = served.player.get("/api/state").json["asking"]
        assert ("17" in screen.page.inner_text("body") + str(asking)) == ("17" in shown)


def test_a_games_gauges_stay_while_real_dice_are_wanted(browser, served):
    with screen_of(browser, served, *SIX_DICE, "setting dice=real", **STILL) as screen:
        screen.run("maneuver spam")
        assert (screen.layout, in_sight(screen, "#gauges li")) == ("waiting", ["Pool6"])


@pytest.mark.parametrize("waits", [False, True])
@pytest.mark.parametrize(
    ("lines", "move"), [(SIX_DICE, "end-turn"), (("pool Doom size=6",), "end-round")]
)
def test_a_called_loss_burns_dice_that_have_no_faces(browser, served, lines, move, waits):
    with screen_of(browser, served, *lines, "setting dice=real", **STILL) as screen:
        for line in (move, "roll lost=2") if waits else (f"{move} lost=2",):
            screen.run(line)
        assert screen.text("#figure") == "6"
        screen.wait(1)
        assert screen.page.get_attribute("#dice", "data-phase") == "burn"
        assert (screen.dice.split(", "), screen.text("#figure")) == (["no face"] * 6, "4")
        screen.wait(10)
        assert screen.dice.split(", ") == ["no face"] * 4


def test_a_live_timer_outranks_a_game_timer_and_looks_unlike_it(browser, served):
    def large():
        colour = screen.page.evaluate("getComputedStyle(document.getElementById('time')).color")
        return screen.text("#timer-name"), screen.text("#timer-kinds"), colour

    with screen_of(browser, served, 'timer Guards length="1 round" runs=game', **STILL) as screen:
        game = large()
        assert game[:2] == ("Guards", "Game time")
        screen.run("timer Bomb length=10m")
        assert large()[:2] == ("Bomb", "")
        assert large()[2] != game[2]
        assert screen.page.get_attribute("#timers [role=img]", "aria-label") == "Game time"
        screen.run("break")
        assert screen.text("#timer-name") == "Bomb"
        screen.run("continue")
        screen.run("pause Bomb")
        assert large() == game


def test_another_targets_alert_leaves_the_pool_its_room(browser, served):
    def width():
        return screen.page.locator("#content").bounding_box()["width"]

    with screen_of(browser, served, *HACKING, **STILL) as screen:
        whole = width()
        for line in ("end-hack", "target Gun preset=automated-turret", "hack dice=19"):
            screen.run(line)
            screen.wait(20)
        assert (screen.text("#label"), width()) == ("Pool", whole)
        assert in_sight(screen, "#timers .name") == ["Turret alert"]
        screen.run("target Turret")
        assert in_sight(screen, "#timer-name") == ["Turret alert"]


def test_a_distant_timer_is_large_if_there_is_nothing_else(browser, served):
    with screen_of(browser, served, *HACKING, "end-hack", "set alert=2d", **STILL) as screen:
        assert in_sight(screen, "#timer-name") == []
        screen.run("remove Wren")
        assert (screen.layout, in_sight(screen, "#timer-name")) == ("none", ["Turret alert"])
