"""The data folder: a file for each game, and the deck's own notes beside them."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hackdeck.rules.refusal import Refusal
from hackdeck.table.saves.database import (
    Damaged,
    Database,
    Location,
    Newer,
    PathTaken,
    SaveError,
    with_checksum,
)
from hackdeck.table.saves.disk import Lock, names_in, set_aside, stamp
from hackdeck.table.saves.game_file import GameFile, Header

T = TypeVar("T")
NOTES = ("CREATE TABLE notes (key TEXT PRIMARY KEY, body BLOB, seal INTEGER) WITHOUT ROWID",)
log = logging.getLogger(__name__)


class SaveFolder:
    """With no folder, everything lives in memory."""

    _database: Database

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.current = 0  # the number of the game in play
        self.notices: list[str] = []  # what went wrong with files, for the GM to read
        self._told: set[str] = set()
        self._open: dict[int, GameFile] = {}
        self._headers: dict[int, Header] = {}
        self._notes: dict[str, bytes] = {}
        self._lock = _take_lock(folder) if folder else None
        try:
            self._open_notes()
        except Newer:
            self._unlock()
            raise

    # Notes: settings, the roster, forms' last values, and anything else that is not a game's

    def note(self, key: str, kind: type[T], default: T) -> T:
        with suppress(KeyError, msgspec.DecodeError):
            return msgspec.json.decode(self._notes[key], type=kind)
        return default

    def keep(self, key: str, value: Any) -> None:
        if (body := msgspec.json.encode(value)) != self._notes.get(key):
            self._notes[key] = body
            try:
                _write_notes(self._database, {key: body})
            except SaveError as why:
                self._new_notes(why, self._database)

    def _open_notes(self) -> None:
        """What has been noted since the start outranks what the file holds."""
        home, database = self._home("deck.db"), None
        if not (home and stamp(home.path)):
            return self._new_notes()
        try:
            database = Database(home)
            self._tell(database.loss)
            saved = dict(database.checked_rows("SELECT * FROM notes"))
            database.settle()
            _write_notes(database, self._notes)
        except Newer:
            raise
        except SaveError as why:
            return self._new_notes(why, database)
        self._database, self._notes = database, saved | self._notes
        return None

    def _new_notes(self, why: SaveError | None = None, old: Database | None = None) -> None:
        home = self._home("deck.db")
        if why:
            self._give_up(home, why, old)
        self._database = Database(home, NOTES)
        _write_notes(self._database, self._notes)
        with suppress(PathTaken):  # the old file is still there, and `retry` will try it again
            self._database.settle()

    # Games

    def new_game(self, header: Header) -> tuple[int, GameFile]:
        """It is in memory until it is picked."""
        number = self._free_number()
        self._open[number] = GameFile(self._game_home(number), header)
        return number, self._open[number]

    def game(self, number: int) -> GameFile:
        if number not in self._open:
            if number not in self._numbers():
                raise Refusal(f"there is no saved game {number}")
            self._open[number] = GameFile(self._game_home(number))
            self._tell(self._open[number].database.loss)
        return self._open[number]

    def pick(self, number: int) -> None:
        """Make a game the one in play, and the one that a restart comes back to."""
        number = self._settle(number)
        was, self.current = self.current, number
        self.keep("current", number)
        if was in self._open and was != number:
            self._put_back(was)

    def games(self) -> Iterator[tuple[int, Header]]:
        """Newest first, without those in which nothing happened and those that cannot be read."""
        for number in sorted(self._numbers(), reverse=True):
            if (header := self._header(number)) and (header.top or header.serial):
                yield number, header

    def newest(self) -> int:
        return max(self._numbers(), default=0)

    def discard(self, number: int, why: SaveError) -> str:
        """Give up on a game's file, and say what became of it."""
        file = self._open.pop(number, None)
        self._headers.pop(number, None)
        return self._give_up(self._game_home(number), why, file.database if file else None)

    def _header(self, number: int) -> Header | None:
        if number in self._open:
            return self._open[number].header
        if number not in self._headers:
            try:
                self.game(number)
                self._put_back(number)
            except SaveError as why:
                self.discard(number, why)
        return self._headers.get(number)

    def _put_back(self, number: int) -> None:
        """Close a game's file, unless memory is the only place that it stands whole."""
        file = self._open[number]
        self._headers[number] = file.header
        if self.folder and not file.database.trouble:
            self._open.pop(number).database.close()

    def _give_up(self, home: Location | None, why: SaveError, database: Database | None) -> str:
        """A damaged file is set aside, and any other stays untouched."""
        notice = str(why)
        if home and isinstance(why, Damaged):
            try:
                notice += f"; it is kept as {set_aside(home.path).name}"
            except OSError:
                notice += "; it is left as it is"
        if database:
            database.close()  # only now: SQLite writes nothing on closing a file that has moved
        self._tell(notice)
        return notice

    def _tell(self, notice: str | None) -> None:
        if notice and notice not in self._told:
            self._told.add(notice)
            self.notices.append(notice)
            log.warning("%s", notice)

    def _home(self, name: str) -> Location | None:
        return Location(self.folder / name, self._lock) if self.folder and self._lock else None

    def _game_home(self, number: int) -> Location | None:
        return self._home(f"games/{number}.db")

    def _numbers(self, ending: str = "") -> set[int]:
        names = names_in(self.folder and self.folder / "games")
        found = (re.fullmatch(rf"([1-9][0-9]*)\.db{ending}", name) for name in names)
        return {int(name[1]) for name in found if name} | self._open.keys()

    def _free_number(self) -> int:
        return max(self._numbers(".*"), default=0) + 1

    # The disk

    @property
    def trouble(self) -> str | None:
        """Why something is not being saved."""
        return next((database.trouble for database in self._databases() if database.trouble), None)

    def retry(self) -> None:
        """Try to save whatever is only in memory."""
        try:
            self._database.settle()
        except PathTaken:
            with suppress(Newer):
                self._open_notes()
        except SaveError as why:
            self._new_notes(why, self._database)
        for number in [number for number, file in self._open.items() if file.database.trouble]:
            if number == self.current:
                self.pick(number)
            else:
                self._put_back(self._settle(number))

    def close(self) -> None:
        self.retry()
        if self.trouble:
            log.warning("the latest changes are not saved: %s", self.trouble)
        for database in self._databases():
            database.close()
        self._unlock()

    def _settle(self, number: int) -> int:
        """Get a game on to the disk. Gives its number, which is new if another game has its own."""
        database = self._open[number].database
        try:
            database.settle()
        except PathTaken:
            free = self._free_number()
            self._open[free], database.home = self._open.pop(number), self._game_home(free)
            self._headers.pop(number, None)
            return self._settle(free)
        return number

    def _databases(self) -> list[Database]:
        return [*(file.database for file in self._open.values()), self._database]

    def _unlock(self) -> None:
        if self._lock:
            self._lock.release()


def _write_notes(database: Database, notes: dict[str, bytes]) -> None:
    if rows := [with_checksum(*row) for row in notes.items()]:
        database.write([("REPLACE INTO notes VALUES (?, ?, ?)", rows)])


def _take_lock(folder: Path) -> Lock:
    lock = Lock(folder)
    try:
        lock.take()
    except BlockingIOError as error:
        raise SaveError(error.strerror) from None
    except OSError:
        pass  # nothing can be written here, which the vaults go on to report
    return lock
