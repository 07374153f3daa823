"""Slow work, done in order off the daemon's loop."""

import logging
import queue
import threading
from collections.abc import Callable
from typing import TypeVar

from hackdeck.web.network.wifi import NetworkError

T = TypeVar("T")
Call = Callable[[Callable[[], object]], object]
log = logging.getLogger(__name__)


class BackgroundJobs:
    """Its thread, unlike an executor's, does not hold up the end of the process."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._queue: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="errands", daemon=True)
        self.under_way = 0

    def send(
        self, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object]
    ) -> None:
        """`done` or `failed` is then called on the loop."""

        def job() -> None:
            try:
                self._report(done, work())
            except NetworkError as why:
                self._report(failed, str(why))
            except Exception as error:
                log.exception("a bug stopped an errand")
                self._report(failed, f"A bug stopped that ({type(error).__name__})")

        self.under_way += 1
        self._queue.put(job)
        if not self._thread.ident:
            self._thread.start()

    def close(self) -> None:
        self._queue.put(None)

    def _report(self, to: Callable[[T], object], result: T) -> None:
        def report() -> None:
            self.under_way -= 1
            try:
                to(result)
            except Exception:
                log.exception("a bug stopped a screen")

        self._call(report)

    def _run(self) -> None:
        while job := self._queue.get():
            job()
