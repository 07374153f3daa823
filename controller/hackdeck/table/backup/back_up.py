"""Making a backup, on a spare thread. It writes to no disk, so it works when the disk is full."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec import json

from hackdeck.rules.refusal import Refusal
from hackdeck.table.backup import game_copy, limits, notes, scenario_copies, zip_file
from hackdeck.table.backup.limits import size
from hackdeck.table.backup.snapshots import OnLoop, read_game
from hackdeck.table.saves.database import SaveError
from hackdeck.table.saves.disk import stat_of
from hackdeck.table.scenarios import LARGEST_FILE

SPARE = 8 * limits.MIB  # for the index and the zip's own records
MOST_LEFT_OUT = 100  # reasons that the index gives


class Backup:
    """A deck that is past a backup's limits is refused at once, before the first piece."""

    def __init__(self, on_loop: OnLoop) -> None:
        self._on_loop = on_loop
        folder: Path | None = on_loop(lambda session: session.save_folder.folder)
        self._folder: Path | None = on_loop(lambda session: session.scenario_folder)
        self._numbers: list[int] = on_loop(lambda session: session.save_folder.numbers())[::-1]
        self._notes = on_loop(notes.to_back_up)
        self._scenarios = scenario_copies.own_files(self._folder)
        zip_file.check_counts("the deck", len(self._numbers), len(self._scenarios))
        if len(json.encode(self._notes)) > limits.LARGEST_NOTES:
            raise Refusal(f"the rosters are past a backup's limit of {size(limits.LARGEST_NOTES)}")
        games = [folder / zip_file.GAMES / f"{number}.db" for number in self._numbers if folder]
        total = sum(_size(path, limits.LARGEST_GAME) for path in games)
        total += sum(_size(path, LARGEST_FILE) for path in self._scenarios.values())
        if total > limits.LARGEST_BACKUP - SPARE:
            limit = size(limits.LARGEST_BACKUP)
            raise Refusal(f"the deck is too full for a backup of {limit}; delete some saved games")

    def pieces(self) -> Iterator[bytes]:
        """A file that cannot be copied is left out, and both the GM and the index are told."""
        writer = zip_file.Writer()
        left_out: list[str] = []
        for name, read in self._files():
            try:
                if (content := read()) is not None:
                    yield from writer.add(name, content)
            except SaveError as why:
                left_out.append(str(why))
                self._tell(f"the backup lacks a file, because {why}")
        index = zip_file.Index(zip_file.FORMAT, self._notes, left_out[:MOST_LEFT_OUT])
        yield from writer.finish(index)

    def _files(self) -> Iterator[tuple[str, Callable[[], bytes | None]]]:
        for number in self._numbers:
            read = partial(read_game, self._on_loop, number, game_copy.packed)
            yield f"{zip_file.GAMES}/{number}.db", read
        for name, path in self._scenarios.items():
            assert self._folder
            yield f"{zip_file.SCENARIOS}/{name}", partial(scenario_copies.read, self._folder, path)

    def _tell(self, notice: str) -> None:
        self._on_loop(lambda session: session.save_folder.tell(notice))


def _size(path: Path, most: int) -> int:
    return min(file.st_size, most) if (file := stat_of(path)) else 0
