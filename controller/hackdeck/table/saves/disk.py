"""The file operations that saving needs outside SQLite: a lock, renames and copies."""

import fcntl
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

Stamp = tuple[tuple[int, int, int] | None, ...]


class Lock:
    """Keeps a second hackdeck out of a folder. The system releases it when the process dies."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: int | None = None

    def take(self) -> None:
        """Raise BlockingIOError if another process has it, or OSError for an unusable folder."""
        if self._held is not None and os.fstat(self._held).st_nlink:
            return
        self.release()  # Its file may have been deleted.
        self._folder.mkdir(parents=True, exist_ok=True)
        file = os.open(self._folder / "lock", os.O_RDONLY | os.O_CREAT, 0o644)
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            os.close(file)
            error.strerror = f"another hackdeck is using {self._folder}"
            raise
        self._held = file

    def release(self) -> None:
        if self._held is not None:
            os.close(self._held)
            self._held = None


def stat_of(path: Path | str) -> os.stat_result | None:
    with suppress(OSError):
        return Path(path).stat()
    return None


def stamp(path: Path) -> Stamp | None:
    """Return a value that changes with a database or its `-wal` file, or None with neither."""
    seen = (stat_of(path), stat_of(f"{path}-wal"))
    marks = tuple((s.st_ino, s.st_size, s.st_mtime_ns) if s else None for s in seen)
    return marks if any(marks) else None


def names_in(folder: Path | None) -> list[str]:
    with suppress(OSError):
        return [path.name for path in folder.iterdir()] if folder else []
    return []


def rename_and_sync(path: Path, to: Path) -> None:
    """A new name survives a power cut only once its folder is synced."""
    path.rename(to)
    sync(to.parent)


def sync(path: Path) -> None:
    file = os.open(path, os.O_RDONLY)
    try:
        os.fsync(file)
    finally:
        os.close(file)


def remove(path: Path) -> None:
    """Delete a database. It goes before its side files, so a crash cannot leave it incomplete."""
    if stamp(path):
        for side in ("", "-wal", "-shm"):
            Path(f"{path}{side}").unlink(missing_ok=True)
        sync(path.parent)


def set_aside(path: Path) -> Path:
    """Rename a damaged file and its side files to a name that nothing else has."""
    aside = _free_name(path)
    for side in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{side}").rename(f"{aside}{side}")
    return aside


def copy_aside(path: Path) -> Path:
    """Copy a database and its `-wal` file to a name that nothing else has, whole or not at all."""
    aside = _free_name(path)
    try:
        for side in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copy(f"{path}{side}", f"{aside}{side}")
    except OSError:
        for side in ("", "-wal"):
            Path(f"{aside}{side}").unlink(missing_ok=True)
        raise
    return aside


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return next(name for name in names if not stamp(name))
