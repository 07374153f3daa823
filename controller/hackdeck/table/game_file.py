"""One saved game: its records as they stand, and a step of history for each line.

A step holds the other value of each record that it touched: the earlier one while it is done, and
the later one once it is undone. So undo and redo are the same swap, and cost the same at any depth.
"""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct, json

from hackdeck.rules.answers import Answer
from hackdeck.rules.games import GAMES, game_named
from hackdeck.rules.records import CORE_RECORDS
from hackdeck.rules.state import Changes, Key
from hackdeck.table.vault import Damaged, SaveError, Statement, Vault

SCHEMA = (
    "CREATE TABLE header (id INTEGER PRIMARY KEY, body BLOB NOT NULL)",
    "CREATE TABLE records (kind TEXT, key BLOB, body BLOB NOT NULL, PRIMARY KEY (kind, key))"
    " WITHOUT ROWID",
    "CREATE TABLE steps (n INTEGER PRIMARY KEY, told INTEGER, log BLOB, swap BLOB)",
    "CREATE TABLE spent (timer INTEGER PRIMARY KEY, seconds REAL NOT NULL)",
)


class Pending(Struct, frozen=True):
    """A line that is waiting for dice or a choice. Running it again with `answers` gets back."""

    verb: str
    args: dict[str, str]
    answers: tuple[Answer, ...] = ()
    called: dict[str, int] | None = None
    told: int = 0  # how many of its events the table has seen


class Header(Struct, frozen=True):
    game: str
    began: int  # by the wall clock, as a label only
    title: str = ""
    head: int = 0  # the last step that is done
    top: int = 0  # the last step that can be redone
    serial: int = 0
    pending: Pending | None = None


class Line(Struct, frozen=True, array_like=True):
    """A line of the log. `public` is True when players read the same words, None when nothing."""

    round: int
    text: str
    public: str | bool | None

    @property
    def for_players(self) -> str | None:
        return self.text if self.public is True else self.public or None


class Step(NamedTuple):
    n: int
    log: list[Line]
    swap: Changes


class GameFile:
    def __init__(self, path: Path | None, header: Header | None = None) -> None:
        """Open a saved game, or begin one with `header`."""
        self.vault = Vault(path, SCHEMA)
        self._name = path.name if path else "the game"
        try:
            self.header = header or self._read_header()
        except SaveError:
            self.vault.close()
            raise

    def records(self) -> Changes:
        rows = self.vault.rows("SELECT kind, key, body FROM records")
        return self._records((kind, self._decode(key, Key), body) for kind, key, body in rows)

    def step(self, n: int) -> Step:
        log, swap = self._one("SELECT log, swap FROM steps WHERE n = ?", n)
        rows = self._decode(swap, list[tuple[str, Key, Raw]])
        return Step(n, self._decode(log, list[Line]), self._records(rows))

    def spent(self, timer: int) -> float:
        rows = self.vault.rows("SELECT seconds FROM spent WHERE timer = ?", timer)
        return float(rows[0][0]) if rows else 0.0

    def last_lines(self, steps: int, public: bool = False) -> Iterator[Line]:
        """The log of the last few steps, or of the last few that players saw, oldest first."""
        sql = "SELECT log FROM steps WHERE n <= ? AND told >= ? ORDER BY n DESC LIMIT ?"
        for (log,) in reversed(self.vault.rows(sql, self.header.head, public, steps)):
            yield from self._decode(log, list[Line])

    def save(
        self,
        header: Header,
        changes: Changes | None = None,
        step: Step | None = None,
        spent: Mapping[int, float] | None = None,
    ) -> None:
        rows = [(k.__name__, json.encode(key), r) for (k, key), r in (changes or {}).items()]
        statements: list[Statement] = [
            ("REPLACE INTO header VALUES (1, ?)", [(json.encode(header),)]),
            ("REPLACE INTO spent VALUES (?, ?)", (spent or {}).items()),
            (
                "REPLACE INTO records VALUES (?, ?, ?)",
                [(kind, key, json.encode(record)) for kind, key, record in rows if record],
            ),
            (
                "DELETE FROM records WHERE kind = ? AND key = ?",
                [(kind, key) for kind, key, record in rows if not record],
            ),
        ]
        if header.top < self.header.top:
            statements.append(("DELETE FROM steps WHERE n > ?", [(header.top,)]))
        if step:
            swap = json.encode([(k.__name__, key, old) for (k, key), old in step.swap.items()])
            row = (step.n, any(line.public for line in step.log), json.encode(step.log), swap)
            statements.append(("REPLACE INTO steps VALUES (?, ?, ?, ?)", [row]))
        self.vault.write(statements)
        self.header = header

    def _read_header(self) -> Header:
        header: Header = self._decode(self._one("SELECT body FROM header")[0], Header)
        if header.game not in GAMES:
            raise SaveError(f"{self._name} is a game of {header.game}, which this version lacks")
        return header

    def _one(self, sql: str, *values: object) -> Any:
        if not (rows := self.vault.rows(sql, *values)):
            raise Damaged(f"{self._name} is damaged (part of it is missing)")
        return rows[0]

    def _records(self, rows: Iterable[tuple[str, Key, bytes | Raw]]) -> Changes:
        game = game_named(self.header.game)
        kinds = (*CORE_RECORDS, game.hacker, game.target, game.assumed, *game.entries)
        named = {kind.__name__: kind for kind in (*kinds, *game.records) if kind}
        try:
            return {
                (named[kind], key): None
                if bytes(body) == b"null"
                else self._decode(body, named[kind])
                for kind, key, body in rows
            }
        except KeyError as error:
            raise Damaged(f"{self._name} is damaged (it holds a {error})") from None

    def _decode(self, body: bytes | Raw, kind: Any) -> Any:
        try:
            return json.decode(body, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
            raise Damaged(f"{self._name} is damaged ({error})") from None
