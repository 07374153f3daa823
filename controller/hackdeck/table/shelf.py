"""The data folder: a file for each game, and the deck's own notes beside them."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hackdeck.rules.refusal import Refusal
from hackdeck.table.game_file import GameFile, Header
from hackdeck.table.vault import Damaged, SaveError, Vault, set_aside

T = TypeVar("T")
NOTES = ("CREATE TABLE notes (key TEXT PRIMARY KEY, body BLOB NOT NULL) WITHOUT ROWID",)


class Shelf:
    """With no folder, everything lives in memory."""

    _vault: Vault

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.notices: list[str] = []  # what went wrong with files, for the GM to read
        self._open: dict[int, GameFile] = {}
        self._headers: dict[int, Header] = {}
        self._lock = _lock(folder) if folder else None
        try:
            self._open_notes(folder / "deck.db" if folder else None)
        except SaveError:
            self._unlock()
            raise

    # Notes: settings, the roster, forms' last values, and anything else that is not a game's

    def note(self, key: str, kind: type[T], default: T) -> T:
        with suppress(KeyError, TypeError, ValueError, msgspec.DecodeError):
            return msgspec.json.decode(self._notes[key], type=kind)
        return default

    def keep(self, key: str, value: Any) -> None:
        if (body := msgspec.json.encode(value)) != self._notes.get(key):
            self._notes[key] = body
            try:
                self._vault.write([("REPLACE INTO notes VALUES (?, ?)", [(key, body)])])
            except SaveError as why:
                self._vault.close()
                self._vault = Vault(self.put_aside(self._vault.path, why), NOTES)
                self._vault.write([("REPLACE INTO notes VALUES (?, ?)", self._notes.items())])

    def _open_notes(self, path: Path | None) -> None:
        try:
            self._vault = Vault(path, NOTES)
            self._notes: dict[str, bytes] = dict(self._vault.rows("SELECT key, body FROM notes"))
        except Damaged as why:
            self._vault, self._notes = Vault(self.put_aside(path, why), NOTES), {}

    # Games

    def new_game(self, header: Header) -> tuple[int, GameFile]:
        number = max(self._numbers("*"), default=0) + 1
        self._open[number] = GameFile(self._path(number), header)
        return number, self._open[number]

    def game(self, number: int) -> GameFile:
        if number not in self._open:
            if number not in self._numbers():
                raise Refusal(f"there is no saved game {number}")
            self._open[number] = GameFile(self._path(number))
        return self._open[number]

    def games(self) -> Iterator[tuple[int, Header]]:
        """Newest first, without those in which nothing happened and those that cannot be read."""
        for number in sorted(self._numbers(), reverse=True):
            if number in self._open:
                self._headers[number] = self._open[number].header
            elif number not in self._headers:
                with suppress(SaveError):
                    self.game(number)
                    self.put_back(number)
            if (header := self._headers.get(number)) and (header.top or header.serial):
                yield number, header

    def newest(self) -> int:
        return max(self._numbers(), default=0)

    def put_back(self, number: int) -> None:
        """Close a game's file, unless memory is the only place that it stands whole."""
        file = self._open[number]
        self._headers[number] = file.header
        if self.folder and not file.vault.trouble:
            self._open.pop(number).vault.close()

    def discard(self, number: int, why: SaveError) -> None:
        """Give up on a game's file. A damaged one is set aside; any other stays untouched."""
        if file := self._open.pop(number, None):
            file.vault.close()
        self._headers.pop(number, None)
        if isinstance(why, Damaged):
            self.put_aside(self._path(number), why)
        else:
            self.notices.append(str(why))

    def put_aside(self, path: Path | None, why: SaveError) -> Path | None:
        """Move a damaged file out of the way. Gives its path if that is now free to use."""
        try:
            self.notices.append(
                f"{why}; it is kept as {set_aside(path).name}" if path else str(why)
            )
        except OSError:
            self.notices.append(f"{why}; it is left as it is")
            return None
        return path

    def _path(self, number: int) -> Path | None:
        return self.folder / "games" / f"{number}.db" if self.folder else None

    def _numbers(self, ending: str = "") -> set[int]:
        files = self.folder.glob(f"games/*.db{ending}") if self.folder else ()
        stems = (file.name.partition(".")[0] for file in files)
        return {int(stem) for stem in stems if stem.isdecimal()} | self._open.keys()

    # The disk

    @property
    def trouble(self) -> str | None:
        """Why something is not being saved."""
        return next((vault.trouble for vault in self._vaults() if vault.trouble), None)

    def retry(self) -> None:
        for vault in self._vaults():
            vault.retry()

    def close(self) -> None:
        for vault in self._vaults():
            vault.close()
        self._unlock()

    def _vaults(self) -> list[Vault]:
        return [*(file.vault for file in self._open.values()), self._vault]

    def _unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def new_header(game: str, title: str, serial: int) -> Header:
    return Header(game, int(time.time()), title, serial=serial)


def _lock(folder: Path) -> int | None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(folder / "lock", os.O_RDONLY | os.O_CREAT, 0o644)
    except OSError:
        return None  # nothing can be written here, which the vaults go on to report
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(lock)
        raise SaveError(f"another hackdeck is using {folder}") from None
    return lock
