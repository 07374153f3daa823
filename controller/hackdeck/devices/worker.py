"""Workers, which are devices that may block, and the threads that keep them off the main loop."""

import logging
import threading
from collections.abc import Callable
from typing import Protocol

log = logging.getLogger(__name__)

REST_AFTER_A_BUG = 1.0


class Worker(Protocol):
    poke: Callable[[], None]
    """Whatever runs the worker sets this, and the worker calls it when it is given work."""

    def run_due(self, now: float) -> float | None:
        """Do what is due. Return the time to run again, or None to wait for a poke."""


class WorkerThread:
    """Runs one worker in real time."""

    def __init__(self, worker: Worker, clock: Callable[[], float]) -> None:
        self._worker = worker
        self._clock = clock
        self._poked = threading.Event()
        self._stopping = False
        worker.poke = self._poked.set
        self._thread = threading.Thread(target=self._run, name=type(worker).__name__, daemon=True)
        self._thread.start()

    def stop(self, timeout: float) -> None:
        self._stopping = True
        self._poked.set()
        self._thread.join(timeout)

    def _run(self) -> None:
        while not self._stopping:
            try:
                due = self._worker.run_due(self._clock())
            except Exception:
                log.exception("%s failed, and will try again", self._thread.name)
                due = self._clock() + REST_AFTER_A_BUG
            self._poked.wait(None if due is None else due - self._clock())
            self._poked.clear()


def earliest(*times: float | None) -> float | None:
    return min((time for time in times if time is not None), default=None)
