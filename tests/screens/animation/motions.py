"""The parts of each animation that move, and their frame rates, for the tests and the benchmark."""

from typing import NamedTuple

from hackdeck_sim import Deck

STEP = 0.002


class Motion(NamedTuple):
    before: str  # lines, with semicolons between them
    line: str
    start: float
    end: float


def _tumble(*sizes):
    pools = "; ".join(f"pool P{number} size={size}" for number, size in enumerate(sizes))
    return Motion(pools, "end-round", 0, 0.8)


MOTIONS = {
    "one die tumbles": _tumble(1),
    "6 dice tumble": _tumble(6),
    "12 dice tumble": _tumble(12),
    "100 dice tumble": _tumble(100),
    "three pools tumble": _tumble(6, 4, 8),
    "a d20 tumbles": Motion("game a5e; hacker Ada; target Door", "hack", 0, 0.8),
    "a usage die tumbles": Motion("usage Oil die=12", "tick Oil", 0, 0.8),
    "a tension pool tumbles": Motion("tension Dread filled=5", "tick Dread", 0.45, 1.25),
    "a die burns": Motion("pool P size=3", "end-round dice=6,2,3", 0.4, 0.8),
    "a banner": Motion("pool P size=1", "end-round dice=6", 1, 1.4),
    "a clock fills": Motion("clock Alarm size=4", "tick Alarm", 0, 0.3),
    "a padlock shakes": Motion("code Safe answer=0471", "enter Safe 1111", 0, 0.4),
    "a win": Motion("pool P size=1", "finish won", 0, 2),
    "a loss": Motion("pool P size=1", "finish lost", 0, 2),
}


def begin(deck, motion):
    for line in motion.before.split("; "):
        assert deck.run(line)["ok"], line
    deck.wait(10)
    assert deck.run(motion.line)["ok"], motion.line


def frame_rate(motion, hz):
    """Count the pictures that reach the glass during the motion and differ from the one before."""
    with Deck(seed=1, bus_hz=hz) as deck:
        shown, changes = deck.board.panel.image, 0
        begin(deck, motion)
        deck.wait(motion.start + STEP / 2, frames=True)
        last, seconds = shown(), motion.end - motion.start
        for _ in range(round(seconds / STEP)):
            deck.wait(STEP)
            changes += last != (last := shown())
        return changes / seconds
