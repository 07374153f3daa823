"""From a press that ticks a clock to the first byte of its frame, with and without a broker."""

from contextlib import ExitStack

from bench.live import live, press_in_turn
from bench.measure import Figures, scratch, spread
from tests.room.mosquitto import HOST, PASSWORD, USER, Mosquitto, free_port

PRESSES = 100


def _config(port: int) -> str:
    login = f'user = "{USER}"\npassword = "{PASSWORD}"'
    return f'[mqtt]\nhost = "{HOST}"\nport = {port}\n{login}\nwled = "wled/table"\n'


def run() -> Figures:
    with ExitStack() as stack:
        working, stalled = (
            stack.enter_context(Mosquitto(stack.enter_context(scratch()))) for _ in range(2)
        )
        configs = {
            "no broker in the config": "",
            "a working broker, and a strip": _config(working.port),
            "a broker that is not running": _config(free_port()),
            "a broker that has stalled": _config(stalled.port),
        }
        decks = {
            name: stack.enter_context(live("clock Alarm size=1000", config=config, BUS_HZ="400000"))
            for name, config in configs.items()
        }
        for deck in decks.values():
            deck.press("go", 0.5)  # leaves the recap
            deck.send("tap_bus")
        stalled.stall()
        waits = press_in_turn(decks, "go", PRESSES, 0.075)
        for name, times in waits.items():
            yield name, spread(times)
