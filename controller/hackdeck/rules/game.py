"""How a game declares itself: its actions, its facts and what the players see of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self, get_type_hints

from hackdeck.rules.dice import Symbols
from hackdeck.rules.facts import Fact
from hackdeck.rules.fields import Field, Flag, Several, Span, Text, declared, fields_of
from hackdeck.rules.gauge import Gauge
from hackdeck.rules.migrations import Migration, Upgrade
from hackdeck.rules.parser import Command
from hackdeck.rules.records import (
    LONGEST_TEXT,
    Ending,
    Focus,
    GameError,
    Moved,
    Named,
    Remembered,
)
from hackdeck.rules.refusal import Refusal, SecretRefusal, unknown
from hackdeck.rules.scene import Rules, Scene
from hackdeck.rules.state import RecordKey
from hackdeck.rules.words import script_name, written

ASK = "ask"
_DECK_VERBS = """
    advance assume break call-response cancel check choose clock code continue drop-trigger
    end-round end-scene end-turn enter extend file finish fire-trigger game games hacker hand-over
    help hold load log odds open order pause pool press redo remove rename resume reveal roll
    screenshot serial set setting show signal signalled story take-back target tension tick timer
    try undo unveil usage wait when
"""
RESERVED = frozenset(_DECK_VERBS.split())  # no action of a game may have one of these names
# Who takes an action: the selected hacker, whoever defends the target, or the GM as referee.
Side = Literal["hacker", "defender", "gm"]


class Action:
    """A verb of the script language. Its `needs` refuses it early, whatever its values are."""

    def __init__(
        self,
        name: str,
        label: str,
        rule: Callable[..., None],
        fields: Sequence[Field],
        summary: str,
        needs: Callable[[Scene], object] | None = None,
        decides: bool = False,
        secret_odds: Callable[[Scene], bool] = lambda scene: False,
        side: Side = "hacker",
        names_difficulty: bool = False,
        more: bool = False,
    ) -> None:
        self.name, self.label, self.rule, self.summary = name, label, rule, summary
        self.needs, self.decides, self.secret_odds = needs, decides, secret_odds
        self.side, self.names_difficulty, self.more = side, names_difficulty, more
        self.fields = {field.name: field for field in fields}

    @property
    def takes_the_turn(self) -> bool:
        """Is it a hacker's move, after which `go` ends their turn?"""
        return self.side == "hacker" and self.decides and self.name not in RESERVED

    def field(self, name: str) -> Field:
        if name not in self.fields:
            raise unknown(f"{self.name} field", name, self.fields)
        return self.fields[name]

    def asked(self, scene: Scene) -> list[Field]:
        """Return the fields that a form asks about in this scene."""
        listed = (field for field in self.fields.values() if not field.hint("unlisted"))
        return [field for field in listed if not (when := field.hint("when")) or scene.once(when)]

    def named_args(self, command: Command) -> dict[str, str]:
        """Return a command's values by name. Its bare words go to the first field, and then to
        any that are marked `bare`.
        """
        args, words = dict(command.args), list(command.words)
        bare = (f for place, f in enumerate(self.fields.values()) if not place or f.hint("bare"))
        for field in bare:
            if not words or field.name in args:
                break
            takes_rest = isinstance(field.kind, Several | Span) or field.hint("bare") == "rest"
            many, joint = len(words) if takes_rest else 1, isinstance(field.kind, Several)
            args[field.name], words = ("," if joint else " ").join(words[:many]), words[many:]
        if words:
            how = ": write values as name=value, and put double quotes round a name with spaces"
            advice = how if len(words) < len(command.words) else ""
            raise Refusal(f'{self.name} does not know what "{words[0][:40]}" is for{advice}')
        return {name: args[name] for name in args if name not in command.args} | dict(command.args)

    def require(self, scene: Scene, args: Mapping[str, str]) -> None:
        """Refuse the arguments if a field that has no default is missing."""
        for field in self.fields.values():
            if field.required and field.name not in args:
                options = ", ".join(field.kind.options(scene))
                typed = f"{self.name} needs {field.name}={options and ' one of ' + options}"
                raise Refusal(f"{field.label} is missing", typed=typed)

    def parse(self, scene: Scene, args: Mapping[str, str]) -> dict[str, Any]:
        """Parse each argument, and return the values by their names in Python."""
        given = ((self.field(name), text) for name, text in args.items())
        return {field.attribute: field.parse(text, scene) for field, text in given}

    def run(self, scene: Scene, args: Mapping[str, str]) -> None:
        given = [(self.field(name), text) for name, text in args.items()]
        later = frozenset(f.name for f, text in given if f.hint("after") and text == ASK)
        if scene.find(Ending) and self.name not in ("setting", "signal"):
            raise Refusal("the scene has ended: undo that, or begin another")
        if self.needs:
            self.needs(scene)
        values = self.parse(scene, {name: text for name, text in args.items() if name not in later})
        self.require(scene, args)
        scene.open_choices = later
        focus, clock = scene.get(Focus), scene.clock
        self.rule(scene, **values)
        if self.decides and not scene.has_result:
            scene.decide(True)
        if any(event.players for event in scene.events):  # or the next form would show a secret
            if self.takes_the_turn:
                scene.put(Moved(focus.target, clock), focus.hacker)
            for field, _ in given:
                if field.hint("remember"):
                    memory = Remembered(written(values[field.attribute]))
                    scene.put(memory, *self._memory(scene, field))

    def opening_args(self, scene: Scene) -> dict[str, str]:
        """Return what a menu sends unless it is told otherwise."""
        args = {}
        for field in self.fields.values():
            if field.hint("after"):
                args[field.name] = ASK
            elif field.required and "start" in field.kind.hints:
                args[field.name] = str(field.hint("start"))
            elif field.required and (options := field.kind.options(scene)):
                args[field.name] = next(iter(options))
        return args | self.remembered(scene)

    def remembered(self, scene: Scene) -> dict[str, str]:
        """Return the last value in this game of each remembered field that matters now."""
        fields = (field for field in self.fields.values() if field.hint("remember"))
        found = ((f, scene.find(Remembered, *self._memory(scene, f))) for f in fields)
        return {f.name: memory.value for f, memory in found if memory and f in self.asked(scene)}

    def _memory(self, scene: Scene, field: Field) -> RecordKey:
        return (self.name, field.name, getattr(scene.get(Focus), field.hint("remember"), 0))


def action(
    label: str,
    *,
    needs: Callable[[Scene], object] | None = None,
    decides: bool = True,
    secret_odds: Callable[[Scene], bool] = lambda scene: False,
    side: Side = "hacker",
    names_difficulty: bool = False,
    more: bool = False,
) -> Callable[[Callable[..., None]], Action]:
    """Declare an action from a function whose keyword-only parameters are annotated with Kinds.

    Its docstring is the help. One that `decides` nothing itself counts as a success; pass False
    for bookkeeping that should leave `result` alone. Players see no odds while `secret_odds`
    is true. With `names_difficulty`, menus add to its label the number that its check is against.
    With `more`, the panel folds it away among those that are seldom wanted.
    """

    def declare(rule: Callable[..., None]) -> Action:
        fields = declared(get_type_hints(rule, include_extras=True), rule.__kwdefaults__ or {})
        _, *parameters = signature(rule).parameters.values()
        for parameter in parameters:
            if parameter.kind != parameter.KEYWORD_ONLY or not any(
                f.attribute == parameter.name for f in fields
            ):
                raise GameError(
                    f"{parameter.name} of {rule.__name__} must follow a *, and be annotated with a"
                    " kind, as in Annotated[int, Number(0, 9)]"
                )
        summary = " ".join((rule.__doc__ or "").split())
        name = script_name(rule.__name__)
        rest = (needs, decides, secret_odds, side, names_difficulty, more)
        return Action(name, label, rule, fields, summary, *rest)

    return declare


class Suggestion(NamedTuple):
    """The likely next move. If the action's first choice is left out, its options are offered.

    `go` makes it, unless it is a hacker's action that decides and they have made one this turn.
    With `prompt`, the deck offers its options by itself after a roll.
    """

    label: str
    verb: str
    args: Mapping[str, str] = {}
    prompt: bool = False


class Overview(NamedTuple):
    """The selected hacker's position, as players may know it. It must hold no secret."""

    status: str = ""
    gauges: tuple[Gauge, ...] = ()  # the one that matters most comes first
    notes: tuple[str, ...] = ()  # effects in force
    go: Suggestion | None = None  # None: end the turn
    symbols: Symbols = ()  # those that are in hand, to spend on options that have a cost


Later = Annotated[bool, Flag(more=True, label="For later")]


@dataclass(frozen=True)
class BaseTarget(Named):
    """What every game's target has. A game's own target class inherits from it."""

    secret: Annotated[bool, Flag()] = False
    response: Annotated[str, Span(more=True)] = "0"
    reveal: Annotated[str, Text(LONGEST_TEXT, more=True)] = ""
    later: Later = False

    def refusal(self, reason: str, vague: str | None = None) -> Refusal:
        """A refusal that gives this target's values away. If those are secret, players read `vague`
        when it is given, and menus offer the action all the same.
        """
        return SecretRefusal(reason, vague) if self.secret else Refusal(reason)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Rules):
    """A whole game: its rules, and how the deck presents them."""

    title: str
    target: type[BaseTarget] | None = None
    actions: Sequence[Action] = ()
    facts: Sequence[Fact] = ()
    calls: Sequence[str] = ()  # the names of its own rolls' calls, which any line may then give
    overview: Callable[[Scene], Overview] = lambda scene: Overview()  # needs a hacker and a target
    badge: Callable[[Scene, Any], str | None] = lambda scene, hacker: None  # a word on a hacker
    fixes: Callable[[Scene], Sequence[Suggestion]] = lambda scene: ()  # the likeliest overrulings
    defends: Callable[[Any], bool] = lambda hacker: False  # whether the GM plays this hacker
    pack: Callable[[Scene, Any], Sequence[Any]] | None = None  # the records that a hacker keeps
    unpack: Callable[[Scene, Any, Sequence[Any]], str] | None = None  # gives words for the GM
    menu_place: int = 100  # games are listed by this, and then by title
    folder: Path | None = None  # where its scenario files are; the deck fills this in
    migrations: Sequence[Migration] = ()  # oldest first; only ever add to the end

    @property
    def version(self) -> int:
        return 1 + len(self.migrations)

    def upgrade_from(self, version: int) -> Upgrade:
        hacker_tag = self.tag_of(self.hacker) if self.hacker else None
        return Upgrade(self.migrations[version - 1 :], hacker_tag)

    def checked(self) -> Self:
        """Return the game itself, or raise a GameError that names a mistake in it."""
        kinds = {"hacker": (self.hacker, Named), "target": (self.target, BaseTarget)}
        for role, (kind, base) in kinds.items():
            if not (kind and issubclass(kind, base)):
                raise GameError(f"its {role}= must be a record that inherits {base.__name__}")
        for kind in filter(None, (self.hacker, self.target, self.assumed, *self.entries)):
            self.tag_of(kind)
            if lacking := [field.name for field in fields_of(kind) if field.default is MISSING]:
                raise GameError(f"{kind.__name__}.{lacking[0]} needs a default")
        if strays := [one for one in self.actions if not isinstance(one, Action)]:
            raise GameError(f"{strays[0]} is among its actions, but is not marked @action")
        for what, names in (
            ("records have the tag", list(self.records.values())),
            ("actions are called", [one.name for one in self.actions]),
            ("facts are called", ["result", *(one.name for one in self.facts)]),
        ):
            if twice := [name for name in names if names.count(name) > 1]:
                raise GameError(f'two {what} "{twice[0]}"')
        if taken := [one.name for one in self.actions if one.name in RESERVED]:
            raise GameError(f'an action cannot be called "{taken[0]}", which is one of the deck\'s')
        if not (isinstance(self.round_seconds, int) and self.round_seconds > 0):
            raise GameError("round_seconds must be a whole number of seconds, and at least 1")
        if bool(self.pack) != bool(self.unpack):
            raise GameError("it needs both pack= and unpack=, or neither")
        if not all(isinstance(one, Migration) for one in self.migrations):
            raise GameError("each of its migrations must come from a function of api.migrations")
        if not all(one.roster for one in self.upgrade_from(1).of_hackers):
            raise GameError("change_fields of its hacker needs roster=, to change the roster too")
        return self


def game_of(scene: Scene) -> Game:
    assert isinstance(scene.rules, Game)
    return scene.rules
