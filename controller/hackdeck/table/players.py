"""The table as the panel's screens are given it: they can send commands, and read no secret."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hackdeck.rules.games import GAMES
from hackdeck.rules.records import Story
from hackdeck.rules.verbs.cast import sheet_kinds
from hackdeck.rules.verbs.overrule import facts_of, read_facts, secret_facts
from hackdeck.table import forms, menus, moves
from hackdeck.table.forms import Form, Request
from hackdeck.table.lines import Command
from hackdeck.table.moves import Move
from hackdeck.table.settings import Settings
from hackdeck.table.situation import Situation
from hackdeck.table.table import Table
from hackdeck.table.view import View, Views

if TYPE_CHECKING:
    from hackdeck.table.scenarios import Listed

CHECKED = "hardware checked"


class Saved(NamedTuple):
    number: int
    title: str
    began: int
    steps: int


class ShownFact(NamedTuple):
    name: str
    label: str
    value: str  # "?" for a secret


class PlayersTable:
    """A method that is given a `game` answers for a new one of that kind, and begins nothing."""

    def __init__(self, table: Table) -> None:
        self._table, self._views = table, Views(table)

    def view(self) -> View:
        return self._views.players()

    def send(self, verb: str, args: Mapping[str, str], *words: str) -> None:
        """Play a command, or raise a Refusal, of which only `public` may be shown."""
        self._table.do(Command(verb, args, words))

    def play_on(self) -> None:
        """Hidden timers wait only while the table can see others waiting."""
        table = self._table
        if table.history.holding and not (table.on_break or self.view().held):
            table.do(Command("continue"))

    # Moves and forms

    def _now(self, game: str = "") -> Situation:
        return self._table.situation(for_players=True, game=game)

    def actions(self) -> list[Move]:
        return list(moves.actions(self._now()))

    def options(self, verb: str) -> list[Move]:
        return list(moves.options(self._now(), verb))

    def likeliest(self, verb: str) -> Move | None:
        return moves.likeliest(self._now(), verb)

    def odds(self, move: Move) -> float | None:
        return moves.odds(self._now(), move)

    def form(self, request: Request, game: str = "") -> Form:
        return forms.fill(self._now(game), request)

    def menu_of(self, verb: str, name: str) -> list[Move]:
        return menus.menu_of(self._now(), verb, name)

    def fixes(self) -> list[Move]:
        return list(menus.fixes(self._now()))

    def from_roster(self, game: str = "") -> list[Move]:
        return menus.from_roster(self._now(game))

    def presets(self) -> list[Move]:
        return list(menus.presets(self._now()))

    # The game in play

    @property
    def revision(self) -> int:
        """Rises with each change, so that a menu knows when to make its rows again."""
        return self._table.revision

    @property
    def number(self) -> int:
        return self._table.number

    @property
    def verbs(self) -> tuple[str, ...]:
        return tuple(self._table.play.verbs)

    @property
    def begun(self) -> bool:
        header = self._table.history.file.header
        return bool(header.head or header.serial)

    @property
    def undo_steps(self) -> int:
        return self._table.history.file.header.head

    @property
    def redo_steps(self) -> int:
        return self._table.history.file.header.top - self.undo_steps

    @property
    def rolls_a_pool(self) -> bool:
        """Would ending the selected hacker's turn roll their pool?"""
        scene = self._table.scene()
        return bool(self.view().hacker and scene.game.countdown(scene))

    @property
    def can_reveal(self) -> bool:
        story = self._table.scene().get(Story)
        return bool(story.reveal) and story.reveal not in story.revealed

    def targets(self) -> list[str]:
        scene = self._table.scene()
        kind = sheet_kinds(scene.game).get("target")
        return [target.name for target in scene.every(kind)] if kind else []

    def facts(self) -> Iterator[ShownFact]:
        scene = self._table.scene()
        values, secret = read_facts(scene), secret_facts(scene)
        for name, fact in facts_of(scene.game).items():
            value = "?" if name in secret else fact.in_words(values[name], scene)
            yield ShownFact(name, fact.label, value)

    def log(self, steps: int) -> list[str]:
        lines = self._table.history.file.last_lines(steps, public=True)
        return [text for line in lines if (text := line.for_players)]

    # The deck

    @property
    def settings(self) -> Settings:
        return self._table.settings

    @property
    def notices(self) -> tuple[str, ...]:
        """All that has gone wrong with saved games since the deck started."""
        return tuple(self._table.shelf.notices)

    @property
    def trouble(self) -> str | None:
        return self._table.shelf.trouble

    @property
    def hardware_checked(self) -> bool:
        return self._table.shelf.note(CHECKED, bool, False)

    def note_hardware_checked(self) -> None:
        self._table.shelf.keep(CHECKED, True)

    def saved_games(self) -> Iterator[Saved]:
        """Newest first, without the one in play."""
        for number, header in self._table.shelf.games():
            if number != self.number:
                yield Saved(number, header.title or GAMES[header.game], header.began, header.head)

    def scenarios(self) -> "list[Listed]":
        from hackdeck.table.scenarios import listing

        return listing(self._table.scenario_folder)

    def load(self, path: Path) -> None:
        self._table.change(lambda: self._table.load(path, path.name))
