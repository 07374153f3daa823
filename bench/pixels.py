"""A press and the idle deck, with twenty Pixels dice advertising through bleak, and with none.

Both decks run at once and are pressed in turn, so that they meet the same load on the machine.
"""

import time
from contextlib import ExitStack

from bench.live import Live, live, press_in_turn
from bench.measure import Figures, spread
from bench.playing import opening
from tests.devices.pixels.private_bus import PrivateBus

DICE, PRESSES, IDLE_SECONDS = 20, 300, 10


def _deck(stack: ExitStack, address: str, dice: int) -> Live:
    options = {"REAL_BLUETOOTH": "", "DBUS_SYSTEM_BUS_ADDRESS": address}
    deck = stack.enter_context(live("setting dice=deck", *opening("slicing"), **options))
    deck.play("continue")
    deck.send(f"add_dice {dice}")
    deck.press("go", 0.2)
    deck.press("ok", 0.2)
    deck.send("tap_bus")
    return deck


def run() -> Figures:
    with PrivateBus() as bus, ExitStack() as stack:
        bus.start()
        bus.start_bluez()
        for number in range(1, DICE + 1):
            bus.tell("die", number, "d6")
        counts = {"no dice": 0, f"{DICE} dice": DICE}
        decks = {name: _deck(stack, bus.address, dice) for name, dice in counts.items()}
        time.sleep(2)
        waits = press_in_turn(decks, "down", PRESSES, 0.045)
        for name, deck in decks.items():
            assert int(deck.send("awake_dice")) == counts[name], "not every die was heard"
            yield f"edge to first byte, {name}", spread(waits[name])
            deck.press("back")
        before = {name: deck.cpu() for name, deck in decks.items()}
        time.sleep(IDLE_SECONDS)
        for name, deck in decks.items():
            yield f"idle CPU, {name}", f"{(deck.cpu() - before[name]) / IDLE_SECONDS:.2%}"
