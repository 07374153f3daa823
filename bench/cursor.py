"""From a button's edge to the last byte of a cursor move."""

from statistics import mean

from bench.bus import SPEEDS, size
from bench.live import live
from bench.measure import Figures, ms, p99, spread
from bench.playing import EVERY_GAME, Player, blind_deck, opening, play
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import ROWS, Menu
from hackdeck_sim.bus import CLOCKS_A_BYTE, without_refresh


class _Counter(Player):
    """Notes the bytes of each cursor move, by whether it turned the page."""

    moves: dict[bool, list[int]]

    def press(self, button: str) -> None:
        top = self.stack.top
        if button in ("up", "down") and isinstance(top, Menu) and not isinstance(top, FormScreen):
            page = top.cursor // ROWS
            self.deck.bus_log.clear()
            self.deck.press(button)
            self.moves[page != top.cursor // ROWS].append(size(without_refresh(self.deck.bus_log)))
        else:
            super().press(button)


def _bytes() -> dict[bool, list[int]]:
    moves: dict[bool, list[int]] = {False: [], True: []}
    for game in EVERY_GAME:
        with blind_deck(5) as deck:
            play(deck, "setting odds=yes")
            player = _Counter(deck, 5, wanders=True, watches=False)
            player.moves = moves
            player.scene(game, turns=60)
    return moves


def _delays(presses: int, set_up: str, until: str) -> list[float]:
    """Down the play menu of the real daemon, with its bus at 100 kHz and its refresh running."""
    with live("setting odds=yes", *opening("slicing"), SIMULATED_PORT="") as deck:
        deck.play("continue")
        deck.press("go", 0.2)
        deck.press("ok", 0.2)
        deck.send(set_up)
        edges = (deck.press("down", 0.045) for _ in range(presses))
        return [float(deck.send(until)) - edge for edge in edges]


def run() -> Figures:
    waits = _delays(150, "tap_bus", "first_byte")
    yield "edge to first byte, measured", spread(waits)
    for name, lines in (("115,200 baud", 19), ("USB speed", 600)):
        delays = _delays(50, f"flood {lines}", "first_picture")
        yield f"edge to picture, flooded at {name}", spread(delays)
    for scrolls, sizes in _bytes().items():
        name = "a move that turns the page" if scrolls else "a move within the page"
        yield f"{name}: bytes", f"mean {mean(sizes):.0f}, p99 {p99(sizes)}, n={len(sizes)}"
        for hz in SPEEDS:
            totals = [wait + sent * CLOCKS_A_BYTE / hz for wait in waits for sent in sizes]
            figure = f"mean {ms(mean(totals))}, p99 {ms(p99(totals))}"
            yield f"  to last byte, wire computed at {hz // 1000} kHz", figure
