"""One saved game: its records as they stand, and a step of history for each action.

A step holds the other value of each record that it touched: the earlier one while it is done, and
the later one once it is undone. So undo and redo are the same swap, and cost the same at any depth.
"""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from msgspec import DecodeError, Raw, Struct, convert, json, structs

from hackdeck.rules.answers import Answer
from hackdeck.rules.dice import Symbols
from hackdeck.rules.events import Event
from hackdeck.rules.game import Game
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import broken, game_named, title_of
from hackdeck.rules.scene import Happening
from hackdeck.rules.state import Changes, RecordKey
from hackdeck.table.saves import record_rows
from hackdeck.table.saves.database import (
    Damaged,
    Database,
    Location,
    SaveError,
    Statement,
    with_checksum,
)
from hackdeck.table.saves.record_rows import NO_RECORD, Mismatch, Row

# These column names date from format 1: `kind` is a record's tag, and `seal` is a row's checksum.
SCHEMA = (
    "CREATE TABLE header (id INTEGER PRIMARY KEY, records INTEGER, body BLOB, seal INTEGER)",
    "CREATE TABLE records (kind TEXT, key BLOB, body BLOB, seal INTEGER, PRIMARY KEY (kind, key))"
    " WITHOUT ROWID",
    "CREATE TABLE steps (n INTEGER PRIMARY KEY, told INTEGER, log BLOB, swap BLOB, seal INTEGER)",
    "CREATE TABLE spent (timer INTEGER PRIMARY KEY, seconds REAL, seal INTEGER)",
)
_WRITE_HEADER = "REPLACE INTO header VALUES (1, (SELECT count(*) FROM records), ?, ?)"
UNREADABLE = "Part of the log cannot be read"
UNDONE = "Undone: "


class Pending(Struct, frozen=True):
    """An action that waits for dice or a choice. It resumes by running again with `answers`."""

    verb: str
    args: dict[str, str]
    answers: tuple[Answer, ...] = ()
    happenings: tuple[Happening, ...] = ()  # with no verb, it fires the triggers of these


class Header(Struct, frozen=True):
    game: str
    began: int  # by the wall clock, as a label only
    title: str = ""
    head: int = 0  # the last step that is done
    top: int = 0  # the last step that can be redone
    serial: int = 0
    pending: Pending | None = None
    version: int = 1  # of the game, which says which of its migrations the file has had
    due: tuple[Happening, ...] = ()  # what real time has done, whose triggers have yet to fire
    label: str = ""  # the name that the GM gave the saved game, which no step changes
    origin: str = ""  # if it was restored, the fingerprint of the game in the backup

    @property
    def name(self) -> str:
        return self.title or title_of(self.game)

    @property
    def listed_name(self) -> str:
        return self.label or self.name

    @property
    def empty(self) -> bool:
        return not (self.top or self.serial or self.label)


def edited_header(body: bytes, **fields: str) -> bytes:
    """Set some fields of a saved header, and keep any that this release does not know."""
    return json.encode(json.decode(body) | fields)


class Rolled(Struct, frozen=True, array_like=True):
    """A roll as the panel keeps it on show. `item` is the tracker or check that it was for."""

    who: str
    item: str
    in_short: str
    symbols: Symbols
    outcome: str
    cue: str
    target: str  # the one that was selected


class LogEntry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """An entry of the log. `public` is the players' text: True for the same, and None for none."""

    round: int
    text: str
    public: str | bool | None
    later: bool = False  # it was added to the log after its step, and is no part of that step
    decisive: bool = False  # it tells of a roll, or of how something turned out
    undone: bool = False  # its step was undone, and play went another way
    brief: str = ""  # for a roll, the players' words without the working
    reveals: bool = False  # it gives a text that is a secret again once its step is undone
    lasting: bool = False  # it stays true, and in the log, if its step is undone
    rolled: Rolled | None = None  # set if it stays on the panel until the next step that has one
    alert: bool = False  # the console calls the GM's attention to it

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
            lasting=event.cue in ("hand-over", "take-back"),
            alert=event.alert,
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


class StepLog(NamedTuple):
    """A new log for a saved step, whose records stay as they are."""

    n: int
    log: list[LogEntry]


class GameFile:
    def __init__(self, location: Location | None, header: Header | None = None) -> None:
        """Read the header of a saved game, or begin a game with `header`."""
        self.database = Database(location, SCHEMA if header else ())
        try:
            self.header: Header = header or self._decode(
                self._one("SELECT body, seal FROM header")[0], Header
            )
        except SaveError:
            self.database.close()
            raise

    def records(self) -> Changes:
        return self._checked(self._rows(), self.header.pending)

    def step(self, n: int) -> Step:
        """Read a step to undo or redo. One that does not fit the installed game is refused."""
        _, _, log, swap = self._step_row(n)
        try:
            records = record_rows.decoded(self._decode(swap, list[Row]), self.header.game)
        except Mismatch as why:
            raise Refusal(f"that step {why}") from None
        return Step(n, self._decode(log, list[LogEntry]), records)

    def log(self, n: int) -> list[LogEntry]:
        entries: list[LogEntry] = self._decode(self._step_row(n)[2], list[LogEntry])
        return entries

    def spent(self, timer: int) -> float:
        rows = self.database.checked_rows("SELECT * FROM spent WHERE timer = ?", timer)
        return float(rows[0][1]) if rows else 0.0

    def last_logs(self, steps: int, public: bool = False) -> list[list[LogEntry]]:
        """Give the logs of the last few steps, or the last few that players saw, oldest first."""
        sql = "SELECT * FROM steps WHERE n <= ? AND told >= ? ORDER BY n DESC LIMIT ?"
        logs = []
        try:
            for row in reversed(self.database.checked_rows(sql, self.header.head, public, steps)):
                logs.append(self._decode(row[2], list[LogEntry]))
        except SaveError:  # This is no reason to give up a game that is otherwise whole.
            logs.append([LogEntry(0, UNREADABLE, True)])
        return logs

    def last_entries(self, steps: int, public: bool = False) -> Iterator[LogEntry]:
        return (entry for log in self.last_logs(steps, public) for entry in log)

    def logs(self, first: int, last: int) -> list[bytes]:
        """Return the log of each step that is done in a range, as JSON for a list of LogEntry."""
        sql = "SELECT * FROM steps WHERE n BETWEEN ? AND ? ORDER BY n"
        return [
            row[2] for row in self.database.checked_rows(sql, first, min(last, self.header.head))
        ]

    def save(
        self,
        header: Header,
        changes: Changes | None = None,
        steps: Iterable[Step | StepLog] = (),
        spent: Mapping[int, float] | None = None,
    ) -> None:
        """Write all of these in one transaction, and drop any step after `header.top`."""
        game = game_named(header.game)
        step_rows = []
        for step in steps:
            if isinstance(step, Step):
                swap = json.encode(record_rows.encoded(step.swap, game))
            else:
                swap = self._step_row(step.n)[3]
            told = int(any(entry.public for entry in step.log))
            step_rows.append((step.n, told, json.encode(step.log), swap))
        seconds = [with_checksum(timer, float(run)) for timer, run in (spent or {}).items()]
        first: list[Statement] = [("REPLACE INTO spent VALUES (?, ?, ?)", seconds)]
        if header.top < self.header.top:
            first.append(("DELETE FROM steps WHERE n > ?", [(header.top,)]))
        self._write(first, header, record_rows.encoded(changes or {}, game), step_rows)

    def rename(self, label: str) -> None:
        """Change nothing else, so that a game of any format or version can be renamed."""
        [body] = self._one("SELECT body, seal FROM header")
        row = with_checksum(edited_header(body, label=label))
        self.database.write([("UPDATE header SET body = ?, seal = ?", [row])], keep_format=True)
        self.header = structs.replace(self.header, label=label)

    def migrate(self) -> None:
        """Bring the file to this format and to the installed game's version, in one transaction.

        Nothing is written unless every migration succeeds and the game then fits the code.
        """
        game, header = self._installed_game(), self.header
        format_1 = self.database.format == 1
        if header.version == game.version and not format_1:
            return
        upgrade, rows = game.upgrade_from(header.version), self._rows()
        try:
            rows = record_rows.migrated(rows, upgrade, format_1)
            step_rows = [
                (*row, json.encode(record_rows.migrated(swap, upgrade, format_1)))
                for *row, swap in self._sound_steps()
            ]
            waiting = header.pending and upgrade.waiting_roll(
                json.decode(json.encode(header.pending))
            )
            pending = convert(waiting, Pending) if waiting else None
        except SaveError:
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("a migration of %s failed", header.game)
            raise SaveError(
                f"{self.database.name} {record_rows.failed(header.game, error)}"
            ) from None
        self._checked(rows, pending)
        header = structs.replace(header, pending=pending)
        self._write([("DELETE FROM records", [()])], header, rows, step_rows)

    def _installed_game(self) -> Game:
        name, file = self.header.game, self.database.name
        try:
            game = game_named(name)
        except Refusal:
            why = broken().get(name)
            cure = f"is broken ({why}); mend" if why else "is not installed; install"
            raise SaveError(f"{file} needs the game {name}, which {cure} it to go on") from None
        if self.header.version > game.version:
            raise SaveError(f"{file} {record_rows.too_new(name, self.header.version)}")
        return game

    def _checked(self, rows: Iterable[Row], pending: Pending | None) -> Changes:
        try:
            if pending and pending.verb:
                record_rows.check_action(self.header.game, pending.verb, pending.args)
            return record_rows.decoded(rows, self.header.game)
        except Mismatch as why:
            raise SaveError(f"{self.database.name} {why}") from None

    def _write(
        self, first: list[Statement], header: Header, rows: list[Row], steps: Sequence[Any]
    ) -> None:
        header = structs.replace(header, version=game_named(header.game).version)
        records = [(tag, json.encode(key), bytes(body)) for tag, key, body in rows]
        put = [with_checksum(*row) for row in records if row[2] != NO_RECORD]
        dropped = [row[:2] for row in records if row[2] == NO_RECORD]
        self.database.write(
            [
                *first,
                ("REPLACE INTO records VALUES (?, ?, ?, ?)", put),
                ("DELETE FROM records WHERE kind = ? AND key = ?", dropped),
                ("REPLACE INTO steps VALUES (?, ?, ?, ?, ?)", [with_checksum(*s) for s in steps]),
                (_WRITE_HEADER, [with_checksum(json.encode(header))]),
            ]
        )
        self.header = header

    def _rows(self) -> list[Row]:
        rows = self.database.checked_rows("SELECT * FROM records")
        if self.database.rows("SELECT records FROM header") != [(len(rows),)]:
            raise self.database.damaged("part of it is missing")
        return [(tag, self._decode(key, RecordKey), Raw(body)) for tag, key, body in rows]

    def _sound_steps(self) -> Iterator[tuple[int, int, bytes, list[Row]]]:
        """A damaged step is skipped, since it is no reason to give up the rest of the game."""
        for number in range(self.header.top + 1):
            with suppress(Damaged):
                n, told, log, swap = self._step_row(number)
                yield n, told, log, self._decode(swap, list[Row])

    def _step_row(self, n: int) -> Any:
        return self._one("SELECT * FROM steps WHERE n = ?", n)

    def _one(self, sql: str, *values: object) -> Any:
        if not (rows := self.database.checked_rows(sql, *values)):
            raise self.database.damaged("part of it is missing")
        return rows[0]

    def _decode(self, body: bytes, kind: Any) -> Any:
        try:
            return json.decode(body, type=kind)
        except (DecodeError, UnicodeDecodeError, TypeError) as error:
            raise self.database.damaged(error) from None
