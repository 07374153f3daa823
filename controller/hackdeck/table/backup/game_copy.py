"""Copying a game into a backup or out of one, row by row, and checking it on the way.

The copy is a new database, so it has no free pages and nothing but a saved game's own tables.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, json

from hackdeck.table.backup.limits import LARGEST_GAME, size
from hackdeck.table.saves.database import (
    Damaged,
    SaveError,
    cause,
    check_format,
    connect,
    uri,
    with_checksum,
)
from hackdeck.table.saves.disk import sync
from hackdeck.table.saves.game_file import SCHEMA, Header, edited_header

LONGEST_NAME = 200
LATEST = 1 << 37  # seconds since 1970, beyond which a date cannot be shown
_COLUMNS = {
    "header": (int, int, bytes, int),
    "records": (str, bytes, bytes, int),
    "steps": (int, int, bytes, bytes, int),
    "spent": (int, float, int),
}


class Checked(NamedTuple):
    header: Header
    fingerprint: str  # the same for two games with the same state and history, whatever their names


def check(name: str, source: sqlite3.Connection) -> Checked:
    """Raise SaveError unless this is a saved game with a sound header and records.

    A step with a wrong checksum is allowed, as it is in play, where only its undo is refused.
    """
    with _plain_errors(name):
        check_format(name, _pragma(source, "user_version"))
        tables = source.execute("SELECT sql FROM sqlite_master ORDER BY rowid").fetchmany(5)
        if tables != [(sql,) for sql in SCHEMA]:
            raise ValueError("it is not a saved game")
        pages = _pragma(source, "page_count") - _pragma(source, "freelist_count")
        if pages * _pragma(source, "page_size") > LARGEST_GAME:
            raise SaveError(f"{name} is past the limit of {size(LARGEST_GAME)} for one game")
        if source.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise ValueError("its pages do not fit together")
        header, records = _header(source)
        digest = sha256(
            json.encode([header.game, header.began, header.head, header.top, header.pending])
        )
        counts = dict.fromkeys(("records", "steps", "spent"), 0)
        for table in counts:
            for row in _rows(source, table):
                counts[table] += 1
                if table == "records" and with_checksum(*row[:-1]) != row:
                    raise ValueError("a checksum is wrong")
                if table != "spent":  # A running timer does not make it another game.
                    digest.update(b"%d " % row[-1])
        if counts["records"] != records or not 0 <= header.head <= header.top < counts["steps"]:
            raise ValueError("part of it is missing")
        return Checked(header, digest.hexdigest()[:32])


def packed(name: str, source: sqlite3.Connection) -> bytes:
    """Return the content of a game's file for a backup. No disk is written to."""
    check(name, source)
    with _plain_errors(name), closing(connect(":memory:")) as copy:
        _copy(source, copy)
        return copy.serialize()


def unpack(name: str, path: Path, to: Path) -> Checked:
    """Check a file from a backup, and write a copy that remembers where it came from."""
    with _plain_errors(name):
        source = connect(uri(path, "immutable=1"), "trusted_schema = OFF", "cell_size_check = ON")
    with closing(source):
        checked = check(name, source)
        try:
            with closing(connect(uri(to), "journal_mode = OFF", "synchronous = OFF")) as copy:
                with _plain_errors(name, but=sqlite3.OperationalError):
                    _copy(source, copy)
                [body] = copy.execute("SELECT body FROM header").fetchone()
                row = with_checksum(edited_header(body, origin=checked.fingerprint))
                copy.execute("UPDATE header SET body = ?, seal = ?", row)
                copy.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            raise OSError(cause(error)) from None
    sync(to)
    return checked


def _header(source: sqlite3.Connection) -> tuple[Header, int]:
    """Return the header, and the number of records that it counts."""
    rows = _rows(source, "header")
    if not (row := next(rows, None)) or row[0] != 1 or next(rows, None):
        raise ValueError("part of it is missing")
    _, records, body, seal = row
    if with_checksum(body) != (body, seal):
        raise ValueError("a checksum is wrong")
    json.decode(body)  # The fields that Header skips must be sound too.
    header = json.decode(body, type=Header)
    longest = max(map(len, (header.game, header.title, header.label)))
    if not (0 <= header.began < LATEST and header.version > 0 and longest <= LONGEST_NAME):
        raise ValueError("its header is out of range")
    return header, records


def _rows(source: sqlite3.Connection, table: str) -> Iterator[Any]:
    for row in source.execute(f"SELECT * FROM {table}"):
        if tuple(map(type, row)) != _COLUMNS[table]:
            raise ValueError(f"a row of its {table} has the wrong form")
        yield row


def _copy(source: sqlite3.Connection, to: sqlite3.Connection) -> None:
    to.execute("BEGIN")
    to.execute(f"PRAGMA user_version = {_pragma(source, 'user_version')}")
    for sql in SCHEMA:
        to.execute(sql)
    for table, columns in _COLUMNS.items():
        values = ", ".join("?" * len(columns))
        to.executemany(f"INSERT INTO {table} VALUES ({values})", _rows(source, table))
    to.execute("COMMIT")


def _pragma(source: sqlite3.Connection, name: str) -> int:
    return int(source.execute(f"PRAGMA {name}").fetchone()[0])


@contextmanager
def _plain_errors(name: str, but: type[Exception] = SaveError) -> Iterator[None]:
    try:
        yield
    except but:
        raise
    except (sqlite3.Error, DecodeError, ValueError, RecursionError) as error:
        raise Damaged(f"{name} is damaged ({str(error)[:80]})") from None
