"""What a backup holds, and how it joins what a deck has."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from hackdeck.rules.refusal import Refusal
from hackdeck.table.backup import game_copy, limits
from hackdeck.table.backup.snapshots import read_game
from hackdeck.table.backup.zip_file import INDEX
from hackdeck.table.play.roster import roster
from hackdeck.table.session import Session
from hackdeck.table.settings import Settings
from tests.faults.processes import contents
from tests.table.backup.backups import (
    HEIST,
    add_scenario,
    back_up,
    members,
    play,
    restored,
    zipped,
)
from tests.table.saves.make_golden_saves import GOLDEN


def numbers(session):
    return [number for number, _ in session.save_folder.games()]


def with_notes(session, notes):
    return zipped(members(back_up(session)) | {INDEX: json.dumps({"format": 1, "notes": notes})})


def test_a_new_deck_gets_everything_but_the_panel_settings(old, new):
    report = restored(new, back_up(old))
    assert (report.skipped, report.failed, len(report.added)) == ([], [], 8)
    assert (new.number, numbers(new)) == (1, [3, 2])
    assert new.settings == Settings(mute=True, dice="real")
    assert roster(new.save_folder, "a5e") == roster(old.save_folder, "a5e")
    assert contents(new.scenario_folder) == contents(old.scenario_folder)
    assert play(new, "open 3")["waiting"] == play(old, "show")["waiting"] is not None
    for line in ("roll 1 1", "undo", "undo", "redo", "log"):
        assert play(new, line) == play(old, line)
    assert not (new.save_folder.folder / ".restore").exists()


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_games_of_every_format_come_back_whole(tmp_path, new, name):
    with closing(Session(shutil.copytree(GOLDEN / name, tmp_path / "old"))) as old:
        assert not restored(new, back_up(old)).failed
        for theirs, ours in zip(numbers(old), numbers(new), strict=True):
            assert play(new, f"open {ours}") == play(old, f"open {theirs}")
            assert roster(new.save_folder, new.game) == roster(old.save_folder, old.game)
            while (reply := old.run("undo"))["ok"]:
                assert new.run("undo") == reply


def test_restoring_twice_adds_nothing_even_after_play(old, new):
    add_scenario(new, "heist.toml", b"mine")
    restored(new, backup := back_up(old))
    play(new, "open 3", "roll 1 1", "setting mute=no", "open 2", "hacker Ada int=5")
    new.save_folder.use(3, lambda file: file.rename("Mine"))
    report = restored(new, backup)
    assert (report.added, report.failed, numbers(new)) == ([], [], [3, 2])
    assert "Scenario heist.toml is here already, as heist-2.toml" in report.skipped
    assert not new.settings.mute


def test_a_deck_takes_from_its_own_backup_only_what_has_changed_or_gone(old):
    assert restored(old, backup := back_up(old)).added == []
    play(old, "roll 1 1")
    old.save_folder.delete(2)
    assert len(restored(old, backup).added) == 2
    assert (old.number, numbers(old)) == (3, [5, 4, 3])
    assert restored(old, backup).added == []


def test_two_games_that_are_alike_both_come_back_once(old, new):
    files = members(back_up(old))
    backup = zipped(files | {"games/7.db": files["games/2.db"]})
    restored(new, backup)
    restored(new, backup)
    assert len(numbers(new)) == 3


def test_nothing_that_is_there_is_replaced(old, new):
    old.save_folder.keep("campaign gone", (1, {"Bo": {"joss": 2}, "Cy": 3}))
    new.save_folder.keep("campaign gone", (1, {"cy": 4}))
    play(new, "game a5e", "hacker ADA int=5", "setting brightness=2")
    add_scenario(new, "HEIST.toml", b"mine")
    shown, ada = play(new, "show"), roster(new.save_folder, "a5e")["ADA"]
    report = restored(new, back_up(old))
    assert (play(new, "show"), new.number, new.settings) == (shown, 2, Settings(brightness=2))
    assert roster(new.save_folder, "a5e") == {
        "ADA": ada,
        "Bo": roster(old.save_folder, "a5e")["Bo"],
    }
    assert new.save_folder.note("campaign gone", list, None) == [1, {"cy": 4, "Bo": {"joss": 2}}]
    assert any("Hacker Ada" in line and "stays as they are" in line for line in report.skipped)
    assert "Scenario heist.toml, as heist-2.toml" in report.added
    files = contents(new.scenario_folder)
    assert (files["HEIST.toml"], files["heist-2.toml"]) == (b"mine", HEIST)


def test_a_new_hacker_brings_what_they_hold_in_the_game_in_play(old, new):
    play(
        old,
        "game swn",
        "hacker Kim",
        "target Bank",
        "set credits=70",
        "hacker Lee",
        "set credits=8",
    )
    play(new, "game swn", "hacker Lee", "target Bank")
    restored(new, back_up(old))
    assert play(new, "hacker Kim")["facts"]["credits"] == 70
    assert play(new, "game swn", "target Bank", "hacker Lee")["facts"]["credits"] == 0
    assert play(new, "hacker Kim")["facts"]["credits"] == 70


def test_only_the_listed_notes_go_out_or_come_in(old, new):
    old.save_folder.keep("a later secret", "hunter2")
    notes = json.loads(members(back_up(old))[INDEX])["notes"]
    assert set(notes) == {"roster a5e", "settings"}
    before = new.save_folder.note_keys()
    restored(new, with_notes(old, {"paired": "x", "current": 9, "handed over": True}))
    assert (new.save_folder.note_keys(), new.save_folder.note("current", int, 0)) == (before, 1)


@pytest.mark.parametrize("note", [[9, {"Zed": {}}], [1, {"Zed": {"wings": "2"}}]])
def test_a_roster_that_does_not_fit_is_not_taken(old, new, note):
    play(new, "game a5e", "hacker Kim")
    report = restored(new, with_notes(old, {"roster a5e": note}))
    assert any("The hackers of" in line for line in report.failed)
    assert list(roster(new.save_folder, "a5e")) == ["Kim"]


def test_scenarios_stop_at_the_decks_limit(old, new):
    report = restored(new, back_up(old), most_scenarios=1)
    assert (len(contents(new.scenario_folder)), len(report.failed)) == (1, 1)


def test_a_linked_folder_is_never_written_into(old, new, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    new.scenario_folder.mkdir()
    (new.scenario_folder / "Tuesday").symlink_to(outside)
    (new.scenario_folder / "heist.toml").symlink_to(outside / "missing")
    assert not restored(new, back_up(old)).failed
    assert not list(outside.iterdir())
    assert set(contents(new.scenario_folder)) == {"Café draft.txt", "heist-2.toml"}


def test_files_that_cannot_be_copied_are_named_and_the_rest_is_kept(old, new):
    folder = old.save_folder.folder
    with closing(sqlite3.connect(folder / "games/2.db")) as db, db:
        db.execute("UPDATE records SET seal = 1")
    add_scenario(old, "huge.toml", bytes(300_000))
    add_scenario(old, "odd\\name\n.toml", b"odd")
    (old.scenario_folder / "link.toml").symlink_to(folder / "deck.db")
    report = restored(new, back_up(old))
    for lines in (report.failed, old.save_folder.notices):
        assert [line.split()[6] for line in lines] == ["2.db", "huge.toml", "link.toml"]
    assert (len(numbers(new)), contents(new.scenario_folder)["odd-name-.toml"]) == (1, b"odd")


def test_a_game_with_one_damaged_step_is_kept(old, new):
    with closing(sqlite3.connect(old.save_folder.folder / "games/2.db")) as db, db:
        db.execute("UPDATE steps SET seal = 1 WHERE n = 1")
    assert not restored(new, back_up(old)).failed
    assert play(new, "open 2", "undo")


@pytest.mark.parametrize("number", [2, 3])
def test_a_game_that_is_played_while_it_is_read_is_read_as_of_one_moment(old, number):
    lines = ["undo"] * (number == 3) + [f"open {number}", *["timer t length=5m", "end-round"] * 9]
    play(old, "undo", "setting dice=deck")

    def read(name, connection):
        head = game_copy.check(name, connection).header.head
        while lines:
            play(old, lines.pop(0))
        return head, game_copy.check(name, connection).header.head

    first, second = read_game(lambda work: work(old), number, read)
    assert first == second


@pytest.mark.parametrize(
    ("limit", "value", "why"),
    [
        ("MOST_GAMES", 2, "3 games"),
        ("MOST_SCENARIOS", 1, "2 scenario files"),
        ("LARGEST_NOTES", 10, "rosters"),
        ("LARGEST_BACKUP", 8 * limits.MIB, "delete some"),
    ],
)
def test_a_deck_past_the_limits_makes_no_backup(old, monkeypatch, limit, value, why):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(Refusal, match=why):
        back_up(old)


def test_a_deck_with_no_folder_backs_up_but_cannot_restore(new):
    with closing(Session()) as session:
        play(session, "pool a size=2", "game free", "pool b size=3")
        backup = back_up(session)
        assert len(restored(new, backup).added) == 2
        with pytest.raises(Refusal, match="no data folder"):
            restored(session, backup)
