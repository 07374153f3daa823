"""A folder that stands for a Pi's root, with stand-ins for the commands that change a system."""

import subprocess
from pathlib import Path

from tests.tools import need

HARDWARE = Path(__file__).parents[2] / "hardware"
BOOT_CONFIG = "#dtparam=i2c_arm=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n\n[all]\n"

# Nothing else is on the PATH, so a command that is new to the installer cannot run for real.
FILE_TOOLS = "awk chmod dirname grep install mkdir mktemp mv readlink rm sed sync"
STAND_INS = {
    "id": '[ "$1" = -u ] && echo 0 || [ -e "$HACKDECK_TEST_ROOT/../user" ]',
    "useradd": ': >"$HACKDECK_TEST_ROOT/../user"',
    "dpkg": "echo arm64",
    "python3": 'for venv; do :; done; install -D "${0%/*}/python" "$venv/bin/python"',
    "nmcli": "exit 10",  # no such connection
    **dict.fromkeys(
        ("apt-get", "chown", "groupadd", "python", "sudo", "systemctl", "udevadm", "usermod"), ""
    ),
}


class ScratchPi:
    def __init__(self, folder):
        self.root, self.bin, self._log = folder / "root", folder / "bin", folder / "log"
        self.bin.mkdir()
        self._log.touch()
        for name in FILE_TOOLS.split():
            (self.bin / name).symlink_to(need(name))
        for name, script in STAND_INS.items():
            self.stand_in(name, script)
        self.write("etc/os-release", "VERSION_CODENAME=bookworm\n")
        self.write("boot/firmware/config.txt", BOOT_CONFIG)

    def stand_in(self, name, script):
        command = self.bin / name
        command.write_text(f'#!/bin/sh\necho "{name} $*" >>"{self._log}"\n{script}\n')
        command.chmod(0o755)

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(text.encode())

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def files(self):
        paths = filter(Path.is_file, self.root.rglob("*"))
        return {str(path.relative_to(self.root)): path.read_bytes() for path in paths}

    @property
    def commands(self):
        return self._log.read_text().splitlines()

    def run(self, *command):
        env = {"PATH": str(self.bin), "HACKDECK_TEST_ROOT": str(self.root)}
        return subprocess.run(
            command, env=env, cwd=self.root, umask=0o077, capture_output=True, text=True
        )

    def attempt(self, *options):
        return self.run(HARDWARE / "install.sh", *options)

    def install(self, *options):
        result = self.attempt(*options)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout
