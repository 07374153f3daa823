"""A D-Bus of the test's own, in place of the system's, with the stand-in for BlueZ on it."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

CONFIG = """<busconfig>
  <listen>{address}</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow own="*"/> <allow send_destination="*"/> <allow receive_sender="*"/> {rule}
  </policy>
</busconfig>"""
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


class PrivateBus:
    """Nothing listens at `address` until `start`. bleak finds it in DBUS_SYSTEM_BUS_ADDRESS."""

    def __init__(self):
        self._folder = TemporaryDirectory()  # pytest's own paths may be too long for a socket
        self.address = f"unix:path={self._folder.name}/bus"
        self._daemon = self._bluez = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill_bluez()
        if self._daemon:
            self._daemon.terminate()
            self._daemon.communicate()
        self._folder.cleanup()

    def start(self, rule=""):
        config = Path(self._folder.name, "bus.conf")
        config.write_text(CONFIG.format(address=self.address, rule=rule))
        command = ["dbus-daemon", f"--config-file={config}", "--print-address", "--nosyslog"]
        self._daemon = subprocess.Popen(command, stderr=subprocess.DEVNULL, **PIPES)
        assert self._daemon.stdout.readline()

    def start_bluez(self, adapter="on"):
        program = Path(__file__).with_name("bluez.py")
        self._bluez = subprocess.Popen([sys.executable, program, self.address, adapter], **PIPES)
        assert self._bluez.stdout.readline()

    def kill_bluez(self):
        if self._bluez:
            self._bluez.kill()
            self._bluez.communicate()
            self._bluez = None

    def tell(self, *instruction):
        print(json.dumps(instruction), file=self._bluez.stdin, flush=True)
        return json.loads(self._bluez.stdout.readline())
