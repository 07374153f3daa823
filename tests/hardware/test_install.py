import subprocess
import sys
from pathlib import Path

import pytest

from tests.hardware.scratch_pi import BOOT_CONFIG, HARDWARE, ScratchPi
from tests.tools import need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

BOOT = "boot/firmware/config.txt"
CONFIG = "etc/hackdeck/config.toml"
SAVE = "var/lib/hackdeck/saved-game"
I2C = "# hackdeck: I2C at 400 kHz\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n"


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_a_blank_card_becomes_a_deck(pi, release):
    pi.write("etc/os-release", f"ID=debian\nVERSION_CODENAME={release}\n")
    assert "sudo reboot" in pi.install()
    assert pi.read(BOOT) == BOOT_CONFIG + I2C
    assert pi.read("etc/modules-load.d/hackdeck.conf") == "i2c-dev\n"
    assert {
        f"python3 -m venv --system-site-packages {pi.root}/opt/hackdeck",
        f"python -m pip install --prefer-binary --no-cache-dir {HARDWARE.parent.resolve()}",
        "usermod --append --groups gpio,i2c,dialout hackdeck",
        "systemctl enable hackdeck.service",
    } <= set(pi.commands)
    assert any("python3-lgpio" in command for command in pi.commands)


def test_every_system_file_is_installed_readable_whatever_the_umask(pi):
    pi.install()
    places = {text: path for path, text in pi.files().items()}
    for source in (HARDWARE / "pi").iterdir():
        assert (pi.root / places[source.read_bytes()]).stat().st_mode & 0o666 == 0o644


def test_players_with_a_login_cannot_read_the_saves(pi):
    pi.install()
    assert (pi.root / "var/lib/hackdeck").stat().st_mode & 0o777 == 0o700


def test_a_second_run_keeps_everything_that_the_maker_changed(pi):
    pi.install()
    pi.write("etc/passwd", "hackdeck:x:995:991::/var/lib/hackdeck:/usr/sbin/nologin\n")
    pi.write(CONFIG, "[pins]\ngo = 26\n")
    pi.write(SAVE, "round 3")
    pi.write(BOOT, pi.read(BOOT).replace("400000", "100000"))
    before = pi.files()
    assert "reboot" not in pi.install()
    assert pi.files() == before
    assert sum(command.startswith("useradd") for command in pi.commands) == 1


@pytest.mark.parametrize("off", ["dtparam=i2c_arm=off", "#dtparam=i2c_arm=on"])
def test_a_second_run_turns_i2c_back_on(pi, off):
    pi.write(BOOT, BOOT_CONFIG + I2C.replace("dtparam=i2c_arm=on", off))
    assert "sudo reboot" in pi.install()
    assert pi.read(BOOT) == BOOT_CONFIG + I2C


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("arm_boost=1", "arm_boost=1\n"),
        ("[pi5]\narm_boost=1\n", "[pi5]\narm_boost=1\n[all]\n"),
        ("[pi5]\r\n[all]\r\n", "[pi5]\r\n[all]\r\n"),
        ("dtparam=i2c_arm=off\n", "dtparam=i2c_arm=off\n"),
    ],
)
def test_i2c_comes_last_and_applies_to_every_model(pi, before, after):
    pi.write(BOOT, before)
    pi.install()
    assert pi.read(BOOT) == after + I2C


def test_uninstalling_leaves_only_the_saves_and_the_config(pi):
    blank = pi.files()
    pi.install()
    pi.write(SAVE, "round 3")
    pi.write(CONFIG, "# mine")
    for _ in range(2):
        pi.install("--uninstall")
        assert pi.files() == blank | {SAVE: b"round 3", CONFIG: b"# mine"}
    assert pi.commands.count("systemctl disable --now hackdeck.service") == 1
    assert pi.commands[-1] == "nmcli connection delete id hackdeck"


def test_uninstalling_keeps_boot_settings_added_since(pi):
    pi.install()
    pi.write(BOOT, pi.read(BOOT) + "dtparam=i2c_arm=on\ndtparam=spi=on\n")
    pi.install("--uninstall")
    assert pi.read(BOOT) == BOOT_CONFIG + "dtparam=i2c_arm=on\ndtparam=spi=on\n"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda pi: pi.stand_in("id", "echo 1000"), "sudo"),
        (lambda pi: pi.stand_in("dpkg", "echo armhf"), "64-bit"),
        (lambda pi: pi.write("etc/os-release", "VERSION_CODENAME=bullseye\n"), "Bookworm"),
        (lambda pi: pi.write("etc/passwd", "hackdeck:x:1000:1000::/:/bin/sh\n"), "login name"),
        (lambda pi: (pi.root / BOOT).unlink(), "config.txt is missing"),
    ],
)
def test_the_wrong_system_is_refused_untouched(pi, spoil, cause):
    spoil(pi)
    before = pi.files()
    result = pi.attempt()
    assert result.returncode == 1
    assert cause in result.stderr
    assert pi.files() == before
    assert {command.split()[0] for command in pi.commands} <= {"id", "dpkg"}


def test_a_misspelt_option_installs_nothing(pi):
    result = pi.attempt("--unistall")
    assert result.returncode == 1
    assert "unknown option: --unistall" in result.stderr
    assert pi.commands == []


def test_a_failed_download_names_the_step_and_can_be_run_again(pi):
    pi.stand_in("python", "exit 1")
    result = pi.attempt()
    assert result.returncode == 1
    assert 'stopped at "Installing hackdeck' in result.stderr
    assert pi.read(BOOT) == BOOT_CONFIG
    pi.stand_in("python", "")
    assert "Installed" in pi.install()


def typed(pi, user, *words):
    """What the installed `hackdeck` command does when this user types these words."""
    pi.stand_in("id", f"echo {user}")
    pi.stand_in("program", 'echo "$PWD $HACKDECK_CONFIG $HACKDECK_DATA_DIR"; exit 3')
    script = (HARDWARE / "pi/hackdeck.sh").read_text()
    pi.stand_in("hackdeck", script.replace("/opt/hackdeck/bin/hackdeck", "program"))
    return pi.run(pi.bin / "hackdeck", *words)


def test_doctor_becomes_the_service_user(pi):
    typed(pi, "maker", "doctor", "--help")
    assert pi.commands[-1] == "sudo -u hackdeck /usr/local/bin/hackdeck doctor --help"


def test_doctor_sees_the_services_config_and_saves(pi):
    result = typed(pi, "hackdeck", "doctor")
    scratch, *places = result.stdout.split()
    assert places == ["/etc/hackdeck/config.toml", "/var/lib/hackdeck"]
    assert result.returncode == 3
    assert not Path(scratch).exists()


def test_other_commands_run_as_the_maker_in_the_makers_folder(pi):
    assert typed(pi, "maker", "check", "heist.toml").stdout.split() == [str(pi.root)]
    assert pi.commands[-1] == "program check heist.toml"


def test_the_scripts_pass_shellcheck():
    result = subprocess.run([need("shellcheck"), *HARDWARE.rglob("*.sh")], capture_output=True)
    assert result.returncode == 0, result.stdout.decode()
