"""The players' view, which is all that the panel, buzzer, lamp and big display are told."""

from collections.abc import Sequence

from msgspec import Struct, structs

from hackdeck.rules import timers
from hackdeck.rules.checks_and_files import File
from hackdeck.rules.dice import Call, Check, Die, Shown, Symbols, notation
from hackdeck.rules.events import Account, Event, Weight
from hackdeck.rules.game import game_of
from hackdeck.rules.gauge import Gauge
from hackdeck.rules.records import Ending, Focus, Named, Round, Story
from hackdeck.rules.scene import Scene
from hackdeck.rules.summary import summary
from hackdeck.rules.verbs.turns import hackers
from hackdeck.table.choices import moves
from hackdeck.table.choices.go import go_move, likely_move, overview_of
from hackdeck.table.choices.hands import may_make
from hackdeck.table.choices.moves import Move
from hackdeck.table.item_views import (
    ItemView,
    PoolView,
    TimerView,
    open_items,
    open_pools,
    open_timers,
)
from hackdeck.table.play.action_runner import Wait
from hackdeck.table.play.bug_guard import or_else
from hackdeck.table.saves.game_file import Rolled as Rolled
from hackdeck.table.session import Session


class EndingView(Struct, frozen=True):
    won: bool
    text: str
    summary: tuple[str, ...]


class Seat(Struct, frozen=True):
    name: str
    badge: str
    selected: bool
    done: bool


class EventView(Struct, frozen=True):
    """The players' side of an Event. `text` is its entry in the log; `brief` is shorter."""

    who: str
    working: str
    outcome: str
    finding: str
    text: str
    brief: str
    weight: Weight
    cue: str
    banner: str
    dice: tuple[Shown, ...]
    score: str
    symbols: Symbols | None
    thrown: bool
    reveals: str
    why: str  # the same as `who` if this is a roll, and otherwise empty
    quiet: bool
    countdown: bool  # the dice are a pool's, each kept or lost
    item: str  # the name of the tracker or the check that it played
    before: Gauge | None  # the tracker that it changed, as it was
    after: Gauge | None
    called_dice: tuple[Shown, ...] = ()  # in place of `dice`, if a pool's loss was called


class Beat(Struct, frozen=True):
    """The public events of one change to the game. Beats are numbered one after another."""

    number: int
    events: tuple[EventView, ...]


class Question(Struct, frozen=True):
    """A waiting line. It wants either dice, by face or by `calls`, or one of `options`.

    It lists neither if the choice is the GM's, and the players hold the deck.
    """

    why: str
    after: str  # the line's last event so far
    notation: str
    wanted: tuple[Die, ...]
    entered: tuple[Shown, ...]
    begun: bool  # something has been entered for this line, which `roll back` would take back
    calls: tuple[Call, ...]  # none once a face is entered, which a call would overrule
    options: dict[str, str]
    naturals: dict[int, int]  # each total that tells the natural, which is 0 if no rule cares
    bonus: int = 0  # what a check adds to its dice
    against: str = ""  # what the dice must reach: "DC 15", or "DC ?" if that is secret


class View(Struct, frozen=True):
    game: str
    title: str
    intro: str
    round: int
    round_seconds: int
    clock: int
    hacker: str
    target: str
    seats: tuple[Seat, ...]
    status: str
    gauges: tuple[Gauge, ...]
    notes: tuple[str, ...]
    pools: tuple[PoolView, ...]
    go: Move
    suggested: Move | None  # the likeliest action, which `go` is too until one has been made
    chance: float | None  # of `go`, if the deck is set to show odds
    asking: Question | None
    recent: tuple[str, ...]
    beats: tuple[Beat, ...]
    revealed: tuple[str, ...]
    on_break: bool
    held: bool  # live timers wait for `continue`
    unsaved: bool
    items: tuple[ItemView, ...]  # the trackers and checks, with the pools among them
    files: tuple[str, ...]  # the names of those that can be read
    ending: EndingView | None
    handed_over: bool  # the players hold the deck
    last_rolls: tuple[Rolled, ...]  # those of the last move that rolled any dice
    symbols: Symbols  # those that the selected hacker has to spend
    timers: tuple[TimerView, ...] = ()


class Views:
    """Makes the players' view, and remakes only its timers while nothing else changes."""

    _view: View

    def __init__(self, session: Session) -> None:
        self._session = session
        self._spent: dict[int, float] = {}
        self._made_at: object = None

    def players(self) -> View:
        session = self._session
        now, spent = (session.revision, session.save_folder.trouble), session.history.real.spent
        if now != self._made_at or spent != self._spent:
            scene = session.scene()
            rest = self._view if now == self._made_at else _view(session, scene)
            self._view = structs.replace(rest, timers=open_timers(scene, session.on_break))
            self._made_at, self._spent = now, dict(spent)
        return self._view


def frozen(view: View) -> View:
    """Return a view that stays equal while live timers merely run on."""
    still = (structs.replace(t, left=0) if t.live and not t.paused else t for t in view.timers)
    return structs.replace(view, timers=tuple(still))


def _view(session: Session, scene: Scene) -> View:
    game, focus, now, story = game_of(scene), scene.get(Focus), scene.get(Round), scene.get(Story)
    overview, situation = overview_of(scene), session.situation(for_players=True)
    likely = likely_move(situation, overview)
    seats = tuple(
        Seat(one.name, _badge(scene, one), one.id == focus.hacker, one.id in now.done)
        for one in hackers(scene)
    )
    shown, ending, wait = open_items(situation), scene.find(Ending), session.runner.wait
    go, line = go_move(situation, likely, shown), session.runner.pending
    answerable = not line or may_make(situation, line.verb, line.args)
    return View(
        game=session.game,
        title=session.history.file.header.name,
        intro=story.intro,
        round=now.number,
        round_seconds=game.round_seconds,
        clock=now.clock,
        hacker=scene.get(game.hacker or Named, focus.hacker).name,
        target=scene.get(game.target or Named, focus.target).name,
        seats=seats,
        status=overview.status,
        gauges=overview.gauges,
        notes=overview.notes,
        pools=open_pools(scene),
        go=go,
        suggested=likely,
        chance=None if wait else or_else(lambda: moves.odds(situation, go), None, "odds"),
        asking=_asking(wait, answerable) if wait else None,
        recent=tuple(session.history.recent),
        beats=tuple(
            Beat(n, tuple(map(event_view, gathered(events)))) for n, events in session.beats
        ),
        revealed=story.revealed,
        on_break=session.on_break,
        held=any(
            t.id in scene.real.held and not (t.hidden or t.stopped) for _, t in timers.every(scene)
        ),
        unsaved=bool(session.save_folder.trouble),
        items=shown,
        files=tuple(file.name for file in scene.every(File)),
        ending=EndingView(ending.won, ending.text, summary(scene)) if ending else None,
        handed_over=session.handed_over,
        last_rolls=session.history.last_rolls,
        symbols=overview.symbols,
    )


def _badge(scene: Scene, hacker: Named) -> str:
    return or_else(lambda: game_of(scene).badge(scene, hacker), None, "a badge") or ""


def gathered(events: Sequence[Event]) -> list[Event]:
    """Tell of several unveilings of one kind in one event, in the place of the first."""
    told: dict[object, Event] = {}
    for place, event in enumerate(events):
        new = event.players or Account()
        key = new.who if event.cue == "unveil" else place
        if (first := told.get(key)) and (old := first.players):
            event = first._replace(players=old._replace(outcome=f"{old.outcome}, {new.outcome}"))
        told[key] = event
    return list(told.values())


def event_view(event: Event) -> EventView:
    told = event.players or Account()
    return EventView(
        *told,
        text=told.text,
        brief=told.brief,
        weight=event.weight,
        cue=event.cue,
        banner=event.banner,
        dice=event.dice,
        score=event.score,
        symbols=event.symbols,
        thrown=event.thrown,
        reveals=event.reveals,
        why=told.who if told.working else "",
        quiet=event.weight == "quiet",
        countdown=any(shown.fate in ("kept", "lost") for shown in event.dice),
        item=event.item,
        before=event.before,
        after=event.after,
        called_dice=event.called_dice,
    )


def _asking(wait: Wait, answerable: bool) -> Question:
    told = [event.players.brief for event in wait.so_far if event.players]
    dice, wanted = wait.roll.dice if wait.roll else (), tuple(wait.wanted.values())
    return Question(
        why=wait.why,
        after=told[-1] if told else "",
        notation=notation(wanted),
        wanted=wanted,
        entered=tuple(Shown(die, face) for die, face in zip(dice, wait.faces, strict=True) if face),
        begun=wait.begun,
        calls=wait.roll.calls() if wait.roll and not any(wait.faces) else (),
        options=dict(wait.options) if answerable else {},
        naturals=wait.roll.naturals_by_total() if isinstance(wait.roll, Check) else {},
        bonus=wait.roll.bonus if isinstance(wait.roll, Check) else 0,
        against=wait.roll.against() if wait.roll else "",
    )
