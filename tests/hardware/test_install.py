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
    checkout = HARDWARE.parent.resolve()
    assert "sudo reboot" in pi.install()
    assert pi.read(BOOT) == BOOT_CONFIG + I2C
    assert pi.read("etc/modules-load.d/hackdeck.conf") == "i2c-dev\n"
    assert "\nwifi.powersave=2\n" in pi.read("etc/NetworkManager/conf.d/50-hackdeck.conf")
    assert {
        f"python3 -m venv --system-site-packages {pi.root}/opt/hackdeck",
        f"python -m pip install --prefer-binary --no-cache-dir {checkout}[mqtt,pixels]",
        f"chown root:hackdeck {pi.root}/{CONFIG}",
        "usermod --append --groups gpio,i2c,dialout,bluetooth hackdeck",
        "systemctl enable hackdeck.service",
    } <= set(pi.commands)
    for package in ("python3-lgpio", "bluez", "rfkill"):
        assert any(package in command.split() for command in pi.commands)


def test_every_system_file_is_installed_readable_whatever_the_umask(pi):
    pi.install()
    places = {text: path for path, text in pi.files().items()}
    for source in (HARDWARE / "pi").iterdir():
        mode = 0o640 if source.name == "config.toml" else 0o644  # it may hold a password
        assert (pi.root / places[source.read_bytes()]).stat().st_mode & 0o666 == mode


@pytest.mark.parametrize("options", [(), ("--uninstall",)])
def test_the_changes_are_on_the_card_before_the_installer_says_that_it_is_done(pi, options):
    pi.install()
    (pi.bin / "sync").unlink()
    pi.stand_in("sync", 'echo "synced $1"')
    assert pi.install(*options).splitlines()[-2] == "synced --file-system"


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


# Stands for pip. A game's folder holds its wheel, and one with "bad" in its name does not install.
PIP = """case "$3" in
    list) echo hackdeck==0.2.0 ;;
    wheel) install "$8"/*.whl "$7" ;;
    install) case "$*" in *bad*.whl) exit 1 ;; esac ;;
esac"""
GAMES = "etc/hackdeck/games"
RESTART = "systemctl restart --no-block hackdeck.service"


@pytest.fixture
def deck_pi(pi):
    pi.stand_in("python", PIP)
    pi.install()
    return pi


def add_game(pi, name, version="1.0"):
    pi.write(f"my {name} {version}/{name}-{version}-py3-none-any.whl", version)
    return pi.attempt("--add-game", f"my {name} {version}")


def kept(pi):
    return sorted(path.name.split("-py3")[0] for path in (pi.root / GAMES).glob("*"))


def installing(pi, wheel):
    options = "--prefer-binary --no-cache-dir hackdeck==0.2.0"
    return f"python -m pip install {options} {pi.root / GAMES}/{wheel}-py3-none-any.whl"


@pytest.mark.parametrize("between", [(), ("--uninstall",)])
def test_an_added_game_is_installed_again_by_an_upgrade(deck_pi, between):
    assert "Added safe-crack" in add_game(deck_pi, "safe_crack").stdout
    assert deck_pi.commands[-1] == RESTART
    deck_pi.install(*between)
    before = len(deck_pi.commands)
    deck_pi.install()
    assert installing(deck_pi, "safe_crack-1.0") in deck_pi.commands[before:]


def test_adding_a_game_again_replaces_only_that_game(deck_pi):
    for name, version in (("safe", "1.0"), ("safe_crack", "1.0"), ("safe", "2.0")):
        assert add_game(deck_pi, name, version).returncode == 0
    assert kept(deck_pi) == ["safe-2.0", "safe_crack-1.0"]


def test_an_update_that_does_not_install_leaves_the_old_game(deck_pi):
    add_game(deck_pi, "safe")
    result = add_game(deck_pi, "safe", "2.bad")
    assert result.returncode == 1
    assert 'stopped at "Adding the game in my safe 2.bad"' in result.stderr
    assert kept(deck_pi) == ["safe-1.0"]


def test_a_game_that_fails_in_an_upgrade_is_named_and_skipped(deck_pi):
    add_game(deck_pi, "safe")
    deck_pi.write(f"{GAMES}/bad_game-1.0-py3-none-any.whl", "")
    result = deck_pi.attempt()
    assert (result.returncode, result.stderr) == (
        0,
        "hackdeck: the game bad-game failed to install, and was skipped. See its error above.\n",
    )
    assert installing(deck_pi, "safe-1.0") in deck_pi.commands
    assert deck_pi.commands[-1] == RESTART
    assert kept(deck_pi) == ["bad_game-1.0", "safe-1.0"]


def test_a_removed_game_stays_removed_and_its_saves_stay(deck_pi):
    add_game(deck_pi, "safe"), add_game(deck_pi, "safe_crack")
    deck_pi.write(SAVE, "round 3")
    deck_pi.install("--remove-game", "Safe_Crack")
    assert deck_pi.commands[-2:] == ["python -m pip uninstall --yes safe-crack", RESTART]
    assert (kept(deck_pi), deck_pi.read(SAVE)) == (["safe-1.0"], "round 3")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--remove-game", "hackdeck"), "called hackdeck; the added games are: safe"),
        (("--add-game", "nowhere"), "there is no folder or file called nowhere"),
        (("--add-game", "project"), "project is hackdeck itself"),
        (("--add-game",), "--add-game takes one game"),
    ],
)
def test_a_mistaken_game_is_refused_and_nothing_changes(deck_pi, options, cause):
    add_game(deck_pi, "safe")
    deck_pi.write("project/hackdeck-0.3.0-py3-none-any.whl", "")
    before, commands = deck_pi.files(), len(deck_pi.commands)
    result = deck_pi.attempt(*options)
    assert (result.returncode, deck_pi.files()) == (1, before)
    assert cause in result.stderr
    assert not [one for one in deck_pi.commands[commands:] if "install --" in one]


def test_a_game_cannot_be_added_before_the_deck(pi):
    assert "hackdeck is not installed yet" in add_game(pi, "safe").stderr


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
