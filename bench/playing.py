"""Seeded games to measure, played by lines or by buttons."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from bench.measure import Laps, cpu
from hackdeck.devices.pins.buttons import DEBOUNCE
from hackdeck.rules.game import game_of
from hackdeck.rules.registry import titles
from hackdeck.screens.play.main_screen import MainScreen
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu, TextPages
from hackdeck.table.session import Session
from hackdeck_sim.deck import TAP, Deck
from hackdeck_sim.kit.random_lines import RandomLines, shipped_scenario

THOUGHT, GLANCE = 10.0, 0.5  # seconds before each turn, and after each press
NO_WIRE = 10**12  # a bus speed
_LEAVES_THE_GAME = ("Shut down", "New game", "Settings", "Hand over")


def opening(game: str) -> list[str]:
    if scenario := shipped_scenario(game):
        return [f'load "{scenario}"', "continue"]
    return [f"game {game}", "pool Collapse size=8", "pool Air size=5", "timer Reactor length=20m"]


def script(game: str, seed: int, scenes: int = 4, length: int = 60) -> Iterator[str]:
    """Lines that a table with this seed accepts or refuses as it did here, with odds and undo."""
    session = Session(None, seed)
    lines = RandomLines(session, seed, nonsense=0)

    def choose() -> Iterator[str]:
        yield "setting odds=yes"
        for _ in range(scenes):
            yield from opening(game)
            for _ in range(length):
                line = lines.next()
                if any(
                    a.name == line.split()[0] and a.decides
                    for a in game_of(session.scene()).actions
                ):
                    yield f"odds {line}"
                yield line
                yield from ["undo"] * (lines.random.random() < 0.1)

    for line in choose():
        session.run(line)
        yield line


def begins_a_game(line: str) -> bool:
    return line.startswith(("load ", "game "))


def play(deck: Deck, *lines: str) -> None:
    for line in lines:
        reply = deck.run(line)
        assert reply["ok"], f"{line}: {reply['error']}"


def blind_deck(seed: int, folder: Path | None = None) -> Deck:
    """Its bus takes no time and its panel decodes nothing, which keeps most of their cost out."""
    deck = Deck(seed, folder, bus_hz=NO_WIRE)
    deck.board.panel.receive = lambda write: None  # type: ignore[method-assign]
    return deck


class Player:
    """Takes turns by the buttons. One who `wanders` also opens every menu and form."""

    def __init__(self, deck: Deck, seed: int, wanders: bool = False, watches: bool = True) -> None:
        self.deck, self.stack, self.random = deck, deck.daemon.controller.stack, Random(seed)
        self.wanders, self.watches = wanders, watches
        self.laps: Laps = []

    def scene(self, game: str, turns: int) -> None:
        play(self.deck, *opening(game))
        for _ in range(turns):
            self.turn()

    def turn(self) -> None:
        self.deck.wait(THOUGHT if self.watches else GLANCE, frames=True)
        self._choose()
        for _ in range(8):
            if isinstance(self.stack.top, MainScreen):
                return
            self._choose()
        self.stack.home()

    def press(self, button: str) -> None:
        """A button acts as it goes down or, if it can also be held, as it comes up."""
        deck, what = self.deck, f"{button} on {self._place()}"
        deck.board.push(button)
        down = cpu(lambda: deck.wait(0))
        deck.wait(TAP)
        deck.board.release(button)
        deck.wait(0)
        deck.clock.now += DEBOUNCE + 1e-6
        self.laps.append((max(down, cpu(lambda: deck.wait(0))), what))
        if not self.watches:
            self.stack.animations.clear()
        deck.wait(GLANCE)
        while self.stack.animations.playing(deck.clock.now):
            deck.wait(GLANCE)

    def _place(self) -> str:
        top = self.stack.top
        row = f" {top.rows[top.cursor].label}" if isinstance(top, Menu) and top.rows else ""
        return type(top).__name__ + row

    def _choose(self) -> None:
        top, pick = self.stack.top, self.random.choice
        if isinstance(top, MainScreen):
            self.press(pick(("go", "ok", "ok", "down", "back") if self.wanders else ("go", "ok")))
        elif isinstance(top, TextPages):
            self.press("ok")
        elif isinstance(top, FormScreen) or not isinstance(top, Menu) or not top.rows:
            self.press(pick(("go", "go", "ok", "up", "down")))
        else:
            self._reach(top)
            self.press(pick(("go", "ok")) if self.wanders else "go")

    def _reach(self, menu: Menu) -> None:
        labels = [row.label for row in menu.rows]
        if "Skip time" in labels and not self.wanders:
            labels = labels[: labels.index("Skip time") or None]
        rows = [at for at, label in enumerate(labels) if label not in _LEAVES_THE_GAME]
        down = (self.random.choice(rows) - menu.cursor) % len(menu.rows)
        up = len(menu.rows) - down
        for button in ["down"] * down if down <= up else ["up"] * up:
            self.press(button)


EVERY_GAME = tuple(titles())
