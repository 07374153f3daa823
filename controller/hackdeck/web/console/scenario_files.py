"""Listing, reading, storing, renaming and deleting scenario files, off the daemon's loop."""

import os
import re
import threading
import unicodedata
from pathlib import Path, PureWindowsPath
from typing import Any

from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import titles
from hackdeck.table.scenario_story import contents
from hackdeck.table.scenario_writer import retitled
from hackdeck.table.scenarios import LARGEST_FILE, Listed, listing, read_scenario

MOST_FILES = 200
LONGEST_STEM = 60
_writing = threading.Lock()


class NameTaken(Refusal):
    """Another file has the name."""


def _by_key(folder: Path | None) -> dict[str, Listed]:
    """A request names a file by one of these keys, never by a path."""
    return {_key(found.path, folder): found for found in listing(folder)}


def _key(path: Path, folder: Path | None) -> str:
    if folder and path.is_relative_to(folder):
        return f"own/{_readable(path.relative_to(folder))}"
    return f"{path.parent.name}/{path.name}"


def _readable(name: Path | str) -> str:
    return os.fsencode(name).decode(errors="replace")


def listed(folder: Path | None) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "file": _readable(found.path.name),
            "title": found.title.encode(errors="replace").decode(),
            "game": titles().get(found.game, ""),
            "own": key.startswith("own/"),
        }
        for key, found in _by_key(folder).items()
    ]


def _found(folder: Path | None, key: str) -> Listed:
    if not (found := _by_key(folder).get(key)):
        raise Refusal(f'there is no scenario "{key[:80]}"')
    return found


def fetch(folder: Path | None, key: str) -> tuple[str, bytes]:
    """Give a listed file's name and content."""
    found = _found(folder, key)
    name = _readable(found.path.name)
    try:
        if found.path.stat().st_size > LARGEST_FILE:
            raise Refusal(f"{name}: it is larger than the limit of {LARGEST_FILE:,} bytes")
        return name, found.path.read_bytes()
    except OSError as error:
        raise Refusal(f"{name}: it cannot be read: {error.strerror}") from None


def title_of(folder: Path | None, key: str) -> str:
    return _found(folder, key).title


def describe(name: str, content: bytes) -> list[str]:
    return list(contents(read_scenario(content, name)))


def safe_name(name: str) -> str:
    """`C:\\Games\\The Vault (2).TOML` is kept as `the-vault-2.toml`."""
    plain = unicodedata.normalize("NFKC", PureWindowsPath(name).name).casefold()
    stem = re.sub(r"\W+", "-", re.sub(r"(\.toml)?(\.txt)?$", "", plain))
    return f"{stem[:LONGEST_STEM].strip('-_') or 'scenario'}.toml"


def keep(folder: Path | None, name: str, content: bytes, if_taken: str = "") -> str:
    """Check an upload, store it and give its key. `if_taken` is `replace` or `both`."""
    read_scenario(content, name[:80])
    if folder is None:
        raise Refusal("this deck has no data folder to keep a scenario in")
    try:
        with _writing:
            folder.mkdir(parents=True, exist_ok=True)
            path = _place(folder, safe_name(name), content, if_taken)
            _write(path, content)
    except OSError as error:
        raise Refusal(f"{name[:80]} cannot be kept: {error.strerror}") from None
    return f"own/{path.name}"


def name_for(folder: Path | None, title: str) -> str:
    """Suggest a file name for a title, which is that of the GM's file with it if there is one."""
    own = (found for found in listed(folder) if found["own"] and found["title"] == title)
    return next((safe_name(found["file"]) for found in own), _name_of(title))


def _name_of(title: str) -> str:
    """A title is no path, so none of it is dropped as a folder's name."""
    return safe_name(re.sub(r"[/\\:]", " ", title))


def _own(folder: Path | None, key: str) -> Path:
    found = _found(folder, key)
    if not key.startswith("own/"):
        raise Refusal(f"{found.title} comes with its game, and is not yours to rename or delete")
    return found.path


def rename(folder: Path | None, key: str, title: str) -> str:
    """Give one of the GM's own files a new title, and a name to match. Give its new key."""
    if not title:
        raise Refusal("a scenario needs a title")
    with _writing:
        old, (name, content) = _own(folder, key), fetch(folder, key)
        if len(content := retitled(content, title)) > LARGEST_FILE:
            raise Refusal(f"{name} would be larger than the limit of {LARGEST_FILE:,} bytes")
        new = old.with_name(_name_of(title))
        try:
            if any(p != old and p.name.casefold() == new.name for p in old.parent.iterdir()):
                raise Refusal(f"a different scenario is called {new.name} already")
            _write(old, content)
            old.rename(new)
        except OSError as error:
            raise Refusal(f"{name} cannot be renamed: {error.strerror}") from None
    return _key(new, folder)


def delete(folder: Path | None, key: str) -> None:
    with _writing:
        path = _own(folder, key)
        try:
            path.unlink()
        except OSError as error:
            raise Refusal(f"{_readable(path.name)} cannot be deleted: {error.strerror}") from None


def _place(folder: Path, name: str, content: bytes, if_taken: str) -> Path:
    there = {path.name.casefold(): path for path in folder.iterdir()}
    if old := there.get(name):
        same = old.stat().st_size == len(content) and old.read_bytes() == content
        if same or if_taken == "replace":
            return old
        if if_taken != "both":
            raise NameTaken(f"a different scenario is called {old.name} already")
    if len(there) >= MOST_FILES:
        raise Refusal(f"the deck holds {MOST_FILES} scenario files, which is the limit")
    numbered = (f"{Path(name).stem}-{number}.toml" for number in range(2, MOST_FILES + 2))
    return folder / next(free for free in (name, *numbered) if free not in there)


def _write(path: Path, content: bytes) -> None:
    """A full disk or a pulled plug leaves the old file whole."""
    draft = path.with_name(".upload")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
