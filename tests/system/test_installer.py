"""The real installer: its first run, a second, and uninstalling. The tests run in that order."""

from tests.system import releases

BOOT_CONFIG = "/boot/firmware/config.txt"
SYSTEM_FILES = f"find /etc /usr/local {BOOT_CONFIG} -type f -exec sha256sum {{}} + | sort -k 2"


def test_the_first_run_turns_on_i2c_and_asks_for_a_reboot(deck):
    output = releases.installed(releases.CURRENT).with_name("output").read_text()
    assert output.endswith("sudo reboot")
    assert "dtparam=i2c_arm=on" in deck.run(f"cat {BOOT_CONFIG}")
    assert deck.run("systemctl is-system-running --wait") == "running"


def test_a_second_run_restarts_the_deck_and_keeps_its_config_and_game(deck):
    deck.start_game("pool doom size=5")
    deck.run("echo '# mine' >>/etc/hackdeck/config.toml")
    files, pid = deck.run(SYSTEM_FILES), deck.service("MainPID")
    assert "reboot" not in deck.install()
    deck.wait_until_restarted(pid)
    assert deck.run(SYSTEM_FILES) == files
    assert deck.api.play("show")["pools"] == {"doom": 5}
    deck.see("doom")
    assert deck.messages() == ""


def test_uninstalling_stops_the_deck_and_leaves_only_its_saves_and_config(deck):
    deck.install("--uninstall")
    assert not deck.panel.screen().getbbox()
    assert not deck.succeeds("pgrep -u hackdeck")
    assert deck.service("LoadState") == "not-found"
    assert deck.run("find /etc /opt /usr/local /run -name '*hackdeck*' -prune") == "/etc/hackdeck"
    assert "i2c" not in deck.run(f"cat {BOOT_CONFIG}")
    assert deck.run("tail -1 /etc/hackdeck/config.toml") == "# mine"
    assert deck.succeeds("ls /var/lib/hackdeck/games/*.db")
