"""One SQLite file that keeps working when its disk does not."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

FORMAT = 1
Statement = tuple[str, Iterable[Sequence[Any]]]


class SaveError(Exception):
    """A file that cannot be used. It is left as it was."""


class Damaged(SaveError):
    pass


class Vault:
    """Each write is on disk when it returns. If the disk refuses one, the whole database moves to
    memory and `trouble` says why, until `retry` gets it back. With no path it lives in memory.
    """

    def __init__(self, path: Path | None, schema: Sequence[str]) -> None:
        self.path = path
        self.trouble: str | None = None
        try:
            self._db = self._open()
            if not self.rows("PRAGMA user_version")[0][0]:
                self.write([(sql, [()]) for sql in (*schema, f"PRAGMA user_version = {FORMAT}")])
        except sqlite3.DatabaseError as error:
            raise self._failure(error) from None

    def rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._failure(error) from None

    def write(self, statements: Sequence[Statement]) -> None:
        """All or nothing. Each statement is run once for each of its rows."""
        try:
            try:
                self._commit(statements)
            except sqlite3.OperationalError as error:
                if _is_damage(error):
                    raise
                self._db = self._retreat(self._db, error)
                self._commit(statements)
        except sqlite3.DatabaseError as error:
            raise self._failure(error) from None

    def retry(self) -> None:
        if self.trouble:
            with suppress(OSError, sqlite3.Error), closing(self._connect()) as disk:
                self._db.backup(disk)
                memory, self._db, self.trouble = self._db, self._connect(), None
                memory.close()

    def close(self) -> None:
        self.retry()
        self._db.close()

    def _commit(self, statements: Sequence[Statement]) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for sql, rows in statements:
                for row in rows:
                    self._db.execute(sql, row)

    def _open(self) -> sqlite3.Connection:
        if self.path is None:
            return _connect(":memory:")
        if exists := self.path.exists():
            with closing(self._read_only()) as look:
                if (version := look.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                    raise SaveError(
                        f"{self.path.name} was saved by a newer hackdeck (format {version});"
                        " upgrade to open it"
                    )
        try:
            return self._connect()
        except (OSError, sqlite3.OperationalError) as error:
            return self._retreat(self._read_only() if exists else _connect(":memory:"), error)

    def _connect(self) -> sqlite3.Connection:
        assert self.path
        self.path.parent.mkdir(parents=True, exist_ok=True)
        return _connect(str(self.path), "journal_mode = WAL", "synchronous = FULL")

    def _read_only(self) -> sqlite3.Connection:
        assert self.path
        # Plain read-only mode has to make side files, which a full disk refuses. Those are there
        # already whenever the log holds anything, and otherwise the file is complete by itself.
        log = Path(f"{self.path}-wal")
        mode = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
        return sqlite3.connect(f"{self.path.absolute().as_uri()}?{mode}", uri=True)

    def _retreat(self, disk: sqlite3.Connection, error: Exception) -> sqlite3.Connection:
        memory = _connect(":memory:")
        disk.backup(memory)
        disk.close()
        self.trouble = getattr(error, "strerror", None) or str(error)
        return memory

    def _failure(self, error: sqlite3.DatabaseError) -> SaveError:
        name = self.path.name if self.path else "the game"
        if _is_damage(error):
            return Damaged(f"{name} is damaged ({error})")
        return SaveError(f"{name} cannot be read ({error})")


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    # SQLITE_ERROR is a missing table or column. Text that is not UTF-8 comes with no code.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    return not isinstance(error, sqlite3.OperationalError) or code == sqlite3.SQLITE_ERROR


def _connect(where: str, *pragmas: str) -> sqlite3.Connection:
    db = sqlite3.connect(where, isolation_level=None, check_same_thread=False)
    try:
        # An action changes a few small rows, so small pages spare the card.
        for pragma in ("page_size = 512", "cache_size = -512", *pragmas):
            db.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        db.close()
        raise
    return db


def set_aside(path: Path) -> Path:
    """Rename a damaged file and its side files to a name that nothing else has."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    for side in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{side}").rename(f"{aside}{side}")
    return aside
