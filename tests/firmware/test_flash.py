import os
import re
import subprocess
import sys
import tty

import serial

from tests.firmware.pico import FIRMWARE
from tests.tools import need

# A Pico's files are at the root of its own file system.
AS_ROOT = "import vfs; vfs.umount('/'); vfs.mount(vfs.VfsPosix({!r}), '/')"


def test_the_command_in_the_docs_copies_the_whole_firmware(tmp_path):
    docs = (FIRMWARE.parent / "docs/dice-pad.md").read_text(encoding="utf-8")
    [command] = re.findall(r"mpremote connect auto (.*)", docs)
    usb, port = os.openpty()
    tty.setraw(port)
    with (
        os.fdopen(usb),
        serial.Serial(os.ttyname(port), timeout=20) as host,
        os.fdopen(port),
        subprocess.Popen([need("micropython")], stdin=usb, stdout=usb, cwd=tmp_path) as board,
    ):
        try:
            host.read_until(b">>> ")
            # `resume` skips a soft reset, at which MicroPython's unix port would exit.
            mpremote = [sys.executable, "-m", "mpremote", "connect", host.name, "resume"]
            mpremote += ["exec", AS_ROOT.format(str(tmp_path))]
            subprocess.run(mpremote + command.split(), cwd=FIRMWARE.parent, check=True, timeout=30)
        finally:
            board.kill()
    flashed = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert flashed == {path.name: path.read_bytes() for path in FIRMWARE.glob("*.py")}
