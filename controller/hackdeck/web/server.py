"""The web server of a running daemon. Nothing heavy is imported until someone connects."""

import gc
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from hackdeck.devices.platform import Platform
from hackdeck.rules.refusal import Refusal
from hackdeck.screens.controller import Controller
from hackdeck.table.saves.database import SaveError
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck.web.access.pairing import Pairing
from hackdeck.web.connections import EVERYWHERE
from hackdeck.web.host import Host
from hackdeck.web.network.background_jobs import BackgroundJobs
from hackdeck.web.network.phone_and_tv import PhoneAndTv

if TYPE_CHECKING:
    from concurrent.futures import Future

    from starlette.types import ASGIApp

    from hackdeck.web.live.change_tracker import ChangeTracker

T = TypeVar("T")


class Loop(Protocol):
    """The parts of the daemon that the web uses."""

    session: Session
    controller: Controller
    platform: Platform
    watchers: list[Callable[[], float | None]]

    def call(self, work: Callable[[], T]) -> "Future[T]": ...


class WebServer:
    """Enter it on the daemon's loop. It listens on loopback, or on `wide` if the GM says so."""

    def __init__(self, loop: Loop, port: int, wide: Sequence[str] = (EVERYWHERE,)) -> None:
        self._loop, folder = loop, loop.session.save_folder
        self.host = Host(self._make_app, port)
        self.pairing = Pairing(folder, loop.platform.clock)
        self._draft: tuple[Session, ChangeTracker] | None = None
        self.jobs = BackgroundJobs(loop.call)
        self.phone_and_tv = PhoneAndTv(
            loop.controller, folder, loop.platform, self.host, self.pairing, self.jobs, wide
        )

    def __enter__(self) -> "WebServer":
        self._loop.watchers.append(self.phone_and_tv.watch)
        self.phone_and_tv.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.jobs.close()
        self.host.close()
        if self._draft:
            self._draft[0].close()

    def links(self) -> dict[str, str]:
        """Give the links for a browser on this machine. The `gm` link signs it in as the GM."""
        url = self.host.url
        return {"screen": f"{url}/screen", "gm": f"{url}/key/{self.pairing.key}"}

    def _make_app(self) -> "ASGIApp":
        from asyncio import wrap_future

        from hackdeck.web.app import make_app
        from hackdeck.web.live.change_tracker import ChangeTracker

        async def call(work: Callable[[Session], T]) -> T:
            return await wrap_future(loop.call(lambda: work(loop.session)))

        gc.freeze()  # so that no garbage collection has to walk the web's libraries
        loop = self._loop
        changes = ChangeTracker(loop.session, lambda: loop.controller.stack.view, self.pairing)
        loop.call(lambda: loop.watchers.append(changes.watch))
        return make_app(call, changes, self.pairing, self.open_draft, self.phone_and_tv)

    def open_draft(self) -> "tuple[Session, ChangeTracker]":
        """Give the draft, which is opened on the daemon's loop when it is first wanted."""
        from hackdeck.table.draft import Draft
        from hackdeck.web.live.change_tracker import ChangeTracker

        if not self._draft:
            try:
                draft = Draft(self._loop.session)
            except SaveError as why:
                raise Refusal(f"the draft cannot be opened: {why}") from None
            self._draft = draft, ChangeTracker(draft, Views(draft).players, self.pairing)
            self._loop.watchers.append(self._draft[1].watch)
        return self._draft
