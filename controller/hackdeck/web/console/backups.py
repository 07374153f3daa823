"""The console's routes for downloading a backup and restoring one."""

import asyncio
import io
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from msgspec import json, structs
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from hackdeck.rules.refusal import Refusal
from hackdeck.table.backup import limits
from hackdeck.table.backup.back_up import Backup
from hackdeck.table.backup.restore import data_folder, restore
from hackdeck.table.backup.snapshots import OnLoop
from hackdeck.table.draft import Draft
from hackdeck.table.saves.database import cause
from hackdeck.table.session import Session
from hackdeck.web.commands import Call
from hackdeck.web.console import responses
from hackdeck.web.console.scenario_files import MOST_FILES

SPACE_EVERY = 5.0  # seconds between the spaces that keep a slow restore's connection open
log = logging.getLogger(__name__)


def routes(call_any: Call) -> list[Route]:
    async def call(work: Callable[[Session], Any]) -> Any:
        return await call_any(lambda session: work(_not_a_draft(session)))

    restoring = asyncio.Lock()
    running: set[asyncio.Task[Any]] = set()  # asyncio keeps no hold on a task whose phone has left

    async def about(request: Request) -> Response:
        """A link cannot show a refusal, so the console asks here before it offers the download."""
        refused = None
        try:
            await run_in_threadpool(Backup, _waiting_for(call))
        except Refusal as why:
            refused = str(why)
        return JSONResponse({"ok": True, "refused": refused, "largest": limits.LARGEST_BACKUP})

    async def download(request: Request) -> Response:
        backup = await run_in_threadpool(Backup, _waiting_for(call))
        headers = responses.download(time.strftime("hackdeck-backup-%Y-%m-%d.zip"))
        return StreamingResponse(backup.pieces(), 200, headers, "application/zip")

    async def upload(request: Request) -> Response:
        """The guard leaves this body unread. Once it has arrived, the restore runs to its end."""
        _check_size(int(request.headers.get("content-length", 0)))
        if restoring.locked():
            raise HTTPException(409, "another backup is being restored")
        with ExitStack() as held:
            await restoring.acquire()
            held.callback(restoring.release)
            file = await _receive(request, await call(data_folder), held)
            task = asyncio.create_task(_restore(_waiting_for(call), file, held.pop_all()))
        running.add(task)
        task.add_done_callback(running.discard)
        if (await asyncio.wait([task], timeout=SPACE_EVERY))[0]:
            return JSONResponse(task.result(), 200 if task.result()["ok"] else 400)
        return StreamingResponse(_after_spaces(task), media_type="application/json")

    return [
        Route("/backup", about),
        Route("/backup.zip", download),
        Route("/restore", upload, methods=["POST"]),
    ]


def _not_a_draft(session: Session) -> Session:
    if isinstance(session, Draft):
        raise Refusal("a backup is of the whole deck, and not of its drafts")
    return session


def _waiting_for(call: Call) -> OnLoop:
    """Give a form of `call` for a spare thread."""
    web = asyncio.get_running_loop()

    async def run(work: Any) -> Any:
        return await call(work)

    return lambda work: asyncio.run_coroutine_threadsafe(run(work), web).result()


def _check_size(count: int) -> None:
    if count > limits.LARGEST_BACKUP:
        raise HTTPException(413, f"it is past the limit of {limits.size(limits.LARGEST_BACKUP)}")


async def _receive(request: Request, folder: Path, held: ExitStack) -> io.FileIO:
    """Write the body to a file with no name, so that nothing is left even after a power cut."""
    try:
        file = held.enter_context(TemporaryFile(dir=folder, buffering=0))  # noqa: SIM115
        async for piece in request.stream():
            _check_size(file.tell() + len(piece))
            while piece:
                piece = piece[await run_in_threadpool(file.write, piece) :]
    except OSError as error:
        raise Refusal(f"the deck cannot store it: {cause(error)}") from None
    return file


async def _restore(on_loop: OnLoop, file: io.FileIO, held: ExitStack) -> dict[str, Any]:
    with held:
        try:
            report = await run_in_threadpool(restore, on_loop, file, MOST_FILES)
        except Refusal as why:
            return {"ok": False, "error": str(why)}
        except Exception as error:
            log.exception("a bug stopped a restore")
            return {"ok": False, "error": f"a bug stopped that ({type(error).__name__})"}
    return {"ok": True, **structs.asdict(report)}


async def _after_spaces(task: asyncio.Task[Any]) -> AsyncIterator[bytes]:
    """JSON may begin with spaces, and the deck cuts a connection that it does not write to."""
    while not task.done():
        yield b" "
        await asyncio.wait([task], timeout=SPACE_EVERY)
    yield json.encode(task.result())
