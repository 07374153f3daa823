"""Saves made by earlier releases open whole. If this fails, mend the code and not the saves."""

import json
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from hackdeck.table.play.roster import roster
from hackdeck.table.saves.database import FORMAT
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from tests.table.saves.make_golden_saves import GOLDEN, summary

ENGINE_CLASSES = ("Focus", "Round", "Order", "Result", "Story", "Pool", "Timer")
FORMAT_1_TAGS = {name: f"deck.{name.lower()}" for name in ENGINE_CLASSES} | {
    "LastRoll": "last-roll",
    "LastCheck": "last-check",
}
SAVES = [
    pytest.param(folder, number, expected, id=f"{folder.name} {expected['game']}")
    for folder in sorted(GOLDEN.iterdir())
    for number, expected in json.loads((folder / "expected.json").read_text()).items()
]


def stored(path):
    """Each record's JSON as the file holds it, by step. None stands for the game as it is."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        rows = db.execute("SELECT kind, key, body FROM records")
        yield None, [(kind, json.loads(key), json.loads(body)) for kind, key, body in rows]
        yield from ((n, json.loads(swap)) for n, swap in db.execute("SELECT n, swap FROM steps"))


def holds(read, saved):
    """A later version may add to a record, but a renamed field would be dropped in silence."""
    if isinstance(saved, dict):
        return all(name in read and holds(read[name], value) for name, value in saved.items())
    if isinstance(saved, list):
        return len(read) >= len(saved) and all(map(holds, read, saved))
    return read == saved


@pytest.mark.parametrize(("folder", "number", "expected"), SAVES)
def test_a_save_opens_whole_undoes_and_redoes(folder, number, expected, tmp_path, caplog):
    with closing(Session(shutil.copytree(folder, tmp_path / "data"))) as session:
        assert session.run(f"open {number}")["ok"]
        assert summary(session) == expected
        file = session.history.file
        for step, rows in stored(folder / "games" / f"{number}.db"):
            records = file.records() if step is None else file.step(step).swap
            tags = session.history.game.records
            read = {(tags[kind], key): record for (kind, key), record in records.items()}
            assert len(read) == len(rows)
            for name, key, saved in rows:
                record = read[FORMAT_1_TAGS.get(name, name.lower()), tuple(key)]
                assert holds(json.loads(msgspec.json.encode(record)), saved)

        assert session.run("undo")["waiting"] is None
        for line in ["undo"] * expected["head"] + ["redo"] * expected["head"]:
            assert session.run(line)["ok"]
            assert Views(session).players().game == expected["game"]
        now = summary(session)
        abandoned = [x for x in now["log"] if x.startswith("Undone:") and x not in expected["log"]]
        now["log"] = [line for line in now["log"] if line not in abandoned]
        assert now == expected | {"waiting": None}
        assert session.run("redo")["timers"]["fuse"] == expected["timers"]["fuse"] + 60
    assert not caplog.records


@pytest.mark.parametrize("folder", sorted(GOLDEN.iterdir()), ids=lambda folder: folder.name)
def test_the_decks_own_notes_open(folder, tmp_path):
    with closing(Session(shutil.copytree(folder, tmp_path / "data"))) as session:
        assert (session.settings.mute, session.settings.dice) == (True, "real")
        assert any(
            roster(session.save_folder, header.game) for _, header in session.save_folder.games()
        )


def test_the_present_format_has_saves():
    assert (GOLDEN / f"format-{FORMAT}").is_dir()
