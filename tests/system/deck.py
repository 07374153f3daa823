"""A guest as its owner meets it: the installer, the five buttons and the panel."""

import time

from hackdeck.config import Config
from tests.screens.panel_user import shows
from tests.system.client import Client
from tests.system.machine import Machine, until
from tests.system.panel import Panel, reads

CHIP = 11  # as on some kernels of the Pi 5; gpiozero by itself opens only 0 and 4
LONGEST_MENU = 16
STILL = 0.4  # seconds with no change, after which a picture is taken to be whole


class Deck(Machine):
    def __init__(self, folder, disk, processor=None):
        super().__init__(folder, disk, processor)
        self.api = Client(self, 'curl --oauth2-bearer "$(</var/lib/hackdeck/api-key)"')

    def power_on(self, chip=CHIP):
        """Start to boot, with the pins on the GPIO chip of this number."""
        super().power_on(f"other_chips={chip}")
        self.panel = Panel(self.bus)
        self._pins = f"/sys/devices/platform/gpio-sim.0/gpiochip{chip}"

    def boot(self, chip=CHIP):
        self.power_on(chip)
        self.wait_until_serving()

    def save_logs(self, name):
        self.panel.screen().save(self.folder / f"{name}.png")
        if self.is_on:
            (self.folder / "journal").write_text(self.run("journalctl --boot -o short-monotonic"))

    def wait_until_serving(self):
        def has_picture():
            assert self.is_on, "the guest has stopped"
            return self.panel.screen().getbbox()

        until(has_picture, f"the first frame: see {self.folder / 'console'}")
        until(lambda: self.succeeds("sleep 0.5") and self.api.answers(), "the web server")

    def wait_until_restarted(self, old_pid):
        until(lambda: self.service("MainPID") not in (old_pid, "0"), "the restart")
        self.wait_until_serving()

    def install(self, options=""):
        return self.run(f"sudo bash /srv/hackdeck/hardware/install.sh {options}", patience=1800)

    def service(self, name):
        return self.run(f"systemctl show hackdeck --value --property={name}")

    def messages(self):
        """Give what the program, and not systemd, has logged since the boot."""
        return self.run("journalctl --boot --quiet --output=cat _SYSTEMD_UNIT=hackdeck.service")

    def pin(self, name):
        """Give the folder in which gpio-sim has a pin's `pull` and `value`."""
        return f"{self._pins}/sim_gpio{getattr(Config().pins, name)}"

    def press(self, button):
        """Ground the button's pin. The pause is bash's own, as starting `sleep` can take long."""
        pull = f"{self.pin(button)}/pull"
        pause = "read -rt 0.08 </dev/ptmx || true"
        self.run(f"echo pull-down >{pull}; {pause}; echo pull-up >{pull}; {pause}")

    def see(self, text):
        until(lambda: shows(self.panel, text), f'"{text}" on the panel')

    def start_game(self, *lines):
        """Begin a new game from some lines, with the game's screen on the panel."""
        self.open_menu()
        self.press("back")
        return self.api.play("game free", *lines)

    def open_menu(self):
        """Press `back` until the main menu shows, which also skips any animation.

        The first boot's check of the buttons is skipped with `go`.
        """
        for _ in range(LONGEST_MENU):
            before = self.still_picture()
            if self.panel.chosen_row() and reads(before.crop((0, 0, 32, 10)), "MENU"):
                return
            self.press("go" if shows(self.panel, "Try each button") else "back")
            until(lambda old=before: self.panel.screen() != old, "an answer to `back`")
        raise AssertionError("the main menu did not open")

    def pick(self, *labels):
        """Move the cursor down to each of these rows in turn, and press `ok` on it."""
        for label in labels:
            self.reach(label)
            before = self.panel.screen()
            self.press("ok")
            until(lambda old=before: self.panel.screen() != old, "an answer to `ok`")

    def reach(self, label):
        for _ in range(LONGEST_MENU):
            self.still_picture()
            row = until(self.panel.chosen_row, "a menu")
            if reads(row, label):
                return
            self.press("down")
            until(lambda old=row: self.panel.chosen_row() != old, "the cursor to move")
        raise AssertionError(f"the menu has no row {label}")

    def still_picture(self):
        def unchanged():
            before = self.panel.screen()
            time.sleep(STILL)
            return self.panel.screen() == before and before

        return until(unchanged, "the picture to rest")
