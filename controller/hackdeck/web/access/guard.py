"""The checks on every request, and the security headers on every response."""

import socket
from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hackdeck.web.access.refusals import page_or_refusal, refusal
from hackdeck.web.connections import LOOPBACK

LARGEST_BODY = 64 * 1024
HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",  # with no-referrer, a page's own forms send Origin: null
    "x-content-type-options": "nosniff",
}


class Guard:
    """Refuses a foreign Host or Origin and a body past the limit. Adds the security headers.

    Where `limit` gives None, the body is left unread, and the route must keep a limit of its own.
    """

    def __init__(self, app: ASGIApp, limit: Callable[[Scope], int | None] = lambda _: LARGEST_BODY):
        self._app, self._limit = app, limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("cache-control", "no-store")
            await send(message)

        answer = self._app
        if why := _foreign(scope):
            answer = page_or_refusal(scope, 403, why)
        elif (limit := self._limit(scope)) is None:
            pass
        elif (body := await _read(scope, receive, limit)) is None:
            answer = refusal(413, f"the body is past the limit of {limit // 1024} KiB")
        else:
            receive = _replay(body, receive)
        await answer(scope, receive, send_guarded)


def _foreign(scope: Scope) -> str | None:
    """Say why a Host or Origin is refused. A hostile site can point its own name at the deck."""
    headers, address = Headers(scope=scope), scope["server"][0]
    host = headers.get("host", "").lower()
    name = "localhost" if address == LOOPBACK else f"{socket.gethostname().lower()}.local"
    if host.partition(":")[0] not in (address, name):
        return f"the deck answers only to {address} and {name}"
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return "the deck answers only to its own pages"
    return None


async def _read(scope: Scope, receive: Receive, limit: int) -> Message | None:
    """Read the whole body as one message, or give None if it is too large."""
    if int(Headers(scope=scope).get("content-length", 0)) > limit:
        return None
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            return None
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    return message


def _replay(first: Message, receive: Receive) -> Receive:
    unread = [first]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
