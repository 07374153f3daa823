"""One SQLite file, which moves to memory while its disk refuses writes."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from hackdeck.table.saves.disk import Lock, Stamp, copy_aside, rename_and_sync, stamp, stat_of
from hackdeck.table.saves.wal_check import has_lost_writes

FORMAT = 2
MOST_IN_WAL = 4  # writes that are only in the `-wal` file, and so the most that its damage can cost
LOCK_TIMEOUT = 0.1  # seconds to wait for another program that has the file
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
    """A file whose bytes are not those that were written."""


class NewerFormat(SaveError):
    """A file in a format that only a later hackdeck can read."""


class PathTaken(Exception):
    """While a database was in memory, some other file appeared at its path."""


class Location(NamedTuple):
    path: Path
    lock: Lock


class Snapshot(NamedTuple):
    """A database as it stood at one moment, which any one thread may read and must then close."""

    connection: sqlite3.Connection
    spoiled: Callable[[], bool] = lambda: False  # whether a write came while it was being read


class Database:
    """Each write is on disk when it returns. If the disk refuses one, the whole database moves to
    memory and `trouble` says why, until `save_to_disk` succeeds. With no location it stays there.

    A new one, made with a `schema`, reaches the disk whole at its first `save_to_disk`. An old one
    is only read until then, or until its first write, so that looking at a file cannot change it.
    If a damaged `-wal` file has cost it its last writes, it opens without them and `loss` says so.
    """

    def __init__(self, location: Location | None, schema: Sequence[str] = ()) -> None:
        self.location = location
        self.trouble: str | None = None
        self.loss: str | None = None
        self._writes = 0  # made since the `-wal` file was last copied into the database
        self._inode: int | None = None  # of the file that is being written
        self._left: Stamp | None = None  # the file as it was when the database moved to memory
        self._only_reading = not schema
        if location and self._only_reading:
            self._open_to_read(location.path)
        else:
            self._db = connect(":memory:")
            self.write([(sql, [()]) for sql in schema])

    @property
    def name(self) -> str:
        return self.location.path.name if self.location else "the game"

    @property
    def format(self) -> int:
        return int(self.rows("PRAGMA user_version")[0][0])

    def damaged(self, how: object) -> Damaged:
        return Damaged(f"{self.name} is damaged ({how})")

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._plain_errors():
            return self._db.execute(sql, values).fetchall()

    def checked_rows(self, sql: str, *values: object) -> list[Any]:
        """Check rows that `with_checksum` made, and return them without their checksums."""
        rows = self.rows(sql, *values)
        if any(with_checksum(*row[:-1]) != row for row in rows):
            raise self.damaged("a checksum is wrong")
        return [row[:-1] for row in rows]

    def write(self, statements: Sequence[Statement], keep_format: bool = False) -> None:
        """Run each statement once for each of its rows, all in one transaction."""
        if self._only_reading:
            self.save_to_disk()
        with self._plain_errors():
            self._notice_deletion()
            try:
                self._commit(statements, keep_format)
            except sqlite3.OperationalError as error:
                if _is_damage(error):
                    raise
                self._move_to_memory(cause(error))
                self._commit(statements, keep_format)

    def save_to_disk(self) -> None:
        """Write to the file from now on, or set `trouble` to the reason why that is impossible."""
        with self._plain_errors():
            self._notice_deletion()
        if not self.location or self._inode is not None:
            return
        found = stamp(self.location.path)
        if not self._only_reading and found not in (None, self._left):
            self.trouble = self.trouble or f"{self.name} cannot be read"
            raise PathTaken
        try:
            disk = self._open_to_write(self.location, exists=found is not None)
        except (OSError, sqlite3.Error) as error:
            with self._plain_errors():
                self._move_to_memory(cause(error))
        else:
            self._db.close()
            self._db, self._inode, self.trouble = disk, _inode(self.location.path), None
            self._writes = 0
        self._only_reading = False

    def snapshot(self) -> Snapshot:
        """This copies nothing unless the database is in memory, and it needs no room on disk."""
        with self._plain_errors():
            self._notice_deletion()
            if not (self.location and (self._only_reading or self._inode is not None)):
                _copy(self._db, memory := connect(":memory:"))
                return Snapshot(memory)
            path = self.location.path
            if self._only_reading and _is_complete(path):
                before = stamp(path)
                return Snapshot(connect(uri(path, "immutable=1")), lambda: stamp(path) != before)
            reader = connect(uri(path, "mode=ro"))
            reader.execute("BEGIN")
            _format(reader)  # A transaction sees no write that comes after its first read.
            return Snapshot(reader)

    def close(self) -> None:
        self._db.close()

    def _open_to_read(self, path: Path) -> None:
        if not ((file := stat_of(path)) and file.st_size):  # SQLite would make a new one.
            if stamp(path):
                raise self.damaged("it is empty")
            raise SaveError(f"{self.name} cannot be read (it is missing or closed to this user)")
        lost_writes = has_lost_writes(path)
        # Plain read-only mode has to make side files, which a full disk refuses. Those are there
        # already if the `-wal` file holds anything, and otherwise the file is complete by itself.
        with self._plain_errors():
            self._db = connect(uri(path, "immutable=1" if _is_complete(path) else "mode=ro"))
        try:
            check_format(self.name, self.format)
            if lost_writes:
                self._accept_loss(path)
        except SaveError:
            self.close()
            raise

    def _accept_loss(self, path: Path) -> None:
        try:
            kept = f"a copy is kept as {copy_aside(path).name}"
        except OSError as error:
            kept = f"no copy can be kept ({cause(error)})"
        self.loss = f"{self.name} has lost its last changes, as {self.name}-wal is damaged; {kept}"
        self.save_to_disk()  # This empties the `-wal` file, so the loss is told only once.

    def _commit(self, statements: Sequence[Statement], keep_format: bool) -> None:
        # The checkpoint comes before a write, which then begins the `-wal` file afresh. After one,
        # it would leave old pages there, and damage could bring some of them back over newer ones.
        if self._writes >= MOST_IN_WAL:
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._writes = 0
        self._writes += 1
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if not keep_format and _format(self._db) != FORMAT:
                self._db.execute(f"PRAGMA user_version = {FORMAT}")
            for sql, rows in statements:
                for row in rows:
                    self._db.execute(sql, row)

    def _open_to_write(self, location: Location, exists: bool) -> sqlite3.Connection:
        location.lock.take()
        if not exists:
            self._create(location.path)
        # SQLite would open it all the same, and leave side files that are read-only too.
        if not os.access(location.path, os.W_OK):
            raise OSError(errno.EACCES, _CAUSES[sqlite3.SQLITE_CANTOPEN])
        disk = connect(
            uri(location.path, "mode=rw"), "journal_mode = WAL", "journal_size_limit = 1048576"
        )
        try:
            if exists:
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
            with closing(connect(uri(draft), "journal_mode = OFF")) as disk:
                _copy(self._db, disk)
                disk.execute("PRAGMA journal_mode = WAL")
            rename_and_sync(draft, path)
        finally:
            draft.unlink(missing_ok=True)

    def _notice_deletion(self) -> None:
        """Move to memory if the file was deleted, since writes to it would go on succeeding."""
        if self.location and self._inode not in (None, _inode(self.location.path)):
            self._move_to_memory("its file was taken away")
            self._left = None

    def _move_to_memory(self, why: str) -> None:
        if self._only_reading or self._inode is not None:
            memory = connect(":memory:")
            _copy(self._db, memory)
            self._db.close()
            self._db, self._inode = memory, None
        self._left = (self.location and stamp(self.location.path)) or self._left
        self.trouble = why

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if _is_damage(error):
                raise self.damaged(error) from None
            raise SaveError(f"{self.name} cannot be read ({error})") from None


def check_format(name: str, number: int) -> None:
    if number > FORMAT:
        raise NewerFormat(
            f"{name} was saved by a newer hackdeck (format {number}); upgrade to open it"
        )
    if number < 1:
        raise Damaged(f"{name} is damaged (it is not a hackdeck save)")


def uri(path: Path, options: str = "") -> str:
    return f"{path.absolute().as_uri()}?{options}"


def _is_complete(path: Path) -> bool:
    return not ((wal := stat_of(f"{path}-wal")) and wal.st_size)


def with_checksum(*row: object) -> tuple[object, ...]:
    """Add a checksum to a row, since SQLite keeps none and a worn card changes bytes."""
    parts = (value if isinstance(value, bytes) else str(value).encode() for value in row)
    return (*row, crc32(b"\0".join(parts)))


def _format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _inode(path: Path) -> int:
    return file.st_ino if (file := stat_of(path)) else -1


def _code(error: Exception) -> int:
    """Text that is not UTF-8 comes with no code, and counts as SQLITE_ERROR."""
    return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)) & 0xFF


def _is_damage(error: Exception) -> bool:
    # SQLITE_ERROR is a missing table or column.
    return not isinstance(error, sqlite3.OperationalError) or _code(error) == sqlite3.SQLITE_ERROR


def cause(error: Exception) -> str:
    if getattr(error, "errno", None) == errno.ENOSPC:
        return _CAUSES[sqlite3.SQLITE_FULL]
    said = getattr(error, "strerror", None) or str(error)
    return _CAUSES.get(_code(error), said[:1].lower() + said[1:])


def _copy(source: sqlite3.Connection, to: sqlite3.Connection) -> None:
    def give_up_if_locked(status: int, *_: int) -> None:  # Otherwise it waits for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise error

    source.backup(to, progress=give_up_if_locked)


def connect(address: str, *pragmas: str) -> sqlite3.Connection:
    db = sqlite3.connect(
        address, timeout=LOCK_TIMEOUT, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        # An action changes a few small rows, so small pages spare the card.
        for pragma in ("page_size = 512", "cache_size = -512", "synchronous = FULL", *pragmas):
            db.execute(f"PRAGMA {pragma}")
    except (sqlite3.Error, UnicodeDecodeError):
        db.close()
        raise
    return db
