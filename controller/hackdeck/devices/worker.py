"""Devices that may block, and the threads that keep them off the daemon's loop."""

import logging
import threading
from collections.abc import Callable
from typing import Protocol

log = logging.getLogger(__name__)

REST_AFTER_A_BUG = 1.0


class Worker(Protocol):
    poke: Callable[[], None]
    """Set by the worker's driver; the worker calls it when it is given work."""

    def step(self, now: float) -> float | None:
        """Do what is due. Returns when to step again, or None to wait for a poke."""


class WorkerThread:
    """Drives one worker in real time."""

    def __init__(self, worker: Worker, clock: Callable[[], float]) -> None:
        self._worker = worker
        self._clock = clock
        self._poked = threading.Event()
        self._stopping = False
        worker.poke = self._poked.set
        self._thread = threading.Thread(target=self._run, name=type(worker).__name__, daemon=True)
        self._thread.start()

    def stop(self, patience: float) -> None:
        self._stopping = True
        self._poked.set()
        self._thread.join(patience)

    def _run(self) -> None:
        while not self._stopping:
            due = self._step()
            self._poked.wait(None if due is None else due - self._clock())
            self._poked.clear()

    def _step(self) -> float | None:
        try:
            return self._worker.step(self._clock())
        except Exception:
            log.exception("%s failed, and will try again", self._thread.name)
            return self._clock() + REST_AFTER_A_BUG


def earliest(*times: float | None) -> float | None:
    return min((time for time in times if time is not None), default=None)
