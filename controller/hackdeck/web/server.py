"""Joining the web to a running daemon. Nothing heavy is imported until someone connects."""

import gc
import logging
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from hackdeck.devices.platform import Platform
from hackdeck.screens.controller import Controller
from hackdeck.table.session import Session
from hackdeck.web.access.pairing import Pairing
from hackdeck.web.host import EVERYWHERE, CannotListen, Host
from hackdeck.web.network.background_jobs import BackgroundJobs
from hackdeck.web.network.phone_and_tv import Sharing

if TYPE_CHECKING:
    from concurrent.futures import Future

    from starlette.types import ASGIApp

T = TypeVar("T")
log = logging.getLogger(__name__)


class Loop(Protocol):
    """The daemon, as the web sees it."""

    session: Session
    controller: Controller
    platform: Platform
    watchers: list[Callable[[], float | None]]

    def call(self, work: Callable[[], T]) -> "Future[T]": ...


class WebServer:
    """Enter it on the loop's thread. It listens on loopback, or on `wide` if the GM says so."""

    def __init__(self, loop: Loop, port: int, wide: Sequence[str] = (EVERYWHERE,)) -> None:
        self._loop = loop
        self.host = Host(self._make_app, port)
        self.pairing = Pairing(loop.session.save_folder, loop.platform.clock)
        self.jobs = BackgroundJobs(loop.call)
        stack = loop.controller.stack
        self.sharing = Sharing(
            stack, loop.session.save_folder, loop.platform, self.host, self.pairing, self.jobs, wide
        )

    def __enter__(self) -> "WebServer":
        self._loop.watchers.append(self.sharing.watch)
        try:
            self.sharing.listen()
        except CannotListen as why:
            log.warning("%s; the deck plays on without its web pages", why)
        return self

    def __exit__(self, *_: object) -> None:
        self.jobs.close()
        self.host.close()

    def links(self) -> dict[str, str]:
        """For a browser on this machine. The second signs it in as the GM."""
        url = self.host.url
        return {"screen": f"{url}/screen", "gm": f"{url}/key/{self.pairing.key}"}

    def _make_app(self) -> "ASGIApp":
        from hackdeck.web.app import App

        gc.freeze()  # as after the first frame: the web's libraries are here for good
        return App(self._loop, self.pairing)
