"""Zips that were packed again are restored, and bad ones are refused with nothing changed."""

import json
import sqlite3
import stat
import struct
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hackdeck.rules.refusal import Refusal
from hackdeck.table.backup import limits
from hackdeck.table.backup.zip_file import INDEX
from hackdeck.table.saves.cast import cast_of
from hackdeck.table.saves.database import with_checksum
from hackdeck.table.session import Session
from tests.faults.processes import contents
from tests.table.backup.backups import back_up, members, restored, zipped

FUZZ = settings(deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=5)
    | st.sampled_from(["name", "int"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=6,
)


@pytest.fixture
def files(old):
    return members(back_up(old))


def link():
    member = ZipInfo("scenarios/link.toml")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def with_entry(content, offset, form, value):
    """Change a field of the first entry in a zip's list of members."""
    changed = bytearray(content)
    struct.pack_into(form, changed, content.index(b"PK\1\2") + offset, value)
    return bytes(changed)


def with_sql(files, sql, *values):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.deserialize(files["games/3.db"])
        db.execute(sql, values)
        return zipped(files | {"games/3.db": db.serialize()})


def with_header(files, **fields):
    body = json.dumps({"game": "free", "began": 5} | fields).encode()
    return with_sql(files, "UPDATE header SET body = ?, seal = ?", *with_checksum(body))


def with_index(files, **fields):
    return zipped(files | {INDEX: json.dumps({"format": 1} | fields)})


def with_member(name, content=b"x"):
    return lambda files: zipped(files, (name, content))


BAD = {
    "empty": (lambda f: b"", "not a zip"),
    "text": (lambda f: b'game = "free"', "not a zip"),
    "cut short": (lambda f: zipped(f)[:-30], "cut short"),
    "foreign": (lambda f: zipped({"word/document.xml": b"x"}), "not a hackdeck backup"),
    "checksum": (lambda f: with_entry(zipped(f), 16, "<I", 1), 'games/2.db" in it is damaged'),
    "false size": (lambda f: with_entry(zipped(f), 24, "<I", 9), "in it is damaged"),
    "encrypted": (lambda f: with_entry(zipped(f), 8, "<H", 1), "encrypted"),
    "bzip2": (lambda f: zipped(f, method=ZIP_BZIP2), "Deflate"),
    "up": (with_member("scenarios/../../x"), "goes up"),
    "absolute": (with_member("/tmp/x"), "absolute"),
    "drive": (with_member("C:/x"), "absolute"),
    "backslash": (with_member("scenarios\\x"), "backslash"),
    "control": (with_member("scenarios/a\nb"), "control"),
    "nul": (lambda f: zipped(f, ("a_@_b", b"")).replace(b"_@_", b"_\0_"), "control"),
    "long": (with_member("scenarios/" + "a/" * 600), "too long"),
    "link": (with_member(link(), b"../deck.db"), "a link"),
    "twice": (with_member("games/2.db"), "twice"),
    "twice in disguise": (with_member("./games//2.db"), "twice"),
    "compressed": (with_member("games/9.db", bytes(2 * limits.MIB)), "compressed past"),
    "compressed in parts": (
        lambda f: zipped(f | {f"scenarios/{n}": bytes(250_000) for n in range(50)}),
        "compressed past",
    ),
    "large scenario": (with_member("scenarios/x", bytes(300_000)), "limit of 256 KiB"),
    "many files": (lambda f: zipped(dict.fromkeys(map(str, range(8001)), b"")), "limit is 8000"),
    "many games": (lambda f: zipped(f | {f"games/{n}.db": b"" for n in range(2001)}), "is 2000"),
    "long list": (lambda f: zipped({f"{n:900}": b"" for n in range(2500)}), "list of files"),
    "two backups": (lambda f: zipped({f"{t}/{n}": f[n] for t in "ab" for n in f}), "more than one"),
    "newer": (lambda f: with_index(f, format=2, notes=[]), "newer hackdeck"),
    "deep index": (lambda f: zipped(f | {INDEX: '{"a":' + "[" * 100_000}), "damaged"),
    "bad roster": (lambda f: with_index(f, notes={"roster a5e": [1, {"A": 3}]}), "roster a5e"),
    "bad settings": (lambda f: with_index(f, notes={"settings": {"mute": 3}}), "settings"),
    "no database": (with_member("games/9.db", b"x" * 2000), "games/9.db is damaged"),
    "empty game": (with_member("games/9.db", b""), "games/9.db is damaged"),
    "newer game": (lambda f: with_sql(f, "PRAGMA user_version = 3"), "newer hackdeck"),
    "view": (lambda f: with_sql(f, "CREATE VIEW v AS SELECT 1"), "not a saved game"),
    "record": (lambda f: with_sql(f, "UPDATE records SET body = x'00'"), "checksum"),
    "lost record": (lambda f: with_sql(f, "DELETE FROM records"), "missing"),
    "column": (lambda f: with_sql(f, "UPDATE steps SET log = 3"), "wrong form"),
    "date": (lambda f: with_header(f, began=10**18), "out of range"),
    "steps": (lambda f: with_header(f, top=10**12), "missing"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_zip_is_refused_with_its_cause(files, new, fault):
    make, why = BAD[fault]
    before = contents(new.save_folder.folder)
    with pytest.raises(Refusal, match=why):
        restored(new, make(files))
    assert contents(new.save_folder.folder) == before


@pytest.mark.parametrize("limit", ["LARGEST_GAME", "LARGEST_BACKUP", "LARGEST_INDEX"])
def test_sizes_past_the_limits_are_refused(files, new, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(Refusal, match="past the limit"):
        restored(new, zipped(files))


@pytest.mark.parametrize("top", ["", "./", "hackdeck backup (1)/", "Downloads/backup/"])
def test_a_zip_that_was_packed_again_is_restored(files, old, new, top):
    litter = [f"{top}games/", f"{top}.DS_Store", f"{top}scenarios/Thumbs.db", f"{top}notes.txt"]
    litter += [f"__MACOSX/{top}games/._2.db", f"__MACOSX/{top}._{INDEX}"]
    again = {top + name.replace("é", "@@"): content for name, content in files.items()}
    packed = zipped(dict.fromkeys(litter, b"") | again, method=ZIP_STORED)
    report = restored(new, packed.replace(b"Caf@@", "Café".encode()))  # with no flag for UTF-8
    assert (len(report.added), len(report.skipped), report.failed) == (8, 1, [])
    assert contents(new.scenario_folder) == contents(old.scenario_folder)


def check_any(content):
    """It is refused with nothing changed, or it leaves games that list and open."""
    with TemporaryDirectory() as top, closing(Session(Path(top, "data"))) as session:
        before = contents(Path(top))
        try:
            restored(session, content)
        except Refusal:
            assert contents(Path(top)) == before
            return
        assert [path.name for path in Path(top).iterdir()] == ["data"]
        for number, _ in list(session.save_folder.games()):
            with suppress(Refusal):
                session.save_folder.use(number, cast_of)
            session.run(f"open {number}")
        assert session.run("game a5e")["ok"]
        assert session.run("hacker Newcomer")["ok"]


def mutated(content, seed):
    rng, changed = Random(seed), bytearray(content)
    for _ in range(rng.randint(1, 4)):
        anywhere = rng.randrange(len(changed))
        at = rng.choice([anywhere, anywhere % 100, -1 - anywhere % 400])  # Headers are at the ends.
        changed[at] = rng.choice([0, 255, rng.randrange(256)])
    return bytes(changed)


@FUZZ
@given(seed=st.integers())
def test_any_damage_to_the_zip(files, seed):
    check_any(mutated(zipped(files), seed))


@FUZZ
@given(seed=st.integers(), name=st.sampled_from(["games/2.db", "games/3.db", INDEX]))
def test_any_damage_to_a_file_in_it(files, seed, name):
    changed = mutated(files[name].ljust(400), seed)
    check_any(zipped(files | {name: changed}))


@FUZZ
@given(
    parts=st.lists(st.sampled_from(["..", ".", "", "games", "heist.toml", "é" * 200]) | st.text())
)
def test_any_name(files, parts):
    check_any(zipped(files, ("/".join(["scenarios", *parts]), b"new")))


@FUZZ
@given(
    key=st.sampled_from(["settings", "roster a5e", "roster free", "roster gone", "campaign swn"]),
    note=VALUES | st.tuples(st.integers(0, 3), st.dictionaries(st.text(max_size=3), VALUES)),
)
def test_any_note(files, key, note):
    check_any(with_index(files, notes={key: note}))
