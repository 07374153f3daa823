"""The routes under /api/gm/wifi, by which the console moves the deck to another network."""

from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hackdeck.rules.refusal import Refusal
from hackdeck.web.commands import Call, read_body
from hackdeck.web.console.responses import json_response
from hackdeck.web.network.logins import TypedLogin, is_locked
from hackdeck.web.network.phone_and_tv import PhoneAndTv
from hackdeck.web.network.wifi import NetworkError

T = TypeVar("T")


def routes(call: Call, phone_and_tv: PhoneAndTv) -> list[Route]:
    radio = phone_and_tv.radio

    async def status(request: Request) -> Response:
        attempt = radio.attempt  # read first, so that the network is never the older
        network = await _ask(radio.network)
        return json_response({"network": network and network._asdict(), "attempt": attempt})

    async def nearby(request: Request) -> Response:
        found = await _ask(radio.nearby)
        listed = [{"name": one.name, "locked": is_locked(one)} for one in found]
        return json_response({"nearby": listed})

    async def join(request: Request) -> Response:
        typed = read_body(await request.body(), TypedLogin)
        return json_response({"ok": True, "name": await call(lambda _: phone_and_tv.join(typed))})

    return [
        Route("/status", status),
        Route("/nearby", nearby),
        Route("/join", join, methods=["POST"]),
    ]


async def _ask(work: Callable[[], T]) -> T:
    try:
        return await run_in_threadpool(work)
    except NetworkError as why:
        raise Refusal(str(why)) from None
