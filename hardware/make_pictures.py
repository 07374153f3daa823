"""Redraws docs/images/build/. Needs openscad, xvfb, graphviz and the `test` extra."""

import io
import subprocess
import tempfile
from pathlib import Path

import yaml
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps
from wireviz import wireviz
from wireviz.Harness import Harness
from wireviz.wv_colors import get_color_hex

HARDWARE = Path(__file__).parent
PICTURES = HARDWARE.parent / "docs/images/build"

# The camera's tilt and turn, and the case's settings.
VIEWS: dict[str, tuple[int, int, list[str]]] = {
    "deck": (50, 22, []),
    "deck-budget": (50, -25, ['panel="small"', "encoder=true"]),
    "back": (68, 205, []),
    "back-pi4": (68, 225, ['pi="4b"']),
    "prints": (35, 0, ['part="prints"']),
    "exploded": (68, 24, ['part="exploded"']),
}
PITCH = 34


def render(tilt: int, turn: int, settings: list[str]) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "view.png")
        command = ["xvfb-run", "-a", "openscad", "-q", "-o", str(picture), "--imgsize=3000,3000"]
        command += [f"--camera=0,0,0,{tilt},0,{turn},500", "--viewall", "--autocenter"]
        command += ["--colorscheme=Tomorrow", *(f"-D{setting}" for setting in settings)]
        subprocess.run([*command, HARDWARE / "enclosure/deck.scad"], check=True)
        return framed(Image.open(picture).convert("RGB"))


def framed(view: Image.Image) -> Image.Image:
    """Cropped to the model, and scaled down to smooth its edges."""
    paper = "#{:02x}{:02x}{:02x}".format(*view.tobytes()[:3])
    model = ImageChops.difference(view, Image.new("RGB", view.size, paper)).getbbox()
    return ImageOps.contain(ImageOps.expand(view.crop(model), 80, paper), (1000, 900))


def header_map(harness: Harness) -> Image.Image:
    """The Pi's header from above, with the wire that goes on each pin."""
    picture = Image.new("RGB", (640, 22 * PITCH), "white")
    draw = ImageDraw.Draw(picture)
    draw.text((320, 20), "The end nearest the memory card", "black", font(18), "mm")
    draw.rectangle((320 - PITCH, 1.3 * PITCH, 320 + PITCH, 21.3 * PITCH), "#222222")
    draw.text((370, 20.8 * PITCH), "This side: the board's edge", "#555555", font(18), "lm")
    platform = wire_ends(harness)
    for position in range(1, 41):
        draw_pin(draw, position, *platform.get(position, ("", "#444444")))
    return picture


def wire_ends(harness: Harness) -> dict[int, tuple[str, str]]:
    beyond = {m.from_name: f"resistor, {m.to_name}: {m.to_pin}" for m in harness.mates}
    return {
        wire.from_pin: (
            beyond.get(wire.to_name, f"{wire.to_name}: {wire.to_pin}"),
            get_color_hex(cable.colors[wire.via_port - 1])[0],
        )
        for cable in harness.cables.values()
        for wire in cable.connections
    }


def draw_pin(draw: ImageDraw.ImageDraw, position: int, label: str, colour: str) -> None:
    side = -1 if position % 2 else 1
    x, y = 320 + side * PITCH // 2, ((position + 1) // 2 + 0.8) * PITCH
    if label:
        draw.line((x, y, x + side * 60, y), "#777777", 8)
        draw.line((x, y, x + side * 60, y), colour, 6)
        draw.text((x + side * 68, y), label, "black", font(18), "rm" if side < 0 else "lm")
    draw.circle((x, y), 13, "#ffd21e" if label else colour)
    draw.text((x, y), str(position), "black" if label else "#cccccc", font(15), "mm")


def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def main() -> None:
    wiring = yaml.safe_load((HARDWARE / "wiring.yml").read_text())
    harness = wireviz.parse(wiring, return_types="harness")
    pictures = {name: render(*view) for name, view in VIEWS.items()}
    pictures["wiring"] = Image.open(io.BytesIO(harness.png)).convert("RGB")
    pictures["header"] = header_map(harness)
    PICTURES.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        picture.save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
