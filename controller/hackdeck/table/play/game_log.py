"""The game's log, which each step adds to, and which keeps rolls that were taken back."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from hackdeck.rules.events import Account, Event
from hackdeck.table.saves.game_file import GameFile, LogEntry, Rolled, StepLog

RECENT = 12


def entries(events: Sequence[Event], number: int, target: str, later: bool) -> list[LogEntry]:
    """Return the log of a step in round `number`, with its main rolls marked for the panel."""
    log = [LogEntry.of(event, number, later) for event in events]
    rolls = {at: e for at, e in enumerate(events) if e.players and e.players.working}
    decided = [at for at, event in rolls.items() if event.decided]
    for at in decided[:1] or [at for at, event in rolls.items() if event.item] or [*rolls][:1]:
        event, told = rolls[at], rolls[at].players or Account()
        dice = (event.in_short, event.symbols or ())
        rolled = Rolled(told.who, event.item, *dice, told.outcome, event.cue, target)
        log[at] = structs.replace(log[at], rolled=rolled)
    return log


def last_rolls(log: Iterable[LogEntry]) -> tuple[Rolled, ...]:
    return tuple(entry.rolled for entry in log if entry.rolled and not entry.undone)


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
