"""Draw docs/gallery.md and its pictures from the scenes that the golden frames test."""

from pathlib import Path

from PIL import Image

from tests.screens.scenes import SECTIONS, draw_all, file_name

DOCS = Path(__file__).parent
GLOW, GLASS, SCALE = (140, 225, 255), (6, 10, 16), 2


def glowing(panel: Image.Image, scale: int = SCALE, rim: int = 3) -> Image.Image:
    picture = Image.new("P", (panel.width + 2 * rim, panel.height + 2 * rim))
    picture.putpalette((*GLASS, *GLOW))
    picture.paste(1, (rim, rim), panel)
    return picture.resize((picture.width * scale, picture.height * scale))


def main() -> None:
    draw_all(DOCS / "images" / "gallery", glowing)
    page = ["# Gallery", "", "`make pictures` draws these screens with the simulator."]
    for title, captions in SECTIONS.items():
        cells = [f"![](images/gallery/{file_name(caption)})<br>{caption}" for caption in captions]
        rows = [f"| {' | '.join(cells[at : at + 3])} |" for at in range(0, len(cells), 3)]
        page += ["", f"## {title}", "", "| | | |", "|---|---|---|", *rows]
    (DOCS / "gallery.md").write_text("\n".join(page) + "\n")


if __name__ == "__main__":
    main()
