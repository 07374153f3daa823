"""Noticing, on the daemon's loop, what players could see change and what only the GM could."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hackdeck.screens.stage import Stage
from hackdeck.table.table import Table
from hackdeck.table.view import View, Views
from hackdeck.web.console import gm_state
from hackdeck.web.pairing import Pairing, new_token


class Snapshot(NamedTuple):
    version: int
    view: View
    gm: dict[str, Any] | None


class News:
    """The versions are never sent to anyone. `tell` is called when one rises."""

    def __init__(self, table: Table, stage: Stage, pairing: Pairing) -> None:
        self._stage, self._table, self._pairing = stage, table, pairing
        self.players_version = self.gm_version = 0
        self.tell: Callable[[], None] = lambda: None
        self._start = new_token()[:12]
        self._marks: object = None
        self._view: View | None = None

    @property
    def stamp(self) -> str:
        return f"{self._start}.{self._table.revision}"

    def watch(self) -> None:
        table, view = self._table, self._stage.view
        marks = (
            table.revision,
            view.unsaved,
            table.dice_attached,
            self._pairing.paired,
            len(table.shelf.notices),
        )
        if marks != self._marks:
            self._marks = marks
            self.gm_version += 1
            if self._view is None or Views.differ(self._view, view):
                self._view = view
                self.players_version += 1
            self.tell()

    def snapshot(self, gm: bool) -> Snapshot:
        self.watch()
        if not gm:
            return Snapshot(self.players_version, self._stage.view, None)
        secrets = {**gm_state(self._table), "stamp": self.stamp}
        return Snapshot(self.gm_version, self._stage.view, secrets)
