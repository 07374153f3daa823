"""Makes docs/images/gm.png from the real console. Run `python -m docs.make_console_picture`."""

import io
import json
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
DRAFT = (
    'story title="The Vault"',
    "pool Air size=4",
    "clock Alarm",
    "code Safe answer=0471",
    "timer Gas length=2m later=yes",
)


def set_up_each_shot(phone: Phone) -> Iterator[None]:
    def play(game: str, *lines: str) -> None:
        for line in (f'load "{Path(games.__file__).parent / game / "scenario.toml"}"', *lines):
            assert (reply := phone.served.run(line))["ok"], reply

    play("a5e", "timer Guards length=90s hidden=yes", "continue", "hack total=25", "end-round")
    yield
    for line in DRAFT:
        phone.served.gm.ask("POST", "/api/draft/command", json.dumps({"line": line}))
    phone.page.goto(f"{phone.served.url}/gm?draft")
    phone.tap("Add a trigger")
    phone.fill(name="Alarm", event="Reaches", reaches=3)
    for verb in ("Unveil", "Tick"):
        phone.pick("Add a line", verb, "Keep the line")
    yield
    phone.page.goto(f"{phone.served.url}/gm")
    play("swn")
    phone.act("Hack")
    phone.pick("Subvert")
    yield
    phone.pick("Close")
    play("slicing", "setting dice=real", "access", "roll 7 2 12")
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
