"""One SQLite file that keeps working when its disk does not."""

import errno
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from hackdeck.table.saves.disk import Lock, Stamp, copy_aside, look_at, rename_for_good, stamp
from hackdeck.table.saves.wal_check import has_lost_writes

FORMAT = 2
MOST_IN_WAL = 4  # writes that are only in the `-wal` file, and so the most that its damage can cost
PATIENCE = 0.1  # seconds to wait for another program that has the file
Statement = tuple[str, Iterable[Sequence[Any]]]
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the disk is read-only",
    sqlite3.SQLITE_CANTOPEN: "the disk is read-only or closed to this user",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program has the file",
}


class SaveError(Exception):
    """A file that cannot be used. It is left as it was."""


class Damaged(SaveError):
    pass


class Newer(SaveError):
    pass


class PathTaken(Exception):
    """While a vault was in memory, a file that is not its own came to have its path."""


class Location(NamedTuple):
    path: Path
    lock: Lock


class Database:
    """Each write is on disk when it returns. If the disk refuses one, the whole database moves to
    memory and `trouble` says why, until `settle` gets it back. With no home it stays in memory.

    A new one, made with a `schema`, reaches the disk whole at its first `settle`. An old one is
    only read until then, or until its first write, so that looking at a bad file cannot change it.
    If a damaged `-wal` file has cost it its last writes, it opens without them and `loss` says so.
    """

    def __init__(self, home: Location | None, schema: Sequence[str] = ()) -> None:
        self.home = home
        self.trouble: str | None = None
        self.loss: str | None = None
        self._writes = 0  # since the `-wal` file was last copied into the database
        self._inode: int | None = None  # of the file that is being written
        self._left: Stamp | None = None  # the file as it was left, while in memory
        self._only_reading = not schema
        if home and self._only_reading:
            self._look(home.path)
        else:
            self._db = _connect(":memory:")
            self.write([(sql, [()]) for sql in schema])

    @property
    def name(self) -> str:
        return self.home.path.name if self.home else "the game"

    def damaged(self, how: object) -> Damaged:
        return Damaged(f"{self.name} is damaged ({how})")

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._plain_errors():
            return self._db.execute(sql, values).fetchall()

    def checked_rows(self, sql: str, *values: object) -> list[Any]:
        """Whole rows that `with_checksum` made, checked, and without their seals."""
        rows = self.rows(sql, *values)
        if any(with_checksum(*row[:-1]) != row for row in rows):
            raise self.damaged("a checksum is wrong")
        return [row[:-1] for row in rows]

    def write(self, statements: Sequence[Statement]) -> None:
        """All or nothing. Each statement is run once for each of its rows."""
        if self._only_reading:
            self.settle()
        with self._plain_errors():
            self._notice_loss()
            try:
                self._commit(statements)
            except sqlite3.OperationalError as error:
                if _is_damage(error):
                    raise
                self._retreat(_cause(error))
                self._commit(statements)

    def settle(self) -> None:
        """Be on disk from now on, or have `trouble` say why not."""
        with self._plain_errors():
            self._notice_loss()
        if not self.home or self._inode is not None:
            return
        found = stamp(self.home.path)
        if not self._only_reading and found not in (None, self._left):
            self.trouble = self.trouble or f"{self.name} cannot be read"
            raise PathTaken
        try:
            disk = self._reach_disk(self.home, there=found is not None)
        except (OSError, sqlite3.Error) as error:
            with self._plain_errors():
                self._retreat(_cause(error))
        else:
            self._db.close()
            self._db, self._inode, self.trouble = disk, _inode(self.home.path), None
            self._writes = 0
        self._only_reading = False

    def close(self) -> None:
        self._db.close()

    def _look(self, path: Path) -> None:
        if not ((file := look_at(path)) and file.st_size):  # SQLite would begin it afresh
            if stamp(path):
                raise self.damaged("it is empty")
            raise SaveError(f"{self.name} cannot be read (it is missing or closed to this user)")
        lost_writes = has_lost_writes(path)
        # Plain read-only mode has to make side files, which a full disk refuses. Those are there
        # already whenever the log holds anything, and otherwise the file is complete by itself.
        mode = "mode=ro" if (log := look_at(f"{path}-wal")) and log.st_size else "immutable=1"
        with self._plain_errors():
            self._db = _connect(f"{path.absolute().as_uri()}?{mode}")
        try:
            self._check_format()
            if lost_writes:
                self._accept_loss(path)
        except SaveError:
            self.close()
            raise

    def _accept_loss(self, path: Path) -> None:
        try:
            kept = f"a copy is kept as {copy_aside(path).name}"
        except OSError as error:
            kept = f"no copy can be kept ({_cause(error)})"
        self.loss = f"{self.name} has lost its last changes, as {self.name}-wal is damaged; {kept}"
        self.settle()  # which empties the `-wal` file, so that the loss is told only once

    def _check_format(self) -> None:
        with self._plain_errors():
            version = _format(self._db)
        if version > FORMAT:
            raise Newer(
                f"{self.name} was saved by a newer hackdeck (format {version}); upgrade to open it"
            )
        if version < 1:
            raise self.damaged("it is not a hackdeck save")

    def _commit(self, statements: Sequence[Statement]) -> None:
        # The checkpoint comes before a write, which then begins the `-wal` file afresh. After one,
        # it would leave old pages there, and damage could bring some of them back over newer ones.
        if self._writes >= MOST_IN_WAL:
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._writes = 0
        self._writes += 1
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if _format(self._db) != FORMAT:
                self._db.execute(f"PRAGMA user_version = {FORMAT}")
            for sql, rows in statements:
                for row in rows:
                    self._db.execute(sql, row)

    def _reach_disk(self, home: Location, there: bool) -> sqlite3.Connection:
        home.lock.take()
        if not there:
            self._create(home.path)
        # SQLite would open it all the same, and leave side files that are read-only too.
        if not os.access(home.path, os.W_OK):
            raise OSError(errno.EACCES, _CAUSES[sqlite3.SQLITE_CANTOPEN])
        uri = f"{home.path.absolute().as_uri()}?mode=rw"
        disk = _connect(uri, "journal_mode = WAL", "journal_size_limit = 1048576")
        try:
            if there:
                if not self._only_reading:
                    _copy(self._db, disk)
                disk.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                # Learn now, and not at the first roll, whether it takes a write.
                disk.execute(f"PRAGMA user_version = {_format(disk)}")
        except sqlite3.Error:
            disk.close()
            raise
        return disk

    def _create(self, path: Path) -> None:
        path.parent.mkdir(exist_ok=True)
        draft = path.absolute().with_name(".new")
        draft.unlink(missing_ok=True)
        try:
            with closing(_connect(draft.as_uri(), "journal_mode = OFF")) as disk:
                _copy(self._db, disk)
                disk.execute("PRAGMA journal_mode = WAL")
            rename_for_good(draft, path)
        finally:
            draft.unlink(missing_ok=True)

    def _notice_loss(self) -> None:
        """Writes to a file that has been deleted go on succeeding."""
        if self.home and self._inode not in (None, _inode(self.home.path)):
            self._retreat("its file was taken away")
            self._left = None

    def _retreat(self, why: str) -> None:
        if self._only_reading or self._inode is not None:
            memory = _connect(":memory:")
            _copy(self._db, memory)
            self._db.close()
            self._db, self._inode = memory, None
        self._left = (self.home and stamp(self.home.path)) or self._left
        self.trouble = why

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if _is_damage(error):
                raise self.damaged(error) from None
            raise SaveError(f"{self.name} cannot be read ({error})") from None


def with_checksum(*row: object) -> tuple[object, ...]:
    """A row with a checksum added, since SQLite keeps none and a worn card changes bytes."""
    parts = (value if isinstance(value, bytes) else str(value).encode() for value in row)
    return (*row, crc32(b"\0".join(parts)))


def _format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _inode(path: Path) -> int:
    return file.st_ino if (file := look_at(path)) else -1


def _code(error: Exception) -> int:
    """Text that is not UTF-8 comes with no code, and counts as SQLITE_ERROR."""
    return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)) & 0xFF


def _is_damage(error: Exception) -> bool:
    # SQLITE_ERROR is a missing table or column.
    return not isinstance(error, sqlite3.OperationalError) or _code(error) == sqlite3.SQLITE_ERROR


def _cause(error: Exception) -> str:
    said = getattr(error, "strerror", None) or str(error)
    return _CAUSES.get(_code(error), said[:1].lower() + said[1:])


def _copy(source: sqlite3.Connection, to: sqlite3.Connection) -> None:
    def give_up_if_locked(status: int, *_: int) -> None:  # left alone, backup waits for ever
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise error

    source.backup(to, progress=give_up_if_locked)


def _connect(uri: str, *pragmas: str) -> sqlite3.Connection:
    db = sqlite3.connect(
        uri, timeout=PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        # An action changes a few small rows, so small pages spare the card.
        for pragma in ("page_size = 512", "cache_size = -512", "synchronous = FULL", *pragmas):
            db.execute(f"PRAGMA {pragma}")
    except (sqlite3.Error, UnicodeDecodeError):
        db.close()
        raise
    return db
