"""An older game moves to the present format when it is opened, and `deck.db` when it changes."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from hackdeck.table.session import Session
from tests.faults.processes import contents
from tests.table.saves.make_golden_saves import GOLDEN


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(GOLDEN / "format-1", tmp_path / "data")


def formats(folder):
    """The files that are not of format 1."""
    found = {}
    for path in folder.rglob("*.db"):
        with closing(sqlite3.connect(path)) as db:
            found[path.name] = db.execute("PRAGMA user_version").fetchone()[0]
    return {name: number for name, number in found.items() if number != 1}


def test_only_the_game_that_is_opened_moves_to_the_present_format(folder):
    before = contents(folder)
    with closing(Session(folder)) as session:
        assert session.run("games")["ok"]
        changed = {name for name, saved in before.items() if (folder / name).read_bytes() != saved}
        assert changed <= {f"games/{session.number}.db", "deck.db"}
        assert formats(folder) == {f"{session.number}.db": 2}
        assert session.run("setting flip=yes")["ok"]
        assert formats(folder) == {f"{session.number}.db": 2, "deck.db": 2}


def test_a_change_made_in_memory_marks_the_file_once_it_is_saved(folder):
    with closing(Session(folder)) as session:
        with closing(sqlite3.connect(folder / "games/2.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            session.run("open 2")
            assert session.run("undo")["unsaved"]
            other.rollback()
            session.save_folder.retry()
        assert formats(folder)["2.db"] == 2


def test_a_new_folder_has_the_present_format(tmp_path):
    Session(tmp_path).close()
    assert formats(tmp_path) == {"1.db": 2, "deck.db": 2}
