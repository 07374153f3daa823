"""Measures the boot to the first frame, as installed and with systemd's usual order.

The guest's clock counts a nanosecond for each instruction, so the host's speed hardly matters.
"""

import tempfile
from pathlib import Path

from tests.system import releases
from tests.system.deck import Deck
from tests.system.machine import EMULATION

BOOTS = 2
DROP_IN = "/etc/systemd/system/hackdeck.service.d"
ORDERS = {
    "As installed": "",
    "After basic.target": "[Unit]\nDefaultDependencies=yes\n[Service]\nExecStartPre=\n",
}

if __name__ == "__main__":
    disk, counted = releases.installed(releases.CURRENT), [*EMULATION, "-icount", "shift=0"]
    with tempfile.TemporaryDirectory() as folder, Deck(Path(folder), disk, counted) as deck:
        deck.boot()
        for name, override in ORDERS.items():
            deck.run(f"mkdir -p {DROP_IN}")
            deck.write(f"{DROP_IN}/order.conf", override)
            for _ in range(BOOTS):
                deck.shut_down()
                deck.boot()
                print(f"{name}: {deck.panel.first_frame:.2f} s", flush=True)
