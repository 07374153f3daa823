"""Bytes on the wire, address bytes included. These are counts, in virtual time."""

from itertools import pairwise
from statistics import mean

from PIL.Image import Image

from bench import peers
from bench.measure import Figures
from bench.playing import EVERY_GAME, Player, play
from hackdeck.devices.panel import frames
from hackdeck.screens.animation.animations import TUMBLE
from hackdeck_sim.bus import CLOCKS_A_BYTE, without_refresh
from hackdeck_sim.deck import Deck

TURNS = 20
SPEEDS = (100_000, 400_000)


def size(writes: list[bytes]) -> int:
    return sum(1 + len(write) for write in writes)


def film(deck: Deck) -> list[Image]:
    """Gathers each picture that goes to the wire and differs from the last."""
    panel, shots = deck.daemon.devices.panel, [deck.screen()]
    run_due = panel.run_due

    def filmed(now: float) -> float | None:
        due = run_due(now)
        if (shot := deck.board.panel.image()) != shots[-1]:
            shots.append(shot)
        return due

    panel.run_due = filmed  # type: ignore[method-assign]
    deck.bus_log.clear()
    return shots


def played(game: str, turns: int = TURNS) -> tuple[list[Image], list[bytes], float]:
    with Deck(seed=1) as deck:
        shots = film(deck)
        Player(deck, seed=1).scene(game, turns)
        return shots, deck.bus_log[:], deck.clock.now


def _changed(shots: list[Image]) -> int:
    packed = (b"".join(frames.pack(shot, False)) for shot in shots)
    return sum(sum(map(int.__ne__, one, other)) for one, other in pairwise(packed))


def _scene(game: str) -> str:
    shots, writes, seconds = played(game)
    ours, refresh = size(writes), size(writes) - size(without_refresh(writes))
    adafruit, luma = (peers.bytes_by(peer, shots[1:]) for peer in (peers.adafruit, peers.luma))
    return (
        f"{len(shots) - 1} frames in {seconds:.0f} s: {ours:,} (refresh {refresh:,}),"
        f" floor {_changed(shots):,}, Adafruit {adafruit:,}, luma {luma:,}:"
        f" {min(adafruit, luma) / ours:.1f}x fewer"
    )


def _tick(length: str, *others: str) -> float:
    with Deck(seed=1) as deck:
        play(deck, *others, f"timer Bomb length={length}")
        deck.wait(5)
        deck.bus_log.clear()
        deck.wait(120, frames=True)
        return size(without_refresh(deck.bus_log)) / 120


def _tumble(dice: int, hz: int) -> float:
    """Pictures that have wholly arrived between the roll and the landing."""
    with Deck(seed=1, bus_hz=hz) as deck:
        play(deck, f"pool Doom size={dice}")
        deck.wait(5)
        shots = film(deck)
        play(deck, "end-round")
        deck.wait(TUMBLE - 1e-3)
        return (len(shots) - 1 - (deck.board.bus.busy_until > deck.clock.now + 1e-3)) / TUMBLE


def run() -> Figures:
    for game in EVERY_GAME:
        yield f"{TURNS} turns of {game}", _scene(game)
    ticks = [
        _tick(length, *pool) for length in ("3m", "47m", "9h") for pool in ([], ["pool P size=5"])
    ]
    yield (
        "a timer's tick, less the refresh",
        f"mean {mean(ticks):.0f}, worst layout {max(ticks):.0f}",
    )
    with Deck() as deck:
        whole = peers.bytes_by(peers.luma, [deck.screen()])
    for hz in SPEEDS:
        rates = ", ".join(f"{dice} dice {_tumble(dice, hz):.1f}" for dice in (1, 6, 12, 100))
        peer = hz / CLOCKS_A_BYTE / whole
        yield f"tumble, frames a second, computed at {hz // 1000} kHz", f"{rates}; luma {peer:.1f}"
