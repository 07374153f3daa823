"""Checking a request's credential, and the pages that give one to a browser."""

from pathlib import Path

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from hackdeck.web.access.guard import refusal
from hackdeck.web.access.pairing import Pairing, new_token
from hackdeck.web.commands import Call
from hackdeck.web.connections import LOOPBACK

COOKIE = "hackdeck"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow
STATIC = Path(__file__).parents[1] / "static"
UNPAIRED = 'only the GM may do that: pair under "Phone and TV" in the deck\'s menu'


class Auth:
    def __init__(self, pairing: Pairing, call: Call) -> None:
        self._pairing, self._call = pairing, call
        self.routes = [
            Route("/p/{code}", self._pair, methods=["GET", "POST"]),
            Route("/P/{code}", self._pair, methods=["GET", "POST"]),
            Route("/key/{key}", self._use_api_key),
        ]

    def is_gm(self, scope: Scope) -> bool:
        request = HTTPConnection(scope)
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        token = bearer.strip() if scheme.lower() == "bearer" else request.cookies.get(COOKIE)
        return self._pairing.admits(token, _is_local(scope)) if token else False

    def gm_only(self, app: ASGIApp) -> ASGIApp:
        async def check(scope: Scope, receive: Receive, send: Send) -> None:
            await (app if self.is_gm(scope) else refusal(401, UNPAIRED))(scope, receive, send)

        return check

    async def _pair(self, request: Request) -> Response:
        """Only the page's button pairs, since cameras and chat apps fetch links to preview them."""
        code, pairing = request.path_params["code"], self._pairing
        if request.method == "POST":
            claim = await request.body()
            if token := await self._call(lambda session: pairing.redeem(code, claim)):
                return _sign_in(token)
        elif await self._call(lambda session: pairing.is_open(code)):
            return HTMLResponse(_page("offer").replace("CLAIM", new_token()))
        if self.is_gm(request.scope):
            return RedirectResponse("/gm", 303)
        return HTMLResponse(_page("spent"), 410)

    async def _use_api_key(self, request: Request) -> Response:
        key = request.path_params["key"]
        if _is_local(request.scope) and self._pairing.admits(key, local=True):
            return _sign_in(key)
        return HTMLResponse(_page("spent"), 410)


def _is_local(scope: Scope) -> bool:
    return bool(scope["server"][0] == LOOPBACK)


def _page(name: str) -> str:
    return (STATIC / "pair" / f"{name}.html").read_text(encoding="utf-8")


def _sign_in(token: str) -> Response:
    response = RedirectResponse("/gm", 303)
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, httponly=True, samesite="strict")
    return response
