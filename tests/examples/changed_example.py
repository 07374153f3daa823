"""A copy of the example game with some of its code changed, which new processes can find."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "lockpick"


class ChangedExample:
    def __init__(self, folder, *changes):
        """Each change is a piece of the game's code or its files, and what replaces it."""
        self.folder = shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("__pycache__"))
        files = [path for path in folder.rglob("*") if path.suffix in (".py", ".toml", ".deck")]
        for old, new in changes:
            holders = [path for path in files if old in path.read_text()]
            assert holders, old
            for path in holders:
                path.write_text(path.read_text().replace(old, new))
        (info := folder / "lockpick-1.dist-info").mkdir()
        (info / "METADATA").write_text("Name: lockpick\nVersion: 1\n")
        (info / "entry_points.txt").write_text("[hackdeck.games]\nlockpick = lockpick:GAME\n")

    def run(self, module, *words, lines=""):
        """All that a module prints when it is run as a program."""
        path = os.pathsep.join(filter(None, (str(self.folder), os.environ.get("PYTHONPATH"))))
        return subprocess.run(
            [sys.executable, "-m", module, *words],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": path},
            input=lines,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ).stdout
