"""Record the README's animation: the last stage of a scenario, played with `go` alone."""

from docs.make_gallery import DOCS, glowing
from hackdeck.screens.widgets.menu import TextPages
from hackdeck_sim import Deck
from tests.screens.scenario_players import Players

FRAME = 0.02  # browsers slow down a GIF whose frames are any shorter
SEED = 39  # the players win, with one die left
TO_GLANCE, TO_READ = 0.7, 3.0


def main() -> None:
    frames = []
    with Deck(seed=SEED, bus_hz=400_000) as deck:
        players = Players(deck, "The Quarantine Lock")
        stack = players.stack

        def film(seconds: float) -> None:
            for _ in range(round(seconds / FRAME)):
                deck.wait(FRAME)
                frames.append(glowing(deck.screen(), scale=4))

        while stack.view.target != "Purge core":
            players.press("go")
        film(TO_READ)
        players.press("go")
        while not stack.view.ending:
            while stack.animations.notices and not isinstance(stack.top, TextPages):
                deck.wait(0.5)  # the notices that repeat what has been shown are not filmed
            film(TO_READ if isinstance(stack.top, TextPages) else TO_GLANCE)
            deck.press("go")
            while stack.animations.playing(deck.clock.now):
                film(FRAME)
        deck.wait(30)
        film(2 * TO_READ)
    target = DOCS / "images" / "hack.gif"
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=FRAME * 1000, loop=0)


if __name__ == "__main__":
    main()
