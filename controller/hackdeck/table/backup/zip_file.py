"""The zip that holds a backup: writing it in pieces, and reading one that may be anything.

No member's name is ever used as a path. A member is copied to a file that the caller names.
"""

import io
import re
import stat
import struct
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import DecodeError, Struct, json

from hackdeck.rules.refusal import Refusal
from hackdeck.table.backup import limits
from hackdeck.table.backup.limits import size
from hackdeck.table.scenarios import LARGEST_FILE, LITTER

INDEX, FORMAT = "hackdeck-backup.json", 1
GAMES, SCENARIOS = "games", "scenarios"
PIECE = 256 * 1024
_ENCRYPTED, _UTF_8 = 0x41, 0x800  # bits of a member's flags
_ODD_NAMES = {
    "goes up a folder": re.compile(r"(^|/)\.\.(/|$)"),
    "is an absolute path": re.compile(r"^(/|[A-Za-z]:)"),
    "has a backslash": re.compile(r"\\"),
    "has a control character": re.compile(r"[\x00-\x1f\x7f]"),
    "is too long": re.compile(r"^.{1000}"),
}


class _Versioned(Struct, frozen=True):
    format: int


class Index(_Versioned, frozen=True):
    notes: dict[str, Any] = {}
    left_out: list[str] = []  # why each file that is not in the backup could not be copied


class Writer:
    """Makes a zip with no file behind it. Send on each piece that it gives."""

    def __init__(self) -> None:
        self._sink = _Sink()
        self._zip = ZipFile(self._sink, "w")

    def add(self, name: str, content: bytes) -> Iterator[bytes]:
        member = ZipInfo(name, max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0)))
        member.compress_type, member.external_attr = ZIP_DEFLATED, (stat.S_IFREG | 0o644) << 16
        with self._zip.open(member, "w") as file:
            for start in range(0, len(content), PIECE):
                file.write(content[start : start + PIECE])
                yield self._sink.take()

    def finish(self, index: Index) -> Iterator[bytes]:
        yield from self.add(INDEX, json.encode(index))
        self._zip.close()
        yield self._sink.take()


class _Sink(io.RawIOBase):
    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


class Reader:
    """Refuses a zip by its list of members, before any of them but the index is unpacked."""

    def __init__(self, file: io.RawIOBase) -> None:
        with _plain_errors("it is not a zip file, or it is damaged or cut short"):
            self._zip = ZipFile(_ShortReads(file))
        members = _checked_members(self._zip.infolist())
        top = _top_folder(members)
        self.games: dict[PurePosixPath, ZipInfo] = {}
        self.scenarios: dict[PurePosixPath, ZipInfo] = {}  # by their paths within their folder
        self.strays: list[PurePosixPath] = []
        for path, member in members.items():
            if path.parent == top / GAMES and path.suffix == ".db":
                self.games[path.relative_to(top)] = _within(member, limits.LARGEST_GAME)
            elif top / SCENARIOS in path.parents:
                self.scenarios[path.relative_to(top / SCENARIOS)] = _within(member, LARGEST_FILE)
            elif path != top / INDEX:
                self.strays.append(path)
        check_counts("it", len(self.games), len(self.scenarios))
        self.index = self._index(_within(members[top / INDEX], limits.LARGEST_INDEX))

    def copy(self, member: ZipInfo, to: Path) -> None:
        with to.open("wb") as file:
            file.writelines(self._pieces(member))

    def _pieces(self, member: ZipInfo) -> Iterator[bytes]:
        """`zipfile` gives no more than the size that is listed, and then checks the checksum."""
        with _plain_errors(f"{_quoted(member)} in it is damaged"), self._zip.open(member) as file:
            while piece := file.read(PIECE):
                yield piece

    def _index(self, member: ZipInfo) -> Index:
        try:
            text = b"".join(self._pieces(member)).decode("utf-8-sig")
            if (number := json.decode(text, type=_Versioned).format) > FORMAT:
                raise Refusal(f"a newer hackdeck made it (format {number}); upgrade to restore it")
            return json.decode(text, type=Index)
        except (DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(f"{INDEX} in it is damaged ({str(error)[:80]})") from None


class _ShortReads(io.BufferedReader):
    """`zipfile` reads the list of members in one call, whatever length the zip gives for it."""

    def read(self, count: int | None = -1, /) -> bytes:
        if count and count > limits.LARGEST_DIRECTORY:
            limit = size(limits.LARGEST_DIRECTORY)
            raise Refusal(f"its list of files is past the limit of {limit}")
        return super().read(count)


def check_counts(whose: str, games: int, scenarios: int) -> None:
    for what, found, most in (
        ("games", games, limits.MOST_GAMES),
        ("scenario files", scenarios, limits.MOST_SCENARIOS),
    ):
        if found > most:
            raise Refusal(f"{whose} holds {found} {what}, and a backup's limit is {most}")


def odd_name(name: str) -> str | None:
    """Say what is wrong with a member's name."""
    return next((why for why, odd in _ODD_NAMES.items() if odd.search(name)), None)


def _checked_members(members: list[ZipInfo]) -> dict[PurePosixPath, ZipInfo]:
    """Return the files by path, without folders and what file managers leave in them."""
    if len(members) > limits.MOST_MEMBERS:
        raise Refusal(f"it holds {len(members)} files, and the limit is {limits.MOST_MEMBERS}")
    files: dict[PurePosixPath, ZipInfo] = {}
    for member in members:
        if why := odd_name(_name(member)):
            raise Refusal(f"the name {_quoted(member)} in it {why}")
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise Refusal(f"{_quoted(member)} in it is a link or a device, and not a file")
        if member.flag_bits & _ENCRYPTED:
            raise Refusal("it is encrypted; pack it again with no password")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal(f"{_quoted(member)} in it is not packed with Deflate, the usual method")
        _check_compression(f"{_quoted(member)} in it", member.file_size, member.compress_size)
        if (path := PurePosixPath(_name(member))) in files:
            raise Refusal(f"it holds {_quoted(member)} twice")
        if not (_name(member).endswith("/") or any(map(LITTER.fullmatch, path.parts))):
            files[path] = member
    if (total := sum(member.file_size for member in members)) > limits.LARGEST_BACKUP:
        raise Refusal(f"its files are past the limit of {size(limits.LARGEST_BACKUP)} together")
    _check_compression("it", total, sum(member.compress_size for member in members))
    return files


def _check_compression(what: str, unpacked: int, packed: int) -> None:
    if unpacked > max(limits.SMALL, packed * limits.MOST_COMPRESSION):
        raise Refusal(f"{what} is compressed past the limit of {limits.MOST_COMPRESSION} to 1")


def _top_folder(members: dict[PurePosixPath, ZipInfo]) -> PurePosixPath:
    """Find the folder of the index, since packing a backup again often puts a folder around it."""
    found = sorted((path.parent for path in members if path.name == INDEX), key=lambda p: p.parts)
    if not found:
        raise Refusal(f"it is not a hackdeck backup, since it has no {INDEX}")
    if not all(folder.is_relative_to(found[0] / SCENARIOS) for folder in found[1:]):
        raise Refusal("it holds more than one backup; restore them one at a time")
    return found[0]


def _within(member: ZipInfo, limit: int) -> ZipInfo:
    if member.file_size > limit:
        raise Refusal(f"{_quoted(member)} in it is past the limit of {size(limit)}")
    return member


def _name(member: ZipInfo) -> str:
    """Macs and Linux write names in UTF-8 without setting the flag that says so."""
    if not member.flag_bits & _UTF_8:
        with suppress(UnicodeError):
            return member.orig_filename.encode("cp437").decode()
    return member.orig_filename


def _quoted(member: ZipInfo) -> str:
    return f'"{_name(member)[:80]}"'


@contextmanager
def _plain_errors(reason: str) -> Iterator[None]:
    faults = (BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, OverflowError)
    try:
        yield
    except (*faults, NotImplementedError):
        raise Refusal(reason) from None
