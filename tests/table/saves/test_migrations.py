"""Saves outlive a plug-in's code: they are migrated whole, or refused untouched with the reason."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict
from itertools import count

import pytest

from hackdeck.table.play.roster import roster
from hackdeck.table.saves.cast import cast_of
from hackdeck.table.saves.database import Database
from hackdeck.table.session import Session
from tests.faults.processes import Player, contents
from tests.rules.test_registry import forget_the_games
from tests.table.backup.backups import back_up, restored

SOURCE = """
from dataclasses import dataclass
from typing import Annotated
from hackdeck.api import *
from hackdeck.api import migrations as m

@record("thief")
class Thief(Named):
    max_skill: Annotated[int, Number(0, 99)] = 0

@record("door")
class Door(BaseTarget):
    pass

@dataclass(frozen=True)
class Scratch:
    depth: int = 1

@record("dent")
class Dent:
    size: int = 0
    scratches: tuple[Scratch, ...] = (Scratch(),)

@record("dust")
class Dust:
    pass

@action("Force")
def force(scene, *, push: Annotated[int, Number(0, 99, remember="hacker")] = 0):
    check = scene.roll(Check(scene.hacker(Thief).max_skill + push, 7, dice=(6, 6)), "Forcing")
    scene.put(Dent(scene.get(Dent, 1).size + push), 1)
    scene.decide(check.passed)

@action("Sweep")
def sweep(scene):
    scene.drop(Dust) if scene.find(Dust) else scene.put(Dust())
    scene.say("Swept")

GAME = Game(title="Doors", hacker=Thief, target=Door, actions=[force, sweep], migrations=[])
"""
PLAYED = (
    *("game doors", "hacker Ada max-skill=1", "target Gate", "sweep", "sweep"),
    *("force push=1 dice=3,3", "hacker Ada max-skill=2", "force push=2 dice=3,3"),
    *("force push=4 dice=3,3", "undo", "setting dice=real", "force push=3", "roll 1"),
)
RENAMES = {
    "max_skill": "craft",
    '"thief"': '"burglar"',
    '"dent"': '"mark"',
    "Dent": "Mark",
    "size": "width",
    "force": "shove",
    "push": "effort",
}
RENAMING = """
    m.rename_field("thief", "max_skill", "craft"), m.rename_tag("thief", "burglar"),
    m.rename_tag("dent", "mark"), m.rename_field("mark", "size", "width"),
    m.rename_argument("force", "push", "effort"), m.rename_action("force", "shove"),
"""
TIMES_TEN = """
    m.change_fields("dent", lambda dent: dent | {"size": dent["size"] * 10}),
    m.change_argument("force", "push", lambda text: text + "0"),
    m.change_fields(
        "thief",
        lambda thief: thief | {"max_skill": thief["max_skill"] * 10},
        roster=lambda entry: entry | {"max-skill": entry["max-skill"] + "0"},
    ),
"""
_numbers = count()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install the game in place of the last, with words of its source changed and `migrations`."""
    site = tmp_path / "site"

    def install(changes=None, migrations="", name="doors"):
        source, module = SOURCE, f"saved_doors_{next(_numbers)}"
        for old, new in (changes or {}).items():
            assert old in source
            source = source.replace(old, new)
        (info := site / "doors-1.dist-info").mkdir(parents=True, exist_ok=True)
        (info / "METADATA").write_text("Name: doors\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[hackdeck.games]\n{name} = {module}:GAME\n")
        (site / f"{module}.py").write_text(source.replace("ns=[]", f"ns=[{migrations}]"))
        forget_the_games()

    monkeypatch.setattr(sys, "path", [str(site), *sys.path])
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    yield install
    monkeypatch.undo()
    forget_the_games()


@pytest.fixture
def folder(tmp_path, install):
    """Game 2 has steps that are done, one that is undone, and a roll that waits for a die."""
    install()
    with closing(Session(tmp_path / "data")) as session:
        play(session, *PLAYED)
    return tmp_path / "data"


def play(session, *lines):
    replies = [session.run(line) for line in lines]
    assert all(reply["ok"] for reply in replies), replies
    return replies[-1]


def saved(session, tag):
    """Return the fields of the only record with this tag, with its key among them."""
    tags, state = session.history.game.records, session.history.state
    found = [item for kind in state if tags[kind] == tag for item in state[kind].items()]
    assert len(found) <= 1
    return next((asdict(record) | {"key": key} for key, record in found), None)


def game_files(folder):
    return {name: content for name, content in contents(folder).items() if "2.db" in name}


def test_renames_reach_the_records_the_history_and_the_roster(folder, install):
    install(RENAMES, RENAMING)
    with closing(Session(folder)) as session:
        assert (saved(session, "mark")["width"], saved(session, "burglar")["craft"]) == (3, 2)
        assert roster(session.save_folder, "doors") == {"Ada": {"craft": "2"}}
        play(session, "undo", "redo")  # The undo abandons the waiting roll.
        assert saved(session, "mark")["width"] == 7
        assert session.runner.verbs["shove"].remembered(session.scene()) == {"effort": "4"}
        play(session, "undo", "undo", "undo")
        assert (saved(session, "mark")["width"], saved(session, "burglar")["craft"]) == (1, 1)
        assert roster(session.save_folder, "doors") == {"Ada": {"craft": "1"}}
        play(session, "undo")
        assert (saved(session, "mark"), saved(session, "deck.remembered")) == (None, None)
        assert not session.save_folder.notices


@pytest.mark.parametrize(
    "change", [{"name": "other"}, {"changes": RENAMES, "migrations": RENAMING}]
)
def test_a_game_that_is_missing_or_changed_is_listed_renamed_and_restored(folder, install, change):
    with closing(Session(folder)) as session:
        play(session, "open 1")
    install(**change)
    with closing(Session(folder)) as old, closing(Session(folder.with_name("new"))) as new:
        cast = old.save_folder.use(2, cast_of)
        assert [[one.name for one in role] for role in cast] == [["Ada"], ["Gate"]]
        old.save_folder.use(2, lambda file: file.rename("Kept"))
        assert not restored(new, back_up(old)).failed
    install(RENAMES, RENAMING)
    with closing(Session(folder.with_name("new"))) as new:
        play(new, "open 2", "roll 1")
        assert (saved(new, "mark")["width"], new.history.file.header.label) == (6, "Kept")
        assert roster(new.save_folder, "doors") == {"Ada": {"craft": "2"}}


def test_an_older_roster_from_a_backup_joins_a_newer_one(folder, install):
    with closing(Session(folder)) as old:
        backup = back_up(old)
    install(RENAMES, RENAMING)
    with closing(Session(folder.with_name("new"))) as new:
        play(new, "game doors", "hacker Bo craft=7")
        restored(new, backup)
        assert roster(new.save_folder, "doors") == {"Bo": {"craft": "7"}, "Ada": {"craft": "2"}}


def test_a_waiting_roll_goes_on_under_its_new_names(folder, install):
    install(RENAMES, RENAMING)
    with closing(Session(folder)) as session:
        play(session, "roll 1")
        assert saved(session, "mark")["width"] == 6


def test_values_change_everywhere_and_only_once(folder, install):
    install(migrations=TIMES_TEN)
    Session(folder).close()
    with closing(Session(folder)) as session:
        assert saved(session, "deck.remembered")["value"] == "20"
        play(session, "roll 1")
        assert saved(session, "dent")["size"] == 60
        assert roster(session.save_folder, "doors") == {"Ada": {"max-skill": "20"}}
        play(session, "undo", "undo", "undo")
    with closing(Session(folder)) as session:
        assert saved(session, "dent")["size"] == 10
        assert roster(session.save_folder, "doors") == {"Ada": {"max-skill": "10"}}


def test_a_save_gets_only_the_migrations_that_it_has_not_had(folder, install):
    install(migrations=TIMES_TEN)
    Session(folder).close()
    install(RENAMES, TIMES_TEN + RENAMING)
    with closing(Session(folder)) as session:
        assert saved(session, "mark")["width"] == 30
        assert roster(session.save_folder, "doors") == {"Ada": {"craft": "20"}}


def test_keys_and_answers_can_change(folder, install):
    install(
        {"Dent, 1": "Dent, 2", "push), 1": "push), 2"},
        """m.change_keys("dent", lambda key: (key[0] + 1,)),
        m.change_answers("force", lambda all_: [one | {"faces": [6, 0]} for one in all_])""",
    )
    with closing(Session(folder)) as session:
        assert session.runner.wait.faces == (6, 0)
        play(session, *["undo"] * 4)
        assert saved(session, "dent") is None


def test_what_is_dropped_goes_from_the_history_too(folder, install):
    install(
        {'"dust"': '"soot"', "size": "width", "force": "shove"},
        'm.drop_tag("dust"), m.drop_field("dent", "size"), m.drop_action("force")',
    )
    with closing(Session(folder)) as session:
        assert (session.runner.wait, saved(session, "deck.remembered")) == (None, None)
        assert saved(session, "dent")["width"] == 0
        play(session, *["undo"] * 7, *["redo"] * 8)


def test_a_dropped_argument_leaves_the_roll_waiting(folder, install):
    install({"push": "effort"}, 'm.drop_argument("force", "push")')
    with closing(Session(folder)) as session:
        play(session, "roll 1")
        assert saved(session, "dent")["size"] == 3


def test_a_renamed_class_and_a_new_field_need_no_migration(folder, install):
    install({"Dent": "Mark", "size: int = 0": "size: int = 0\n    age: int = 5"})
    with closing(Session(folder)) as session:
        assert (saved(session, "dent")["size"], saved(session, "dent")["age"]) == (3, 5)


FAILS = 'm.change_fields("dent", lambda dent: dent | {"size": 6 // (dent["size"] - %d)})'
MISFITS = {
    "missing": ({"name": "windows"}, "needs the game doors, which is not installed; install it"),
    "broken": ({"changes": {"import dataclass": "import nothing"}}, "which is broken (ImportError"),
    "field": ({"changes": {"size": "width"}}, 'the field "size" of "dent"'),
    "nested field": ({"changes": {"depth": "length"}}, 'the field "depth" of "dent"'),
    "type": ({"changes": {"size: int = 0": "size: str = ''"}}, 'form of the field "size" of'),
    "tag": ({"changes": {'"dent"': '"mark"'}}, 'the record "dent"'),
    "action": ({"changes": {"force": "shove"}}, 'the action "force"'),
    "argument": ({"changes": {"push": "effort"}}, 'the argument "push" of "force"'),
    "half migrated": ({"changes": {"size": "width"}, "migrations": TIMES_TEN}, "add a migration"),
    "raises": ({"migrations": FAILS % 3}, "that fails (ZeroDivisionError); mend"),
    "raises in an old step": ({"migrations": FAILS % 1}, "that fails (ZeroDivisionError); mend"),
    "two fields in one": ({"migrations": 'm.rename_field("dent", "size", "scratches")'}, "already"),
    "two records in one": (
        {"migrations": 'm.change_keys("dent", lambda key: ()), m.rename_tag("dent", "deck.focus")'},
        "would have the same key",
    ),
    "no roster change": ({"migrations": 'm.change_fields("thief", dict)'}, "needs roster="),
}


@pytest.mark.logs_errors
@pytest.mark.parametrize(("change", "reason"), MISFITS.values(), ids=MISFITS)
def test_a_save_that_does_not_fit_is_refused_untouched(folder, install, change, reason):
    before = game_files(folder)
    install(**change)
    with closing(Session(folder)) as session:
        (notice,) = session.save_folder.notices
        assert reason in notice
        assert (session.game, session.number) == ("free", 3)
        assert session.run("open 2")["error"] == notice
        assert [game["number"] for game in session.run("games")["games"]] == [2]
    assert game_files(folder) == before
    install()
    with closing(Session(folder)) as session:
        play(session, "open 2", "roll 1")
        assert saved(session, "dent")["size"] == 6


def test_a_refusal_leaves_the_wal_file_of_a_crash_untouched(folder, install):
    with Player(folder) as player:
        player.run("roll 1")
    before = game_files(folder)
    install({"size": "width"})
    Session(folder).close()
    for name in ("games/2.db", "games/2.db-wal"):
        assert game_files(folder)[name] == before[name]
    install()
    with closing(Session(folder)) as session:
        play(session, "open 2")
        assert (saved(session, "dent")["size"], session.save_folder.notices) == (6, [])


def test_a_newer_versions_save_and_roster_wait_for_the_upgrade(folder, install):
    install(migrations=TIMES_TEN)
    with closing(Session(folder)) as session:
        play(session, "undo", "hacker Bo max-skill=5")
    before = game_files(folder)
    install()
    with closing(Session(folder)) as session:
        play(session, "game doors", "hacker Ada max-skill=9")
        cause = "was saved by version 4 of doors, and version 1 is installed; upgrade the game"
        assert [cause in notice for notice in session.save_folder.notices] == [True, True]
    assert game_files(folder) == before
    install(migrations=TIMES_TEN)
    with closing(Session(folder)) as session:
        skills = {"Bo": {"max-skill": "5"}, "Ada": {"max-skill": "20"}}
        assert roster(session.save_folder, "doors") == skills


def test_a_roster_with_an_unknown_field_is_kept_and_reported(folder, install):
    install({"max_skill": "craft"})
    with closing(Session(folder)) as session:
        play(session, "game doors", "hacker Ada craft=9")
        notice = session.save_folder.notices[-1]
        assert 'the roster is not in use, because it holds the field "max-skill"' in notice
    install({"max_skill": "craft"}, 'm.rename_field("thief", "max_skill", "craft")')
    with closing(Session(folder)) as session:
        assert roster(session.save_folder, "doors") == {"Ada": {"craft": "2"}}


def test_an_unknown_record_in_an_old_step_refuses_only_that_undo(folder, install):
    install({'"dust"': '"soot"'})
    with closing(Session(folder)) as session:
        play(session, *["undo"] * 4)
        before = game_files(folder)
        assert 'that step holds the record "dust"' in session.run("undo")["error"]
        assert game_files(folder) == before
        play(session, "pool doom size=2", "undo")  # This adds undone rolls to that step's log.
        assert not session.save_folder.notices
    install()
    with closing(Session(folder)) as session:
        play(session, "undo")
        assert saved(session, "dust")


def test_listing_migrates_nothing(folder, install):
    with closing(Session(folder)) as session:
        play(session, "game free")
    before = game_files(folder)
    install(RENAMES, RENAMING)
    with closing(Session(folder)) as session:
        assert [game["game"] for game in session.run("games")["games"]] == ["doors"]
    assert game_files(folder) == before


def test_a_damaged_step_does_not_stop_a_migration(folder, install):
    with closing(sqlite3.connect(folder / "games/2.db")) as db, db:
        db.execute("UPDATE steps SET swap = x'00' WHERE n = 1")
    install(migrations=TIMES_TEN)
    with closing(Session(folder)) as session:
        play(session, "undo", "undo")
        assert saved(session, "dent")["size"] == 10


def test_opening_reads_no_more_of_a_long_history_than_of_a_short_one(folder, install, monkeypatch):
    read, rows = [], Database.rows

    def counted(*query):
        read.extend(found := rows(*query))
        return found

    monkeypatch.setattr(Database, "rows", counted)
    costs = []
    for migrations in (TIMES_TEN, TIMES_TEN + 'm.drop_tag("dust")'):
        with closing(Session(folder)) as session:
            play(session, "undo", *["sweep"] * 40)
        install(migrations=migrations)
        Session(folder).close()
        read.clear()
        Session(folder).close()
        costs.append(len(read))
    assert costs[0] == costs[1] < 45


KILLED_AT_A_STATEMENT = """
import os, sqlite3, sys
from pathlib import Path
from hackdeck.table.session import Session

def connect(*args, connect=sqlite3.connect, seen=[], **more):
    def count(sql):
        seen.extend([sql] * sql.startswith(("DELETE", "REPLACE", "COMMIT")))
        if len(seen) == int(sys.argv[2]):
            os.kill(os.getpid(), 9)
    db = connect(*args, **more)
    db.set_trace_callback(count)
    return db

sqlite3.connect = connect
Session(Path(sys.argv[1]))
os.kill(os.getpid(), 9)
"""


@pytest.mark.parametrize("statement", [2, 15, -1], ids=["records", "steps", "afterwards"])
def test_a_crash_in_a_migration_loses_nothing(folder, install, statement):
    install(migrations=TIMES_TEN)
    command = [sys.executable, "-c", KILLED_AT_A_STATEMENT, folder, str(statement)]
    assert subprocess.run(command, check=False).returncode == -signal.SIGKILL
    with closing(Session(folder)) as session:
        assert saved(session, "dent")["size"] == 30
        play(session, "undo", "undo")
        assert (saved(session, "dent")["size"], session.save_folder.notices) == (10, [])


@pytest.mark.parametrize("mended", [True, False])
def test_a_disk_that_refuses_the_migration_loses_nothing(folder, install, mended):
    with closing(Session(folder)) as session:
        play(session, "game free")
    install(migrations=TIMES_TEN)
    with Player(folder) as player:
        player.run("show")
        pid, unlimited = player.process.pid, resource.RLIM_INFINITY
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, unlimited))
        assert player.run("open 2", "roll 1")["unsaved"]
        if mended:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
            assert "unsaved" not in player.run("wait 6s")
    with closing(Session(folder)) as session:
        play(session, "open 2")
        assert saved(session, "dent")["size"] == (60 if mended else 30)
