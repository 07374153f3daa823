"""Trackers and the GM's own checks on the big screen."""

import pytest

from tests.web.screen.pages import screen_of, until
from tests.web.screen.test_events import NOTE_CHANGES
from tests.web.screen.test_screen import COUNT_SOUNDS, HACKING, LONG, SPILLS, banner, picture

EACH_KIND = (
    "clock Alarm size=6 filled=2",
    "usage Torches die=10",
    "tension Dread size=4 filled=2",
    "code Vault answer=0471",
    "check Sneak roll=1d10+6 dc=12",
    "pool Supply size=9 die=8 loses=1-2 most=6 rolls=call",
)
MOVES = (
    "tick Alarm",
    "tick Torches dice=2",
    "tick Dread",
    "tick Dread dice=2,3,4,5",
    "enter Vault 1",
    "enter Vault 0471",
    "tick Supply dice=1,2,3,4,5,6",
)
STILL = {"reduced_motion": "reduce"}  # a leap of the clock then paints no frames


def shown(screen):
    return screen.text("#label"), screen.text("#figure"), screen.dice


def test_a_clock_is_a_pie_up_to_twelve_segments_and_then_a_bar(browser, served):
    with screen_of(browser, served, "clock Alarm size=12 filled=2", **STILL) as screen:
        assert shown(screen) == ("Alarm", "2/12", "Pie, 2 of 12")
        screen.run("clock Alarm size=13")
        assert screen.dice == "Bar, 2 of 13"
        screen.run("clock Alarm size=1000")
        screen.run("tick Alarm by=998")
        assert (shown(screen), banner(screen)) == (
            ("Alarm", "1000/1000", "Bar, 1000 of 1000"),
            None,
        )
        screen.wait(1)
        assert banner(screen) == "FULL"


def test_a_usage_die_lands_burns_and_leaves_a_smaller_one(browser, served):
    with screen_of(browser, served, "usage Torches die=10", **STILL) as screen:
        for roll in ("dice=7", "sum=7"):
            screen.run(f"tick Torches {roll}")
            assert shown(screen) == ("Torches", "d10", "7")
            screen.wait(5)
        screen.run("tick Torches dice=2")
        screen.wait(1)
        assert (screen.dice, screen.page.get_attribute("#dice", "data-phase")) == ("2", "burn")
        screen.wait(1)
        assert shown(screen) == ("Torches", "d8", "d8")


@pytest.mark.parametrize(
    ("roll", "dice", "figure", "alarm"),
    [
        ("dice=1,4,1", "1, 4, 1", "2 ones", "TROUBLE"),
        ("lost=1", "1, no face, no face", "1 one", "TROUBLE"),
        ("dice=2,4,6", "2, 4, 6", "Quiet", None),
    ],
)
def test_a_tension_pool_gains_its_last_die_and_is_rolled(
    browser, served, roll, dice, figure, alarm
):
    with screen_of(browser, served, "tension Dread size=3 filled=2", **STILL) as screen:
        screen.run(f"tick Dread {roll}")
        screen.wait(0.5)
        assert shown(screen) == ("Dread", "3/3", "Bowl, 3 of 3")
        screen.wait(0.5)
        assert shown(screen) == ("Dread", figure, dice)
        screen.wait(1.2)
        assert banner(screen) == alarm
        screen.wait(5)
        assert shown(screen) == ("Dread", "0/3", "Bowl, 0 of 3")


def test_a_pool_that_rolls_only_some_dice_is_counted_whole(browser, served):
    with screen_of(browser, served, "pool Food size=4 die=10 loses=1 most=2", **STILL) as screen:
        screen.run("tick Food dice=1,9")
        assert shown(screen) == ("Food", "4", "1, 9, no face, no face")
        screen.wait(1)
        assert screen.text("#figure") == "3"
        screen.wait(5)
        assert shown(screen) == ("Food", "3", "9, no face, no face")
        screen.run("tick Food lost=2")
        screen.wait(1)
        assert shown(screen) == ("Food", "1", "no face, no face, no face")
        assert screen.page.get_attribute("#dice", "data-phase") == "burn"


@pytest.mark.parametrize(("hidden", "left"), [("no", "2 tries"), ("value", "?")])
def test_a_lock_shakes_and_then_opens(browser, served, hidden, left):
    with screen_of(browser, served, f"code Vault answer=0471 hidden={hidden}", **STILL) as screen:
        screen.run("enter Vault 1111")
        assert shown(screen) == ("Vault", left, "Shut lock")
        assert screen.page.get_attribute("#dice", "data-phase") == "shake"
        assert "0471" not in screen.page.content()
        screen.wait(5)
        screen.run("enter Vault 0471")
        assert (shown(screen), banner(screen)) == (("Vault", "OPEN", "Open lock"), None)
        screen.wait(1.5)
        assert banner(screen) == "CODE RIGHT"
        screen.reload()
        assert shown(screen) == ("Vault", "OPEN", "Open lock")


def test_checks_and_trackers_show_their_chances(browser, served):
    lines = ("setting odds=yes", "check Sneak roll=1d10+6 dc=12", "usage Oil die=4")
    with screen_of(browser, served, *lines, **STILL) as screen:
        assert screen.cards == ["SneakDC 1250%", "Oild450%"]
        assert screen.text("#caption") == "1d10+6 · 50% to pass"
        screen.run("try Sneak dice=7")
        assert (shown(screen), screen.text("#caption")) == (("Sneak", "13", "7"), "1d10+6 · DC 12")
        screen.run("setting odds=no")
        screen.wait(10)
        assert screen.cards == ["SneakDC 12", "Oild4"]


def test_hidden_values_look_the_same_whatever_they_are(browser, served):
    def look(number):
        for line in (
            "game free",
            f"check Sneak dc={number} secret=yes",
            f"clock Alarm size={number} hidden=value",
            f"usage Oil die={number} hidden=value",
            f"timer Ambush length={number}m hidden=value",
        ):
            assert served.run(line)["ok"]
        with screen_of(browser, served, **STILL) as screen:
            assert screen.cards == ["SneakDC ?", "Alarm?", "Oil?", "Ambush?"]
            return screen.page.screenshot()

    assert look(4) == look(20)


@pytest.mark.parametrize(
    "move", ["tick Alarm by=1d4", "tick Torches", "tick Dread roll=yes", "tick Supply", "try Sneak"]
)
def test_nothing_is_told_until_the_dice_land(browser, served, move):
    with screen_of(browser, served, *EACH_KIND, **STILL) as screen:
        looks, outcomes, cards = set(), set(), screen.cards
        for _ in range(40):
            screen.run(move)
            screen.wait(0.75)
            assert (screen.dice, screen.cards, banner(screen)) == ("Rolling", cards, None)
            tone = screen.page.get_attribute("#content", "data-tone")
            looks.add((tone, screen.page.inner_text("#content")))
            screen.wait(15)
            outcomes.add(tuple(screen.footer))
            screen.run("undo")
            screen.wait(15)
            if len(outcomes) > 1:
                break
        assert len(outcomes) > 1
        assert len(looks) == 1


def test_the_room_looks_at_the_tracker_that_was_ticked(browser, served):
    chain = ('when Sneak fails do="tick Alarm"', 'when Vault passes do="unveil Exit"')
    lines = (*EACH_KIND, "clock Exit later=yes", *chain)
    with screen_of(browser, served, *lines, **STILL) as screen:
        for move, name in [("tick Dread", "Dread"), ("try Sneak dice=1", "Alarm")]:
            screen.run(move)
            screen.wait(10)
            assert screen.text("#label") == screen.text("#items [aria-current=true] .name") == name
            screen.reload()
            assert screen.text("#label") == name
        screen.run("enter Vault 0471")
        screen.wait(10)
        assert screen.text("#label") != "Vault"


def test_a_card_waits_for_its_own_animation(browser, served):
    with screen_of(
        browser, served, *EACH_KIND, 'when Sneak fails do="tick Alarm"', **STILL
    ) as screen:
        screen.run("try Sneak dice=1")
        screen.wait(1)
        assert screen.cards[0] == "Alarm2/6"
        screen.wait(4)
        assert screen.cards[0] == "Alarm3/6"


def test_a_hack_keeps_the_content_area_between_ticks(browser, served):
    with screen_of(browser, served, *HACKING, "clock Alarm", **STILL) as screen:
        screen.run("tick Alarm")
        assert (screen.text("#label"), screen.cards) == ("Alarm", ["Alarm1/6"])
        screen.wait(2)
        assert (screen.text("#label"), screen.cards) == ("Pool", ["Alarm1/6"])


def test_a_clock_keeps_up_with_two_ticks_a_second(browser, served):
    with screen_of(browser, served, "clock Alarm size=12", **STILL) as screen:
        for filled in range(1, 11):
            screen.run("tick Alarm")
            screen.wait(0.5)
            assert screen.text("#figure") == f"{filled}/12"


@pytest.mark.parametrize(("motion", "pictures"), [("no-preference", 3), ("reduce", 1)])
def test_each_change_moves_and_sounds_unless_motion_is_reduced(browser, served, motion, pictures):
    options = {"script": COUNT_SOUNDS, "reduced_motion": motion, "width": 480, "height": 270}
    with screen_of(browser, served, *EACH_KIND, **options) as screen:
        screen.page.mouse.click(200, 200)
        until(lambda: screen.text("#sound") == "Sound on")
        for move in MOVES:
            sounds, frames = screen.page.evaluate("sounds"), set()
            screen.run(move)
            screen.wait(0.5 * ("dice=" in move and "Dread" not in move))
            screen.page.screenshot()  # the tray takes its size in a real frame
            for _ in range(3):
                screen.wait(0.1)
                frames.add(picture(screen))
            assert len(frames) == pictures, move
            screen.wait(6)
            assert screen.page.evaluate("sounds") > sounds, move


@pytest.mark.parametrize("move", [MOVES[0], MOVES[1], MOVES[2], MOVES[4], "finish lost"])
def test_quick_changes_never_flash_three_times_in_a_second(browser, served, move):
    with screen_of(browser, served, *EACH_KIND, **STILL) as screen:
        screen.page.evaluate(NOTE_CHANGES)
        for line in (move, "undo") * 10:
            screen.run(line)
            screen.wait(0.17)
        screen.wait(30)
        changes = screen.page.evaluate("changes")
        assert len(changes) > 2
        assert all(b - a > 1000 for a, b in zip(changes, changes[5:], strict=False))  # two a flash
        assert (screen.layout, screen.cards[0]) == ("gauge", "Alarm2/6")


def test_timers_say_that_they_repeat_or_follow_both_kinds_of_time(browser, served):
    lines = ("timer Torch length=1h runs=both", "timer Patrol length=2h repeat=yes")
    with screen_of(browser, served, *lines, **STILL) as screen:
        assert screen.text("#timer-kinds") == "Real and game time"
        assert screen.page.get_attribute("#timers [role=img]", "aria-label") == "Repeats"
        screen.run("cancel Torch")
        assert screen.text("#timer-kinds") == "Repeats"


@pytest.mark.parametrize(
    ("width", "height", "query"), [(1920, 1080, ""), (1280, 720, ""), (1920, 1080, "?overlay")]
)
def test_a_crowded_scene_fits(browser, served, width, height, query):
    lines = (
        *HACKING,
        "hacker Juno",
        "hacker Wren",
        "setting odds=yes",
        f'story title="{LONG}"',
        *(f'clock "{LONG}{n}" size=1000 filled=998' for n in range(2)),
        *(f'check "{LONG}c{n}" roll=1d100 dc=1000 under=yes' for n in range(8)),
        *(f'file "{LONG}f{n}" text=Hello later=no' for n in range(9)),
        "timer Torch length=1h runs=both repeat=yes",
        "hand-over",
    )
    size = {"width": width, "height": height, "query": query}
    with screen_of(browser, served, *lines, **size, **STILL) as screen:
        assert (screen.cards[-1], screen.page.evaluate(SPILLS)) == ("+5 more", [])
        screen.run(f'tick "{LONG}0"')
        assert (screen.text("#figure"), screen.page.evaluate(SPILLS)) == ("999/1000", [])
