"""All that the panel's screens can do with the game: send commands, and read what is public."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from hackdeck.rules.checks_and_files import File
from hackdeck.rules.parser import Command
from hackdeck.rules.records import Story
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.verbs.overrule import shown_facts
from hackdeck.table.choices import forms, item_moves, menus, moves
from hackdeck.table.choices.forms import Form, Request
from hackdeck.table.choices.go import turn_ending
from hackdeck.table.choices.hands import is_players_move, may_make
from hackdeck.table.choices.moves import Move
from hackdeck.table.choices.situation import Situation
from hackdeck.table.saves.game_file import Header
from hackdeck.table.session import Session
from hackdeck.table.settings import Settings
from hackdeck.table.view import View, Views

if TYPE_CHECKING:
    from hackdeck.table.scenarios import Listed

CHECKED = "hardware checked"


class PlayerAccess:
    """A method that is given a `game` answers for a new one of that kind, and begins nothing."""

    def __init__(self, session: Session) -> None:
        self._session, self._views = session, Views(session)

    def view(self) -> View:
        return self._views.players()

    def send(self, verb: str, args: Mapping[str, str], *words: str) -> None:
        """Play a command, or raise a Refusal, of which only `public` may be shown."""
        command = Command(verb, args, words)
        if self._session.handed_over and not self._is_the_players(command):
            raise Refusal("only the GM can do that")
        self._session.do(command)

    def _is_the_players(self, command: Command) -> bool:
        """Players may rub out a face of the roll that they are entering, but no finished roll."""
        wait, asking = self._session.runner.wait, self.view().asking
        match command.verb:
            case "roll":
                return command.words != ("back",) or bool(wait and any(wait.faces))
            case "choose":
                return bool(asking and asking.options)
            case "continue":
                return not self._session.on_break
        return not command.words and is_players_move(self._now(), command.verb, command.args)

    def take_back(self) -> None:
        self._session.do(Command("take-back"))

    def may_make(self, move: Move) -> bool:
        return may_make(self._now(), move.verb, move.args)

    def play_on(self) -> None:
        """Start any hidden timers that are waiting, unless players can see others waiting too.

        Players who hold the deck cannot play with any timer waiting, so then they all start.
        """
        session, waiting = self._session, self.view().held and not self._session.handed_over
        if session.history.holding and not (session.on_break or waiting):
            session.do(Command("continue"))

    # Moves and forms

    def _now(self, game: str = "") -> Situation:
        return self._session.situation(for_players=True, game=game)

    def actions(self) -> list[Move]:
        return list(moves.actions(self._now()))

    def turn_ending(self) -> Move:
        return turn_ending(self._session.scene())

    def list_title(self, move: Move) -> str:
        return moves.list_title(self._now(), move)

    def explanation(self, move: Move) -> list[str]:
        return moves.explanation(self._now(), move)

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

    def ready_made(self, game: str = "") -> list[Move]:
        return list(item_moves.ready_made(self._now(game).scene))

    # The game in play

    @property
    def revision(self) -> int:
        """A number that rises with each change, so that a menu knows when to remake its rows."""
        return self._session.revision

    @property
    def number(self) -> int:
        return self._session.number

    @property
    def verbs(self) -> tuple[str, ...]:
        return tuple(self._session.runner.verbs)

    @property
    def begun(self) -> bool:
        header = self._session.history.file.header
        return bool(header.head or header.serial)

    @property
    def undo_steps(self) -> int:
        return self._session.history.file.header.head

    @property
    def redo_steps(self) -> int:
        return self._session.history.file.header.top - self.undo_steps

    @property
    def rolls_a_pool(self) -> bool:
        """Would ending the selected hacker's turn roll their pool?"""
        scene = self._session.scene()
        return bool(self.view().hacker and scene.rules.countdown(scene))

    @property
    def can_reveal(self) -> bool:
        story = self._session.scene().get(Story)
        return bool(story.reveal) and story.reveal not in story.revealed

    def targets(self) -> list[str]:
        scene = self._session.scene()
        kind = scene.rules.target
        return [target.name for target in scene.every(kind)] if kind else []

    def facts(self) -> Iterator[tuple[str, str, str]]:
        """List the name, the label and the value of each fact. A secret value is "?"."""
        for fact, value, secret in shown_facts(self._session.scene()):
            yield fact.name, fact.label, "?" if secret else value

    def file(self, name: str) -> str:
        """Return the text of a file that the players have found."""
        return (self._session.scene().look_up(File, name) or File()).text

    def log(self, steps: int) -> list[str]:
        entries = self._session.history.file.last_entries(steps, public=True)
        return [text for entry in entries if (text := entry.for_players)]

    # The deck

    @property
    def settings(self) -> Settings:
        return self._session.settings

    @property
    def notices(self) -> tuple[str, ...]:
        """All that has gone wrong with saved games since the deck started."""
        return tuple(self._session.save_folder.notices)

    @property
    def trouble(self) -> str | None:
        return self._session.save_folder.trouble

    @property
    def hardware_checked(self) -> bool:
        return self._session.save_folder.note(CHECKED, bool, False)

    def note_hardware_checked(self) -> None:
        self._session.save_folder.keep(CHECKED, True)

    def saved_games(self) -> Iterator[tuple[int, Header]]:
        """List the saved games, newest first, without the one in play."""
        return (game for game in self._session.save_folder.games() if game[0] != self.number)

    def scenarios(self) -> "list[Listed]":
        from hackdeck.table.scenarios import listing

        return listing(self._session.scenario_folder)

    def load(self, path: Path) -> None:
        self._session.change(lambda: self._session.load(path, path.name))
