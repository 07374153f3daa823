"""The draft of a scenario, which is a second session that nobody plays and the room never sees."""

from collections.abc import Callable
from typing import Any, TypeVar

from hackdeck.rules.events import Event
from hackdeck.rules.parser import Command
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.verbs.item_verbs import KINDS
from hackdeck.table.choices import menus
from hackdeck.table.choices.moves import Move
from hackdeck.table.choices.situation import Situation
from hackdeck.table.saves.save_folder import SaveFolder
from hackdeck.table.script.commands import QUERIES
from hackdeck.table.session import Reply, Session

T = TypeVar("T")
_IN_MENUS = ("rename", "order", "pause", "resume", "cancel", "remove")
_MAKING = ("hacker", "target", "timer", *KINDS, "when", "drop-trigger", "story", "assume")
_VERBS = (*_IN_MENUS, *_MAKING, *QUERIES, "game", "open", "undo", "redo")


class _DraftFolder(SaveFolder):
    """It holds the drafts. It reads the deck's notes, such as the roster, and changes none."""

    def __init__(self, deck: SaveFolder) -> None:
        self._deck = deck
        super().__init__(deck.folder and deck.folder / "drafts")

    def note(self, key: str, kind: type[T], default: T) -> T:
        read = super().note if key == "current" else self._deck.note
        return read(key, kind, default)

    def keep(self, key: str, value: Any) -> None:
        if key == "current":
            super().keep(key, value)


class Draft(Session):
    """It takes only the lines that a scenario file could hold, and no time passes in it."""

    def __init__(self, deck: Session) -> None:
        super().__init__(save_folder=_DraftFolder(deck.save_folder))
        self.scenario_folder, self.handed_over = deck.scenario_folder, False
        self.history.release()

    @property
    def real_dice(self) -> bool:
        return False

    def do(self, command: Command) -> Reply:
        if not (command.verb in _VERBS or command.verb.startswith("define-")):
            raise Refusal("a draft is not played: save it as a scenario, and play that")
        return super().do(command)

    def change(self, work: Callable[[], list[Event]]) -> list[Event]:
        events = super().change(work)
        self.history.release()
        if self.save_folder.trouble:
            self.save_folder.retry()
        return events


def draft_menu(now: Situation, verb: str, name: str) -> list[Move]:
    """List what can be done to something in a draft, or nothing once it has gone."""
    moves = [move for move in menus.menu_of(now, verb, name) if move.verb in _IN_MENUS]
    return moves and [Move("Change", verb, opens="form", fixed={"name": name}), *moves]
