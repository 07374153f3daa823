"""The game's log, which each step adds to, and which keeps rolls that were taken back."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from hackdeck.table.saves.game_file import GameFile, LogEntry, StepLog

RECENT = 12


def extended(file: GameFile, entries: Sequence[LogEntry]) -> list[StepLog]:
    """Return the steps to save so that `entries` follow the last step that is done."""
    if not entries:
        return []
    return [StepLog(file.header.head, [*file.log(file.header.head), *entries])]


def of_undone_steps(file: GameFile) -> list[LogEntry]:
    """Return what the log keeps of the steps that could be redone, when a new one replaces them."""
    numbers = range(file.header.head + 1, file.header.top + 1)
    return [entry for number in numbers for entry in marked_undone(file.log(number))]


def marked_undone(log: Sequence[LogEntry]) -> list[LogEntry]:
    """Return what the log keeps of a move that was taken back, with no sign of a secret roll."""
    own, older = [e for e in log if not e.undone], [e for e in log if e.undone]
    if not (decisive := [entry for entry in own if entry.decisive]):
        return older
    seen = any(entry.public for entry in decisive)
    hidden = (e if seen and not e.reveals else structs.replace(e, public=None) for e in own)
    return [structs.replace(entry, later=True, undone=True) for entry in hidden] + older


def recent(before: Sequence[str], entries: Iterable[LogEntry]) -> list[str]:
    """Return the last few things that players were told, in brief."""
    told = (
        entry.brief or entry.for_players for entry in entries if not (entry.undone or entry.lasting)
    )
    return [*before, *filter(None, told)][-RECENT:]
