"""Random lines for any game, legal and not, made from what the game declares."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from random import Random

from hackdeck.rules import items, timers, triggers
from hackdeck.rules.fields import Kind, Name, Number, Seconds, Several, Span, Text
from hackdeck.rules.game import ASK, Action, game_of
from hackdeck.rules.lookahead import offers
from hackdeck.rules.parser import quoted
from hackdeck.rules.records import Ending
from hackdeck.rules.registry import game_named
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.item_verbs import KINDS, waiting_things
from hackdeck.rules.verbs.trigger_verbs import events_of
from hackdeck.table.play.action_runner import Wait
from hackdeck.table.session import Session

EMPTY = '""'
NAMES = ("Ada", "Bo", "Zoë", "the gate")
LENGTHS = ("6s", "12s", "3 rounds", "5m", "2h", "25h", "1d4 rounds", "2d6+1 minutes")
SCENE_VERBS = (*KINDS, "tick", "try", "enter", "unveil", "when", "finish")
NONSENSE = ("", "-1", "0", "999999999", "yes", "none", "ask", "1.5", "1d0 hours", "é", "a,b", "'")


def shipped_scenario(game: str) -> Path | None:
    folder = game_named(game).folder
    return min(folder.glob("*.toml"), default=None) if folder else None


def as_line(verb: str, args: Mapping[str, object]) -> str:
    return " ".join(
        (verb, *(f"{name}={quoted(f'{value}') or EMPTY}" for name, value in args.items()))
    )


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
        if self.session.scene().find(Ending) and chance < 0.85:
            return "undo"
        if chance > 0.8 and (line := self.of_the_scene()).split()[0] not in self.without:
            return line
        return (chance < 0.55 and self.legal()) or self.any() + self.called()

    def legal(self) -> str | None:
        scene = self.session.scene()
        for action in self.random.sample(game_of(scene).actions, len(game_of(scene).actions)):
            if action.name not in self.without and (ways := list(offers(scene, action))):
                return as_line(action.name, self.random.choice(ways))
        return None

    def any(self) -> str:
        verbs = self.session.runner.verbs
        names = [*verbs, *["end-turn", "end-round", "set"] * 3]
        names = [name for name in names if name not in SCENE_VERBS or self.random.random() < 0.2]
        action = verbs[self.random.choice([name for name in names if name not in self.without])]
        return as_line(action.name, self.args(action))

    def of_the_scene(self, for_trigger: bool = False) -> str:
        """A line that is likely to be allowed, about the trackers, checks, files and triggers."""
        pick, scene = self.random.choice, self.session.scene()
        things = [(scene.rules.noun(type(one)), one.name) for one in items.every(scene, items.Item)]
        things += [("timer", timer.name) for _, timer in timers.every(scene)]
        if len(things) < 2 or self.random.random() < 0.2:
            return self._making()
        verb, name = pick(things)
        name, chance = quoted(name), self.random.random()
        if chance < 0.3 and not for_trigger:
            return self._trigger(things)
        if chance < 0.4 and (waiting := waiting_things(scene)):
            return f"unveil {quoted(pick(waiting)[1])}"
        if chance < 0.45 and not for_trigger:
            return f"{pick(('fire', 'drop'))}-trigger {len(triggers.waiting(scene))}"
        if chance < 0.55:
            others = (f"pause {name}", f"resume {name}", f"cancel {name}", f"rename {name} to=Zed")
            return pick((*others, f"finish {pick(('won', 'lost'))} So it goes", "advance 1m"))
        plays = {"check": f"try {name}", "timer": f"extend {name} by=-4s"}
        plays |= {
            "code": f"enter {name} {pick('12')}",
            "clock": f"tick {name} by={pick(('1', '1d4'))}",
        }
        return plays.get(verb, f"tick {name}")

    def _making(self) -> str:
        pick = self.random.choice
        values = {
            "pool": pick(("size=2 loses=1-3", "size=5 die=8 speed=fast most=2 rolls=call")),
            "clock": pick(("size=2", "size=20 filled=17")),
            "usage": "die=4",
            "tension": "size=2",
            "code": "answer=1 tries=2",
            "check": pick(("roll=1d6+1 dc=4", "roll=2d4 dc=5 under=yes secret=yes")),
            "file": 'text="Read me"',
            "timer": pick(("length=9s runs=both", "length=20s runs=game repeat=yes", "length=5s")),
        }
        verb = pick(list(values))
        hides = () if verb in ("check", "file") else ("hidden=yes", "hidden=value")
        return f"{verb} {verb}{pick('12')} {values[verb]} {pick(('', '', '', 'later=yes', *hides))}"

    def _trigger(self, things: list[tuple[str, str]]) -> str:
        pick, scene = self.random.choice, self.session.scene()
        targets = scene.every(scene.rules.target) if scene.rules.target else []
        verb, name = pick([*things, *waiting_things(scene), *(("target", t.name) for t in targets)])
        event = pick(events_of(verb) or ("ends",)).replace("reaches", "reaches=2")
        do = quoted(self.of_the_scene(for_trigger=True))
        return f"when {quoted(name)} {event} do={do} repeat={pick(('yes', 'no'))}"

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
        kinds = [kind for kind in (scene.rules.hacker, scene.rules.target) if kind]
        yield from (item.name for item in items.every(scene, items.Item) if item.known)
        yield from (one.name for kind in kinds for one in scene.every(kind))
        yield from (timer.name for _, timer in timers.every(scene) if not timer.hidden)
