"""Resuming, undoing and reading the log of a short game and of a very long one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from bench.measure import Figures, cpu, ms, scratch
from hackdeck.table.session import Session
from hackdeck.web.console.log import page

SETTING = (
    "game a5e",
    "hacker Wren bonus=5",
    "target Door preset=warehouse-door",
    "pool Air size=6",
)
LINES = ("pool Air size=6", "end-round", "timer Bomb length=1h", "extend Bomb by=5s")
LENGTHS = (100, 100_000)


def _fill(folder: Path, actions: int) -> None:
    session = Session(folder, 1)
    for line in SETTING:
        session.run(line)
    while (head := session.history.file.header.head) < actions:
        assert session.run(LINES[(head + 1) % len(LINES)])["ok"]
    session.close()


def _times(folder: Path) -> dict[str, float]:
    tables: list[Session] = []
    resume = cpu(lambda: tables.append(Session(folder)))
    session = tables[0]
    works: dict[str, Callable[[], object]] = {
        line: partial(session.run, line) for line in ("undo", "redo", "log")
    }
    works["a page of the console's log"] = lambda: page(session, None)
    times = {"resume": resume} | {name: cpu(work) for name, work in works.items()}
    session.close()
    return times


def run() -> Figures:
    with scratch() as short, scratch() as long:
        for folder, actions in zip((short, long), LENGTHS, strict=True):
            _fill(folder, actions)
        rounds = [(_times(short), _times(long)) for _ in range(41)]
        for name in rounds[0][0]:
            few, many = (median(pair[side][name] for pair in rounds) for side in (0, 1))
            yield name, f"{ms(few)} after 100, {ms(many)} after 100,000 ({many / few:.2f}x)"
