"""The disks on which a release has been installed. Running this module makes them all."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.system import images
from tests.system.deck import Deck
from tests.system.machine import accelerator

CURRENT, OLD = "current", "225e334"
TOOLS = {"qemu-system-x86_64": "qemu-system-x86", "mmdebstrap": "mmdebstrap", "xz": "xz-utils"}
SHIPPED = (
    *("pyproject.toml", "README.md", "LICENSE"),
    *("controller", "firmware", "hardware", "simulator"),
)


def files_of(release):
    """Give the files that installing a release needs, by their places in the guest."""
    source = images.PROJECT if release == CURRENT else images.checkout(release)
    files = {f"srv/hackdeck/{name}": source / name for name in SHIPPED}
    return {**files, "srv/wheels": images.wheels(release, source)}


def installed(release):
    """Give a disk on which the installer has run once. What it printed is beside it, in `output`.

    The current installer says that it has finished, and the power is cut at once.
    """
    blank, files = images.debian(), files_of(release)

    def install(folder):
        with Deck(folder, blank / "disk") as deck:
            deck.load(files)
            deck.power_on(chip=0)
            deck.unpack()
            (folder / "output").write_text(deck.install())
            deck.cut_power() if release == CURRENT else deck.shut_down()
            deck.disk.rename(folder / "installed")

    sources = [blank / "stamp", *files.values()]
    return images.kept(f"installed-{release}", sources, install) / "installed"


if __name__ == "__main__":
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        sys.exit(f"make test-system needs: sudo apt install {' '.join(missing)}")
    print("The guests run with", *accelerator(), flush=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(installed, (CURRENT, OLD)))
