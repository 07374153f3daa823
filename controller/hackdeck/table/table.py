"""The table: every line goes through here, whichever way it arrived."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, TypeVar

from hackdeck.rules import timers
from hackdeck.rules.answers import Cups
from hackdeck.rules.dice import notation
from hackdeck.rules.events import Event
from hackdeck.rules.fields import fields_of
from hackdeck.rules.game import Action
from hackdeck.rules.games import FIRST, GAMES, game_named
from hackdeck.rules.lengths import whole
from hackdeck.rules.records import Pool, Story
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import State
from hackdeck.rules.verbs.overrule import read_facts
from hackdeck.rules.words import slug
from hackdeck.table import roster
from hackdeck.table.game_file import Line, Step
from hackdeck.table.history import History
from hackdeck.table.lines import Command, nothing_more, number, numbers, only_word, parse_line
from hackdeck.table.odds import odds
from hackdeck.table.play import Play
from hackdeck.table.settings import Settings
from hackdeck.table.shelf import Shelf, new_header
from hackdeck.table.vault import SaveError

T = TypeVar("T")
Reply = dict[str, Any]
log = logging.getLogger(__name__)


class Table:
    """Saves and resumes in `folder`, if there is one. A `seed` makes the deck's dice repeatable."""

    def __init__(self, folder: Path | None = None, seed: int | None = None) -> None:
        self.shelf = Shelf(folder)
        self.scenario_folder = folder / "scenarios" if folder else None
        self.settings = self.shelf.note("settings", Settings, Settings())
        self.pad_attached = False
        self.on_break = False
        self.revision = 0  # counts changes, secret ones too, so it is the GM's alone
        self.beat = 0  # counts the changes that players saw
        self.beats: deque[tuple[int, list[Event]]] = deque(maxlen=4)
        self.overheard: list[Event] | None = None  # if a list, it gathers every event
        self.number = 0
        cups = [SystemRandom() if seed is None else Random(f"{cup} {seed}") for cup in range(2)]
        self._cups = Cups(*cups)
        try:
            self._open(self.shelf.note("current", int, 0) or self.shelf.newest())
        except Refusal:
            self._begin(FIRST)

    @property
    def history(self) -> History:
        return self.play.history

    @property
    def game(self) -> str:
        return self.history.file.header.game

    @property
    def real_dice(self) -> bool:
        return self.settings.dice == "real" or (self.settings.dice == "auto" and self.pad_attached)

    def scene(self) -> Scene:
        """A draft of the game as it stands, for reading."""
        return self.history.scene()

    def run(self, line: str | Command, *, files: bool = True) -> Reply:
        """Play a line and reply with the GM's view. Without `files`, no line may name a path."""
        try:
            command = parse_line(line) if isinstance(line, str) else line
            if command and command.verb == "load" and not files:
                raise Refusal("load reads a file by its path, which is not allowed from here")
            return self.reply(**self.do(command or Command("show")))
        except Refusal as why:
            return self.reply(ok=False, error=str(why))

    def do(self, command: Command) -> Reply:
        """Play a command, or raise Refusal. Gives only what this command adds to a reply."""
        if command.verb in _QUERIES:
            return self._guarded(lambda: _QUERIES[command.verb](self, command))
        events = self.change(lambda: _CHANGES.get(command.verb, Table._act)(self, command))
        return {"events": [event.text for event in events]}

    def change(self, work: Callable[[], list[Event]]) -> list[Event]:
        """Do something that changes the game, and let the table see its events."""
        events = self._guarded(work)
        self.revision += 1
        if self.overheard is not None:
            self.overheard += events
        if seen := [event for event in events if event.public]:
            self.beat += 1
            self.beats.append((self.beat, seen))
        return events

    def reply(self, **more: object) -> Reply:
        scene, wait = self.scene(), self.play.wait
        reply: Reply = {
            "ok": True,
            "facts": read_facts(scene),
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

        scenario = read_scenario(source, name, self._cups)
        return self._begin(scenario.game, scenario.scene.state, scenario.scene.serial)

    def close(self) -> None:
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

    def _begin(self, game: str, state: State | None = None, serial: int = 0) -> list[Event]:
        records = {
            (kind, key): r for kind, all_ in (state or {}).items() for key, r in all_.items()
        }
        header = new_header(game, records.get((Story, ()), Story()).title, serial)
        text = f"New game: {header.title or GAMES[game]}"
        saved_as, file = self.shelf.new_game(header)
        file.save(header, records, Step(0, [Line(1, text, True)], {}))
        self._open(saved_as)
        return [Event(text, text)]

    def _open(self, saved_as: int) -> None:
        try:
            if self.number:
                self.history.checkpoint()
            play = Play(History(self.shelf.game(saved_as)), self._cups)
        except SaveError as why:
            self.shelf.discard(saved_as, why)
            raise Refusal(self.shelf.notices[-1]) from None
        if self.number not in (0, saved_as):
            self.shelf.put_back(self.number)
        self.play, self.number, self.on_break = play, saved_as, False
        self.shelf.keep("current", saved_as)

    def _rescue(self, why: SaveError) -> None:
        """The file went bad beneath a game: carry what is in memory over to a new one."""
        scene, game = self.scene(), self.game
        running = {timer.id for timer in self.history.ticking}
        for key, timer in timers.every(scene):
            scene.put(replace(timer, budget=timer.budget - scene.real.spent.get(timer.id, 0)), *key)
        self.shelf.discard(self.number, why)
        self.number = 0
        self._begin(game, scene.state, scene.serial)
        if running:
            self.history.release()
        self.revision += 1

    def _game(self, command: Command) -> list[Event]:
        name = only_word(command, f"one of {', '.join(GAMES)}")
        game_named(name)
        return self._begin(slug(name))

    def _load(self, command: Command) -> list[Event]:
        path = Path(only_word(command, "the path of a scenario file"))
        return self.load(path, path.name)

    def _reopen(self, command: Command) -> list[Event]:
        self._open(number(only_word(command, "the number of a saved game"), "open"))
        text = f"Back to {self.history.file.header.title or GAMES[self.game]}"
        return [Event(text, text)]

    def _games(self, command: Command) -> Reply:
        nothing_more(command)
        return {
            "games": [
                {"number": n, "game": h.game, "title": h.title, "steps": h.head, "began": h.began}
                for n, h in self.shelf.games()
            ]
        }

    # Play

    def _act(self, command: Command) -> list[Event]:
        if command.verb not in self.play.verbs:
            raise unknown(f"{self.game} verb", command.verb, (*self.play.verbs, *VERBS))
        kind = self.history.game.hacker
        if kind and command.verb == "hacker":
            command = self._from_roster(command)
        before = self.history.state.get(kind, {}) if kind else {}
        events = self.play.begin(command, self.real_dice)
        if kind and command.verb in ("hacker", "rename"):
            for key, hacker in self.history.state.get(kind, {}).items():
                if hacker is not before.get(key):
                    roster.enrol(self.shelf, self.game, hacker, before.get(key))
        return events

    def _from_roster(self, command: Command) -> Command:
        """A new hacker with a name and nothing else is the roster's hacker of that name."""
        kind, name = self.history.game.hacker, " ".join(command.words)
        if kind and name and not command.args and not self.scene().look_up(kind, name):
            known = roster.recall(self.shelf, self.game, name)
            return Command("hacker", known) if known else command
        return command

    def _undo(self, command: Command) -> list[Event]:
        nothing_more(command)
        return self.play.abandon() if self.play.wait else _caption("Undid", self.history.undo())

    def _redo(self, command: Command) -> list[Event]:
        nothing_more(command)
        if self.play.wait:
            raise self.play.busy()
        return _caption("Redid", self.history.redo())

    def _roll(self, command: Command) -> list[Event]:
        if command.args and not command.words:
            return self.play.call({name: number(v, name) for name, v in command.args.items()})
        words = " ".join(command.words)
        if command.args or not words:
            raise Refusal("roll takes faces, a call such as total=17 or lost=2, rest, or back")
        if special := {"rest": self.play.throw_rest, "back": self.play.rub_out}.get(slug(words)):
            return special()
        return self.play.enter(numbers(words, "roll"))

    def _choose(self, command: Command) -> list[Event]:
        return self.play.choose(only_word(command, "one of the choices"), self.real_dice)

    def _break(self, command: Command) -> list[Event]:
        nothing_more(command)
        self.history.hold()
        self.on_break = True
        return []

    def _continue(self, command: Command) -> list[Event]:
        nothing_more(command)
        self.history.release()
        self.on_break = False
        return []

    def _setting(self, command: Command) -> list[Event]:
        def change(scene: Scene, **values: Any) -> None:
            self.settings = replace(self.settings, **values)

        if command.words or not command.args:
            raise Refusal("setting takes name=value, such as dice=real")
        Action("setting", "", change, fields_of(Settings), "").run(self.scene(), command.args)
        self.shelf.keep("settings", self.settings)
        return []

    def _log(self, command: Command) -> Reply:
        steps = number(" ".join(command.words) or "50", "log")
        return {"log": [line.text for line in self.history.file.last_lines(max(steps, 0))]}

    def _show(self, command: Command) -> Reply:
        nothing_more(command)
        return {}

    def _help(self, command: Command) -> Reply:
        lines = [
            f"{' '.join((verb.name, *(name + '=' for name in verb.fields)))}: {verb.summary}"
            for verb in self.play.verbs.values()
        ]
        return {"help": [*lines, f"also {', '.join(VERBS)}"]}


def _caption(done: str, lines: list[Line]) -> list[Event]:
    public = next(filter(None, (line.for_players for line in lines)), None)
    text = lines[0].text if lines else "a change"
    return [Event(f"{done}: {text}", public and f"{done}: {public}", "undo")]


_CHANGES: Mapping[str, Callable[[Table, Command], list[Event]]] = {
    "game": Table._game,
    "load": Table._load,
    "open": Table._reopen,
    "undo": Table._undo,
    "redo": Table._redo,
    "roll": Table._roll,
    "choose": Table._choose,
    "break": Table._break,
    "continue": Table._continue,
    "setting": Table._setting,
}
_QUERIES: Mapping[str, Callable[[Table, Command], Reply]] = {
    "show": Table._show,
    "odds": lambda table, command: {"chance": odds(table.scene(), command)},
    "games": Table._games,
    "log": Table._log,
    "help": Table._help,
}
VERBS = (*_CHANGES, *_QUERIES)
