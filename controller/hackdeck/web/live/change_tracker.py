"""Noticing, on the daemon's loop, when the players' state or the GM's has changed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hackdeck.table.session import Session
from hackdeck.table.view import View, frozen
from hackdeck.web.access.pairing import Pairing, new_token
from hackdeck.web.console.state import gm_state


class Snapshot(NamedTuple):
    version: int
    view: View
    gm: dict[str, Any] | None


class ChangeTracker:
    """Counts changes. The counts are never sent to a page, since they could give away secrets."""

    def __init__(self, session: Session, view: Callable[[], View], pairing: Pairing) -> None:
        self._current_view, self._session, self._pairing = view, session, pairing
        self.players_version = self.gm_version = 0
        self.on_change: list[Callable[[], None]] = []
        self._start = new_token()[:12]
        self._inputs: object = None
        self._view: View | None = None

    @property
    def stamp(self) -> str:
        return f"{self._start}.{self._session.revision}"

    def watch(self) -> None:
        session, view = self._session, self._current_view()
        inputs = (
            session.revision,
            view.unsaved,
            session.dice_attached,
            self._pairing.paired,
            len(session.save_folder.notices),
        )
        if inputs != self._inputs:
            self._inputs = inputs
            self.gm_version += 1
            if self._view is None or frozen(self._view) != frozen(view):
                self._view = view
                self.players_version += 1
            for notify in self.on_change:
                notify()

    def snapshot(self, gm: bool) -> Snapshot:
        self.watch()
        if not gm:
            return Snapshot(self.players_version, self._current_view(), None)
        secrets = {**gm_state(self._session), "stamp": self.stamp}
        return Snapshot(self.gm_version, self._current_view(), secrets)
