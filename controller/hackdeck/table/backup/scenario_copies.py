"""The GM's scenario files in a backup. They are copied as they are, even if they have errors."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath

from hackdeck.table.backup.limits import size
from hackdeck.table.backup.report import Report
from hackdeck.table.saves.database import SaveError, cause
from hackdeck.table.saves.disk import names_in, rename_and_sync
from hackdeck.table.scenarios import LARGEST_FILE, files_in


def own_files(folder: Path | None) -> dict[str, Path]:
    """Return the files by names that a backup can hold."""
    found: dict[str, Path] = {}
    for path in files_in(folder) if folder else ():
        text = os.fsencode(path.relative_to(folder or "")).decode(errors="replace")
        plain = "".join("-" if letter in "\\\x7f" or letter < " " else letter for letter in text)
        found[next(name for name in _numbered(plain[-900:].lstrip("/.")) if name not in found)] = (
            path
        )
    return found


def read(folder: Path, path: Path) -> bytes:
    """Raise SaveError for a file that a backup cannot hold."""
    name = os.fsencode(path.name).decode(errors="replace")
    real = Path(os.path.realpath(path))
    if real.is_relative_to(folder.parent.resolve()) and not real.is_relative_to(folder.resolve()):
        raise SaveError(f"{name} is a link to one of the deck's own files")
    try:
        if not path.is_file():
            raise SaveError(f"{name} is not a file that can be read")
        if path.stat().st_size > LARGEST_FILE:
            raise SaveError(f"{name} is past the limit of {size(LARGEST_FILE)} for a scenario")
        return path.read_bytes()
    except OSError as error:
        raise SaveError(f"{name} cannot be read ({cause(error)})") from None


def add(folder: Path, unpacked: Mapping[PurePosixPath, Path], most: int, report: Report) -> None:
    """Move in each file whose content is not here, until the deck holds `most`."""
    ours = own_files(folder)
    here: dict[bytes, str] = {}
    for name, path in ours.items():
        with suppress(SaveError):
            here[sha256(read(folder, path)).digest()] = name
    room = most - len(ours)
    for wanted, path in unpacked.items():
        try:
            if same := here.get(sha256(path.read_bytes()).digest()):
                report.skipped.append(f"Scenario {wanted} is here already{_as(wanted, same)}")
            elif room < 1:
                report.failed.append(f"Scenario {wanted}: the deck's limit is {most} files")
            else:
                kept, room = _move_in(path, folder, wanted), room - 1
                report.added.append(f"Scenario {wanted}{_as(wanted, kept)}")
        except OSError as error:
            report.failed.append(f"Scenario {wanted}: {cause(error)}")


def _as(wanted: PurePosixPath, name: str) -> str:
    return f", as {name}" if name != str(wanted) else ""


def _move_in(path: Path, folder: Path, wanted: PurePosixPath) -> str:
    """Return its new path. It never replaces a file, and never follows a link out of `folder`."""
    inner = folder
    inner.mkdir(exist_ok=True)
    for part in wanted.parent.parts:
        if not os.path.lexists(inner / part):
            (inner / part).mkdir()
        if (inner / part).is_dir() and not (inner / part).is_symlink():
            inner /= part
    taken = {name.casefold() for name in names_in(inner)}
    to = inner / next(name for name in _numbered(wanted.name) if name.casefold() not in taken)
    to.touch(exist_ok=False)  # An upload may have taken the name meanwhile.
    rename_and_sync(path, to)
    return to.relative_to(folder).as_posix()


def _numbered(name: str) -> Iterator[str]:
    yield name
    ending = PurePosixPath(name).suffix
    yield from (f"{name.removesuffix(ending)}-{number}{ending}" for number in count(2))
