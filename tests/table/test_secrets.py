"""Twin decks that differ only in a flawed ghost show and sound the same."""

import pytest

from hackdeck_sim.kit.secrecy import look_alike, twins


@pytest.mark.parametrize("seed", range(2))
def test_a_flawed_ghost_looks_sound_until_it_fails(seed):
    with twins(seed, "game swn", "hacker Ada", "target Bank", "buy-ghost level=2") as decks:
        for deck, ghost in zip(decks, ("sound", "flawed"), strict=True):
            assert deck.run(f"set ghost={ghost}")["ok"]
        for line in ("press ok", "press down", "press back", "use-ghost dice=2", "undo", "redo"):
            for deck in decks:
                sound = deck.run("show")["facts"]["ghost"] == "sound"
                assert deck.run(line.removesuffix(" dice=2") if sound else line)["ok"]
            look_alike(*decks, 2)
