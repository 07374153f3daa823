"""One saved game: its records as they stand, and a step of history for each line.

A step holds the other value of each record that it touched: the earlier one while it is done, and
the later one once it is undone. So undo and redo are the same swap, and cost the same at any depth.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Self

import msgspec
from msgspec import Raw, Struct, json

from hackdeck.rules.answers import Answer
from hackdeck.rules.events import Event
from hackdeck.rules.registry import game_named, title_of
from hackdeck.rules.state import Changes, RecordKey
from hackdeck.table.saves.database import (
    Database,
    Location,
    Newer,
    SaveError,
    Statement,
    with_checksum,
)

SCHEMA = (
    "CREATE TABLE header (id INTEGER PRIMARY KEY, records INTEGER, body BLOB, seal INTEGER)",
    "CREATE TABLE records (kind TEXT, key BLOB, body BLOB, seal INTEGER, PRIMARY KEY (kind, key))"
    " WITHOUT ROWID",
    "CREATE TABLE steps (n INTEGER PRIMARY KEY, told INTEGER, log BLOB, swap BLOB, seal INTEGER)",
    "CREATE TABLE spent (timer INTEGER PRIMARY KEY, seconds REAL, seal INTEGER)",
)
UNREADABLE = "Part of the log cannot be read"
UNDONE = "Undone: "


class Pending(Struct, frozen=True):
    """A line that is waiting for dice or a choice. Running it again with `answers` gets back."""

    verb: str
    args: dict[str, str]
    answers: tuple[Answer, ...] = ()


class Header(Struct, frozen=True):
    game: str
    began: int  # by the wall clock, as a label only
    title: str = ""
    head: int = 0  # the last step that is done
    top: int = 0  # the last step that can be redone
    serial: int = 0
    pending: Pending | None = None


class LogEntry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A line of the log. `public` is True when players read the same words, None when nothing."""

    round: int
    text: str
    public: str | bool | None
    later: bool = False  # it was added to the log after its step, and is no part of that step
    decisive: bool = False  # it tells of a roll, or of how something turned out
    undone: bool = False  # its step was undone, and play went another way
    brief: str = ""  # for a roll, the players' words without the working
    reveals: bool = False  # it gives a text that is a secret again once its step is undone

    @classmethod
    def of(cls, event: Event, number: int, later: bool = False) -> Self:
        players = event.players
        return cls(
            number,
            event.text,
            players == event.gm or event.public,
            later,
            decisive=bool(event.gm.working or event.cue),
            brief=players.brief if players and players.working else "",
            reveals=bool(event.reveals),
        )

    @property
    def for_gm(self) -> str:
        return UNDONE * self.undone + self.text

    @property
    def for_players(self) -> str | None:
        text = self.text if self.public is True else self.public
        return UNDONE * self.undone + text if text else None


class Step(NamedTuple):
    n: int
    log: list[LogEntry]
    swap: Changes


class GameFile:
    def __init__(self, home: Location | None, header: Header | None = None) -> None:
        """Open a saved game, or begin one with `header`."""
        self.database = Database(home, SCHEMA if header else ())
        try:
            self.header = header or self._read_header()
        except SaveError:
            self.database.close()
            raise

    def records(self) -> Changes:
        rows = self.database.checked_rows("SELECT * FROM records")
        records = self._records(
            (kind, self._decode(key, RecordKey), body) for kind, key, body in rows
        )
        if self.database.rows("SELECT records FROM header") != [(len(records),)]:
            raise self.database.damaged("part of it is missing")
        return records

    def step(self, n: int) -> Step:
        _, _, log, swap = self._one("SELECT * FROM steps WHERE n = ?", n)
        rows = self._decode(swap, list[tuple[str, RecordKey, Raw]])
        return Step(n, self._decode(log, list[LogEntry]), self._records(rows))

    def spent(self, timer: int) -> float:
        rows = self.database.checked_rows("SELECT * FROM spent WHERE timer = ?", timer)
        return float(rows[0][1]) if rows else 0.0

    def last_lines(self, steps: int, public: bool = False) -> Iterator[LogEntry]:
        """The log of the last few steps, or of the last few that players saw, oldest first."""
        sql = "SELECT * FROM steps WHERE n <= ? AND told >= ? ORDER BY n DESC LIMIT ?"
        try:
            for row in reversed(self.database.checked_rows(sql, self.header.head, public, steps)):
                yield from self._decode(row[2], list[LogEntry])
        except SaveError:  # which is no reason to give up a game that is otherwise whole
            yield LogEntry(0, UNREADABLE, True)

    def logs(self, first: int, last: int) -> list[bytes]:
        """The log of each step that is done in a range, as JSON for a list of Lines."""
        sql = "SELECT * FROM steps WHERE n BETWEEN ? AND ? ORDER BY n"
        return [
            row[2] for row in self.database.checked_rows(sql, first, min(last, self.header.head))
        ]

    def save(
        self,
        header: Header,
        changes: Changes | None = None,
        steps: Iterable[Step] = (),
        spent: Mapping[int, float] | None = None,
    ) -> None:
        rows = [(k.__name__, json.encode(key), r) for (k, key), r in (changes or {}).items()]
        statements: list[Statement] = [
            (
                "REPLACE INTO spent VALUES (?, ?, ?)",
                [with_checksum(timer, float(seconds)) for timer, seconds in (spent or {}).items()],
            ),
            (
                "REPLACE INTO records VALUES (?, ?, ?, ?)",
                [
                    with_checksum(kind, key, json.encode(record))
                    for kind, key, record in rows
                    if record
                ],
            ),
            (
                "DELETE FROM records WHERE kind = ? AND key = ?",
                [(kind, key) for kind, key, record in rows if not record],
            ),
            (
                "REPLACE INTO header VALUES (1, (SELECT count(*) FROM records), ?, ?)",
                [with_checksum(json.encode(header))],
            ),
        ]
        if header.top < self.header.top:
            statements.append(("DELETE FROM steps WHERE n > ?", [(header.top,)]))
        for step in steps:
            swap = json.encode([(k.__name__, key, old) for (k, key), old in step.swap.items()])
            told = int(any(line.public for line in step.log))
            row = with_checksum(step.n, told, json.encode(step.log), swap)
            statements.append(("REPLACE INTO steps VALUES (?, ?, ?, ?, ?)", [row]))
        self.database.write(statements)
        self.header = header

    def _read_header(self) -> Header:
        header: Header = self._decode(self._one("SELECT body, seal FROM header")[0], Header)
        if title_of(header.game) == header.game:
            raise Newer(
                f"{self.database.name} is a game of {header.game}, which this version lacks"
            )
        return header

    def _one(self, sql: str, *values: object) -> Any:
        if not (rows := self.database.checked_rows(sql, *values)):
            raise self.database.damaged("part of it is missing")
        return rows[0]

    def _records(self, rows: Iterable[tuple[str, RecordKey, bytes | Raw]]) -> Changes:
        game = game_named(self.header.game)
        named = {kind.__name__: kind for kind in game.records}
        try:
            return {
                (named[kind], key): None
                if bytes(body) == b"null"
                else self._decode(body, named[kind])
                for kind, key, body in rows
            }
        except KeyError as error:
            raise self.database.damaged(f"it holds a {error}") from None

    def _decode(self, body: bytes | Raw, kind: Any) -> Any:
        try:
            return json.decode(body, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
            raise self.database.damaged(error) from None
