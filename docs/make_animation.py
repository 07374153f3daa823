"""Record the README's animation from the simulated panel: a hack, played with `go` alone."""

from docs.make_gallery import DOCS, glowing
from hackdeck_sim import Deck

FRAME = 0.04
SEED = 258  # a short hack that comes down to its last die


def main() -> None:
    frames = []
    with Deck(seed=SEED) as deck:

        def film(seconds: float) -> None:
            for _ in range(round(seconds / FRAME)):
                deck.wait(FRAME)
                frames.append(glowing(deck.screen(), scale=4))

        deck.run("game a5e")
        deck.run("hacker Wren int=1 bonus=5")
        deck.run("target Turret preset=automated-turret")
        film(1.2)
        while deck.run("show")["facts"]["status"] != "locked-out":
            deck.press("go")
            while deck.daemon.controller.stack.animations.playing(deck.clock.now):
                film(FRAME)
            film(0.7)
        film(2)
    target = DOCS / "images" / "hack.gif"
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=FRAME * 1000, loop=0)


if __name__ == "__main__":
    main()
