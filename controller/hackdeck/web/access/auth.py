"""Checking a request's credential, and the pages that give one to a browser."""

from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from hackdeck.web.access.pairing import Pairing, new_token
from hackdeck.web.access.refusals import page_or_refusal, refusal, short_page
from hackdeck.web.commands import Call
from hackdeck.web.connections import LOOPBACK

COOKIE = "hackdeck"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow
UNPAIRED = 'only the GM may do that: pair under "Phone and TV" in the deck\'s menu'
WRONG_KEY = "that is not the API key, or this is not the deck's own machine"


class Auth:
    def __init__(self, pairing: Pairing, call: Call) -> None:
        self._pairing, self._call = pairing, call
        self.routes = [
            Route("/p", self._pair, methods=["GET", "POST"]),
            Route("/p/{code}", self._pair, methods=["GET", "POST"]),
            Route("/P/{code}", self._pair, methods=["GET", "POST"]),
            Route("/key/{key}", self._use_api_key),
        ]

    def is_gm(self, scope: Scope) -> bool:
        request = HTTPConnection(scope)
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        cookies = [request.cookies.get(name) for name in (COOKIE, _key_cookie(scope))]
        tokens = [bearer.strip()] if scheme.lower() == "bearer" else cookies
        return any(self._pairing.admits(token, _is_local(scope)) for token in tokens if token)

    def gm_only(self, app: ASGIApp) -> ASGIApp:
        async def check(scope: Scope, receive: Receive, send: Send) -> None:
            await (app if self.is_gm(scope) else refusal(401, UNPAIRED))(scope, receive, send)

        return check

    async def _pair(self, request: Request) -> Response:
        """Only the page's button pairs, since cameras and chat apps fetch links to preview them.

        A wrong code and a spent one get the same answer, so a guess tells nothing about the deck.
        """
        typed = request.path_params.get("code") or request.query_params.get("code", "")
        code, pairing = "".join(typed.split()), self._pairing
        if request.method == "POST":
            claim = await request.body()
            if token := await self._call(lambda session: pairing.redeem(code, claim)):
                return _sign_in(COOKIE, token)
        elif await self._call(lambda session: pairing.is_open(code)):
            return short_page("offer", claim=new_token())
        if self.is_gm(request.scope):
            return RedirectResponse("/gm", 303)
        return short_page("wrong-code", 410, code=code)

    async def _use_api_key(self, request: Request) -> Response:
        key = request.path_params["key"]
        if _is_local(request.scope) and self._pairing.admits(key, local=True):
            return _sign_in(_key_cookie(request.scope), key)
        return page_or_refusal(request.scope, 410, WRONG_KEY)


def _is_local(scope: Scope) -> bool:
    return bool(scope["server"][0] == LOOPBACK)


def _key_cookie(scope: Scope) -> str:
    """Browsers share cookies among a machine's ports, and two simulators have different keys."""
    return f"{COOKIE}-{scope['server'][1]}"


def _sign_in(cookie: str, token: str) -> Response:
    response = RedirectResponse("/gm", 303)
    response.set_cookie(cookie, token, COOKIE_SECONDS, httponly=True, samesite="strict")
    return response
