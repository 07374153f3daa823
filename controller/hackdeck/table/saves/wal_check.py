"""Finding damage in the `-wal` file that a crash leaves beside a database.

SQLite reads that file up to the first frame with a wrong checksum and drops the rest in silence.
That is right for a write that was cut off, but not for one that was finished and then damaged.
The layouts are SQLite's: https://sqlite.org/fileformat2.html and https://sqlite.org/walformat.html.
"""

from contextlib import suppress
from pathlib import Path
from struct import Struct, iter_unpack

Checksum = tuple[int, ...]
_HEADER = Struct(">I4xI4x8s2I")  # magic number, page size, salt, checksum
_FRAME = Struct(">4xI8s2I")  # not zero if it ends a write, salt, checksum; then comes its page
_INDEX = Struct("=16xI12x8s56xI")  # of the `-shm` file: frames finished, salt, frames copied out


def has_lost_writes(database: Path) -> bool:
    """Ask this before SQLite opens the database, which makes the `-shm` file afresh."""
    try:
        wal, index = _content(f"{database}-wal"), _content(f"{database}-shm")
    except OSError:
        return False  # SQLite cannot read them either, and says so.
    if len(index) < _INDEX.size or index[:48] != index[48:96]:  # It holds its header twice.
        index = bytes(_INDEX.size)
    finished, index_salt, copied = _INDEX.unpack_from(index)
    if len(wal) <= _HEADER.size:
        # With another salt, the file was begun afresh after the index was written.
        return bool(finished > copied and index_salt.startswith(wal[16:24]))
    magic, page_size, salt, *stored = _HEADER.unpack_from(wal)
    endian = ">" if magic & 1 else "<"
    if (checksum := _checksum(wal[:24], endian, (0, 0))) != tuple(stored):
        return True

    size = _FRAME.size + page_size
    frames = [wal[at : at + size] for at in range(_HEADER.size, len(wal) - size + 1, size)]
    sound = 0
    for frame in frames:
        checksum = _checksum(frame[:8] + frame[_FRAME.size :], endian, checksum)
        if _FRAME.unpack_from(frame)[1:] != (salt, *checksum):
            break
        sound += 1

    # A write was finished if the index says so, or if another was begun after it. The index is
    # never ahead of the disk, but a power cut can leave it behind.
    dropped = (_FRAME.unpack_from(frame) for frame in frames[sound:])
    endings = [ends for ends, its_salt, *_ in dropped if _alike(its_salt, salt)]
    return (index_salt == salt and finished > sound) or any(endings[:-1])


def _content(path: str) -> bytes:
    with suppress(FileNotFoundError):
        return Path(path).read_bytes()
    return b""


def _checksum(content: bytes, endian: str, so_far: Checksum) -> Checksum:
    low, high = so_far
    for first, second in iter_unpack(f"{endian}2I", content):
        low = (low + first + high) & 0xFFFFFFFF
        high = (high + second + low) & 0xFFFFFFFF
    return low, high


def _alike(salt: bytes, other: bytes) -> bool:
    """Frames from before the file was last begun afresh have a salt that differs in many bits."""
    return (int.from_bytes(salt) ^ int.from_bytes(other)).bit_count() <= 1
