"""The parts of the responses that the console's routes share."""

from urllib.parse import quote

import msgspec
from starlette.responses import Response


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def download(name: str) -> dict[str, str]:
    """Give the headers that have a browser save a response as a file."""
    return {"content-disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}"}
