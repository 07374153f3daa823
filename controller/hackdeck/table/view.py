"""The players' view, which is all that the panel, buzzer, lamp and big display are told."""

from collections.abc import Iterable

from msgspec import Struct, structs

from hackdeck.rules import timers
from hackdeck.rules.dice import Call, Check, Die, Shown, Symbols, notation
from hackdeck.rules.events import Account, Event, Weight
from hackdeck.rules.game import Gauge, Overview, game_of
from hackdeck.rules.records import Focus, Named, Pool, Round, Story, Timer
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey
from hackdeck.rules.verbs.countdowns import BURNS, faces_for
from hackdeck.rules.verbs.turns import hackers, yet_to_go
from hackdeck.table.choices import moves
from hackdeck.table.choices.moves import Move
from hackdeck.table.choices.situation import Situation
from hackdeck.table.play.action_runner import Wait
from hackdeck.table.play.bug_guard import or_else
from hackdeck.table.session import Session

BROKEN = Overview("A bug hides this")


class TimerView(Struct, frozen=True):
    name: str
    left: float
    length: int
    live: bool
    paused: bool
    own: bool  # the GM made it, rather than a rule
    round_seconds: int


class PoolView(Struct, frozen=True):
    name: str
    size: int
    burns: int  # the lowest face that is lost
    faces: tuple[int, ...]  # what each die shows, and 0 for one that has no known face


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


class Beat(Struct, frozen=True):
    """The public events of one change to the game. Beats are numbered one after another."""

    number: int
    events: tuple[EventView, ...]


class Question(Struct, frozen=True):
    """A waiting line. It wants either dice, by face or by `calls`, or one of `options`."""

    why: str
    after: str  # the line's last event so far
    notation: str
    wanted: tuple[Die, ...]
    entered: tuple[Shown, ...]
    begun: bool  # something has been entered for this line, which `roll back` would take back
    calls: tuple[Call, ...]  # none once a face is entered, which a call would overrule
    options: dict[str, str]
    naturals: dict[int, int]  # each total that tells the natural, which is 0 if no rule cares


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
    suggested: Move | None  # the likeliest action, which `go` is too for a lone hacker
    chance: float | None  # of `go`, if the deck is set to show odds
    asking: Question | None
    recent: tuple[str, ...]
    beats: tuple[Beat, ...]
    revealed: tuple[str, ...]
    on_break: bool
    held: bool  # live timers wait for `continue`
    unsaved: bool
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
            self._view = structs.replace(rest, timers=_timers(scene, session.on_break))
            self._made_at, self._spent = now, dict(spent)
        return self._view


def _timers(scene: Scene, on_break: bool = False) -> tuple[TimerView, ...]:
    return tuple(
        timer_view(scene, key, timer, on_break)
        for key, timer in timers.every(scene)
        if not timer.hidden and (timer.loud or not timer.over)
    )


def timer_view(scene: Scene, key: RecordKey, timer: Timer, on_break: bool) -> TimerView:
    paused = timer.paused or (timer.live and (on_break or timer.id in scene.real.held))
    left, own = timers.remaining(scene, timer), key[0] == timers.OWN
    return TimerView(timer.name, left, timer.length, timer.live, paused, own, scene.rounds(1))


def overview_of(scene: Scene) -> Overview:
    focus = scene.get(Focus)
    if not (focus.hacker and focus.target):
        return Overview()
    return or_else(lambda: game_of(scene).overview(scene), BROKEN, "the overview")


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
    pools = tuple(
        PoolView(p.name, p.size, BURNS[p.speed], faces_for(p.size, p.faces))
        for p in scene.every(Pool)
    )
    go = go_move(situation, likely)
    wait = session.runner.wait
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
        pools=pools,
        go=go,
        suggested=likely,
        chance=None if wait else or_else(lambda: moves.odds(situation, go), None, "odds"),
        asking=_asking(wait) if wait else None,
        recent=tuple(session.history.recent),
        beats=tuple(Beat(n, tuple(map(event_view, events))) for n, events in session.beats),
        revealed=story.revealed,
        on_break=session.on_break,
        held=any(
            t.id in scene.real.held and not (t.hidden or t.paused) for _, t in timers.every(scene)
        ),
        unsaved=bool(session.save_folder.trouble),
    )


def _badge(scene: Scene, hacker: Named) -> str:
    return or_else(lambda: game_of(scene).badge(scene, hacker), None, "a badge") or ""


def likely_move(now: Situation, overview: Overview | None = None) -> Move | None:
    """Return the action that the game suggests for the selected hacker."""
    go = (overview or overview_of(now.scene)).go
    return or_else(lambda: moves.suggested(now, go), None, "a move") if go else None


def go_move(now: Situation, likely: Move | None) -> Move:
    """Return the move that the `go` button makes."""
    scene = now.scene
    if not (seats := hackers(scene)):
        return _free_go(scene)
    waiting = yet_to_go(scene)
    if len(seats) < 2 or not waiting:
        return likely or Move("End round", "end-round")
    if waiting[0].id != scene.get(Focus).hacker:
        return Move("Next hacker", "hacker", {"name": waiting[0].name})
    return Move("End turn", "end-turn")


def by_urgency(shown: Iterable[TimerView]) -> list[TimerView]:
    return sorted(shown, key=lambda timer: (not timer.left, timer.paused, timer.left))


def _free_go(scene: Scene) -> Move:
    """Choose `go` for free play. If no round is needed, it works or clears the nearest timer."""
    pools, shown = scene.every(Pool), _timers(scene)
    by_rounds = any(p.size for p in pools) or any(t.left and not t.live for t in shown)
    if by_rounds or not (pools or shown):
        return Move("End round", "end-round")
    timer = next(iter(by_urgency(shown)), None)
    if not (timer and timer.left):
        return Move("Clear", "cancel", {"name": timer.name if timer else pools[0].name})
    verb = "resume" if timer.paused else "pause"
    return Move(verb.capitalize(), verb, {"name": timer.name})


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
    )


def _asking(wait: Wait) -> Question:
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
        options=dict(wait.options),
        naturals=wait.roll.naturals_by_total() if isinstance(wait.roll, Check) else {},
    )
