"""Bytes on the wire, system calls and frame rates, which are counts in virtual time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from statistics import mean
from unittest.mock import patch

from PIL.Image import Image

from bench import peers
from bench.measure import Figures, ms
from bench.playing import EVERY_GAME, Player, play
from hackdeck_sim.bus import CLOCKS_A_BYTE, without_refresh
from hackdeck_sim.deck import Deck
from tests.screens.animation.motions import MOTIONS, frame_rate

TURNS, TICKS = 20, 120
INSTALLED = 400_000
SPEEDS = (100_000, INSTALLED)
TIMERS = {
    "a lone timer": ["timer Bomb length=47m"],
    "a lone timer of hours": ["timer Bomb length=9h"],
    "a timer beside a pool": ["pool P size=5", "timer Bomb length=47m"],
}


@dataclass
class Film:
    """Each picture that went to the wire and differed from the last, and what was sent."""

    shots: list[Image]
    writes: list[bytes] = field(default_factory=list)
    calls: int = 0
    seconds: float = 0.0


def size(writes: list[bytes]) -> int:
    return sum(1 + len(write) for write in writes)


@contextmanager
def filming(deck: Deck) -> Iterator[Film]:
    bus, film, began = deck.board.bus, Film([deck.screen()]), deck.clock.now
    write_each = bus.write_each

    def filmed(address: int, writes: list[bytes]) -> None:
        write_each(address, writes)
        film.writes += writes
        film.calls += 1
        if (shot := deck.board.panel.image()) != film.shots[-1]:
            film.shots.append(shot)

    with patch.object(bus, "write_each", filmed):
        yield film
    film.seconds = deck.clock.now - began


def played(game: str, turns: int = TURNS) -> Film:
    with Deck(seed=1, bus_hz=INSTALLED) as deck, filming(deck) as film:
        Player(deck, seed=1).scene(game, turns)
    return film


def _ticking(lines: list[str]) -> Film:
    with Deck(seed=1, bus_hz=INSTALLED) as deck:
        play(deck, *lines)
        deck.wait(5)
        with filming(deck) as film:
            deck.wait(TICKS, frames=True)
    return film


def _beside_peers(name: str, film: Film) -> Figures:
    """Our figures include the refresh."""
    frames, sent = len(film.shots) - 1, size(film.writes)
    refresh = sent - size(without_refresh(film.writes))
    ours = peers.cost(partial(peers.hackdeck, pace=film.seconds / frames), film.shots).seconds
    figures = f"{sent:,} bytes (refresh {refresh:,}), {film.calls:,} calls, {ms(ours / frames)}"
    yield f"{name}: {frames} frames in {film.seconds:.0f} s", f"{figures} a frame"
    for peer in (peers.luma, peers.displayio):
        theirs = peers.cost(peer, film.shots)
        yield (
            f"  {peer.__name__}",
            f"{theirs.sent:,} bytes ({theirs.sent / sent:.2f}x),"
            f" {theirs.calls:,} calls ({theirs.calls / film.calls:.1f}x),"
            f" {ms(theirs.seconds / frames)} ({theirs.seconds / ours:.1f}x)",
        )


def run() -> Figures:
    for game in EVERY_GAME:
        yield from _beside_peers(f"{TURNS} turns of {game}", played(game))
    ticks = []
    for name, lines in TIMERS.items():
        yield from _beside_peers(name, film := _ticking(lines))
        ticks.append(size(without_refresh(film.writes)) / TICKS)
    yield (
        "a timer's tick, less the refresh",
        f"mean {mean(ticks):.0f}, worst layout {max(ticks):.0f}",
    )
    speeds = " and ".join(str(hz // 1000) for hz in SPEEDS)
    whole = peers.cost(peers.luma, film.shots[:2]).sent
    ceilings = " and ".join(f"{hz / CLOCKS_A_BYTE / whole:.1f}" for hz in SPEEDS)
    yield f"frames a second, computed at {speeds} kHz", f"luma {ceilings} at most"
    for name, motion in MOTIONS.items():
        yield f"  {name}", " and ".join(f"{frame_rate(motion, hz):.1f}" for hz in SPEEDS)
