"""Photograph the big screen and the simulator's page in Chromium."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.scenario_rates import PATHS
from tests.tools import need
from tests.web.screen.pages import opened, screen_of, simulator_host, until
from tests.web.served import Served

IMAGES = Path(__file__).parent / "images"
TV, PHONE = (1600, 900), (500, 890)
HACK = (
    "game a5e",
    'story title="The Quarantine Lock"',
    "hacker Wren int=3 bonus=6",
    "hacker Okoro int=2 bonus=4",
    "hacker Juno int=1 bonus=5",
    "hacker Wren",
    'target "Sentry gun" preset=automated-turret',
    "hack dice=12",
    "set traces=1",
    "timer Purge length=3:49",
)
SLICE = (
    "game slicing",
    "hacker Vess side=intruder intellect=3 computers=2",
    'target "Detention block" security=2 defensive=1',
)
CRAWL = (
    'story title="The Drowned Stair"',
    'clock "The water rises" size=8 filled=3',
    "usage Rations die=8",
    "tension Dread size=6 filled=4",
    'code "Iron door" answer=0471',
    "check Climb roll=1d20+2 dc=12",
    "timer Torch length=42m runs=both",
    'file "Mason\'s note" text="Count the steps." later=no',
    "hand-over",
)


def save(page: Page, name: str) -> None:
    picture = Image.open(BytesIO(page.screenshot(animations="disabled")))
    picture.convert("RGB").save(IMAGES / name, optimize=True)


def screen(
    browser: Browser,
    name: str,
    lines: tuple[str, ...],
    roll: str,
    after: float,
    size: tuple[int, int] = TV,
) -> None:
    with (
        Served() as served,
        screen_of(browser, served, *lines, width=size[0], height=size[1]) as shown,
    ):
        shown.page.click("#sound")
        shown.page.mouse.move(0, 0)
        shown.run(roll)
        shown.wait(after)
        save(shown.page, name)


def is_covered(served: Served) -> bool:
    """Whether an animation or a notice is over the panel's main screen."""
    stack = served.daemon.controller.stack
    return stack.animations.playing(stack.now) or bool(stack.animations.notices or stack.notices)


def simulator(browser: Browser) -> None:
    with Served() as served, simulator_host(served) as host:
        for line in HACK:
            served.run(line)
        served.board.port.plug_pad()
        with opened(browser, host.url, 1360, 800) as page:
            until(lambda: not served.call(lambda: is_covered(served)))
            page.wait_for_timeout(500)  # for the panel's next frame to reach the page
            save(page, "simulator.png")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=need("chromium", "chromium-browser", "google-chrome"),
            args=["--disable-background-networking"],
        )
        screen(browser, "screen.png", HACK, "end-turn dice=4,6,3,2,5,6", 0.87)
        screen(browser, "screen-phone.png", HACK, "end-turn dice=4,6,3,2,5,6", 0.87, PHONE)
        screen(browser, "screen-title.png", (), f'load "{PATHS["Curtain Call"]}"', 1)
        screen(browser, "screen-symbols.png", SLICE, "access dice=4,12,7,7,2,5", 0.6)
        screen(browser, "screen-move.png", HACK, "maneuver spam dice=14", 10)
        screen(browser, "screen-trackers.png", CRAWL, 'tick "The water rises" by=2', 0.33)
        ending = "finish won The door gives, and daylight pours down the stair."
        screen(browser, "screen-ending.png", CRAWL, ending, 6)
        simulator(browser)


if __name__ == "__main__":
    main()
