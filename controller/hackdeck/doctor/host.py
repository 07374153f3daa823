"""Checks of the computer: its data folder and its games."""

import errno
import os
import shlex
import tempfile
from collections.abc import Iterator
from getpass import getuser
from pathlib import Path

from hackdeck.doctor.findings import Finding
from hackdeck.rules.registry import broken

_FOLDER_FIXES = {
    errno.ENOSPC: "Free some space on the card; `df -h` shows what is left.",
    errno.EROFS: "The card is read-only. Turn off the overlay file system in `sudo raspi-config`; "
    "if it is off already, the card is failing, so copy the folder to a new one.",
    errno.ENOTDIR: "A file stands where the folder should be. Move it, or give --data-dir.",
}


def check_data_folder(folder: Path) -> Finding:
    try:
        _try_writing(folder)
    except OSError as error:
        path = shlex.quote(str(folder))
        own_it = f"Run `sudo mkdir -p {path} && sudo chown -R {getuser()} {path}`."
        problem = f"Games cannot be saved in {folder}: {error.strerror}."
        return Finding("FAULT", "data", problem, _FOLDER_FIXES.get(error.errno or 0, own_it))
    return Finding("ok", "data", f"Games can be saved in {folder}.")


def check_games() -> Iterator[Finding]:
    for name, why in broken().items():
        fix = "Upgrade or uninstall the package that provides it. The other games still work."
        yield Finding("FAULT", "games", f"The game {name} is broken: {why.rstrip('.')}.", fix)
    if not broken():
        yield Finding("ok", "games", "Every installed game loads.")


def _try_writing(folder: Path) -> None:
    """A folder that is not there yet is judged by the one that it would be made in."""
    folder = folder.absolute()
    nearest = next(place for place in (folder, *folder.parents) if place.exists())
    with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
        file.write(bytes(4096))
        os.fsync(file.fileno())
    for save in folder.glob("*"):
        if save.is_file() and not os.access(save, os.W_OK):
            raise PermissionError(errno.EACCES, f"{save.name} may not be written")
