"""Downloading and restoring a backup, through the routes and on a phone."""

import socket
import sqlite3
import threading
import time
from contextlib import closing
from random import Random

import pytest

from hackdeck.table.backup import limits
from hackdeck.web import connections, host
from hackdeck.web.console import backups
from hackdeck.web.network.phone_and_tv import NOTE, Choices
from tests.faults.processes import contents
from tests.table.backup.backups import members, play, zipped
from tests.web.console.test_saves import HEIST, listed
from tests.web.served import TIMEOUT, Served


@pytest.fixture
def backup(tmp_path):
    with Served(tmp_path / "old") as old:
        play(old, *HEIST, "game free", "pool doom size=4")
        return download(old)


def download(served):
    answer = served.gm.get("/api/gm/backup.zip")
    assert "hackdeck-backup-" in answer.headers["content-disposition"]
    return answer.body


def upload(served, content, **headers):
    return served.gm.ask("POST", "/api/gm/restore", content, **headers)


def padded(backup, count):
    return zipped(members(backup), (".padding", Random(1).randbytes(count)))


def test_a_backup_holds_no_credential(served):
    pairing, save_folder = served.web.pairing, served.daemon.session.save_folder
    for password in ("an-old-password" * 99, "the-new-password"):
        served.call(lambda text=password: save_folder.keep(NOTE, Choices(password=text)))
    play(served, *HEIST)
    secrets = [text.encode() for text in (pairing.key, pairing.paired, "the-new-password")]
    assert all(secret in b"".join(contents(save_folder.folder).values()) for secret in secrets)
    files = members(download(served))
    assert set(files) == {"games/2.db", "hackdeck-backup.json"}
    for secret in (*secrets, b"an-old-password", served.token.encode()):
        assert secret not in b"".join(files.values())


def test_a_game_that_is_only_in_memory_is_backed_up(served, tmp_path):
    play(served, "setting dice=real", "pool doom size=2")
    with closing(sqlite3.connect(tmp_path / "data/games/1.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert play(served, "pool doom size=3", "end-round")["unsaved"]
        backup = download(served)
        assert "cannot save" in upload(served, backup).json["error"]
    with Served(tmp_path / "new") as new:
        assert upload(new, backup).json["failed"] == []
        assert play(new, "open 2")["waiting"] == "3d6"
        assert play(new, "undo", "undo")["pools"] == {"doom": 2}


def test_a_backup_larger_than_any_other_body_is_restored(served, backup):
    assert len(upload(served, padded(backup, 3 * limits.MIB)).json["added"]) == 4
    assert list(listed(served)) == [3, 2]


def test_the_routes_for_drafts_neither_back_up_nor_restore(served, backup):
    restoring = served.gm.ask("POST", "/api/draft/gm/restore", backup)
    for answer in (served.gm.get("/api/draft/gm/backup.zip"), restoring):
        assert "not of its drafts" in answer.json["error"]


def test_only_the_gm_may_send_a_large_body(served):
    answer = served.player.ask("POST", "/api/gm/restore", **{"Content-Length": "100000"})
    assert answer.status == 413


def test_a_body_past_the_limit_is_refused_before_it_is_read(served, backup, monkeypatch):
    answer = upload(served, None, **{"Content-Length": str(limits.LARGEST_BACKUP + 1)})
    assert (answer.status, answer.json["error"]) == (413, "it is past the limit of 256 MiB")
    with monkeypatch.context() as patch, begun(served, "Transfer-Encoding: chunked") as connection:
        patch.setattr(limits, "LARGEST_BACKUP", 8)
        connection.sendall(b"9\r\n123456789\r\n")
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert upload(served, backup).json["ok"]


def begun(served, length):
    connection = socket.create_connection((connections.LOOPBACK, served.port), TIMEOUT)
    lines = ["POST /api/gm/restore HTTP/1.1", "Host: localhost", length]
    lines.append(f"Authorization: Bearer {served.token}")
    connection.sendall("\r\n".join([*lines, "", ""]).encode())
    return connection


def test_a_slow_upload_is_not_cut(served, backup, monkeypatch):
    monkeypatch.setattr(connections, "STALL_TIMEOUT", 2)
    monkeypatch.setattr(backups, "SPACE_EVERY", 0.1)
    content = padded(backup, 40 * host.UPLOAD_PROGRESS)
    with begun(served, f"Content-Length: {len(content)}") as connection:
        for start in range(0, len(content), host.UPLOAD_PROGRESS):
            connection.sendall(content[start : start + host.UPLOAD_PROGRESS])
            time.sleep(0.1)
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_play_goes_on_during_a_slow_restore_and_a_second_is_refused(served, backup, monkeypatch):
    go, real = threading.Event(), backups.restore
    monkeypatch.setattr(backups, "restore", lambda *args: go.wait(TIMEOUT) and real(*args))
    monkeypatch.setattr(backups, "SPACE_EVERY", 0.01)
    with served.gm.send("POST", "/api/gm/restore", backup) as response:
        assert response.read(3) == b"   "
        assert served.gm.command("pool mine size=1").json["ok"]
        assert upload(served, b"").status == 409
        go.set()
        assert response.read().strip().startswith(b'{"ok":true,"added":["Game ')
    assert list(listed(served)) == [3, 2, 1]


def test_backing_up_and_restoring_on_a_phone(phone_after, backup):
    def restore(name, content):
        phone.tap("Back up or restore")
        with phone.page.expect_file_chooser() as chooser:
            phone.pick("Restore a backup")
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})

    phone = phone_after("game a5e", "hacker Ada")
    phone.tab("More")
    restore("photo.zip", b"JFIF")
    phone.shows("It is not a zip file", "#dialog")
    phone.pick("Close")
    restore("backup.zip", backup)
    phone.shows("ADDED (3)", "#dialog")
    phone.shows("stays as they are", "#dialog")
    phone.pick("Saved games")
    phone.shows("Hackers: Ada, Bo", "#dialog")
    phone.pick("Close")
    phone.tap("Back up or restore")
    with phone.page.expect_download() as download:
        phone.dialog.get_by_role("link", name="Download a backup").tap()
    phone.pick("Close")
    restore(download.value.suggested_filename, download.value.path().read_bytes())
    phone.shows("Nothing was added", "#dialog")
