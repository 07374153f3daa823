"""Saves that are damaged, too new, or out of reach for a while."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from hackdeck.table.session import Session
from hackdeck_sim import Deck
from tests.faults.processes import Player, contents, hackdeck

GAME = "games/2.db"
SCRIPT = ("setting mute=yes", "game a5e", "hacker Ada int=2", "target Door", "pool doom size=5")


def sql(*statements):
    def damage(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            for statement in statements:
                db.execute(statement)

    return damage


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


TO_ANY_FILE = {
    "emptied": rewrite(lambda old: b""),
    "cut short": rewrite(lambda old: old[:600]),
    "zeroed": rewrite(lambda old: bytes(len(old))),
    "noise": rewrite(lambda old: Random(1).randbytes(len(old))),
    "noise after the first page": rewrite(lambda old: old[:512] + b"\xa5" * (len(old) - 512)),
    "text": rewrite(lambda old: b"my notes"),
    "another program's": sql("PRAGMA user_version = 0"),
    "a changed value": rewrite(
        lambda old: old.replace(b'"size":5', b'"size":7').replace(b'"mute":true', b'"mute":null')
    ),
}
TO_A_GAME = {
    "no header": sql("DELETE FROM header"),
    "no table": sql("DROP TABLE records"),
    "a lost record": sql("DELETE FROM records WHERE kind = 'deck.pool'"),
    "bad text": sql("UPDATE records SET kind = CAST(x'ff' AS TEXT) WHERE kind = 'deck.pool'"),
}


def each(damages):
    return pytest.mark.parametrize("damage", damages.values(), ids=damages)


@pytest.fixture
def folder(tmp_path):
    session = Session(tmp_path / "data")
    assert all(session.run(line)["ok"] for line in (*SCRIPT, "timer fuse length=1m"))
    session.pass_time(10)
    session.close()
    return tmp_path / "data"


@pytest.fixture
def session(folder):
    with closing(Session(folder)) as opened:
        yield opened


def reopened(folder, line="show"):
    with closing(Session(folder)) as session:
        return session.run(line)


@each(TO_ANY_FILE | TO_A_GAME)
def test_a_damaged_game_is_set_aside_as_it_is(folder, damage):
    damage(folder / GAME)
    damaged = (folder / GAME).read_bytes()
    with closing(Session(folder)) as session:
        (notice,) = session.save_folder.notices
        assert "2.db is damaged" in notice
        assert "kept as 2.db.damaged-1" in notice
        assert session.run("pool next size=2")["ok"]
        assert session.number == 3
    assert (folder / f"{GAME}.damaged-1").read_bytes() == damaged
    assert reopened(folder)["pools"] == {"next": 2}


@each(TO_ANY_FILE)
def test_damaged_notes_are_set_aside_and_the_game_goes_on(folder, damage):
    (folder / "deck.db.damaged-1").write_text("an earlier one")
    damage(folder / "deck.db")
    damaged = (folder / "deck.db").read_bytes()
    with closing(Session(folder)) as session:
        assert "deck.db.damaged-2" in session.save_folder.notices[0]
        assert session.run("setting flip=yes")["pools"] == {"doom": 5}
    assert (folder / "deck.db.damaged-1").read_text() == "an earlier one"
    assert (folder / "deck.db.damaged-2").read_bytes() == damaged
    with closing(Session(folder)) as session:
        assert session.settings.flip


def test_a_changed_byte_gives_the_same_game_or_a_notice(folder, tmp_path, caplog):
    saved, random = (folder / GAME).read_bytes(), Random(1)
    whole = reopened(folder)
    for place in random.sample([at for at, byte in enumerate(saved) if byte], 120):
        copy = shutil.copytree(folder, tmp_path / str(place))
        byte = saved[place] ^ 1 << random.randrange(8)
        (copy / GAME).write_bytes(saved[:place] + bytes([byte]) + saved[place + 1 :])
        with closing(Session(copy)) as session:
            reply = session.run("show")
            assert session.save_folder.notices or (reply["facts"], reply["pools"]) == (
                whole["facts"],
                whole["pools"],
            )
            for line in ("log", "undo", "undo", "undo", "end-round", "games"):
                session.run(line)
    assert not [record for record in caplog.records if record.exc_info]


def test_the_wal_file_of_an_emptied_file_is_kept_with_it(folder, session, tmp_path):
    session.run("pool doom size=4")
    wreck = shutil.copytree(folder, tmp_path / "wreck")
    (wreck / GAME).write_bytes(b"")
    wal = (wreck / f"{GAME}-wal").read_bytes()
    reopened(wreck)
    assert wal
    assert (wreck / f"{GAME}.damaged-1-wal").read_bytes() == wal


def test_a_damaged_step_costs_only_the_undo_history(folder):
    sql("UPDATE steps SET swap = x'00' WHERE n = 3")(folder / GAME)
    with closing(Session(folder)) as session:
        session.run("continue")
        session.run("timer later length=30s")
        session.pass_time(5)
        assert session.run("undo")["ok"]
        assert "Part of the log cannot be read" in session.run("log")["log"]
        session.run("redo")
        before = session.run("show")
        sql("UPDATE steps SET swap = x'00'")(folder / GAME)
        reply = session.run("undo")
        assert "the game goes on in a new file" in reply["error"]
        assert session.run("show") == before
        session.pass_time(5)
    assert (folder / f"{GAME}.damaged-1").exists()
    assert reopened(folder)["timers"] == {"fuse": 40, "later": 20}


def test_a_file_overwritten_in_mid_roll_is_left_so_and_the_roll_goes_on(folder, session):
    for line in ("setting dice=real", "end-round", "roll 6 6"):
        session.run(line)
    sql("DROP TABLE header")(folder / GAME)
    damaged = (folder / GAME).read_bytes()
    assert not session.run("roll 1")["ok"]
    assert session.run("roll 1 1 1")["pools"] == {"doom": 3}
    assert (folder / f"{GAME}.damaged-1").read_bytes() == damaged
    assert session.scene().real.held


def test_damage_to_the_game_in_play_is_not_blamed_on_the_one_being_opened(folder, session):
    session.run("continue")
    session.pass_time(1)
    sql("DROP TABLE spent")(folder / GAME)
    assert "2.db is damaged" in session.run("open 1")["error"]
    assert session.run("open 1")["ok"]


def test_damage_found_on_closing_loses_nothing(folder):
    session = Session(folder)
    session.run("continue")
    session.pass_time(1)
    sql("DROP TABLE spent")(folder / GAME)
    session.close()
    assert reopened(folder)["timers"] == {"fuse": 49}


def test_notes_damaged_in_play_are_written_afresh(folder, session):
    sql("DROP TABLE notes")(folder / "deck.db")
    assert session.run("setting flip=yes")["ok"]
    session.close()
    with closing(Session(folder)) as session:
        assert (session.settings.mute, session.settings.flip, session.number) == (True, True, 2)


def test_an_old_game_is_found_damaged_when_games_are_listed(folder, session):
    (folder / "games/1.db").write_text("oops")
    (folder / "games/7.copy.db").write_text("not ours")
    assert [game["number"] for game in session.run("games")["games"]] == [2]
    assert session.save_folder.notices[0].endswith("kept as 1.db.damaged-1")


@pytest.mark.parametrize("gone", [GAME, "games", "."])
def test_files_deleted_in_play_are_saved_again(folder, gone):
    with Deck(data_dir=folder) as deck:
        (shutil.rmtree if (folder / gone).is_dir() else type(folder).unlink)(folder / gone)
        assert "taken away" in deck.run("pool doom size=4")["unsaved"]
        deck.wait(6)
        assert "unsaved" not in deck.run("show")
    assert reopened(folder, "undo")["pools"] == {"doom": 5}


def test_a_game_from_a_newer_version_is_refused_untouched(folder):
    sql("PRAGMA user_version = 3")(folder / GAME)
    before = contents(folder)[GAME]
    done = hackdeck("play", "--data-dir", folder, script=b"games\nopen 2\n")
    assert "hackdeck: 2.db was saved by a newer hackdeck (format 3)" in done.stderr
    assert "line 2: 2.db was saved by a newer" in done.stderr
    assert {k: v for k, v in contents(folder).items() if "2.db" in k} == {GAME: before}


def test_a_folder_from_a_newer_version_is_refused_untouched(folder):
    sql("PRAGMA user_version = 3")(folder / "deck.db")
    before = contents(folder)
    done = hackdeck("play", "--data-dir", folder)
    assert done.returncode == 1
    assert "upgrade to open it" in done.stderr
    assert contents(folder) == before


def test_play_and_the_panel_tell_of_a_damaged_save(folder, tmp_path):
    (folder / GAME).write_text("oops")
    with Deck(data_dir=shutil.copytree(folder, tmp_path / "copy")) as deck:
        assert deck.daemon.controller.stack.top.title == "Saved games"
    assert "kept as 2.db.damaged-1" in hackdeck("play", "--data-dir", folder).stderr


def test_a_second_daemon_is_refused_until_the_first_dies(folder):
    with Player(folder) as first:
        first.run("show")
        before = contents(folder)
        for command in ("play", "run"):
            second = hackdeck(command, "--data-dir", folder)
            assert second.returncode == 1
            assert f"another hackdeck is using {folder}" in second.stderr
        assert contents(folder) == before
    assert reopened(folder)["pools"] == {"doom": 5}


def test_a_file_that_another_program_has_locked_is_saved_once_it_is_free(folder):
    with Deck(data_dir=folder) as deck, closing(sqlite3.connect(folder / GAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert deck.run("pool doom size=4")["unsaved"] == "another program has the file"
        deck.wait(6)
        other.rollback()
        deck.wait(6)
        assert "unsaved" not in deck.run("show")
    assert reopened(folder)["pools"] == {"doom": 4}


def test_a_game_out_of_reach_at_the_start_is_there_later(folder):
    (folder / GAME).rename(folder / "elsewhere")
    (folder / GAME).symlink_to("nowhere")
    with closing(Session(folder)) as session:
        assert "2.db cannot be read" in session.save_folder.notices[0]
        (folder / "elsewhere").replace(folder / GAME)
        assert session.run("open 2")["pools"] == {"doom": 5}


def test_a_folder_that_turns_up_late_is_not_overwritten(folder, tmp_path):
    late = tmp_path / "late"
    late.symlink_to("unmounted/data")
    with Deck(data_dir=late) as deck:
        for line in ("game free", "pool new size=3"):
            assert deck.run(line)["unsaved"]
        (tmp_path / "unmounted").symlink_to(".")
        deck.wait(6)
        assert "unsaved" not in deck.run("show")
    with closing(Session(folder)) as session:
        assert session.run("show")["pools"] == {"new": 3}
        assert session.run("open 2")["pools"] == {"doom": 5}
        assert session.settings.mute
