import errno
import fcntl
import os
from functools import cache
from importlib.metadata import EntryPoint
from subprocess import CompletedProcess

import click
import pytest
from click.testing import CliRunner

from hackdeck.config import BUTTONS, load_config
from hackdeck.devices.panel.check_pattern import panel_pattern
from hackdeck.doctor.command import doctor
from hackdeck.doctor.findings import DeckUnderTest
from hackdeck.rules import registry
from hackdeck_sim.board import Board
from hackdeck_sim.clock import VirtualClock

READER = '[dice]\nport = "/dev/ttyUSB0"'
ENCODER = "[pins]\nencoder-a = 5\nencoder-b = 6\nencoder-push = 13"


class Visit:
    """The doctor's command on a simulated board. `user` maps a prompt to what the maker does."""

    def __init__(self, folder, monkeypatch, config="", **board):
        self.file, self.data = folder / "config.toml", folder / "data"
        self.file.write_text(config)
        self.clock = VirtualClock()
        self.board = Board(load_config(self.file), self.clock, **board)
        self.user, self.to_do, self.tones = {}, [], set()
        self.board.watch(lambda: self.tones.add(self.board.tone))
        echo = click.echo
        monkeypatch.setattr(click, "echo", lambda line: (self._read(line), echo(line)))
        monkeypatch.setattr(click, "confirm", lambda question, default: self._answer(question))

    def _read(self, line):
        self.to_do += [act for prompt, act in self.user.items() if prompt in line]

    def _answer(self, question):
        if "buzzer" in question:
            return len(self.tones - {None}) > 3
        if "lamp" in question:
            return self.board.lamp
        return self.board.panel.image().tobytes() == panel_pattern().tobytes()

    def _sleep(self, seconds):
        self.clock.now += seconds
        self.board.pins.run_due()
        while self.to_do:
            self.to_do.pop()()

    def tap(self, button):
        return lambda: (self.board.push(button), self.board.release(button))

    def press_as_asked(self):
        self.user |= {f"Press {button}.": self.tap(button) for button in BUTTONS}

    def run(self, *options):
        arguments = ["--config", self.file, "--data-dir", self.data, *options]
        deck = DeckUnderTest(self.board.platform, self._sleep)
        result = CliRunner().invoke(doctor, arguments, obj=deck, catch_exceptions=False)
        assert result.exit_code == ("FAULT" in result.output)
        return result.output

    def faults(self, *options):
        """Each fault with its fix."""
        lines = self.run(*options).splitlines()
        return [f"{line} {lines[n + 1]}" for n, line in enumerate(lines) if "FAULT" in line]

    def finds(self, problem, fix, *options):
        (found,) = self.faults(*options)
        assert problem in found
        assert fix in found


@pytest.fixture
def make(tmp_path, monkeypatch):
    return lambda *config, **board: Visit(tmp_path, monkeypatch, *config, **board)


@pytest.fixture
def visit(make):
    return make()


@pytest.mark.parametrize("model", ["ssd1306", "ssd1309", "sh1106"])
def test_a_sound_deck_has_no_faults_and_is_left_as_it_was(make, model):
    visit = make(model=model, address=0x3D)
    output = visit.run()
    assert "Answers at 0x3D" in output
    assert "No faults found." in output
    assert not visit.data.exists()
    assert not visit.board.panel.lit


def test_i2c_off(visit):
    visit.board.bus.enabled = False
    visit.finds("I2C is off", "raspi-config nonint do_i2c 0")


def test_no_permission_for_the_bus(visit):
    visit.board.bus.permitted = False
    visit.finds("no permission to use /dev/i2c-1", "usermod -aG i2c")


def test_no_panel(visit):
    visit.board.bus.unplug()
    visit.finds("No panel answers at 0x3C or 0x3D", "SDA to GPIO 2", "--pattern")


def test_a_slow_panel_is_waited_for(make):
    visit = make(model="ssd1309")
    visit.board.panel.shortest_pulse, visit.board.panel.start_up = 0.1, 0.5
    assert "No faults" in visit.run("--pattern")


def test_a_loose_wire(visit):
    visit.board.bus.fail_after(500)
    visit.finds("writes to it break off", "Reseat")


def test_a_wrong_address(make):
    make("[panel]\naddress = 0x3D").finds("No panel answers at 0x3D", "Take `address` out")


def test_an_ssd1309_without_its_reset_wire(make):
    make('[pins]\nreset = "none"', model="ssd1309").finds("No panel answers", "RES")


@pytest.mark.parametrize(
    ("error", "problem", "fix"),
    [
        (ModuleNotFoundError("lgpio"), "lgpio library", "apt install python3-lgpio"),
        (FileNotFoundError(2, "No such file", ".lgd-nfy-3"), "working file", "/tmp"),
        (Exception("no handle available"), "cannot be opened: no handle", "Reboot"),
    ],
)
def test_no_gpio(visit, error, problem, fix):
    visit.board.pins.missing = error
    visit.finds(problem, fix, "--walk")


def test_a_forbidden_chip(visit):
    visit.board.pins.forbidden = {0, 1}
    visit.finds("no permission to use the GPIO", "-aG gpio", "--walk", "--pattern")


def test_a_missing_chip_is_not_blamed_on_permissions(visit):
    visit.board.pins.labels = {0: "INT34C5:00"}
    visit.finds("No GPIO chip of a Raspberry Pi", "The chips here are INT34C5:00.")


def test_every_pin_in_use_is_named(visit):
    visit.board.pins.busy = {4, 22}
    ok, reset = visit.faults()
    assert "GPIO 22 (ok) is in use" in ok
    assert "GPIO 4 (reset) is in use" in reset
    assert "gpioinfo" in reset


def test_a_stuck_button(visit):
    visit.board.push("back")
    visit.finds("back button (GPIO 23) is stuck", "NO, not NC")


def test_a_running_daemon_is_left_alone(visit):
    visit.data.mkdir()
    with (visit.data / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        visit.finds("already running", "Ctrl-C", "--pattern")
        assert visit.board.bus.log == []
    assert visit.faults() == []


def service(visit, state, substate, restarts):
    shown = f"NRestarts={restarts}\nActiveState={state}\nSubState={substate}\n"
    visit.board.run = lambda argv: CompletedProcess(argv, 0, shown, "")


@pytest.mark.parametrize(
    "state", [("active", "running", 0), ("activating", "start", 0), ("active", "running", 3)]
)
def test_the_service_is_found_though_its_folder_is_another(visit, state):
    service(visit, *state)
    visit.finds("already running", "systemctl stop hackdeck")
    assert ("journalctl" in visit.run()) == bool(state[2])
    assert visit.board.bus.log == []


@pytest.mark.parametrize("state", [("activating", "start", 7), ("activating", "auto-restart", 0)])
def test_a_service_that_keeps_restarting_is_named_and_kept_off_the_hardware(visit, state):
    def start_again():
        with pytest.raises(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        refused.append(True)

    service(visit, *state)
    visit.data.mkdir()
    visit.board.bus.enabled, refused = False, []
    with (visit.data / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        visit.user["keeps ending"] = lambda: fcntl.flock(lock, fcntl.LOCK_UN)
        visit.user["All are free"] = start_again
        restarting, cause = visit.faults()
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # The doctor has let go.
    assert "journalctl -u hackdeck" in restarting and "Ctrl-C" not in restarting
    assert "I2C is off" in cause
    assert refused


def test_a_restarting_service_that_never_lets_go_is_left_alone(visit):
    service(visit, "activating", "start", 2)
    visit.data.mkdir()
    with (visit.data / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        visit.finds("keeps ending", "systemctl stop hackdeck")
    assert visit.board.bus.log == []


def test_a_service_that_failed_and_was_stopped_leaves_the_hardware_free(visit):
    service(visit, "failed", "failed", 9)
    output = visit.run()
    assert "failed when it last ran" in output and "Answers at 0x3C" in output


def test_a_file_in_the_data_folders_place(visit):
    visit.data.touch()
    visit.finds("cannot be saved", "A file stands where")


@pytest.mark.parametrize(
    ("code", "fix"), [(errno.EACCES, "chown"), (errno.ENOSPC, "df -h"), (errno.EROFS, "overlay")]
)
def test_an_unwritable_data_folder(visit, monkeypatch, code, fix):
    def refuse(file):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", refuse)
    visit.finds(f"cannot be saved in {visit.data}: {os.strerror(code)}", fix)


def test_a_bad_config(visit):
    visit.file.write_text("[pins]\ngo = 2")
    visit.finds("go = 2: GPIO 2 is an I2C pin", "Mend the file")


@pytest.mark.parametrize(
    ("code", "problem", "fix"),
    [
        (errno.EBUSY, "/dev/ttyUSB0 is busy", "fuser"),
        (errno.EACCES, "no permission", "dialout"),
        (errno.ENOENT, "is missing", "/dev/serial/by-id"),
        (None, "is silent", "baud"),
    ],
)
def test_a_reader_in_trouble(make, code, problem, fix):
    visit = make(READER)
    visit.board.port.plug_reader()
    visit.board.port.refuse(code)
    visit.finds(problem, fix)


def test_a_reader_that_works(make):
    visit = make(READER)
    visit.board.port.plug_reader()
    visit.user["Roll a die"] = lambda: visit.board.port.send("Rolled: 4")
    assert "The reader sent 4." in visit.run()


def test_a_reader_whose_lines_are_no_rolls_is_quoted(make):
    visit = make(READER)
    visit.board.port.plug_reader()
    visit.user["Roll a die"] = lambda: visit.board.port.send("value: 17")
    visit.finds('sent "value: 17"', "`pattern`")


def test_a_reader_that_works_with_a_pattern(make):
    visit = make(READER + '\npattern = "value: {face}"')
    visit.board.port.plug_reader()
    visit.user["Roll a die"] = lambda: visit.board.port.send("state: 1\nvalue: 17")
    assert "The reader sent 17." in visit.run()


def test_a_pad_that_works(visit):
    visit.board.port.plug_pad()
    assert "The dice pad answers." in visit.run()


def test_a_pico_without_the_firmware(visit):
    visit.board.port.plug_pad(flashed=False)
    visit.finds("is silent", "Flash")


def test_the_pattern_reveals_an_sh1106(make):
    make(model="sh1106").finds("is an SH1106", 'model = "sh1106"', "--pattern")


def test_the_pattern_reveals_a_panel_wrongly_set_as_an_sh1106(make):
    make('[panel]\nmodel = "sh1106"').finds("is an SSD1306", 'model = "ssd1306"', "--pattern")


def test_a_walk_through_a_sound_deck(make):
    visit = make(ENCODER)
    visit.press_as_asked()
    visit.user["Push the knob"] = visit.tap("encoder-push")
    visit.user["Turn the knob"] = lambda: visit.board.turn(1)
    output = visit.run("--walk", "--pattern")
    for line in ("as an SSD1306", "go works", "knob works", "It plays", "It lights", "No faults"):
        assert line in output
    assert not visit.board.lamp


def test_a_dead_button(visit):
    visit.press_as_asked()
    del visit.user["Press ok."]
    visit.finds("No press of ok", "GPIO 22", "--walk")


def test_swapped_buttons(visit):
    visit.press_as_asked()
    visit.user |= {"Press up.": visit.tap("down"), "Press down.": visit.tap("up")}
    up, down = visit.faults("--walk")
    assert "up button is wired as down" in up
    assert "from GPIO 17 to GPIO 27" in down


def test_a_backwards_knob(make):
    visit = make("[pins]\nencoder-a = 5\nencoder-b = 6")
    visit.press_as_asked()
    visit.user["Turn the knob"] = lambda: visit.board.turn(-1)
    visit.finds("turns backwards", "Swap encoder-a and encoder-b", "--walk")


def test_a_buzzer_and_lamp_on_the_wrong_pins(visit):
    visit.file.write_text("[pins]\nbuzzer = 12\nlamp = 16")
    visit.press_as_asked()
    buzzer, lamp = visit.faults("--walk")
    assert "passive buzzer between GPIO 12" in buzzer
    assert "GPIO 16 through a resistor" in lamp


def test_each_broken_game_is_named_with_its_reason(visit, monkeypatch):
    assert "Every installed game loads." in visit.run()
    values = {"ghost": "no_such_package:GAME", "odd": "json:dumps"}
    points = {name: EntryPoint(name, value, "hackdeck.games") for name, value in values.items()}
    installed = {**registry._entry_points(), **points}
    monkeypatch.setattr(registry, "_entry_points", lambda: installed)
    monkeypatch.setattr(registry, "_load", cache(registry._load.__wrapped__))
    ghost, odd = visit.faults()
    assert "ghost is broken: ModuleNotFoundError: No module named 'no_such_package'." in ghost
    assert "odd is broken: json:dumps is not a Game." in odd
    assert "uninstall the package" in odd


def test_a_pixels_die_that_is_not_heard(visit):
    assert "Bluetooth can scan" in visit.run()
    visit.finds("No die was heard", "Close the Pixels app", "--pixels")
