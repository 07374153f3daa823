"""Commands sent over the web. Each acts at most once, and only on the game its sender saw."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from hackdeck.rules.parser import LONGEST_LINE, Command
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.words import slug
from hackdeck.table.session import Reply, Session

T = TypeVar("T")
Call = Callable[[Callable[[Session], Any]], Awaitable[Any]]  # runs work on the daemon's loop
REMEMBERED = 256
STALE = "The game has moved on since that was shown, so nothing was done"


class CommandRequest(Struct, frozen=True, forbid_unknown_fields=True):
    line: str | None = None
    verb: str | None = None
    args: dict[str, str] = {}
    words: tuple[str, ...] = ()
    id: Annotated[str, Meta(max_length=100)] | int | None = None
    stamp: str | None = None

    def command(self) -> str | Command:
        if self.verb is None:
            if self.line is None or self.args or self.words:
                raise Refusal('give either "line", or "verb" with its "args" and "words"')
            return self.line
        if self.line is not None:
            raise Refusal('give "line" or "verb", not both')
        parts = (self.verb, *self.args, *self.args.values(), *self.words)
        if sum(len(part) + 1 for part in parts) > LONGEST_LINE:
            raise Refusal(f"the command is past the limit of {LONGEST_LINE} characters")
        args = {slug(name): text for name, text in self.args.items()}
        if len(args) < len(self.args):
            raise Refusal("one of the args is given twice")
        return Command(slug(self.verb), args, self.words)


def read_body(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body.decode("utf-8-sig"), type=kind)
    except (msgspec.DecodeError, UnicodeError) as why:
        wanted = 'a command such as {"line": "end-round"}' if kind is CommandRequest else "right"
        raise Refusal(f"the body is not {wanted}: {why}") from None


class CommandRunner:
    """It runs on the daemon's loop, so that no press comes between the checks and the command."""

    def __init__(self, stamp: Callable[[], str]) -> None:
        self._stamp = stamp
        self._replies: dict[str | int, Reply] = {}

    def run(self, request: CommandRequest, session: Session) -> Reply:
        def work(session: Session) -> Reply:
            try:
                return session.run(request.command(), files=False, typed=request.verb is None)
            except Refusal as why:
                return session.reply(ok=False, error=str(why))

        return self.once(request.id, request.stamp, work, session)

    def once(
        self,
        id_: str | int | None,
        stamp: str | None,
        work: Callable[[Session], Reply],
        session: Session,
    ) -> Reply:
        if id_ in self._replies:
            return self._replies[id_]
        current = stamp in (None, self._stamp())
        reply = work(session) if current else {"ok": False, "error": STALE, "stale": True}
        if id_ is not None:
            self._replies[id_] = reply
            if len(self._replies) > REMEMBERED:
                del self._replies[next(iter(self._replies))]
        return reply
