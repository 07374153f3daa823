"""The one door by which a game reaches players: the panel, buzzer, lamp and big display."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from hackdeck.rules import timers
from hackdeck.rules.dice import Call, Die, Shown, Symbols, notation
from hackdeck.rules.events import Account, Event, Weight
from hackdeck.rules.game import Board, Gauge, Suggestion
from hackdeck.rules.games import GAMES
from hackdeck.rules.records import Focus, Named, Pool, Round, Story
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.countdowns import BURNS, faces_for
from hackdeck.rules.verbs.turns import hackers, yet_to_go
from hackdeck.table.bugs import or_else
from hackdeck.table.odds import public_chance
from hackdeck.table.play import Wait
from hackdeck.table.table import Table

BROKEN = Board("A bug hides this")


class TimerView(Struct, frozen=True):
    name: str
    left: float
    length: int
    live: bool
    paused: bool
    own: bool  # the GM made it, rather than a rule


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


class Happening(Struct, frozen=True):
    """The players' side of an Event. `text` is its line of the log; `brief` is shorter."""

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
    """What one line made happen. Numbers rise by one."""

    number: int
    events: tuple[Happening, ...]


class Asking(Struct, frozen=True):
    """A waiting line. It wants either dice, by face or by `calls`, or one of `options`."""

    why: str
    after: str  # the line's last event so far
    notation: str
    wanted: tuple[Die, ...]
    entered: tuple[Shown, ...]
    begun: bool  # something has been entered for this line, which `roll back` would take back
    calls: tuple[Call, ...]
    options: dict[str, str]


class View(Struct, frozen=True):
    game: str
    title: str
    intro: str
    round: int
    clock: int
    hacker: str
    target: str
    seats: tuple[Seat, ...]
    status: str
    gauges: tuple[Gauge, ...]
    notes: tuple[str, ...]
    pools: tuple[PoolView, ...]
    go: Suggestion
    suggested: Suggestion | None
    chance: float | None  # of `go`, if the deck is set to show odds
    asking: Asking | None
    recent: tuple[str, ...]
    beats: tuple[Beat, ...]
    revealed: tuple[str, ...]
    on_break: bool
    held: bool  # live timers wait for `continue`
    unsaved: bool
    timers: tuple[TimerView, ...] = ()


class Views:
    """Makes the players' view of a table, redoing only the timers while nothing else changes."""

    _view: View

    def __init__(self, table: Table) -> None:
        self._table = table
        self._spent: dict[int, float] = {}
        self._made_at: object = None

    def players(self) -> View:
        table = self._table
        now, spent = (table.revision, table.shelf.trouble), table.history.real.spent
        if now != self._made_at or spent != self._spent:
            scene = table.scene()
            rest = self._view if now == self._made_at else _view(table, scene)
            self._view = structs.replace(rest, timers=_timers(table, scene))
            self._made_at, self._spent = now, dict(spent)
        return self._view

    @staticmethod
    def differ(one: View, other: View) -> bool:
        """Is there more between two views than live timers running on?"""
        return _stilled(one) != _stilled(other)


def _timers(table: Table, scene: Scene) -> tuple[TimerView, ...]:
    clock, held = scene.clock, scene.real.held
    return tuple(
        TimerView(
            timer.name,
            timers.remaining(scene, timer, clock),
            timer.length,
            timer.live,
            timer.paused or (timer.live and (table.on_break or timer.id in held)),
            key[0] == timers.OWN,
        )
        for key, timer in timers.every(scene)
        if not timer.hidden and (timer.loud or not timer.over)
    )


def _stilled(view: View) -> View:
    still = (structs.replace(t, left=0) if t.live and not t.paused else t for t in view.timers)
    return structs.replace(view, timers=tuple(still))


def _view(table: Table, scene: Scene) -> View:
    game, focus, now, story = scene.game, scene.get(Focus), scene.get(Round), scene.get(Story)
    hacker = scene.find(game.hacker, focus.hacker) if game.hacker else None
    target = scene.find(game.target, focus.target) if game.target else None
    board = (
        or_else(lambda: game.board(scene), BROKEN, "the board") if hacker and target else Board()
    )
    seats = tuple(
        Seat(one.name, _badge(scene, one), one.id == focus.hacker, one.id in now.done)
        for one in hackers(scene)
    )
    pools = tuple(
        PoolView(p.name, p.size, BURNS[p.speed], faces_for(p.size, p.faces))
        for p in scene.every(Pool)
    )
    go = _go(scene, board, len(seats)) if seats else _free_go(pools, _timers(table, scene))
    show_odds = table.settings.odds and not table.play.wait
    return View(
        game=table.game,
        title=story.title or GAMES[table.game],
        intro=story.intro,
        round=now.number,
        clock=now.clock,
        hacker=hacker.name if hacker else "",
        target=target.name if target else "",
        seats=seats,
        status=board.status,
        gauges=board.gauges,
        notes=board.notes,
        pools=pools,
        go=go,
        suggested=board.go,
        chance=_chance(table, scene, go) if show_odds else None,
        asking=_asking(table.play.wait) if table.play.wait else None,
        recent=tuple(table.history.recent),
        beats=tuple(Beat(n, tuple(map(happening, events))) for n, events in table.beats),
        revealed=story.revealed,
        on_break=table.on_break,
        held=any(
            t.id in scene.real.held and not (t.hidden or t.paused) for _, t in timers.every(scene)
        ),
        unsaved=bool(table.shelf.trouble),
    )


def _badge(scene: Scene, hacker: Named) -> str:
    return or_else(lambda: scene.game.badge(scene, hacker), None, "a badge") or ""


def _chance(table: Table, scene: Scene, go: Suggestion) -> float | None:
    return or_else(lambda: public_chance(scene, table.play.verbs[go.verb], go.args), None, "odds")


def _go(scene: Scene, board: Board, seats: int) -> Suggestion:
    waiting = yet_to_go(scene)
    if seats < 2 or not waiting:
        return board.go or Suggestion("End round", "end-round")
    if waiting[0].id != scene.get(Focus).hacker:
        return Suggestion("Next hacker", "hacker", {"name": waiting[0].name})
    return Suggestion("End turn", "end-turn")


def by_urgency(shown: Iterable[TimerView]) -> list[TimerView]:
    return sorted(shown, key=lambda timer: (not timer.left, timer.paused, timer.left))


def _free_go(pools: Sequence[PoolView], shown: Sequence[TimerView]) -> Suggestion:
    """With nothing for a round to change, `go` works the nearest timer, or clears what is over."""
    by_rounds = any(p.size for p in pools) or any(t.left and not t.live for t in shown)
    if by_rounds or not (pools or shown):
        return Suggestion("End round", "end-round")
    timer = next(iter(by_urgency(shown)), None)
    if not (timer and timer.left):
        return Suggestion("Clear", "cancel", {"name": (timer or pools[0]).name})
    verb = "resume" if timer.paused else "pause"
    return Suggestion(verb.capitalize(), verb, {"name": timer.name})


def happening(event: Event) -> Happening:
    told = event.players or Account()
    return Happening(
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


def _asking(wait: Wait) -> Asking:
    told = [event.public for event in wait.so_far if event.public]
    dice, wanted = wait.roll.dice if wait.roll else (), tuple(wait.wanted.values())
    return Asking(
        why=wait.why,
        after=told[-1] if told else "",
        notation=notation(wanted),
        wanted=wanted,
        entered=tuple(Shown(die, face) for die, face in zip(dice, wait.faces, strict=True) if face),
        begun=wait.begun,
        calls=wait.roll.calls() if wait.roll else (),
        options=dict(wait.options),
    )
