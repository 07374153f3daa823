"""The example game is added by the installer and real pip, beside an installed hackdeck."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.examples.changed_example import EXAMPLE
from tests.hardware.scratch_pi import HARDWARE, ScratchPi
from tests.tools import need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")
PROJECT = HARDWARE.parent


def test_the_example_is_added_tested_played_and_removed(tmp_path):
    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    need("chromium", "chromium-browser", "google-chrome")
    pi = ScratchPi(tmp_path)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env |= {"PATH": f"{pi.bin}:{env['PATH']}", "HACKDECK_TEST_ROOT": str(pi.root)}
    env["HACKDECK_SEEDS"] = "1"  # .ci/run plays them all
    venv = pi.root / "opt/hackdeck"
    python = venv / "bin/python"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    # To save downloads, pip, pytest and the libraries are borrowed from the tests' own Python.
    packages = next(venv.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(python, "-m", "pip", "install", "--no-deps", "--ignore-installed", PROJECT)
    assert str(packages) in run(python, "-c", "import hackdeck; print(hackdeck.__file__)")

    source = shutil.copytree(EXAMPLE, tmp_path / "lockpick")
    assert "Added hackdeck-lockpick" in run(HARDWARE / "install.sh", "--add-game", "lockpick")
    shutil.rmtree(source / "lockpick")
    assert "skipped" not in run(python, "-m", "pytest", source / "tests")
    played = PROJECT / "tests/web/lockpick_on_every_screen.py"
    run(python, "-m", "pytest", played, f"--basetemp={tmp_path / 'played'}", cwd=PROJECT)

    run(HARDWARE / "install.sh", "--remove-game", "hackdeck-lockpick")
    listed = run(python, "-c", "from hackdeck.rules.registry import titles; print(*titles())")
    assert "a5e" in listed and "lockpick" not in listed
