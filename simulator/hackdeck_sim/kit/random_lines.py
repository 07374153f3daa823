"""Random lines for any game, legal and not, made from what the game declares."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from random import Random

from hackdeck.rules import timers
from hackdeck.rules.fields import Kind, Name, Number, Seconds, Several, Span, Text
from hackdeck.rules.game import ASK, Action, game_of
from hackdeck.rules.lookahead import offers
from hackdeck.rules.records import Pool
from hackdeck.rules.registry import game_named
from hackdeck.rules.scene import Scene
from hackdeck.table.play.action_runner import Wait
from hackdeck.table.session import Session

NAMES = ("Ada", "Bo", "Zoë", "the gate")
LENGTHS = ("6s", "12s", "3 rounds", "5m", "2h", "25h", "1d4 rounds", "2d6+1 minutes")
NONSENSE = ("", "-1", "0", "999999999", "yes", "none", "ask", "1.5", "1d0 hours", "é", "a,b", "'")


def shipped_scenario(game: str) -> Path | None:
    folder = game_named(game).folder
    return min(folder.glob("*.toml"), default=None) if folder else None


def as_line(verb: str, args: Mapping[str, object]) -> str:
    return " ".join((verb, *(f'{name}="{value}"' for name, value in args.items())))


class RandomLines:
    """Lines for the game in `session`. They use no verb in `without`."""

    def __init__(
        self, session: Session, seed: int, without: Collection[str] = (), nonsense: float = 0.05
    ) -> None:
        self.session, self.random = session, Random(seed)
        self.without, self.nonsense = without, nonsense

    def opening(self, game: str) -> Iterator[str]:
        if (scenario := shipped_scenario(game)) and self.random.random() < 0.5:
            yield f'load "{scenario}"'
            assert self.session.game == game, f"{scenario} does not load."
            return
        yield f"game {game}"
        for verb in ("hacker", "target") * 2:
            if verb in self.session.runner.verbs:
                yield self.adding(verb)

    def adding(self, verb: str) -> str:
        """A line that adds a hacker or a target."""
        name = self.random.choice(NAMES) + "'s"[: 2 * (verb == "target")]
        return as_line(verb, self.args(self.session.runner.verbs[verb]) | {"name": name})

    def next(self) -> str:
        wait, chance = self.session.runner.wait, self.random.random()
        if wait and chance < 0.85:
            return self.answer(wait)
        return (chance < 0.55 and self.legal()) or self.any() + self.called()

    def legal(self) -> str | None:
        scene = self.session.scene()
        for action in self.random.sample(game_of(scene).actions, len(game_of(scene).actions)):
            if action.name not in self.without and (ways := list(offers(scene, action))):
                return as_line(action.name, self.random.choice(ways))
        return None

    def any(self) -> str:
        verbs = self.session.runner.verbs
        names = [*verbs, *["end-turn", "end-round", "set"] * 2]
        action = verbs[self.random.choice([name for name in names if name not in self.without])]
        return as_line(action.name, self.args(action))

    def called(self) -> str:
        if self.random.random() > self.nonsense * 2:
            return ""
        calls = ("total=25", "total=3 natural=1", "lost=1", "dice=1", "dice=6,6", "successes=1")
        return " " + self.random.choice(calls)

    def answer(self, wait: Wait) -> str:
        if not wait.roll:
            return f'choose "{self.random.choice(list(wait.options))}"'
        wanted = list(wait.wanted.values())
        some = wanted[: self.random.choice((1, len(wanted)))]
        faces = " ".join(str(self.random.randint(1, die.sides)) for die in some)
        call = " ".join(f"{c.name}={self.random.randint(c.low, c.high)}" for c in wait.roll.calls())
        return "roll " + self.random.choice((faces, faces, faces, call, call, "rest", "back", "0"))

    def args(self, action: Action) -> dict[str, str]:
        fields = list(action.fields.values())
        few = self.random.sample(fields, min(len(fields), self.random.randint(1, 3)))
        leading = [field for field in fields if field.required or field.name == "name"]
        return {field.name: self.value(field.kind) for field in (*leading, *few)}

    def value(self, kind: Kind) -> str:
        pick, scene = self.random.choice, self.session.scene()
        if self.random.random() < self.nonsense:
            return pick(NONSENSE)
        if kind.hints.get("after") and pick((True, False)):
            return ASK
        if isinstance(kind, Number):
            usual = [min(max(number, kind.low), kind.high) for number in range(6)]
            return str(pick((*usual, *usual, kind.low, kind.high)))
        options = list(kind.options(scene))
        if isinstance(kind, Span | Seconds):
            return pick((*LENGTHS, *options, *["-12s"] * getattr(kind, "signed", False)))
        if isinstance(kind, Several):
            return ",".join(self.random.sample(options, min(2, len(options))))
        if isinstance(kind, Name):
            return pick((*NAMES, *self.names(scene)))
        return pick(options or (NAMES if isinstance(kind, Text) else ("1", "200", "Bay (2)")))

    def names(self, scene: Scene) -> Iterator[str]:
        kinds = [kind for kind in (scene.rules.hacker, scene.rules.target, Pool) if kind]
        yield from (one.name for kind in kinds for one in scene.every(kind))
        yield from (timer.name for _, timer in timers.every(scene) if not timer.hidden)
