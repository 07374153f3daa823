"""A thread that does slow jobs one after another, so that the daemon's loop need not wait."""

import logging
import queue
import threading
from collections.abc import Callable
from typing import TypeVar

from hackdeck.table.play.bug_guard import or_else
from hackdeck.web.network.wifi import NetworkError

T = TypeVar("T")
log = logging.getLogger(__name__)


class BackgroundJobs:
    """Its thread, unlike an executor's, does not hold up the end of the process."""

    def __init__(self, call: Callable[[Callable[[], object]], object]) -> None:
        self._call = call
        self._queue: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        threading.Thread(target=self._run, name="background jobs", daemon=True).start()
        self.under_way = 0

    def submit(
        self, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object]
    ) -> None:
        """Queue `work`. When it ends, `done` or `failed` is called on the daemon's loop."""

        def job() -> None:
            try:
                self._report(done, work())
            except NetworkError as why:
                self._report(failed, str(why))
            except Exception as error:
                log.exception("a bug stopped a background job")
                self._report(failed, f"A bug stopped that ({type(error).__name__})")

        self.under_way += 1
        self._queue.put(job)

    def close(self) -> None:
        self._queue.put(None)

    def _report(self, to: Callable[[T], object], result: T) -> None:
        def report() -> None:
            self.under_way -= 1
            or_else(lambda: to(result), None, "a screen")

        self._call(report)

    def _run(self) -> None:
        while job := self._queue.get():
            job()
