"""Small pictures: icons, and the symbols of narrative dice."""

from functools import cache

from PIL import Image

from hackdeck.rules.dice import Symbols
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.text import SMALL, Font, Sprite

_ART = {
    "cursor": "#... ##.. ###. #### ###. ##.. #...",
    "pause": "##.## ##.## ##.## ##.## ##.## ##.## ##.##",
    "muted": "..#..... .##.#..# ###..##. ###..##. .##.#..# ..#.....",
    "reader": ".#.#. .#.#. ##### ##### .###. ..#.. ..#..",
    "pad": "####### #.#.#.# ####### #.#.#.# ####### #.#.#.# #######",
    "pixels": ".#####. #.....# #.#...# #..#..# #...#.# #.....# .#####.",
    "low battery": "......... ########. ##.....## ##.....## ##.....## ########.",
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
SYMBOL_WIDTH = 12  # with the gap that follows it


def draw_symbols(canvas: Canvas, symbols: Symbols, x: int, y: int, font: Font) -> int:
    """Draw each symbol after its number, and return the x at which they end."""
    for number, name in symbols:
        x = canvas.text(str(number), x, y, font)
        canvas.put(icon(name), x + 1, y - (font is SMALL and y > 0))
        x += SYMBOL_WIDTH
    return x


def width_of_symbols(symbols: Symbols, font: Font) -> int:
    return sum(len(str(number)) * font.width + SYMBOL_WIDTH for number, _ in symbols)


@cache
def icon(name: str, scale: int = 1) -> Sprite:
    rows = _ART[name].split()
    sprite = Image.new("1", (len(rows[0]), len(rows)))
    sprite.putdata([255 * (dot == "#") for row in rows for dot in row])
    return sprite.resize((sprite.width * scale, sprite.height * scale))
