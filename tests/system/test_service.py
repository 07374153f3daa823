"""The installed service under systemd, udev and polkit, with the kernel's pins, I2C and USB."""

from tests.system.deck import CHIP
from tests.system.machine import until
from tests.system.pad import Pad

BOXES = (0, 33, 128, 47)  # those of the check of the buttons
PLUGGED = "/sys/module/board/parameters/plugged"


def pools(deck):
    return deck.api.play("show")["pools"]


def test_the_first_boot_shows_the_check_and_logs_nothing(deck, record_property):
    deck.see("Try each button")
    assert deck.messages() == ""
    assert deck.service("NRestarts") == "0"
    record_property("From the kernel's start to the first frame", f"{deck.panel.first_frame:.1f} s")


def test_the_deck_starts_before_the_rest_of_the_system(deck):
    basic = deck.run("systemctl show basic.target --value --property=ActiveEnterTimestampMonotonic")
    assert int(deck.service("InactiveExitTimestampMonotonic")) < int(basic)
    assert not deck.succeeds("journalctl --boot --quiet --grep='ordering cycle'")


def test_each_button_is_read_from_its_own_pin(deck):
    """The check fills each button's box in turn, from left to right."""
    left_edges = []
    for button in ("up", "down", "ok", "back"):
        before = deck.still_picture()
        deck.press(button)
        left_edges.append(until(lambda old=before: deck.panel.change(old, BOXES), button)[0])
    assert left_edges == sorted(set(left_edges))
    deck.press("go")
    deck.see("Is the frame whole?")


def test_the_service_is_unprivileged_and_holds_the_real_devices(deck):
    pid = deck.service("MainPID")
    status = dict(line.split(":\t") for line in deck.run(f"cat /proc/{pid}/status").splitlines())
    assert (status["NoNewPrivs"], status["Seccomp"], int(status["CapBnd"], 16)) == ("1", "2", 0)
    assert deck.run(f"stat -c %U /proc/{pid}") == "hackdeck"
    devices = ["/dev/i2c-1", f"/dev/gpiochip{CHIP}"]
    assert set(devices) <= set(deck.run(f"readlink /proc/{pid}/fd/*").split())
    assert deck.run(f"stat -c '%G %a' {' '.join(devices)}") == "i2c 660\ngpio 660"
    mounts = deck.run(f"findmnt --task {pid} --list --noheadings -o TARGET,VFS-OPTIONS")
    modes = {target: options[:2] for target, options in map(str.split, mounts.splitlines())}
    assert (modes["/"], modes["/var/lib/hackdeck"]) == ("ro", "rw")


def test_a_press_of_go_plays_the_game_and_sounds_the_buzzer(deck):
    deck.start_game("pool doom size=20")
    deck.see("doom")
    # The loop must be running before the press, and reads the pin until it has seen it high.
    listen = f"until read -r v <{deck.pin('buzzer')}/value && ((v)); do :; done; touch /run/heard"
    deck.run(f"({listen}) &>/dev/null &")
    deck.press("go")
    until(lambda: deck.api.play("show")["clock"] == 6, "the round to end")
    until(lambda: deck.succeeds("test -e /run/heard"), "the buzzer")


def test_the_picture_comes_back_after_a_loose_wire(deck):
    deck.start_game()
    deck.run(f"echo N >{PLUGGED}")
    deck.panel.lose_power()
    deck.api.play("pool flood size=3")
    until(lambda: "0x3C" in deck.messages(), "the deck to miss its panel")
    deck.run(f"echo Y >{PLUGGED}")
    deck.see("flood")


def test_a_pad_that_is_plugged_in_gives_the_dice_and_can_be_plugged_in_again(deck):
    pad = Pad(deck)
    deck.start_game("pool doom size=3", "setting dice=real")
    for keys, left in (("612", 2), ("36", 1)):
        pad.plug_in()
        assert deck.api.play("end-round")["waiting"] == f"{len(keys)}d6"
        until(pad.is_lit, "the pad to be asked for a die")
        assert "ID_MM_DEVICE_IGNORE=1" in deck.run("udevadm info /dev/ttyACM*")
        pad.type(keys)
        until(lambda left=left: pools(deck) == {"doom": left}, "the roll")
        pad.unplug()
    deck.api.play("setting dice=auto")


def test_the_watchdog_restarts_a_hung_deck_with_its_game(deck):
    deck.start_game("pool ice size=4")
    deck.run(f"kill -STOP {deck.service('MainPID')}")
    until(lambda: deck.service("NRestarts") == "1", "the watchdog")
    deck.wait_until_serving()
    assert pools(deck) == {"ice": 4}


def test_the_doctor_finds_no_fault_once_the_service_is_stopped(deck):
    status, report = deck.attempt("hackdeck doctor")
    assert status == 1
    assert "sudo systemctl stop hackdeck" in report
    deck.run("systemctl stop hackdeck")
    assert deck.service("Result") == "success"
    assert not deck.panel.screen().getbbox()
    report = deck.run("hackdeck doctor")
    deck.run("systemctl start hackdeck")
    assert "0x3C" in report
    deck.wait_until_serving()


def test_a_forbidden_chip_is_named_on_the_panel_and_used_once_it_is_allowed(deck):
    deck.run(f"chmod 600 /dev/gpiochip{CHIP}; systemctl restart hackdeck")
    deck.see("permission")
    deck.run(f"chmod 660 /dev/gpiochip{CHIP}")
    until(lambda: "the pins work now" in deck.messages(), "the pins")
    deck.open_menu()


def test_a_missing_chip_is_not_blamed_on_permissions(deck):
    chip = f"/dev/gpiochip{CHIP}"
    deck.run(f"mv {chip} /dev/hidden; systemctl restart hackdeck")
    deck.see("No GPIO chip")
    deck.run(f"mv /dev/hidden {chip}")
    until(lambda: deck.messages().endswith("the pins work now"), "the pins")


def test_with_no_bus_the_service_still_starts_and_draws_once_there_is_one(deck):
    deck.run("systemctl stop hackdeck; rmmod i2c-dev; systemctl start hackdeck")
    until(lambda: "do_i2c" in deck.messages(), "the advice to turn on I2C")
    deck.run("modprobe i2c-dev")
    deck.wait_until_serving()


def test_the_doctor_tells_a_service_that_keeps_crashing(deck):
    """The deck will not start on a deck.db from a newer release."""
    notes = "/var/lib/hackdeck/deck.db"
    from_the_future = (
        f"import sqlite3; sqlite3.connect('{notes}').execute('PRAGMA user_version=99')"
    )
    deck.run(f'systemctl stop hackdeck; cp -a {notes} /run; python3 -c "{from_the_future}"')
    assert not deck.succeeds("systemctl start hackdeck")
    status, report = deck.attempt("hackdeck doctor")
    deck.run(f"systemctl stop hackdeck; cp -a /run/deck.db {notes}; systemctl start hackdeck")
    deck.wait_until_serving()
    assert status == 1
    assert "keeps ending and starting again" in report
    assert "0x3C" in report


def test_a_program_that_holds_off_a_shutdown_is_named(deck):
    deck.run("systemd-run -u busy systemd-inhibit --who=APT --why=Upgrading sleep infinity")
    until(lambda: "APT" in deck.run("systemd-inhibit --list"), "the inhibitor")
    deck.open_menu()
    deck.pick("Shut down", "Yes, shut down")
    deck.see("CANNOT SHUT DOWN")
    deck.run("systemctl stop busy")
    deck.see("APT is busy: Upgrading.")


def test_the_menu_shuts_the_machine_down_with_the_game_saved(deck):
    deck.start_game("pool last size=7")
    deck.open_menu()
    deck.pick("Shut down", "Yes, shut down")
    deck.wait_until_off()
    assert "Power down" in (deck.folder / "console").read_text()
    assert not deck.panel.screen().getbbox()
    deck.boot()
    assert pools(deck) == {"last": 7}
    assert deck.messages() == ""
