"""Twin decks that differ only in secrets show and sound the same."""

import os
from contextlib import contextmanager

import pytest
from msgspec import structs

from hackdeck.rules.fields import Number
from hackdeck.rules.registry import FREE, titles
from hackdeck_sim import Deck
from tests.table.random_lines import RandomLines, as_line

SEEDS = range(int(os.environ.get("HACKDECK_SEEDS", "2")))
# Secrets besides a target's plain numbers, and the facts that follow from secrets alone.
SECRET_CHOICES = {"security", "type", "sensitive", "foreign", "improved"}
SECRET_FACTS = {"dc", "difficulty", "pressure", "repair-dc", "amount", "counter-bonus", "programs"}
DICE_POOL = {"slicing": {"pool"}}
SECRET_LINES = (
    'timer "the mole" length=2s hidden=yes',
    'timer "the mole" length="1d4 rounds" runs=game hidden=yes',
    'timer "the mole" length=8s runs=live hidden=yes',
    'extend "the mole" by="1d6 s"',
    'pause "the mole"',
    'resume "the mole"',
    'cancel "the mole"',
    'set "timers.the mole"=1',
    "story",
    "odds pool rounds=3",
    "log",
    "no such verb",
)


class Watched(Deck):
    """Records each change of the glass, the lamp and the buzzer, and when it came."""

    def __init__(self, seed):
        super().__init__(seed, bus_hz=10**12)
        self.trace = [(0, None)]
        self.board.watch(self._note)

    def _note(self):
        sensed = (self.board.lamp, self.board.tone)
        if sensed != self.trace[-1][1]:
            self.trace.append((round(self.clock.now, 3), sensed))

    def sensed(self):
        view = structs.asdict(self.daemon.controller.stack.view)
        view["timers"] = [structs.replace(t, left=round(t.left, 3)) for t in view["timers"]]
        return view, self.screen().tobytes(), self.trace, self.board.lamp


@contextmanager
def twins(seed, *lines):
    with Watched(seed) as one, Watched(seed) as other:
        for line in (f"setting odds=yes dice={'real' if seed % 2 else 'deck'}", *lines):
            assert one.run(line)["ok"] == other.run(line)["ok"]
        yield one, other


def look_alike(one, other, seconds, line):
    for deck in (one, other):
        deck.wait(seconds)
    for mine, theirs in zip(one.sensed(), other.sensed(), strict=True):
        assert mine == theirs, line


@pytest.mark.parametrize("game", titles())
@pytest.mark.parametrize("seed", SEEDS)
def test_hidden_timers_and_the_gms_own_lines_leave_no_trace(game, seed):
    with twins(seed) as (plain, sly):
        lines = RandomLines(plain.session, seed, nonsense=0)
        for line in lines.opening(game):
            plain.run(line), sly.run(line)
        for _ in range(25):
            line = lines.next()
            if "hidden" not in line and "1d" not in line:  # which would draw on the secret dice
                assert plain.run(line)["ok"] == sly.run(line)["ok"], line
            look_alike(plain, sly, 0.2, line)
            secret = lines.random.choice([s for s in SECRET_LINES if "1d" not in s or game == FREE])
            sly.run(secret)
            look_alike(plain, sly, lines.random.choice((0.1, 1.5)), f"{line}; {secret}")


def twin_targets(lines):
    """Two lines for one secret target, with other numbers."""
    scene, pick = lines.session.scene(), lines.random.choice
    action = lines.session.runner.verbs["target"]
    pairs = {"name": ("Vault",) * 2, "secret": ("yes",) * 2}
    if "kind" in action.fields:
        pairs["kind"] = (pick(list(action.fields["kind"].kind.options(scene))),) * 2
    for name, field in action.fields.items():
        if isinstance(field.kind, Number):
            low = max(field.kind.low, 10 if name == "dc" else 1)
            pairs[name] = (low + pick((0, 1)), low + pick((0, 1)))
        elif name in SECRET_CHOICES:
            options = list(field.kind.options(scene))[-2:]
            pairs[name] = (pick(options), pick(options))
    return [as_line("target", {name: pair[i] for name, pair in pairs.items()}) for i in (0, 1)]


def outcome(game, reply):
    secret = SECRET_FACTS | DICE_POOL.get(game, set())
    facts = {name: value for name, value in reply["facts"].items() if name not in secret}
    facts["any programs"] = bool(reply["facts"].get("programs"))  # players learn when none is left
    return facts, [reply[key] for key in ("ok", "clock", "timers", "waiting")], len(reply["events"])


@pytest.mark.parametrize("game", [game for game in titles() if game != FREE])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_secret_targets_numbers_leave_no_trace_while_outcomes_agree(game, seed):
    compared = 0
    for attempt in range(seed * 100, seed * 100 + 100):
        if (compared := compared + play_while_outcomes_agree(game, attempt)) >= 30:
            break
    assert compared >= 30


def play_while_outcomes_agree(game, seed):
    """Gives the number of lines after which the twins were compared."""
    with twins(seed, f"game {game}") as decks:
        lines = RandomLines(decks[0].session, seed, nonsense=0)
        sheet, targets = lines.sheet("hacker"), twin_targets(lines)
        replies = [(d.run(sheet), d.run(t))[1] for d, t in zip(decks, targets, strict=True)]
        for played in range(20):
            if outcome(game, replies[0]) != outcome(game, replies[1]):
                return max(0, played - 1)
            look_alike(*decks, 0.7, (targets, [reply["events"] for reply in replies]))
            wait = decks[0].session.runner.wait
            line = lines.answer(wait) if wait else lines.legal()
            line = lines.random.choice(
                (line or "end-round",) * 4 + ("end-round", "press go", "press ok")
            )
            replies = [deck.run(line) for deck in decks]
    return played


@pytest.mark.parametrize("seed", SEEDS)
def test_a_flawed_ghost_looks_sound_until_it_fails(seed):
    with twins(seed, "game swn", "hacker Ada", "target Bank", "buy-ghost level=2") as decks:
        for deck, ghost in zip(decks, ("sound", "flawed"), strict=True):
            assert deck.run(f"set ghost={ghost}")["ok"]
        for line in ("press ok", "press down", "press back", "use-ghost dice=2", "undo", "redo"):
            for deck in decks:
                sound = deck.run("show")["facts"]["ghost"] == "sound"
                assert deck.run(line.removesuffix(" dice=2") if sound else line)["ok"]
            look_alike(*decks, 2, line)
