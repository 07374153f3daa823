"""The data folder: a file for each game, and `deck.db` for the deck's own notes."""

import logging
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hackdeck.rules.refusal import Refusal
from hackdeck.table.saves.database import (
    Damaged,
    Database,
    Location,
    NewerFormat,
    PathTaken,
    SaveError,
    cause,
    with_checksum,
)
from hackdeck.table.saves.disk import Lock, names_in, remove, rename_and_sync, set_aside, stamp
from hackdeck.table.saves.game_file import GameFile, Header

T = TypeVar("T")
NOTES = ("CREATE TABLE notes (key TEXT PRIMARY KEY, body BLOB, seal INTEGER) WITHOUT ROWID",)
UNPACKED = ".restore"  # the folder where a backup's files wait until all have been checked
log = logging.getLogger(__name__)


class SaveFolder:
    """Opens and lists the saved games, and keeps the notes. With no folder, all is in memory."""

    _database: Database

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.current = 0  # the number of the game in play
        self.notices: list[str] = []  # what went wrong with files, for the GM to read
        self._open: dict[int, GameFile] = {}
        self._headers: dict[int, Header] = {}
        self._notes: dict[str, bytes] = {}
        self._lock = _take_lock(folder) if folder else None
        if folder:
            shutil.rmtree(folder / UNPACKED, ignore_errors=True)
        try:
            self._open_notes()
        except NewerFormat:
            self._unlock()
            raise

    def tell(self, notice: str | None) -> None:
        """Add a notice for the GM, unless it has been given already."""
        if notice and notice not in self.notices:
            self.notices.append(notice)
            log.warning("%s", notice)

    # Notes: settings, the roster, and anything else that belongs to no one saved game

    def note(self, key: str, kind: type[T], default: T) -> T:
        with suppress(KeyError, msgspec.DecodeError):
            return msgspec.json.decode(self._notes[key], type=kind)
        return default

    def keep(self, key: str, value: Any) -> None:
        self.keep_all({key: value})

    def keep_all(self, notes: Mapping[str, Any]) -> None:
        """Write several notes in one transaction."""
        bodies = {key: msgspec.json.encode(value) for key, value in notes.items()}
        changed = {key: body for key, body in bodies.items() if body != self._notes.get(key)}
        self._notes |= changed
        try:
            _write_notes(self._database, changed)
        except SaveError as why:
            self._new_notes(why, self._database)

    def note_keys(self) -> list[str]:
        return sorted(self._notes)

    def _open_notes(self) -> None:
        """Read `deck.db`. Any note that was kept since the deck started replaces the file's."""
        location, database = self._location("deck.db"), None
        if not (location and stamp(location.path)):
            return self._new_notes()
        try:
            database = Database(location)
            self.tell(database.loss)
            saved = dict(database.checked_rows("SELECT * FROM notes"))
            database.save_to_disk()
            _write_notes(database, self._notes)
        except NewerFormat:
            raise
        except SaveError as why:
            return self._new_notes(why, database)
        self._database, self._notes = database, saved | self._notes
        return None

    def _new_notes(self, why: SaveError | None = None, old: Database | None = None) -> None:
        location = self._location("deck.db")
        if why:
            self._give_up(location, why, old)
        self._database = Database(location, NOTES)
        _write_notes(self._database, self._notes)
        with suppress(PathTaken):  # The old file is still there, and `retry` will try it again.
            self._database.save_to_disk()

    # Games

    def new_game(self, header: Header) -> tuple[int, GameFile]:
        """Begin a game, which stays in memory until it is picked."""
        number = self._free_number()
        self._open[number] = GameFile(self._game_location(number), header)
        return number, self._open[number]

    def game(self, number: int) -> GameFile:
        """Open a game for play, and migrate it if an older version saved it."""
        if number not in self._numbers():
            raise Refusal(f"there is no saved game {number}")
        file = self._file(number)
        file.migrate()
        return file

    @contextmanager
    def borrowed(self, number: int) -> Iterator[GameFile]:
        """Open a game to read its records, and close it again unless it was open already."""
        was_open = number in self._open
        try:
            yield self.game(number)
        finally:
            if not was_open and number in self._open:
                self._close_game(number)

    def pick(self, number: int) -> None:
        """Make a game the one in play, and the one that a restart comes back to."""
        was, self.current = self.current, self._save_to_disk(number)
        self.keep("current", self.current)
        if was in self._open and was != self.current:
            self._close_game(was)

    def games(self) -> Iterator[tuple[int, Header]]:
        """List the games, newest first, without the empty ones and those that cannot be read."""
        for number in self.numbers():
            if (header := self.header(number)) and not header.empty:
                yield number, header

    def numbers(self) -> list[int]:
        """List the number of every game, newest first."""
        return sorted(self._numbers(), reverse=True)

    def header(self, number: int) -> Header | None:
        """Return None for a game that is gone or cannot be read."""
        if number in self._open:
            return self._open[number].header
        if number not in self._headers and self._exists(number):
            with suppress(Refusal):
                self.use(number, lambda file: None)
        return self._headers.get(number)

    def use(self, number: int, work: Callable[[GameFile], T]) -> T:
        """Do some work on a game's file, without migrating it or making it the game in play."""
        self._need(number)
        try:
            result = work(self._file(number))
        except SaveError as why:
            in_play = number == self.current  # That one is rescued when play meets the fault.
            raise Refusal(str(why) if in_play else self.discard(number, why)) from None
        if number != self.current:
            self._close_game(number)
        return result

    def delete(self, number: int) -> None:
        self._need(number)
        if number == self.current:
            raise Refusal("that game is in play: begin or open another one first")
        try:
            if location := self._game_location(number):
                remove(location.path)
        except OSError as error:
            raise Refusal(f"game {number} cannot be deleted: {cause(error)}") from None
        self._headers.pop(number, None)
        if file := self._open.pop(number, None):
            file.database.close()

    def add(self, path: Path, after: int | None = None) -> int:
        """Move a game's file in, and return its number, which is the first free one `after` this.

        It raises OSError if the disk refuses.
        """
        number = self._free_number() if after is None else after + 1
        while self._exists(number):
            number += 1
        location = self._game_location(number)
        assert location
        location.path.parent.mkdir(exist_ok=True)
        rename_and_sync(path, location.path)
        self._headers.pop(number, None)
        return number

    def newest(self) -> int:
        return max(self._numbers(), default=0)

    def discard(self, number: int, why: SaveError) -> str:
        """Give up on a game's file, and say what became of it."""
        file = self._open.pop(number, None)
        self._headers.pop(number, None)
        return self._give_up(self._game_location(number), why, file.database if file else None)

    def _file(self, number: int) -> GameFile:
        if number not in self._open:
            self._open[number] = GameFile(self._game_location(number))
            self.tell(self._open[number].database.loss)
        return self._open[number]

    def _exists(self, number: int) -> bool:
        location = self._game_location(number)
        return number in self._open or bool(location and stamp(location.path))

    def _need(self, number: int) -> None:
        if not self._exists(number):
            raise Refusal(f"there is no saved game {number}")

    def _close_game(self, number: int) -> None:
        """Close a game's file, unless its latest changes are only in memory."""
        file = self._open[number]
        self._headers[number] = file.header
        if self.folder and not file.database.trouble:
            self._open.pop(number).database.close()

    def _give_up(self, location: Location | None, why: SaveError, database: Database | None) -> str:
        """Set a damaged file aside, leave any other untouched, and tell the GM."""
        notice = str(why)
        if location and isinstance(why, Damaged):
            try:
                notice += f"; it is kept as {set_aside(location.path).name}"
            except OSError:
                notice += "; it is left as it is"
        if database:  # This comes last, because SQLite writes nothing to a file that has moved.
            database.close()
        self.tell(notice)
        return notice

    def _location(self, name: str) -> Location | None:
        return Location(self.folder / name, self._lock) if self.folder and self._lock else None

    def _game_location(self, number: int) -> Location | None:
        return self._location(f"games/{number}.db")

    def _numbers(self, ending: str = "") -> set[int]:
        names = names_in(self.folder and self.folder / "games")
        found = (re.fullmatch(rf"([1-9][0-9]*)\.db{ending}", name) for name in names)
        return {int(name[1]) for name in found if name} | self._open.keys()

    def _free_number(self) -> int:
        return max(self._numbers(".*"), default=0) + 1

    # The disk

    @property
    def trouble(self) -> str | None:
        """The reason why something is not being saved, if there is one."""
        return next((database.trouble for database in self._databases() if database.trouble), None)

    def retry(self) -> None:
        """Try to save whatever is only in memory."""
        try:
            self._database.save_to_disk()
        except PathTaken:
            with suppress(NewerFormat):
                self._open_notes()
        except SaveError as why:
            self._new_notes(why, self._database)
        for number in [number for number, file in self._open.items() if file.database.trouble]:
            if number == self.current:
                self.pick(number)
            else:
                self._close_game(self._save_to_disk(number))

    def close(self) -> None:
        self.retry()
        if self.trouble:
            log.warning("the latest changes are not saved: %s", self.trouble)
        for database in self._databases():
            database.close()
        self._unlock()

    def _save_to_disk(self, number: int) -> int:
        """Return the game's number, which is a new one if another file has taken the old."""
        database = self._open[number].database
        try:
            database.save_to_disk()
        except PathTaken:
            free = self._free_number()
            self._open[free], database.location = self._open.pop(number), self._game_location(free)
            self._headers.pop(number, None)
            return self._save_to_disk(free)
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
        pass  # Nothing can be written here, which each database goes on to report.
    return lock
