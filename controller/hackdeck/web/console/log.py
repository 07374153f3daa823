"""The log for the console, read a page at a time so that a long game does not stall the deck."""

import re
from collections.abc import AsyncIterator, Iterable
from functools import partial
from typing import Any

from msgspec import json

from hackdeck.table.saves.database import SaveError
from hackdeck.table.saves.game_file import UNREADABLE, LogEntry
from hackdeck.table.session import Session
from hackdeck.web.commands import Call

PAGE = 50  # steps on the page at a time
BATCH = 100  # steps of a download for each turn of the daemon's loop
ENTRIES = json.Decoder(list[LogEntry])
# This matches all that Markdown or its usual dialects could read as formatting or as a link.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>&~|$#@^{}]|^[-+=]|(?<=\d)[.)](?=\s|$)|[:.](?=[^\s\d])|(?<=www)\.", re.I
)


def shown(round_: int, text: str, public: str | None) -> dict[str, Any]:
    """An entry is secret if players were told less or nothing. `told` is what they were told."""
    secret = public != text
    return {"round": round_, "text": text, "secret": secret, "told": public if secret else None}


def all_shown(entries: Iterable[LogEntry]) -> list[dict[str, Any]]:
    return [shown(entry.round, entry.for_gm, entry.for_players) for entry in entries]


def page(session: Session, before: int | None) -> dict[str, Any]:
    """Give the steps before `before`, newest first. `older` is the next page's `before`."""
    head = session.history.file.header.head
    last = head if before is None else min(head, before - 1)
    first = max(0, last - PAGE + 1)
    try:
        logs = session.history.file.logs(first, last)
        steps = [all_shown(ENTRIES.decode(log)) for log in reversed(logs)]
    except SaveError:
        steps = [[shown(0, UNREADABLE, UNREADABLE)]]
    return {"steps": steps, "older": first or None}


def as_text(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))


async def markdown(call: Call, secrets: bool) -> AsyncIterator[str]:
    """Give the whole log. The daemon's loop only fetches rows, which are formatted here."""
    game, header = await call(lambda session: (session.number, session.history.file.header))
    yield f"# {as_text(header.name)}\n"
    now = None

    def batch(first: int, session: Session) -> list[bytes] | None:
        last = min(header.head, first + BATCH - 1)
        return session.history.file.logs(first, last) if session.number == game else None

    try:
        for first in range(0, header.head + 1, BATCH):
            if (logs := await call(partial(batch, first))) is None:
                yield "\n**The log is cut short here: another game was opened.**\n"
                return
            written = []
            for entry in (entry for log in logs for entry in ENTRIES.decode(log)):
                if item := _item(entry, secrets):
                    written += [f"\n## Round {entry.round}\n\n"] * (entry.round != now) + [item]
                    now = entry.round
            yield "".join(written)
    except SaveError as why:
        yield f"\n**The log is cut short here:** {as_text(str(why))}\n"


def _item(entry: LogEntry, secrets: bool) -> str:
    public = entry.for_players
    if not secrets or public == entry.for_gm:
        return f"- {as_text(public)}\n" if public else ""
    told = f" *Players saw:* {as_text(public)}" if public else ""
    return f"- **Secret:** {as_text(entry.for_gm)}{told}\n"
