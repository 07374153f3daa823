"""Small pictures: icons, and the symbols of narrative dice."""

from functools import cache

from PIL import Image

from hackdeck.screens.drawing.text import Sprite

_ART = {
    "cursor": "#... ##.. ###. #### ###. ##.. #...",
    "pause": "##.## ##.## ##.## ##.## ##.## ##.## ##.##",
    "muted": "..#..... .##.#..# ###..##. ###..##. .##.#..# ..#.....",
    "reader": ".#.#. .#.#. ##### ##### .###. ..#.. ..#..",
    "pad": "####### #.#.#.# ####### #.#.#.# ####### #.#.#.# #######",
    # Good symbols point up or outward and bad ones down or across, so none needs a colour.
    "success": "....#.... .#..#..#. ..#####.. ..#####.. ######### ..#####.. ..#####.. .#..#..#."
    " ....#....",
    "advantage": "....#.... ...###... ..#####.. .###.###. ###...### ##..#..## ...###... ..##.##.."
    " .##...##.",
    "triumph": "..#####.. .#..#..#. #...#...# #..###..# ######### #..###..# #...#...# .#..#..#."
    " ..#####..",
    "failure": "##.....## ###...### .###.###. ..#####.. ...###... ..#####.. .###.###. ###...###"
    " ##.....##",
    "threat": ".##...##. ..##.##.. ...###... ##..#..## ###...### .###.###. ..#####.. ...###..."
    " ....#....",
    "despair": "..#####.. .#.....#. #.#...#.# #..#.#..# #...#...# #..#.#..# #.#...#.# .#.....#."
    " ..#####..",
}
SYMBOLS = ("success", "advantage", "triumph", "failure", "threat", "despair")


@cache
def icon(name: str, scale: int = 1) -> Sprite:
    rows = _ART[name].split()
    sprite = Image.new("1", (len(rows[0]), len(rows)))
    sprite.putdata([255 * (dot == "#") for row in rows for dot in row])
    return sprite.resize((sprite.width * scale, sprite.height * scale))
