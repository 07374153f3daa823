"""Listing, renaming and deleting saved games, through the routes and on a phone."""

import json
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from hackdeck.table.player_access import CHECKED
from hackdeck.table.saves.database import Database
from hackdeck.table.session import Session
from hackdeck.web.console import saves
from hackdeck_sim import Deck
from tests.faults.processes import contents
from tests.screens.panel_user import PanelUser, shows
from tests.table.backup.backups import play
from tests.table.saves.make_golden_saves import GOLDEN
from tests.table.saves.test_formats import formats
from tests.web.served import Served

HEIST = ("game a5e", "hacker Ada int=3", "hacker Bo", "target Door", "target Vault later=yes")


def listed(served, query=""):
    return {row["number"]: row for row in served.gm.get(f"/api/gm/saved{query}").json["saved"]}


def change(served, how, number, **more):
    body = {"number": number, "began": listed(served)[number]["began"]} | more
    return served.gm.ask("POST", f"/api/gm/saved/{how}", json.dumps(body))


def names(row, role):
    return [one["name"] + "?" * one["later"] for one in row[role]["shown"]]


def test_a_game_is_listed_with_its_cast_as_it_stands(served):
    play(served, *HEIST, "hacker Cy", "remove Bo", "hacker Di", "undo")
    assert listed(served)[2]["playing"]
    play(served, "game swn")
    [row] = listed(served).values()
    assert (names(row, "hackers"), names(row, "targets")) == (["Ada", "Cy"], ["Door", "Vault?"])
    assert not row["playing"]


def test_a_large_cast_is_cut_short(served):
    play(served, "game a5e", *(f"hacker H{n}" for n in range(saves.MOST_NAMES + 2)))
    hackers = listed(served)[2]["hackers"]
    assert (len(hackers["shown"]), hackers["others"]) == (saves.MOST_NAMES, 2)


def test_the_list_comes_in_pages_and_opens_only_their_files(tmp_path, monkeypatch):
    with closing(Session(tmp_path)) as session:
        session.run("pool doom size=2")
    for number in range(2, 301):
        shutil.copy(tmp_path / "games/1.db", tmp_path / f"games/{number}.db")
    with Served(tmp_path) as served:
        opened, real = [], Database._open_to_read
        monkeypatch.setattr(
            Database, "_open_to_read", lambda db, path: opened.append(path) or real(db, path)
        )
        assert list(listed(served)) == list(range(300, 300 - saves.AT_ONCE, -1))
        assert len(opened) == saves.AT_ONCE + 1
        assert served.gm.get("/api/gm/saved").json["more"]
        assert list(listed(served, "?before=3")) == [2, 1]
        assert not served.gm.get("/api/gm/saved?before=3").json["more"]
        assert served.gm.get("/api/gm/saved?before=soon").status == 400


def test_format_1_games_are_listed_and_renamed_without_being_migrated(tmp_path):
    folder = shutil.copytree(GOLDEN / "format-1", tmp_path / "data")
    with Served(folder) as served:
        before, playing = listed(served), served.daemon.session.number
        others = [number for number in before if number != playing]
        for number in others:
            assert change(served, "rename", number, name=f"Night {number}").json["ok"]
        assert set(formats(folder)) <= {f"{playing}.db", "deck.db"}
        assert (
            sum(bool(names(before[n], "hackers") and names(before[n], "targets")) for n in others)
            >= 4
        )
        for number in others:
            play(served, f"open {number}")
            row = listed(served)[number]
            assert row["name"] == f"Night {number}"
            for role in ("hackers", "targets"):
                assert row[role] == before[number][role]


def test_a_name_survives_undo_a_new_title_a_restart_and_shows_on_the_panel(tmp_path):
    with Served(tmp_path) as served:
        play(served, *HEIST, "story title=Docks")
        assert change(served, "rename", 2, name="  Tuesday   night ").json["ok"]
        play(served, "undo", "undo", "redo", "story title=Harbour")
        assert served.gm.get("/api/state").json["title"] == "Harbour"
        assert play(served, "games")["games"][0]["title"] == "Tuesday night"
        play(served, "game free")
        served.call(lambda: served.daemon.session.save_folder.keep(CHECKED, True))
    with Deck(data_dir=tmp_path) as deck:
        PanelUser(deck).pick("Saved games")
        assert shows(deck, "Tuesday night")
        assert not shows(deck, "Vault")
    with Served(tmp_path) as served:
        assert change(served, "rename", 2, name="").json["ok"]
        assert listed(served)[2]["name"] == "Harbour"


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ({"name": "x" * 61}, "limit of 60"),
        ({"name": "a\0b"}, "control character"),
        ({"name": 3}, "the body"),
        ({"name": "x", "began": 5}, "no longer"),
        ({"name": "x", "number": 99}, "no longer"),
        ({"name": "x", "number": 10**300}, "the body"),
    ],
)
def test_a_bad_renaming_changes_nothing(served, more, why):
    play(served, *HEIST, "game free")
    before = listed(served)
    body = json.dumps({"number": 2, "began": before[2]["began"]} | more)
    answer = served.gm.ask("POST", "/api/gm/saved/rename", body)
    assert answer.status == 400
    assert why in answer.json["error"]
    assert (listed(served), served.daemon.session.save_folder.notices) == (before, [])


@pytest.mark.parametrize("on_disk", [True, False])
def test_deleting_takes_one_game_and_never_the_one_in_play(tmp_path, on_disk):
    with Served(tmp_path if on_disk else None) as served:
        play(served, "pool a size=1", *HEIST, "game free", "pool c size=3")
        assert "in play" in change(served, "delete", 3).json["error"]
        assert change(served, "delete", 2, began=1).status == 400
        assert change(served, "delete", 2).json["ok"]
        assert list(listed(served)) == [3, 1]
        assert not [name for name in contents(tmp_path) if name.startswith("games/2")]
        assert served.run("open 2")["error"] == "there is no saved game 2"
        assert play(served, "open 1")["pools"] == {"a": 1}
        assert not served.daemon.session.save_folder.notices


def test_renaming_and_deleting_on_a_phone(phone_after):
    phone = phone_after(*HEIST, "game free", "pool doom size=3")
    phone.tab("More")
    phone.tap("Saved games")
    phone.shows("Hackers: Ada, Bo", "#dialog")
    phone.pick("Edit Pools")
    expect(phone.button("Delete", "#dialog")).to_have_count(0)
    phone.dialog.get_by_label("Name").fill("x" * 61)
    phone.pick("Rename")
    phone.shows("past the limit of 60", "#dialog")
    phone.dialog.get_by_label("Name").fill("<b>Doom</b>")
    phone.pick("Rename")
    phone.shows("Saved games\n<b>Doom</b>", "#dialog")
    edit = f"Edit {listed(phone.served)[2]['name']}"
    phone.pick(edit, "Delete")
    phone.shows("cannot be undone", "#dialog")
    phone.pick("Keep it", edit)
    assert list(listed(phone.served)) == [3, 2]
    phone.pick("Delete")
    phone.shows("cannot be undone", "#dialog")
    phone.pick("Delete")
    phone.shows("Saved games", "#dialog")
    assert list(listed(phone.served)) == [3]


def test_paging_on_a_phone(phone_after, monkeypatch):
    monkeypatch.setattr(saves, "AT_ONCE", 1)
    phone = phone_after("story title=First", "pool a size=1", "game free", "story title=Second")
    phone.tab("More")
    phone.tap("Saved games")
    phone.pick("Older", "Newer", "Older", "First")
    assert phone.reply()["pools"] == {"a": 1}
