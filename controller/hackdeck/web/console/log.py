"""The log for the console, read a page at a time so that no length of game holds the deck up."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, Self

from msgspec import json

from hackdeck.rules.registry import title_of
from hackdeck.table.saves.database import SaveError
from hackdeck.table.saves.game_file import UNREADABLE, LogEntry
from hackdeck.table.session import Session

Call = Callable[[Callable[[Session], Any]], Awaitable[Any]]
PAGE = 50  # steps on the page at a time
BATCH = 100  # steps of a download for each turn of the daemon's loop
_LINES = json.Decoder(list[LogEntry])
# What Markdown and its usual dialects read as markup: anywhere, at a line's start, and as links.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>&~|$#@^{}]|^[-+=]|(?<=\d)[.)](?=\s|$)|[:.](?=[^\s\d])|(?<=www)\.", re.I
)


class LogLine(NamedTuple):
    round: int
    text: str
    secret: bool  # players were told nothing, or less
    told: str | None  # the less

    @classmethod
    def of(cls, number: int, text: str, public: str | None) -> Self:
        return cls(number, text, public != text, None if public == text else public)


def _marked(lines: Iterable[LogEntry]) -> list[LogLine]:
    return [LogLine.of(line.round, line.for_gm, line.for_players) for line in lines]


def latest(session: Session) -> list[LogLine]:
    return _marked(session.history.file.last_lines(1))


def page(session: Session, before: int | None) -> dict[str, Any]:
    """The steps before step `before`, newest first. `older` is the next page's `before`."""
    head = session.history.file.header.head
    last = head if before is None else min(head, before - 1)
    first = max(0, last - PAGE + 1)
    try:
        steps = [
            _marked(_LINES.decode(log)) for log in reversed(session.history.file.logs(first, last))
        ]
    except SaveError:
        steps = [[LogLine.of(0, UNREADABLE, UNREADABLE)]]
    return {"steps": [[line._asdict() for line in step] for step in steps], "older": first or None}


def as_text(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))


class _Opening(NamedTuple):
    number: int
    title: str
    head: int


def _opening(session: Session) -> _Opening:
    header = session.history.file.header
    return _Opening(session.number, header.title or title_of(header.game), header.head)


def _batch(game: _Opening, first: int, session: Session) -> list[bytes] | None:
    same = session.number == game.number
    return session.history.file.logs(first, min(game.head, first + BATCH - 1)) if same else None


async def markdown(call: Call, secrets: bool) -> AsyncIterator[str]:
    """The whole log. The daemon's loop only fetches rows; they are read and written out here."""
    game = await call(_opening)
    yield f"# {as_text(game.title)}\n"
    now = None
    try:
        for first in range(0, game.head + 1, BATCH):
            if (logs := await call(partial(_batch, game, first))) is None:
                yield "\n**The log is cut short here: another game was opened.**\n"
                return
            written = []
            for line in (line for log in logs for line in _LINES.decode(log)):
                if item := _item(line, secrets):
                    written += [f"\n## Round {line.round}\n\n"] * (line.round != now) + [item]
                    now = line.round
            yield "".join(written)
    except SaveError as why:
        yield f"\n**The log is cut short here:** {as_text(str(why))}\n"


def _item(line: LogEntry, secrets: bool) -> str:
    public = line.for_players
    if not secrets or public == line.for_gm:
        return f"- {as_text(public)}\n" if public else ""
    told = f" *Players saw:* {as_text(public)}" if public else ""
    return f"- **Secret:** {as_text(line.for_gm)}{told}\n"
