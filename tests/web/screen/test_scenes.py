"""Endings, files and the deck in the players' hands, on the big screen."""

from typing import get_args

import pytest

from hackdeck.rules.events import Cue
from tests.web.screen.pages import screen_of, until
from tests.web.screen.test_screen import COUNT_SOUNDS, LONG, SPILLS, banner
from tests.web.screen.test_trackers import STILL


@pytest.mark.parametrize(
    ("ending", "words", "behind"),
    [("won", "You win", "Rays of light"), ("lost", "You lose", "Cracks")],
)
def test_an_ending_is_an_event_and_stays_until_it_is_undone(browser, served, ending, words, behind):
    def standing():
        summary = screen.page.locator(".summary li").all_text_contents()
        return screen.text("#figure"), screen.text("#prose p"), summary, banner(screen)

    with screen_of(browser, served, "setting odds=yes", "clock Alarm filled=2", **STILL) as screen:
        screen.run(f"finish {ending} <b>Dawn</b> comes.")
        assert banner(screen) == words.upper()
        assert screen.page.get_attribute("#ending", "aria-label") == behind
        screen.wait(600)
        assert standing() == (words, "<b>Dawn</b> comes.", ["Alarm: 2 of 6"], None)
        screen.reload()
        assert standing() == (words, "<b>Dawn</b> comes.", ["Alarm: 2 of 6"], None)
        screen.run("undo")
        assert (screen.layout, screen.text("#figure")) == ("gauge", "2/6")


def test_an_ending_waits_for_what_caused_it_but_the_bomb_stops_at_once(browser, served):
    lines = ("code Bomb answer=12", 'when Bomb passes do="finish won"', "timer Fuse length=9s")
    with screen_of(browser, served, *lines, **STILL) as screen:
        screen.run("enter Bomb 12")
        assert screen.page.locator("#clock").is_hidden()
        screen.wait(2)
        assert (banner(screen), screen.dice) == ("CODE RIGHT", "Open lock")
        screen.wait(2.5)
        assert banner(screen) == "YOU WIN"


def test_an_ending_is_played_after_pages_of_gathered_events(browser, served):
    with screen_of(browser, served, "clock Alarm size=20", **STILL) as screen:
        screen.burst(*["tick Alarm"] * 12, "finish lost")
        assert (screen.layout, banner(screen)) == ("gathered", None)
        screen.wait(5)
        assert banner(screen) == "YOU LOSE"
        screen.wait(5)
        assert screen.layout == "ending"


@pytest.mark.parametrize(
    ("width", "height", "query"), [(1920, 1080, ""), (1280, 720, ""), (1920, 1080, "?overlay")]
)
def test_the_longest_ending_fits(browser, served, width, height, query):
    lines = (*(f'clock "{LONG}{n:02}"' for n in range(14)), f"finish won {'W' * 500}")
    with screen_of(browser, served, *lines, width=width, height=height, query=query) as screen:
        assert screen.page.locator(".summary li").count() == 12
        assert screen.page.evaluate(SPILLS) == []


def test_the_head_of_the_page_has_found_files_and_who_holds_the_deck(browser, served):
    lines = ("file Manifest text=Secret", "file Rota text=Secret")
    with screen_of(browser, served, *lines, **STILL) as screen:
        assert screen.page.locator("#hands").is_hidden()
        screen.run("unveil Rota")
        screen.run("hand-over")
        screen.wait(5)
        assert screen.page.get_attribute("#banner", "data-tone") == "plain"
        assert screen.text("#hands") == "Players\N{RIGHT SINGLE QUOTATION MARK} deck"
        assert screen.text("#files") == "Rota"
        assert "Manifest" not in screen.page.content()
        screen.run("take-back")
        assert screen.page.locator("#hands").is_hidden()


def test_every_cue_has_a_sound(browser, served):
    play = """async (cue) => {
      const before = sounds;
      (await import("/static/screen/sound.js")).play(cue);
      return sounds - before;
    }"""
    with screen_of(browser, served, script=COUNT_SOUNDS) as screen:
        screen.page.mouse.click(500, 500)
        until(lambda: screen.text("#sound") == "Sound on")
        assert [cue for cue in get_args(Cue) if not screen.page.evaluate(play, cue)] == [""]
