"""Recording the lines that a test plays, so that a failure can say how to reproduce it."""

import logging
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from hackdeck.rules import registry
from hackdeck.rules.parser import Command
from hackdeck.table.session import Reply, Session
from hackdeck_sim.deck import Deck


class RecordedSession(Session):
    """A session with no panel, which is much quicker than a whole deck."""

    def __init__(self, seed: int, folder: Path | None = None) -> None:
        self.first_seed = seed
        self.played: list[str] = []
        super().__init__(folder, seed)

    def run(self, line: str | Command, **options: bool) -> Reply:
        self.played.append(str(line))
        return super().run(line, **options)

    def let_pass(self, seconds: float) -> None:
        if seconds:
            self.played.append(f"wait {seconds}s")
        self.pass_time(seconds)


class RecordedDeck(Deck):
    def __init__(self, seed: int, **options: Any) -> None:
        self.first_seed = seed
        self.played: list[str] = []
        super().__init__(seed, **options)

    def run(self, line: str) -> Reply:
        self.played.append(line)
        return super().run(line)

    def let_pass(self, seconds: float) -> None:
        self.played.append(f"wait {seconds}s")
        self.wait(seconds)


class _FirstComplaint(logging.Handler):
    """The deck logs a bug and plays on, so this keeps a report of how things stood just then."""

    def __init__(self, games: tuple[RecordedSession | RecordedDeck, ...]) -> None:
        super().__init__(logging.WARNING)
        self.games, self.report = games, ""

    def emit(self, record: logging.LogRecord) -> None:
        if record.name != registry.log.name:  # which warns of other games that are broken
            self.complain(self.format(record))

    def complain(self, fault: str) -> None:
        scripts = (
            f"To reproduce{f' game {number}' * (len(self.games) > 1)}, give these lines to"
            f" `hackdeck play --seed {game.first_seed}`:\n"
            + "".join(f"    {line}\n" for line in game.played)
            for number, game in enumerate(self.games, 1)
        )
        self.report = self.report or "\n".join((f"{fault}\n", *scripts))


@contextmanager
def reported(*games: RecordedSession | RecordedDeck) -> Iterator[None]:
    """Fail on the first fault that is raised or logged, with the lines that led to it."""
    first = _FirstComplaint(games)
    logging.getLogger().addHandler(first)
    try:
        yield
    except Exception as error:
        explained = isinstance(error, AssertionError) and str(error).partition("\nassert ")[0]
        first.complain(explained or traceback.format_exc())
    finally:
        logging.getLogger().removeHandler(first)
    if first.report:
        raise pytest.fail.Exception(first.report, pytrace=False) from None


def require_same(one: Any, other: Any, fault: str) -> None:
    """Fail with `fault` and the parts that differ, unless the two are equal."""
    if one != other:
        raise AssertionError("\n  ".join((fault, *list(_differences(one, other, ""))[:5])))


def _differences(one: Any, other: Any, where: str) -> Iterator[str]:
    mine, theirs = _parts(one), _parts(other)
    if mine is None or theirs is None:
        yield f"{where.lstrip('.')}: {one!r:.300} against {other!r:.300}"
        return
    for key in {**mine, **theirs}:
        if mine.get(key) != theirs.get(key):
            name = getattr(key, "__name__", key)
            yield from _differences(mine.get(key), theirs.get(key), f"{where}.{name}")


def _parts(value: Any) -> Mapping[Any, Any] | None:
    for listing in ("_fields", "__struct_fields__", "__dataclass_fields__"):
        if hasattr(value, listing):
            return {name: getattr(value, name) for name in getattr(value, listing)}
    if isinstance(value, list | tuple) and not all(isinstance(v, int | str) for v in value):
        return dict(enumerate(value))
    return value if isinstance(value, Mapping) else None


def lines_of(script: str) -> list[str]:
    """The lines of a script in which a semicolon also ends a line."""
    return [line.strip() for line in script.replace("\n", ";").split(";") if line.strip()]
