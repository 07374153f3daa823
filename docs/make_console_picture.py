"""Makes docs/images/gm.png from the real console. Run `python -m docs.make_console_picture`."""

import io
import shutil
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from hackdeck import games
from tests.web.console.phone import Phone
from tests.web.served import Served

PICTURE = Path(__file__).parent / "images" / "gm.png"
SCALE, GAP, BACKGROUND = 1.5, 24, "#2b2e35"
DRAWING_MS = 600


def set_up_each_shot(phone: Phone) -> Iterator[None]:
    def play(game: str, *lines: str) -> None:
        for line in (f'load "{Path(games.__file__).parent / game / "scenario.toml"}"', *lines):
            assert (reply := phone.served.run(line))["ok"], reply

    play("a5e", "timer Guards length=90s hidden=yes", "cancel Air", "continue", "hack dice=12")
    phone.served.run("end-round dice=6,2,4,6,1,3")
    yield
    phone.tab("Log")
    yield
    play("swn", "continue")
    phone.act("Hack")
    phone.pick("Subvert")
    yield
    phone.pick("Close")
    play("slicing", "continue", "setting dice=real", "access", "roll 7 2 12")
    yield


def photograph(phone: Phone) -> Image.Image:
    phone.page.wait_for_timeout(DRAWING_MS)
    return Image.open(io.BytesIO(phone.page.screenshot()))


def side_by_side(shots: list[Image.Image]) -> Image.Image:
    width, height = shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) + GAP, height + 2 * GAP), BACKGROUND)
    for place, shot in enumerate(shots):
        picture.paste(shot, (GAP + place * (width + GAP), GAP))
    return picture


def main() -> None:
    with Served() as served, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        with Phone(browser, served, device_scale_factor=SCALE) as phone:
            shots = [photograph(phone) for _ in set_up_each_shot(phone)]
    side_by_side(shots).quantize(method=Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
