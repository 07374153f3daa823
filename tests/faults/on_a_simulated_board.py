"""`hackdeck` with a simulated board under it, in real time. It prints what the board does."""

import os
import sys

from hackdeck import cli
from hackdeck.devices import platform
from hackdeck_sim.board import Board

board = Board()
board.bus.enabled = "I2C_OFF" not in os.environ
board.pins.forbidden = {0} if "NO_PINS" in os.environ else set()
platform.real_platform = lambda: board.platform
said = set()


def tell():
    for news, true in (("lit", board.panel.lit), ("sounding", board.tone)):
        if true and news not in said:
            said.add(news)
            os.write(sys.stdout.fileno(), f"{news}\n".encode())
            if news == "lit" and (button := os.environ.get("PRESS")):
                board.push(button)
                board.release(button)


board.watch(tell)
try:
    cli.main()
finally:
    print(f"lit={board.panel.lit} tone={board.tone} lamp={board.lamp}")
