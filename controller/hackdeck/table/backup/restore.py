"""Adding a backup's contents to a deck, on a spare thread. Nothing changes until all is checked."""

import io
import re
import shutil
from collections import defaultdict
from contextlib import suppress
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hackdeck.rules.refusal import Refusal
from hackdeck.table.backup import game_copy, notes, scenario_copies
from hackdeck.table.backup.report import Report
from hackdeck.table.backup.snapshots import OnLoop, read_game
from hackdeck.table.backup.zip_file import Reader
from hackdeck.table.saves.database import SaveError, cause
from hackdeck.table.saves.disk import sync
from hackdeck.table.saves.game_file import Header
from hackdeck.table.saves.save_folder import UNPACKED
from hackdeck.table.session import Session

MOST_LISTED = 20  # of the lines that a backup's other files and its own omissions add to a report


class Game(NamedTuple):
    path: Path
    header: Header
    fingerprint: str


def data_folder(session: Session) -> Path:
    """Return the folder to restore into, or refuse if the deck cannot save."""
    if not (folder := session.save_folder.folder):
        raise Refusal("this deck has no data folder to restore into")
    if trouble := session.save_folder.trouble:
        raise Refusal(f"the deck cannot save: {trouble}")
    return folder


def restore(on_loop: OnLoop, file: io.RawIOBase, most_scenarios: int) -> Report:
    """Restore a zip, or raise a Refusal that says why nothing was done. Run one at a time."""
    unpacked = on_loop(data_folder) / UNPACKED
    reader = Reader(file)
    theirs = notes.checked(reader.index.notes)
    report = Report()
    try:
        games, scenarios = _unpack(reader, unpacked)
        on_loop(notes.bring_up_to_date)
        ours = _headers(on_loop)
        _add_games(on_loop, games, ours, report)
        folder = on_loop(lambda session: session.scenario_folder)
        scenario_copies.add(folder, scenarios, most_scenarios, report)
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    for game, hackers in theirs.games.items():
        on_loop(partial(notes.add_hackers, game, hackers, report))
    on_loop(partial(notes.take_settings, theirs.settings, not ours, report))
    for path in reader.strays[:MOST_LISTED]:
        report.skipped.append(f"{str(path)[:200]} is no part of a backup")
    for why in reader.index.left_out[:MOST_LISTED]:
        report.failed.append(f"The backup lacks a file, because {why[:200]}")
    if trouble := on_loop(lambda session: session.save_folder.trouble):
        report.failed.append(f"New hackers and settings are not saved yet: {trouble}")
    return report


def _unpack(reader: Reader, folder: Path) -> tuple[list[Game], dict[PurePosixPath, Path]]:
    """Write each file under a name of our own. The games come oldest first."""
    games, scenarios = [], {}
    try:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for place, name in enumerate(sorted(reader.games, key=_number_in)):
            reader.copy(reader.games[name], draft := folder / "draft")
            path = folder / f"game-{place}"
            games.append(Game(path, *game_copy.unpack(str(name)[:80], draft, path)))
        for place, (name, member) in enumerate(reader.scenarios.items()):
            scenarios[name] = folder / f"scenario-{place}"
            reader.copy(member, scenarios[name])
            sync(scenarios[name])
    except SaveError as why:
        raise Refusal(str(why)) from None
    except OSError as error:
        raise Refusal(f"the deck cannot unpack it: {cause(error)}") from None
    return games, scenarios


def _number_in(name: PurePosixPath) -> int:
    return int(digits[0]) if (digits := re.search("[0-9]+", name.name)) else 0


def _headers(on_loop: OnLoop) -> dict[int, Header]:
    """Return the header of each game that is not empty. The loop reads one at a time."""

    def header(number: int, session: Session) -> Header | None:
        return session.save_folder.header(number)

    numbers = on_loop(lambda session: session.save_folder.numbers())
    found = ((number, on_loop(partial(header, number))) for number in reversed(numbers))
    return {number: header for number, header in found if header and not header.empty}


def _add_games(on_loop: OnLoop, games: list[Game], ours: dict[int, Header], report: Report) -> None:
    """A game is here already if one of ours is the same, or was restored from the same."""

    @cache
    def fingerprint(number: int) -> str | None:
        with suppress(SaveError):
            if checked := read_game(on_loop, number, game_copy.check):
                return checked.fingerprint
        return None

    def add(game: Game, session: Session) -> int:
        return session.save_folder.add(game.path, after=last)

    unmatched: dict[tuple[str, int], list[int]] = defaultdict(list)
    for number, header in ours.items():
        unmatched[header.game, header.began].append(number)
    last: int | None = None
    for game in games:
        name, alike = game.header.listed_name, unmatched[game.header.game, game.header.began]
        same = (n for n in alike if game.fingerprint == ours[n].origin)
        equal = (n for n in alike if game.fingerprint == fingerprint(n))
        if number := next(same, 0) or next(equal, 0):
            alike.remove(number)
            report.skipped.append(f"Game {name} is here already, as number {number}")
            continue
        try:
            last = on_loop(partial(add, game))
            report.added.append(f"Game {name}, as number {last}")
        except OSError as error:
            report.failed.append(f"Game {name}: {cause(error)}")
