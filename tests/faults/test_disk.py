"""A disk that is really full or really read-only, under a real process."""

import os
import resource
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from hackdeck.table.session import Session
from hackdeck_sim import Deck
from tests.faults.processes import Player
from tests.table.backup.backups import back_up, members, restored, zipped
from tests.tools import lacking, need

RETRY = "wait 6s"


class SmallDisk:
    """A tmpfs that only its own mount namespace can see."""

    def __init__(self, where):
        script = 'mount -t tmpfs -o size=1m tmpfs "$0" && echo ready && exec cat'
        command = [need("unshare"), "--map-root-user", "--mount", "sh", "-c", script, where]
        self._holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.there = bool(self._holder.stdout.readline())
        self.folder, pid = where / "data", self._holder.pid
        self.inside = (need("nsenter"), f"--target={pid}", "-U", "-m", "--preserve-credentials")
        self._where, self._filler = where, Path(f"/proc/{pid}/root{where}/filler")

    def spoil(self, fault):
        if fault == "read-only":
            self._remount("ro")
        else:
            with pytest.raises(OSError, match="No space"):
                self._filler.write_bytes(bytes(2 << 20))

    def mend(self):
        self._remount("rw")
        self._filler.unlink(missing_ok=True)

    def player(self):
        return Player(self.folder, before=self.inside)

    def close(self):
        self._holder.communicate()

    def _remount(self, mode):
        subprocess.run([*self.inside, "mount", "-o", f"remount,{mode}", self._where], check=True)


@pytest.fixture
def disk(tmp_path):
    with closing(SmallDisk(tmp_path)) as small:
        if not small.there:
            lacking("user namespaces")
        yield small


@pytest.mark.parametrize("fault", ["full", "read-only"])
@pytest.mark.parametrize("last_time", ["never", "closed", "killed"])
def test_a_bad_disk_at_the_start(disk, fault, last_time):
    old = {} if last_time == "never" else {"old": 2}
    if old:
        with disk.player() as player:
            player.run("pool old size=2")
            if last_time == "closed":
                player.finish()
    disk.spoil(fault)
    with disk.player() as player:
        assert player.run("show")["pools"] == old
        reply = player.run(*(f"pool new size={size}" for size in range(9, 2, -1)), RETRY)
        assert fault in reply["unsaved"]
        disk.mend()
        assert "unsaved" not in player.run(RETRY)
    with disk.player() as player:
        assert player.run("show")["pools"] == old | {"new": 3}
        assert player.run("undo")["pools"] == old | {"new": 4}


def test_a_disk_that_fills_in_mid_game(disk):
    with disk.player() as player:
        player.run("pool first size=1")
        disk.spoil("full")
        assert "full" in player.run(*(f"pool first size={n}" for n in range(2, 10)))["unsaved"]
        assert player.run("undo", "game a5e", "hacker Ada int=3", RETRY)["unsaved"]
        disk.mend()
        assert "unsaved" not in player.run(RETRY)
        told = player.finish()
        assert "not saving: the disk is full" in told
        assert "saving again" in told
    with disk.player() as player:
        assert player.run("log")["log"][-1] == "Ada is added (Int modifier: 3)"
        assert player.run("open 1")["pools"] == {"first": 8}


BACK_UP = """
import sys, pathlib
from hackdeck.table.session import Session
from tests.table.backup.backups import back_up, play
session = Session(pathlib.Path(sys.argv[1]))
play(session, "game free", "pool new size=3", "pool new size=4")
assert session.save_folder.trouble
assert not session.save_folder.notices
sys.stdout.buffer.write(back_up(session))
"""
RESTORE = """
import sys, pathlib
from hackdeck.table.session import Session
from tests.table.backup.backups import restored
restored(Session(pathlib.Path(sys.argv[1])), sys.stdin.buffer.read())
"""


def run_inside(disk, program, given=b""):
    command = [*disk.inside, f"--wd={Path.cwd()}", sys.executable, "-c", program, disk.folder]
    return subprocess.run(command, input=given, capture_output=True, timeout=60)


@pytest.mark.parametrize("fault", ["full", "read-only"])
@pytest.mark.parametrize("killed", [False, True])
def test_a_backup_needs_no_room_on_the_disk(disk, fault, killed, tmp_path_factory):
    with disk.player() as player:
        player.run("pool first size=1", "game free", "pool second size=2")
        if not killed:
            player.finish()
    disk.spoil(fault)
    done = run_inside(disk, BACK_UP)
    assert done.returncode == 0, done.stderr
    with closing(Session(tmp_path_factory.mktemp("new"))) as new:
        assert restored(new, done.stdout).failed == []
        pools = [new.run(f"open {number}")["pools"] for number in (2, 3, 4)]
        assert pools == [{"first": 1}, {"second": 2}, {"new": 4}]
        assert new.run("undo")["pools"] == {"new": 3}


def test_a_backup_that_does_not_fit_on_the_disk_adds_nothing(disk):
    with closing(Session()) as old:
        old.run("pool doom size=2")
        files = members(back_up(old))
    copies = {f"games/{number}.db": files["games/1.db"] for number in range(2, 400)}
    assert b"the disk is full" in run_inside(disk, RESTORE, zipped(files | copies)).stderr
    with disk.player() as player:
        reply = player.run("games")
        assert (reply["games"], reply.get("unsaved")) == ([], None)


def test_writes_that_fail_in_mid_game_and_never_mend_leave_the_last_good_save(tmp_path):
    with Player(tmp_path) as player:
        player.run("pool doom size=5")
        resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert player.run("pool doom size=4", RETRY)["unsaved"]
        assert "the latest changes are not saved" in player.finish()
    with closing(Session(tmp_path)) as session:
        assert session.run("show")["pools"] == {"doom": 5}
        assert not session.save_folder.notices


@pytest.mark.parametrize(
    ("name", "mode"),
    [("games", 0), ("games/1.db", 0), ("deck.db", 0), ("games/1.db", 0o444)],
)
def test_nothing_is_lost_to_permissions_that_are_put_right(tmp_path, name, mode):
    unprivileged = (need("unshare"), "--user") if os.geteuid() == 0 else ()
    with closing(Session(tmp_path)) as session:
        session.run("pool old size=2")
        session.run("setting mute=yes")
    (tmp_path / name).chmod(mode)
    with Player(tmp_path, before=unprivileged) as player:
        player.run("pool new size=3")
        (tmp_path / name).chmod(0o700)
        assert "unsaved" not in player.run(RETRY)
        assert player.finish()
    with closing(Session(tmp_path)) as session:
        assert session.run("show")["pools"]["new"] == 3
        assert session.run("open 1")["pools"]["old"] == 2
        assert session.settings.mute
        assert not session.save_folder.notices


@pytest.fixture
def unsaved(tmp_path):
    (tmp_path / "file").touch()
    with Deck(data_dir=tmp_path / "file" / "data") as deck:
        deck.run("pool doom size=5")
        deck.wait(30)
        yield deck


def test_the_panel_keeps_saying_that_it_is_not_saving(unsaved, deck):
    deck.run("pool doom size=5")
    deck.wait(30)
    assert unsaved.screen() != deck.screen()


def test_shutting_down_unsaved_has_to_be_asked_for_twice(unsaved):
    stack = unsaved.daemon.controller.stack
    stack.power_off()
    assert stack.top.title == "Game not saved"
    assert not unsaved.board.commands
    stack.power_off()
    assert stack.top.title == "Shutting down"
