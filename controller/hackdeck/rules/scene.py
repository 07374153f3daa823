"""What a rule works on: a draft of the game, a source of outcomes, and a log."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import EllipsisType
from typing import Any, NamedTuple, Protocol, TypeVar

from hackdeck.rules.dice import Countdown, Roll, Sum
from hackdeck.rules.durations import Duration, parse_duration, spoken
from hackdeck.rules.events import Account, Cue, Event, Weight
from hackdeck.rules.records import ENGINE, Focus, GameError, Named, Result, Round, TurnOrder
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.state import Draft, RecordKey, State
from hackdeck.rules.words import slug, written

T = TypeVar("T")
N = TypeVar("N", bound=Named)
Public = str | EllipsisType | None  # the players' words: other ones, the GM's, or none at all
Roster = Mapping[str, Mapping[str, str]]  # each hacker's values by name, the latest changed first
# What the roster's hacker of this name would bring into this scene, as records and as saved text.
Campaign = Callable[["Scene", str], tuple[Sequence[Any], str]]


class Source(Protocol):
    """Where outcomes come from. It may raise to stop the rule, which is then run again afresh."""

    def roll(self, roll: Roll[T], why: str, secret: bool) -> tuple[T, Sequence[int], bool]:
        """The outcome, its faces if known, and whether the deck threw them."""

    def choose(self, question: str, options: Mapping[str, str]) -> str: ...

    def decided(self, success: bool) -> None: ...


class RealTime(NamedTuple):
    """What real time has done to timers, by id. Undo does not reach it."""

    spent: Mapping[int, float] = {}
    held: frozenset[int] = frozenset()  # paused by a break or a restart


class Happening(NamedTuple):
    """Something that triggers may be waiting for, which happened to `name` at game time `at`.

    For "reaches", the value went from `before` to `after`, and `rising` is the way that it runs.
    """

    name: str
    event: str
    at: int
    before: int = 0
    after: int = 0
    rising: bool = False


def no_campaign(scene: "Scene", name: str) -> tuple[Sequence[Any], str]:
    return (), ""


def _nothing(*_: object) -> None:
    return None


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    """The part of a Game that a scene needs: its kinds of record, and what happens in time."""

    hacker: type[Named] | None = None
    target: type[Named] | None = None
    entries: Sequence[type[Named]] = ()  # what a GM may add to its tables, by `define-…` or a file
    assumed: type | None = None  # values that the sources lack, changed by `assume` or a file
    round_seconds: int = 6
    engaged: "Callable[[Scene, Any], int | None]" = _nothing  # the target of a hacker's hack
    countdown: "Callable[[Scene], Countdown | None]" = _nothing  # the selected hack's pool
    end_turn: "Callable[[Scene, Any, bool], None]" = _nothing  # a hacker, and whether they hacked
    end_round: "Callable[[Scene], None]" = _nothing  # after every turn ends and game time moves
    end_scene: "Callable[[Scene], None]" = _nothing
    expired: "Callable[[Scene, RecordKey], None]" = _nothing  # a timer ran out or was cancelled
    records: Mapping[type, str] = field(default_factory=dict)  # their tags; the deck fills this in

    def tag_of(self, kind: type) -> str:
        if kind not in self.records:
            raise GameError(
                f'{kind.__name__} cannot be saved: mark its class with @record("a-tag"), at the top'
                " level of a module that the game's package imports"
            )
        return self.records[kind]

    def noun(self, kind: type) -> str:
        """Return what lines and menus call a record, which never depends on its class's name."""
        role = {self.hacker: "hacker", self.target: "target"}.get(kind)
        return role or slug(self.tag_of(kind).removeprefix(ENGINE))


class Scene(Draft):
    def __init__(
        self,
        rules: Rules,
        state: State,
        source: Source,
        real: RealTime,
        serial: int = 0,
        roster: Callable[[], Roster] = dict,
        campaign: Campaign = no_campaign,
    ) -> None:
        super().__init__(state)
        self.rules, self.source, self.real, self.serial = rules, source, real, serial
        self.roster, self.campaign = roster, campaign
        self.events: list[Event] = []
        self.released: set[int] = set()  # held timers that this line set going
        self.open_choices: frozenset[str] = frozenset()
        self.has_result = False
        self.timer_delay = 0  # the game seconds before a timer that starts now begins to count
        self.happenings: list[Happening] = []  # those that no trigger has been told of yet
        self.run_triggers: Callable[[Scene], None] = _nothing  # called while game time passes
        self.sees_later = False  # whether things that wait to be unveiled count as in play
        self._worked_out: dict[object, Any] = {}

    def copy(self, source: Source | None = None) -> "Scene":
        """Make another draft of the game as it stands here, whose changes do not reach this one."""
        source = source or self.source
        copy = Scene(
            self.rules, self.state, source, self.real, self.serial, self.roster, self.campaign
        )
        copy._worked_out = self._worked_out
        return copy

    def once(self, work: "Callable[[Scene], T]") -> T:
        """Return what `work` makes of the records, which is kept until one of them changes.

        Unchanged copies share it, so a menu that tries every option works out their list once.
        """
        if (key := (work, self.sees_later)) not in self._worked_out:
            self._worked_out[key] = work(self)
        result: T = self._worked_out[key]
        return result

    def _writable(self, kind: type, key: RecordKey) -> dict[RecordKey, Any]:
        self._worked_out = {}
        return super()._writable(kind, key)

    def absorb(self, copy: "Scene") -> None:
        """Take over all that was done in a copy of this scene."""
        for (kind, key), record in copy.changes().items():
            self.drop(kind, *key) if record is None else self.put(record, *key)
        self.serial = copy.serial
        self.events += copy.events
        self.released |= copy.released
        self.happenings += copy.happenings

    def happen(
        self, name: str, event: str, before: int = 0, after: int = 0, rising: bool = False
    ) -> None:
        """Note something for the triggers, which fire once the line's own work is done."""
        at = self.clock + self.timer_delay
        self.happenings.append(Happening(name, event, at, before, after, rising))

    def put(self, record: object, *key: int | str) -> None:
        self.rules.tag_of(type(record))
        super().put(record, *key)

    def update(self, kind: type[Any], /, *key: int | str, **values: object) -> None:
        """Change some fields of a record, which starts from its defaults if it is new."""
        if strays := values.keys() - kind.__dataclass_fields__:
            raise GameError(f"there is no {kind.__name__}.{min(strays)} to update")
        self.put(replace(self.get(kind, *key), **values), *key)

    def new_id(self) -> int:
        self.serial += 1
        return self.serial

    @property
    def clock(self) -> int:
        return self.get(Round).clock

    def rounds(self, many: int) -> int:
        """Return the seconds in so many of this game's rounds."""
        return many * self.rules.round_seconds

    def duration(self, text: str) -> Duration:
        return parse_duration(text, self.rules.round_seconds)

    def spoken(self, seconds: int) -> str:
        """Write a length of time in words, as this game's rounds if it is a few of those."""
        return spoken(seconds, self.rules.round_seconds)

    # Who is here

    def every(self, kind: type[N], *, later: bool = False) -> list[N]:
        """List those of a kind that are in play, oldest first. `later` adds those that wait."""
        return [one for _, one in self.each(kind) if self._counts(one, later)]

    def look_up(self, kind: type[N], name: str, *, later: bool = False) -> N | None:
        wanted, everyone = slug(name), self.state.get(kind, {}).values()
        return next(
            (o for o in everyone if slug(o.name) == wanted and self._counts(o, later)), None
        )

    def _counts(self, one: Named, later: bool) -> bool:
        return not one.gone if later or self.sees_later else one.in_play

    def named(self, kind: type[N], name: str) -> N:
        if found := self.look_up(kind, name):
            return found
        raise unknown(self.rules.noun(kind), name, (one.name for one in self.every(kind)))

    def hacker(self, kind: type[N]) -> N:
        """Return the selected hacker."""
        if hacker := self.find(kind, self.get(Focus).hacker):
            return hacker
        raise Refusal("there is no hacker yet: add one first")

    def target(self, kind: type[N]) -> N:
        """Return the selected target."""
        if target := self.find(kind, self.get(Focus).target):
            return target
        raise Refusal("there is no target yet: add one first")

    def prefer_selected(self, targets: Sequence[int]) -> int | None:
        """Of these targets' ids, the selected one if it is among them, and otherwise the last."""
        selected = self.get(Focus).target
        return selected if selected in targets else next(reversed(targets), None)

    def in_order(self, kind: type[N]) -> list[N]:
        """Return the hackers in turn order."""
        place = {hacker: index for index, hacker in enumerate(self.get(TurnOrder).first)}
        return sorted(self.every(kind), key=lambda hacker: place.get(hacker.id, len(place)))

    def select(self, hacker: Named) -> None:
        """Select a hacker, and the target of any hack that they are in the middle of."""
        target = self.rules.engaged(self, hacker) or self.get(Focus).target
        self.put(Focus(hacker.id, target))

    def aim(self, target: Named) -> None:
        self.put(replace(self.get(Focus), target=target.id))

    # Chance and choice

    def roll(self, roll: Roll[T], why: str, *, secret: bool = False) -> T:
        """Get an outcome and log it. Make every refusal before the first roll."""
        outcome, faces, thrown = self.source.roll(roll, why, secret)
        event = Event(Account(why, roll.tell(outcome, faces, False)), None)
        if not secret:
            event = event._replace(
                players=Account(why, roll.tell(outcome, faces, True)),
                dice=roll.show(faces) if faces else (),
                called_dice=() if faces else roll.show_called(outcome),
                score=roll.score(outcome),
                in_short=roll.in_short(outcome),
                symbols=roll.symbols(outcome),
                thrown=thrown,
            )
        self.events.append(event)
        return outcome

    def seconds(self, span: str, why: str, *, secret: bool = False) -> int:
        """Return the seconds in a Span's value, rolling any dice in it."""
        length = self.duration(span.lstrip("+-"))
        pips = self.roll(Sum(*length.dice), why, secret=secret) if length.dice else 0
        return (length.fixed + pips * length.unit) * (-1 if span.startswith("-") else 1)

    def choice(self, name: str, given: T, question: str, options: Mapping[T, str]) -> T:
        """Return the value `given` for an `after` field, or ask for it if the line said `ask`."""
        if name not in self.open_choices:
            return given
        values = {written(value): value for value in options}
        if len(values) == 1:
            return next(iter(options))
        labels = {text: options[value] for text, value in values.items()}
        return values[self.source.choose(question, labels)]

    def decide(self, success: bool | None) -> None:
        """Give the action its `result` as soon as that is certain: odds look no further."""
        self.source.decided(bool(success))
        self.has_result = True
        rolls = [at for at, event in enumerate(self.events) if event.players and event.gm.working]
        for at in rolls[-1:]:
            self.events[at] = self.events[at]._replace(decided=True)
        self.put(Result(success))

    # The log

    def say(
        self,
        text: str,
        *,
        public: Public = ...,
        cue: Cue = "",
        banner: str = "",
        weight: Weight = "outcome",
    ) -> None:
        """Log an event. Players read the same, unless `public` gives other words or None."""
        told = text if public is ... else public
        players = Account(told) if told else None
        self.events.append(Event(Account(text), players, weight, cue, banner))

    def note(self, text: str, *, public: Public = ...) -> None:
        """Log an event that the screen makes plain by itself."""
        self.say(text, public=public, weight="quiet")

    def alert_gm(self) -> None:
        """Have the console call the GM's attention to the last event."""
        self.events[-1] = self.events[-1]._replace(alert=True)

    def finds(self, finding: str) -> None:
        """Log something that the hacker learns, which the table is given time to read."""
        self.events.append(Event(Account(finding=finding), Account(finding=finding)))

    def add_outcome(
        self, text: str, *, public: Public = ..., cue: Cue = "", banner: str = ""
    ) -> None:
        """Add an outcome to the last event, as "five dice" follows "15 against DC 15"."""
        last = self.events[-1]
        told = text if public is ... else public
        self.events[-1] = last._replace(
            gm=last.gm.with_outcome(text),
            players=last.players and last.players.with_outcome(told),
            cue=cue or last.cue,
            banner=banner or last.banner,
        )
