"""Damage to the `-wal` file that a crash leaves, and writes that a crash cuts off."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from hackdeck.table.play.roster import roster
from hackdeck.table.session import Session
from tests.faults.processes import contents

GAME, MOST_LOST = "games/1.db", 4
HEADER, FRAME = 32, 24 + 512
OLD_CRASH = Path(__file__).with_name("format_1_crash")  # `pool doom size=1` to 12, then kill -9


def sizes(last):
    return [f"pool doom size={size}" for size in range(1, last + 1)]


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1 << place % 8]) + content[place + 1 :]


def places(wal):
    """Each byte of the header, each field of each frame, and some bytes of each page."""
    frames = range(HEADER, len(wal), FRAME)
    fields = (at + n for at in frames for n in (3, 4, 11, 14, 17, 22))
    return [*range(HEADER), *fields, *range(HEADER, len(wal), 331)]


@pytest.fixture
def crash(tmp_path):
    """The files as they are after some lines, if the deck is killed."""
    numbers = count()

    def crash(*lines):
        folder = tmp_path / f"played {next(numbers)}"
        with closing(Session(folder)) as session:
            assert all(session.run(line)["ok"] for line in lines)
            return contents(folder)

    return crash


@pytest.fixture
def restart(tmp_path):
    """A session that starts on some files. A file whose content is None is missing."""

    def restart(files):
        shutil.rmtree(folder := tmp_path / "data", ignore_errors=True)
        (folder / "games").mkdir(parents=True)
        for name, content in files.items():
            if content is not None:
                (folder / name).write_bytes(content)
        return closing(Session(folder))

    return restart


def steps_of(session):
    """How many steps the game has, checked against its state and its undo history."""
    steps = session.history.file.header.head
    assert session.run("show")["pools"].get("doom", 0) == steps
    assert session.history.file.database.rows("PRAGMA integrity_check") == [("ok",)]
    assert not steps or session.run("undo")["pools"].get("doom", 0) == steps - 1
    return steps


@pytest.mark.parametrize("steps", [62, 64])
def test_a_flipped_bit_anywhere_costs_a_few_steps_and_is_reported(crash, restart, steps):
    files = crash(*sizes(steps))
    wal, losses = files[f"{GAME}-wal"], set()
    for place in places(wal):
        with restart(files | {f"{GAME}-wal": flipped(wal, place)}) as session:
            lost = steps - steps_of(session)
            assert lost <= MOST_LOST, place
            assert len(session.save_folder.notices) == bool(lost), place
            losses.add(lost)
    assert losses >= {1, 2}


def test_with_no_index_only_damage_to_the_last_write_passes_for_a_cut_off_one(crash, restart):
    files = crash(*sizes(8)) | {f"{GAME}-shm": None}
    wal, reported = files[f"{GAME}-wal"], set()
    for place in places(wal):
        with restart(files | {f"{GAME}-wal": flipped(wal, place)}) as session:
            lost = 8 - steps_of(session)
            assert lost <= (MOST_LOST if session.save_folder.notices else 1), place
            reported |= {lost} if session.save_folder.notices else set()
    assert reported == {1, 2, 3, 4}


@pytest.mark.parametrize("length", [None, 0, 20, HEADER, 100, HEADER + FRAME, 3000])
@pytest.mark.parametrize("steps", [61, 64])
def test_a_missing_or_shortened_file_costs_a_few_steps_and_is_reported(
    crash, restart, steps, length
):
    files = crash(*sizes(steps))
    short = None if length is None else files[f"{GAME}-wal"][:length]
    with restart(files | {f"{GAME}-wal": short}) as session:
        lost = steps - steps_of(session)
        assert lost <= MOST_LOST
        assert len(session.save_folder.notices) == bool(lost)


def test_damage_to_the_index_alone_costs_nothing(crash, restart):
    files = crash(*sizes(7))
    for place in range(136):
        with restart(files | {f"{GAME}-shm": flipped(files[f"{GAME}-shm"], place)}) as session:
            assert (steps_of(session), session.save_folder.notices) == (7, []), place


@pytest.mark.parametrize("in_play", [True, False])
def test_the_damaged_files_are_kept_and_the_loss_is_told_once(crash, restart, in_play):
    files = crash(*sizes(8))
    files[f"{GAME}-wal"] = flipped(files[f"{GAME}-wal"], 100)
    if not in_play:
        files |= {k: v for k, v in crash("game a5e").items() if "1.db" not in k}
    with restart(files) as session:
        session.run("games")
        assert session.save_folder.notices == [
            "1.db has lost its last changes, as 1.db-wal is damaged;"
            " a copy is kept as 1.db.damaged-1"
        ]
        after = contents(session.save_folder.folder)
    assert after[f"{GAME}.damaged-1"] == files[GAME]
    assert after[f"{GAME}.damaged-1-wal"] == files[f"{GAME}-wal"]
    with restart(after) as session:
        assert session.run("open 1")["pools"] == {"doom": 4}
        assert not session.save_folder.notices


def test_a_flipped_bit_costs_the_roster_only_its_last_changes(crash, restart):
    files = crash("setting mute=yes", "game a5e", *(f"hacker H{n} int=2" for n in range(20)))
    wal, losses = files["deck.db-wal"], set()
    for place in places(wal)[::3]:
        with restart(files | {"deck.db-wal": flipped(wal, place)}) as session:
            lost = 20 - len(roster(session.save_folder, "a5e"))
            assert (session.settings.mute, session.game) == (True, "a5e")
            assert lost <= MOST_LOST, place
            assert ["deck.db.damaged-1" in n for n in session.save_folder.notices] == [True] * bool(
                lost
            )
            losses.add(lost)
    assert max(losses)


@pytest.mark.parametrize("steps", [2, 4, 6])
def test_a_write_that_was_cut_off_is_no_damage(tmp_path, restart, steps):
    with closing(Session(tmp_path / "played")) as session:
        for line in sizes(steps):
            session.run(line)
        before = contents(tmp_path / "played")
        session.run(f"pool doom size={steps + 1}")
        after = contents(tmp_path / "played")
    old, new = before[f"{GAME}-wal"], after[f"{GAME}-wal"]
    if old[:HEADER] != new[:HEADER]:  # a new header is synced before any frame follows it
        old = new[:HEADER] + old[HEADER:]
    padded = old.ljust(len(new), b"\0")
    killed = [new[:end] + old[end:] for end in range(HEADER, len(new), 134)]
    lacking_a_sector = [
        new[:at] + padded[at : at + 512] + new[at + 512 :] for at in range(0, len(new), 512)
    ]
    found = set()
    for wal in killed + lacking_a_sector:
        with restart(before | {GAME: after[GAME], f"{GAME}-wal": wal}) as session:
            found.add(steps_of(session))
            assert not session.save_folder.notices
    assert found - {steps + 1} == {steps}


def test_a_game_saved_from_memory_does_not_rest_on_the_wal_file(tmp_path, restart):
    with closing(Session(tmp_path / "played")) as session:
        with closing(sqlite3.connect(tmp_path / "played" / GAME)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert all(session.run(line)["unsaved"] for line in sizes(20))
            other.rollback()
            session.save_folder.retry()
        files = contents(tmp_path / "played")
    with restart(files | {f"{GAME}-wal": None}) as session:
        assert (session.number, steps_of(session)) == (1, 20)


def test_a_crash_of_format_1_opens_whole(restart):
    with restart(contents(OLD_CRASH)) as session:
        assert steps_of(session) == 12
        assert not session.save_folder.notices


def test_damage_after_a_crash_of_format_1_is_reported(restart):
    files = contents(OLD_CRASH)
    wal = files[f"{GAME}-wal"]
    for place in places(wal)[::7]:
        with restart(files | {f"{GAME}-wal": flipped(wal, place)}) as session:
            assert steps_of(session) < 12
            assert "kept as 1.db.damaged-1" in session.save_folder.notices[0]
