"""Checks that twin decks, which differ only in secrets, show and sound the same."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec import structs

from hackdeck.rules.fields import Number
from hackdeck.rules.registry import FREE
from hackdeck.table.session import Reply
from hackdeck_sim.kit.random_lines import RandomLines, as_line
from hackdeck_sim.kit.reports import RecordedDeck, reported, require_same

ENOUGH_LINES = 30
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
LEAK = (
    "Players can tell apart two games that differ only in a secret. Keep it out of the overview,"
    " and use secret_dc= on a Check and public= on what a rule says."
)


class Secrets(NamedTuple):
    """What a secret target hides. GameTests explains each part."""

    choices: Collection[str]
    public_numbers: Collection[str]
    outcome: Callable[[Mapping[str, Any]], dict[str, Any]]


class Watched(RecordedDeck):
    """Records each change of the lamp and the buzzer, and when it came."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, bus_hz=10**12)
        # Each has its own list, since rounding decides which comes first if both change at once.
        self.trace: dict[str, list[tuple[float, object]]] = {"lamp": [], "tone": []}
        self.board.watch(self._note)

    def _note(self) -> None:
        for name, changes in self.trace.items():
            sensed = getattr(self.board, name)
            if not changes or sensed != changes[-1][1]:
                changes.append((round(self.clock.now, 3), sensed))

    def sensed(self) -> dict[str, object]:
        view = structs.asdict(self.daemon.controller.stack.view)
        view["timers"] = [structs.replace(t, left=round(t.left, 3)) for t in view["timers"]]
        pixels = self.screen().tobytes()
        return {"view": view, "pixels": pixels, "cues": self.trace, "lamp": self.board.lamp}


@contextmanager
def twins(seed: int, *lines: str) -> Iterator[tuple[Watched, Watched]]:
    with Watched(seed) as one, Watched(seed) as other, reported(one, other):
        for line in (f"setting odds=yes dice={'real' if seed % 2 else 'deck'}", *lines):
            _in_both(one, other, line)
        yield one, other


def _in_both(one: Watched, other: Watched, line: str) -> None:
    assert one.run(line)["ok"] == other.run(line)["ok"], f"Only one game allows `{line}`. {LEAK}"


def look_alike(one: Watched, other: Watched, seconds: float) -> None:
    for deck in (one, other):
        deck.let_pass(seconds)
    require_same(one.sensed(), other.sensed(), LEAK)


def check_hidden_timers(game: str, seed: int) -> None:
    # A length with dice draws on the secret dice, which a game's own secret rolls use too.
    secret_lines = [line for line in SECRET_LINES if "1d" not in line or game == FREE]
    with twins(seed) as (plain, sly):
        lines = RandomLines(plain.session, seed, nonsense=0)
        for line in lines.opening(game):
            _in_both(plain, sly, line)
        for _ in range(25):
            if "hidden" not in (line := lines.next()) and "1d" not in line:
                _in_both(plain, sly, line)
            look_alike(plain, sly, 0.2)
            sly.run(lines.random.choice(secret_lines))
            look_alike(plain, sly, lines.random.choice((0.1, 1.5)))


def check_secret_target(game: str, seed: int, secrets: Secrets) -> None:
    compared = 0
    for attempt in range(seed * 100, seed * 100 + 100):
        compared += _play_while_outcomes_agree(game, attempt, secrets)
        if compared >= ENOUGH_LINES and attempt % 100 >= 3:
            return
    raise AssertionError(
        "Secret targets with different numbers almost never gave the same facts, so they could not"
        " be compared. List in secret_facts each fact that follows from those numbers alone."
    )


def _twin_targets(lines: RandomLines, secrets: Secrets, typical: bool) -> list[str]:
    """Two lines for one secret target, with other numbers: near their defaults, or else low."""
    scene, pick = lines.session.scene(), lines.random.choice
    action = lines.session.runner.verbs["target"]
    pairs: dict[str, tuple[object, ...]] = {"name": ("Vault",) * 2, "secret": ("yes",) * 2}
    if "kind" in action.fields and (kinds := action.fields["kind"].kind.options(scene)):
        pairs["kind"] = (pick(list(kinds)),) * 2
    for name, field in action.fields.items():
        if isinstance(field.kind, Number) and name not in secrets.public_numbers:
            default = typical and getattr(scene.rules.target, field.attribute, None)
            low = max(field.kind.low, default or (10 if name == "dc" else 1))
            pairs[name] = tuple(min(low + pick((0, 1)), field.kind.high) for _ in range(2))
        elif name in secrets.choices:
            options = list(field.kind.options(scene))[-2:]
            pairs[name] = (pick(options), pick(options))
    return [as_line("target", {name: pair[i] for name, pair in pairs.items()}) for i in (0, 1)]


def _play_while_outcomes_agree(game: str, seed: int, secrets: Secrets) -> int:
    """Gives the number of lines after which the twins were compared."""

    def outcome(reply: Reply) -> object:
        state = [reply[key] for key in ("ok", "clock", "timers", "waiting")]
        return secrets.outcome(reply["facts"]), state, len(reply["events"])

    with twins(seed, f"game {game}") as decks:
        lines = RandomLines(decks[0].session, seed, nonsense=0)
        hacker, targets = lines.adding("hacker"), _twin_targets(lines, secrets, seed % 4 >= 2)
        _in_both(*decks, hacker)
        replies = [deck.run(target) for deck, target in zip(decks, targets, strict=True)]
        for played in range(20):
            if outcome(replies[0]) != outcome(replies[1]):
                return max(0, played - 1)
            look_alike(*decks, 0.7)
            wait = decks[0].session.runner.wait
            move = (lines.answer(wait) if wait else lines.legal()) or "end-round"
            line = lines.random.choice((move,) * 4 + ("end-round", "press go", "press ok"))
            replies = [deck.run(line) for deck in decks]
    return played
