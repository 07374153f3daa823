"""`hackdeck` on a simulated board. Once its loop sleeps, another thread receives SIGTERM."""

import queue
import signal
import threading
import time

from hackdeck import cli
from hackdeck.devices import platform
from hackdeck_sim.board import Board


class SleepsUntilWoken(queue.SimpleQueue):
    """The loop's queue without its time-outs, so that no chance waking can run a handler."""

    def get(self, block=True, timeout=None):
        if threading.current_thread() is not threading.main_thread():
            return super().get(block, timeout)
        asleep.set()
        try:
            return super().get(block)
        finally:
            asleep.clear()


def take_the_signal():
    quiet = 0
    while quiet < 50:
        time.sleep(0.02)
        quiet = quiet + 1 if asleep.is_set() else 0
    signal.pthread_kill(threading.get_ident(), signal.SIGTERM)


asleep = threading.Event()
queue.SimpleQueue = SleepsUntilWoken
board = Board()
platform.real_platform = lambda: board.platform
threading.Thread(target=take_the_signal, daemon=True).start()
cli.main()
