"""The table: every line goes through here, whichever way it arrived."""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import TypeVar

from hackdeck.rules import timers
from hackdeck.rules.answers import Cups
from hackdeck.rules.dice import notation
from hackdeck.rules.events import Event
from hackdeck.rules.foresight import Path as Lookahead
from hackdeck.rules.games import FIRST, GAMES, game_named
from hackdeck.rules.lengths import whole
from hackdeck.rules.records import Pool, Story
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import RealTime, Scene
from hackdeck.rules.state import State
from hackdeck.rules.verbs import verbs_of
from hackdeck.rules.verbs.overrule import read_facts
from hackdeck.table.bugs import or_else
from hackdeck.table.commands import CHANGES, QUERIES, Reply, act
from hackdeck.table.game_file import Header, Line, Step
from hackdeck.table.history import History
from hackdeck.table.lines import Command, parse_line
from hackdeck.table.play import Play
from hackdeck.table.roster import roster
from hackdeck.table.settings import Settings
from hackdeck.table.shelf import Shelf
from hackdeck.table.situation import Situation
from hackdeck.table.vault import SaveError

__all__ = ["Reply", "Table"]

T = TypeVar("T")
log = logging.getLogger(__name__)
BACKLOG = 1000  # how many beats a reader of the web's events may fall behind and miss none


class Table:
    """Saves and resumes in `folder`, if there is one. A `seed` makes the deck's dice repeatable."""

    def __init__(self, folder: Path | None = None, seed: int | None = None) -> None:
        self.shelf = Shelf(folder)
        self.scenario_folder = folder / "scenarios" if folder else None
        self.settings = self.shelf.note("settings", Settings, Settings())
        self.dice_attached = False  # a pad or a reader is on the dice port
        self.on_break = False
        self.revision = 0  # counts changes, secret ones too, so it is the GM's alone
        self.beat = 0  # counts the changes that players saw
        self.beats: deque[tuple[int, list[Event]]] = deque(maxlen=4)
        self.backlog: deque[tuple[int, list[Event]]] = deque(maxlen=BACKLOG)  # without their dice
        self.overheard: list[Event] | None = None  # if a list, it gathers every event
        cups = [SystemRandom() if seed is None else Random(f"{cup} {seed}") for cup in range(2)]
        self._cups = Cups(*cups)
        try:
            self.open(self.shelf.note("current", int, 0) or self.shelf.newest())
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("a bug stopped the last game from opening")
            self.begin(FIRST)

    @property
    def number(self) -> int:
        """The number under which the game in play is saved."""
        return self.shelf.current

    @property
    def history(self) -> History:
        return self.play.history

    @property
    def game(self) -> str:
        return self.history.file.header.game

    @property
    def real_dice(self) -> bool:
        return self.settings.dice == "real" or (self.settings.dice == "auto" and self.dice_attached)

    def scene(self) -> Scene:
        """A draft of the game as it stands, for reading."""
        return self.history.scene()

    def situation(self, *, for_players: bool, game: str = "") -> Situation:
        """What moves and forms are made from: the game in play, or the start of a new `game`."""
        if game:
            known = partial(roster, self.shelf, game)
            blank = Scene(game_named(game), {}, Lookahead(), RealTime({}, frozenset()), 0, known)
            return Situation(blank, verbs_of(game), self.settings, None, for_players)
        busy = self.play.busy() if self.play.wait else None
        return Situation(self.scene(), self.play.verbs, self.settings, busy, for_players)

    def run(self, line: str | Command, *, files: bool = True, typed: bool = True) -> Reply:
        """Play a line and reply with the GM's view. Without `files`, no line may name a path.

        A line that was not `typed`, but sent by a form, is refused in the form's own words.
        """
        try:
            command = parse_line(line) if isinstance(line, str) else line
            if command and command.verb == "load" and not files:
                raise Refusal("load reads a file by its path, which is not allowed from here")
            return self.reply(**self.do(command or Command("show")))
        except Refusal as why:
            return self.reply(ok=False, error=str(why) if typed else why.reason)

    def do(self, command: Command) -> Reply:
        """Play a command, or raise Refusal. Gives only what this command adds to a reply."""
        if command.verb in QUERIES:
            return self._guarded(lambda: QUERIES[command.verb](self, command))
        events = self.change(lambda: CHANGES.get(command.verb, act)(self, command))
        return {"events": [event.text for event in events]}

    def change(self, work: Callable[[], list[Event]]) -> list[Event]:
        """Do something that changes the game, and let the table see its events."""
        events = self._guarded(work)
        self.revision += 1
        if self.overheard is not None:
            self.overheard += events
        if seen := [event for event in events if event.players]:
            self.beat += 1
            self.beats.append((self.beat, seen))
            self.backlog.append((self.beat, [event._replace(dice=()) for event in seen]))
        return events

    def reply(self, **more: object) -> Reply:
        scene, wait = self.scene(), self.play.wait
        unknown: Reply = {}
        reply: Reply = {
            "ok": True,
            "facts": or_else(lambda: read_facts(scene), unknown, "the facts"),
            "clock": scene.clock,
            "timers": {t.name: whole(timers.remaining(scene, t)) for _, t in timers.every(scene)},
            "pools": {pool.name: pool.size for pool in scene.every(Pool)},
            "waiting": notation(wait.wanted.values()) if wait and wait.roll else None,
            "events": [],
        }
        if wait and wait.options:
            reply["choices"] = list(wait.options)
        if trouble := self.shelf.trouble:
            reply["unsaved"] = trouble
        return reply | more

    def pass_time(self, seconds: float) -> None:
        if self.on_break or not self.history.ticking:
            return
        try:
            if events := self._guarded(lambda: self.history.pass_time(seconds)):
                self.change(lambda: events + self.play.recheck())
        except Refusal as why:
            log.error("%s", why)

    def load(self, source: Path | bytes, name: str) -> list[Event]:
        """Begin a game from a scenario file."""
        from hackdeck.table.scenarios import read_scenario

        scenario = read_scenario(source, name, self._cups, partial(roster, self.shelf))
        return self.begin(scenario.game, scenario.scene.state, scenario.scene.serial)

    def close(self) -> None:
        with suppress(Refusal):
            self._guarded(self.history.checkpoint)
        self.shelf.close()

    def _guarded(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except Refusal:
            raise
        except SaveError as why:
            self._rescue(why)
            raise Refusal(
                f"{why}; the game goes on in a new file, without its undo steps"
            ) from None
        except Exception as error:
            log.exception("a bug stopped a line")
            reason = f"a bug stopped that ({type(error).__name__}); the game stands as before"
            raise Refusal(reason) from None

    # Games

    def begin(self, game: str, state: State | None = None, serial: int = 0) -> list[Event]:
        state = state or {}
        story = state.get(Story, {}).get((), Story())
        title = story.title
        text = f"New game: {title or GAMES[game]}" + (story.intro and f". {story.intro}")
        self._leave()
        self._begin(Header(game, int(time.time()), title, serial=serial), state, text)
        return [Event.plain(text)]

    def open(self, saved_as: int) -> None:
        self._leave()
        self._open(saved_as)

    def _leave(self) -> None:
        if self.number:
            self.history.checkpoint()

    def _begin(self, header: Header, state: State, text: str) -> None:
        records = {(kind, key): r for kind, all_ in state.items() for key, r in all_.items()}
        saved_as, file = self.shelf.new_game(header)
        file.save(header, records, [Step(0, [Line(1, text, True)], {})])
        self._open(saved_as)

    def _open(self, saved_as: int) -> None:
        try:
            play = Play(History(self.shelf.game(saved_as), self.shelf), self._cups)
            self.shelf.pick(saved_as)
        except SaveError as why:
            if saved_as == self.number:
                raise
            raise Refusal(self.shelf.discard(saved_as, why)) from None
        self.play, self.on_break = play, False

    def _rescue(self, why: SaveError) -> None:
        """The file went bad beneath a game: carry what is in memory over to a new one."""
        scene, old, on_break = self.scene(), self.history.file.header, self.on_break
        for key, timer in timers.every(scene):
            scene.put(replace(timer, budget=timer.budget - scene.real.spent.get(timer.id, 0)), *key)
        header = Header(old.game, old.began, old.title, serial=scene.serial, pending=old.pending)
        self.shelf.discard(self.number, why)
        self._begin(header, scene.state, "The game goes on in a new file")
        self.history.release(but=scene.real.held)
        self.on_break = on_break
        self.revision += 1
