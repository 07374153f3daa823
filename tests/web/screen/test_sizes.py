"""No word on the big screen is clipped, broken, covered or too small, at any size of page."""

import json
import tomllib
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from hackdeck.table import view as table_view
from tests.scenario_rates import PATHS
from tests.web.screen.pages import MEASURE, opened, screen_of
from tests.web.screen.scenario_views import sights, views_of

# Each size, and the smallest type in pixels that a shipped scenario may have there.
SIZES = {
    "phone": ({"width": 375, "height": 667}, 14),
    "tablet": ({"width": 768, "height": 1024}, 22),
    "720p": ({"width": 1280, "height": 720}, 16),
    "1080p": ({"width": 1920, "height": 1080}, 24),
    "4K": ({"width": 3840, "height": 2160}, 48),
    "overlay": ({"width": 1920, "height": 1080, "query": "?overlay"}, 16),
}
# The page is laid out as ever, but is not painted, which takes most of the time at 4K.
UNPAINTED = 'addEventListener("DOMContentLoaded", () => (document.body.style.opacity = 0));'
REPLAY = Path(__file__).with_name("replay.js").read_text()


@pytest.mark.parametrize("title", PATHS)
def test_the_views_of_a_scenario_reach_all_of_it(title):
    seen = set().union(*map(sights, views_of(title)))
    written = tomllib.loads(PATHS[title].read_text())
    kinds = ("target", "check", "clock", "code", "pool", "tension", "timer", "file")
    named = {o["name"] for kind in kinds for o in written.get(kind, ()) if not o.get("hidden")}
    assert named <= {name for _, name in seen}
    assert {name[0] for kind, name in seen if kind == "ending"} == {True, False}


def replayed(browser, served, width, height, query=""):
    """Give what was measured in each sight of each scenario, with the scenario's title."""

    def before(page):
        page.add_init_script(MEASURE + REPLAY + UNPAINTED)

    url = f"{served.url}/screen{query}"
    with opened(browser, url, width, height, before, reduced_motion="reduce") as page:
        play = "(views) => replay(JSON.parse(views))"  # Playwright is slow to send large objects
        return [(t, one) for t in PATHS for one in page.evaluate(play, json.dumps(views_of(t)))]


@pytest.mark.parametrize("size", SIZES)
def test_every_shipped_scenario_can_be_read(browser, served, size):
    options, least = SIZES[size]
    found = replayed(browser, served, **options)
    faults = {f"{title}: {fault}" for title, one in found for fault in one["faults"]}
    assert not faults, "\n".join(sorted(faults))
    smallest = min((one["smallest"] for _, one in found), key=lambda word: word["size"])
    assert smallest["size"] >= least, smallest["text"]
    layouts = {one["layout"] for _, one in found}
    assert layouts >= {"title", "gauge", "waiting", "check", "symbols", "reveal", "ending"}


def twelve_letters(word):
    """Give six hackers, and as many timers, trackers and files as are shown, each such a name."""
    names = (f"{word[:-1]}{last}" for last in "WMOQGDHNUABCKRVXYZ")
    hackers = [next(names) for _ in range(6)]
    yield "game a5e"
    yield from (f"hacker {name} int=3 bonus=6" for name in hackers)
    yield f"target {next(names)} preset=automated-turret"
    for name in hackers:
        yield from (f"hacker {name}", "hack dice=19")
    yield "set traces=1"
    yield from (f"timer {next(names)} length=90m" for _ in range(2))
    yield f'timer {next(names)} length="19 rounds" runs=game repeat=yes'
    yield from (f"clock {next(names)}" for _ in range(3))
    yield from (f"check {next(names)} dc=12" for _ in range(3))
    yield f"file {next(names)} text=Hello later=no"


@pytest.mark.parametrize("word", ["WWWWWWWWWWWW", "Maximilianus"])
@pytest.mark.parametrize("size", SIZES)
def test_a_name_of_twelve_letters_is_never_cut(browser, served, size, word, monkeypatch):
    def renamed(scene, overview_of=table_view.overview_of):
        overview = overview_of(scene)
        gauges = [gauge._replace(label=word) for gauge in overview.gauges] * 2
        return overview._replace(gauges=tuple(gauges))

    monkeypatch.setattr(table_view, "overview_of", renamed)
    options = {**SIZES[size][0], "script": UNPAINTED, "reduced_motion": "reduce"}
    with screen_of(browser, served, *twelve_letters(word), **options) as screen:
        assert screen.page.locator("#seats .name").count() == 6
        assert screen.text_faults() == []
        for line in (f"tick {word[:-1]}B", 'reveal text="Run."', "break"):
            screen.run(line)
            assert screen.text_faults() == [], line
            screen.wait(10)


def test_a_phone_can_be_turned(browser, served):
    lines = twelve_letters("Maximilianus")
    with screen_of(browser, served, *lines, **SIZES["phone"][0], reduced_motion="reduce") as screen:
        for width, height, is_stacked in [(667, 375, False), (375, 667, True)]:
            screen.page.set_viewport_size({"width": width, "height": height})
            assert screen.text_faults() == []
            content, clock = (screen.page.locator(p).bounding_box() for p in ("#content", "#clock"))
            assert (clock["y"] > content["y"]) == is_stacked


def covered(screen):
    """Give the share of the stream that is in the box round every pixel that is not clear."""
    shot = Image.open(BytesIO(screen.page.screenshot(omit_background=True)))
    left, top, right, bottom = shot.getchannel("A").getbbox() or (0, 0, 0, 0)
    return (right - left) * (bottom - top) / (shot.width * shot.height)


def test_the_overlay_covers_at_most_a_fifth_of_the_stream(browser, served):
    moves = (
        "end-turn dice=6,6,1,1,1,1,1,1",
        "tick MaximilianuB by=6",
        f'reveal text="{"All is lost. " * 38}"',
        "hand-over",
        "break",
        "continue",
        "timer Bomb length=9s",
        "finish won",
    )
    lines = twelve_letters("Maximilianus")
    with screen_of(browser, served, *lines, query="?overlay") as screen:
        for line in moves:
            screen.run(line)
            for seconds in (1, 3):
                screen.wait(seconds)
                assert 0.1 < covered(screen) <= 0.2, line
        screen.page.evaluate("stream.onerror()")
        assert screen.page.locator("#link").is_visible()
        assert covered(screen) <= 0.2


def test_the_overlay_is_clear_with_no_game(browser, served):
    with screen_of(browser, served, query="?overlay") as screen:
        assert covered(screen) == 0
        for line in ("game a5e", "game free", "end-round", "hand-over"):
            screen.run(line)
            assert covered(screen) == 0, line
        screen.page.evaluate("stream.onerror()")
        assert covered(screen) == 0
