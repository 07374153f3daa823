"""The answers to a request that cannot be met: a page for a person, and JSON for a program."""

from html import escape
from pathlib import Path

from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import Scope

STATIC = Path(__file__).parents[1] / "static"


def refusal(status: int, error: str, **more: object) -> JSONResponse:
    return JSONResponse({"ok": False, "error": error, **more}, status)


def short_page(name: str, status: int = 200, **texts: str) -> HTMLResponse:
    """Give one of the pages in `static/pair`, with each `{field}` filled in as plain text."""
    frame, body = (
        (STATIC / "pair" / f"{part}.html").read_text(encoding="utf-8") for part in ("frame", name)
    )
    body = body.format_map({field: escape(text) for field, text in texts.items()})
    return HTMLResponse(frame.format(body=body), status)


def page_or_refusal(scope: Scope, status: int, error: str) -> Response:
    """Explain with a page if a browser could have been sent here, which is never so for the API."""
    if scope["method"] not in ("GET", "HEAD") or f"{scope['path']}/".startswith("/api/"):
        return refusal(status, error)
    if status in (404, 405):
        return short_page("unknown", status, server="deck")
    return short_page("refused", status, why=error[:1].upper() + error[1:])
