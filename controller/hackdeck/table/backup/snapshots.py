"""Reading whole games on a spare thread while play goes on."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any, TypeVar

from hackdeck.rules.refusal import Refusal
from hackdeck.table.saves.database import SaveError, Snapshot
from hackdeck.table.session import Session

T = TypeVar("T")
OnLoop = Callable[[Callable[[Session], Any]], Any]  # runs work on the daemon's loop, and waits
TRIES = 3


def read_game(
    on_loop: OnLoop, number: int, read: Callable[[str, sqlite3.Connection], T]
) -> T | None:
    """Read one game as it stood at one moment. Give None if it is empty, or raise SaveError."""
    name = f"{number}.db"
    for _ in range(TRIES):
        if not (snapshot := on_loop(partial(_snapshot, number))):
            return None
        with closing(snapshot.connection):
            try:
                result = read(name, snapshot.connection)
            except SaveError:
                if snapshot.spoiled():
                    continue
                raise
            if not snapshot.spoiled():
                return result
    raise SaveError(f"{name} kept changing while it was read")


def _snapshot(number: int, session: Session) -> Snapshot | None:
    if number == session.number:
        with suppress(SaveError):
            session.history.checkpoint()
    try:
        return session.save_folder.use(
            number, lambda file: None if file.header.empty else file.database.snapshot()
        )
    except Refusal as why:
        raise SaveError(str(why)) from None
