"""Resident memory, with the simulated board's included."""

from msgspec import json

from bench.live import live
from bench.measure import Figures, in_new_process, resident_mib, scratch
from bench.playing import EVERY_GAME, Player, blind_deck, opening, play, script

HOUR = 3600
PAGES = ("/gm", "/screen", "/api/gm/moves", "/api/gm/log", "/api/gm/scenarios")


def _running() -> tuple[float, float]:
    with live(SEED="6") as deck:
        for line in script("slicing", 6):
            deck.send(f"run {line}")
        for button in ("back", "ok", "down", "go", "go", "ok", "go"):
            deck.press(button)
        alone = resident_mib(deck.process.pid)
        with deck.follow(gm=True), deck.follow():
            for line in ["end-round", "undo"] * 20:
                deck.ask("/api/command", json.encode({"line": line}))
                for page in PAGES:
                    deck.ask(page)
            return alone, resident_mib(deck.process.pid)


def _hours() -> list[float]:
    """A new game each hour, a turn each minute, and a timer running throughout."""
    sizes = []
    with scratch() as folder, blind_deck(6, folder) as deck:
        player = Player(deck, 6, wanders=True)
        for hour, game in enumerate(EVERY_GAME * 2):
            play(deck, *opening(game), "timer Night length=2h")
            for minute in range(1, 61):
                player.turn()
                deck.wait(max(0, hour * HOUR + minute * 60 - deck.clock.now), frames=True)
                deck.bus_log.clear()
                player.laps.clear()
            sizes.append(resident_mib())
    return sizes


def run() -> Figures:
    alone, serving = _running()
    yield "the daemon with a game running", f"{alone:.1f} MiB"
    yield "with the console and a display open", f"{serving:.1f} MiB"
    sizes = " ".join(f"{size:.1f}" for size in in_new_process(_hours))
    yield "headless, after each simulated hour", f"{sizes} MiB"
