"""The unit, the polkit rule and the config file that the installer puts on a Pi."""

import json
import re
import subprocess

import pytest

from hackdeck.config import Config, load_config
from tests.hardware.scratch_pi import HARDWARE
from tests.tools import need

UNIT = (HARDWARE / "pi/hackdeck.service").read_text()
LOGIN, NETWORK = "org.freedesktop.login1.", "org.freedesktop.NetworkManager."
NEEDED = [
    LOGIN + "power-off",
    LOGIN + "power-off-multiple-sessions",
    NETWORK + "wifi.scan",
    NETWORK + "settings.modify.system",
    NETWORK + "network-control",
    NETWORK + "wifi.share.protected",
]
NOT_NEEDED = [
    LOGIN + "reboot",
    LOGIN + "power-off-ignore-inhibit",
    NETWORK + "wifi.share.open",
    NETWORK + "settings.modify.hostname",
    "org.freedesktop.systemd1.manage-units",
]


def setting(key):
    return " ".join(re.findall(rf"^{key}=(.*)", UNIT, re.MULTILINE)).split()


def analyze(folder, unit, *check):
    """systemd-analyze wants the program to exist, so the copy that it reads runs `true`."""
    copy = folder / "hackdeck.service"
    copy.write_text(unit.replace("/opt/hackdeck/bin/hackdeck", need("true")))
    return subprocess.run([need("systemd-analyze"), *check, copy], capture_output=True, text=True)


@pytest.mark.parametrize(("key", "valid"), [("WatchdogSec", True), ("WatchdogSecs", False)])
def test_systemd_knows_every_key_of_the_unit(tmp_path, key, valid):
    unit = UNIT.replace("WatchdogSec", key)
    result = analyze(tmp_path, unit, "verify", "--recursive-errors=no")
    assert (result.returncode == 0) == valid, result.stderr


def test_the_unit_is_exposed_by_at_most_2_5_in_10(tmp_path):
    result = analyze(tmp_path, UNIT, "security", "--offline=true", "--threshold=25")
    assert result.returncode == 0, result.stdout


def test_the_deck_starts_at_boot_and_waits_for_no_network():
    assert setting("WantedBy") == ["multi-user.target"]
    assert setting("(?:Wants|Requires)") == []
    assert setting("After") == ["systemd-modules-load.service", "systemd-udev-trigger.service"]


def test_the_deck_starts_early_and_is_still_stopped_at_shutdown():
    assert setting("DefaultDependencies") == ["no"]
    assert setting("Conflicts") == setting("Before") == ["shutdown.target"]


def test_the_wait_for_the_bus_is_short_and_may_fail():
    assert setting("ExecStartPre") == ["-udevadm", "wait", "--timeout=10", "/dev/i2c-1"]


def test_a_hung_or_crashed_deck_is_always_restarted():
    assert setting("Type") == ["notify"]
    assert int(*setting("WatchdogSec")) > 0
    assert setting("Restart") == ["always"]
    assert setting("StartLimitIntervalSec") == ["0"]


def test_the_sandbox_leaves_the_deck_its_devices_and_sockets():
    assert setting("(?:PrivateDevices|DeviceAllow|ProtectClock|ProcSubset|PrivateNetwork)") == []
    assert {"AF_UNIX", "AF_INET"} <= set(setting("RestrictAddressFamilies"))
    assert setting("WorkingDirectory") == [f"/run/{name}" for name in setting("RuntimeDirectory")]


def test_the_service_is_in_every_group_that_udev_gives_a_device_to():
    groups = re.findall(r'GROUP="(\w+)"', (HARDWARE / "pi/udev.rules").read_text())
    assert set(groups) == set(setting("SupplementaryGroups"))


@pytest.mark.parametrize(("user", "granted"), [("hackdeck", NEEDED), ("maker", [])])
def test_polkit_grants_only_power_off_and_the_hotspot(tmp_path, user, granted):
    script = tmp_path / "ask.js"
    script.write_text(f"""
        var rule, polkit = {{Result: {{YES: "yes"}}, addRule: function (r) {{ rule = r; }}}};
        {(HARDWARE / "pi/polkit.rules").read_text()}
        console.log({json.dumps(NEEDED + NOT_NEEDED)}.filter(function (id) {{
            return rule({{id: id}}, {{user: "{user}"}}) === "yes";
        }}).join(" "));
    """)
    # Duktape is polkit's own engine.
    answer = subprocess.check_output([need("duk", "node"), script], text=True)
    assert answer.split() == granted


def test_the_installed_config_changes_nothing():
    assert load_config(HARDWARE / "pi/config.toml") == Config()
