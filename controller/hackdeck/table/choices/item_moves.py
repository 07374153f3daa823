"""The moves on items: the usual one for each, its menu, and starting a ready-made kind."""

from collections.abc import Iterator

from hackdeck.rules import timers
from hackdeck.rules.checks_and_files import OwnCheck
from hackdeck.rules.items import Item
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import MOST_DICE, Clock, Code, Pool, Tension, Tracker
from hackdeck.table.choices.moves import END_ROUND, Move, renaming

USUAL_POOL = 6
# Each kind has its label, its verb, the name that a new one gets, and its values.
_READY_MADE = (
    ("Progress clock", "clock", "Clock", {"size": "6"}),
    ("Supply", "pool", "Supply", {"size": "6", "loses": "1", "most": "6", "rolls": "call"}),
    ("Diminishing pool", "pool", "Pool", {"size": "6", "loses": "1-3", "rolls": "call"}),
    ("Usage die", "usage", "Usage", {"die": "8"}),
    ("Tension pool", "tension", "Tension", {"size": "6"}),
    ("Torch", "timer", "Torch", {"length": "1h", "runs": "both"}),
    ("Round timer", "timer", "Rounds", {"length": "1d4 rounds", "runs": "game"}),
)


def ready_made(scene: Scene) -> Iterator[Move]:
    """List a move to start each ready-made kind of tracker or timer."""
    for label, verb, name, args in _READY_MADE:
        yield Move(label, verb, {"name": timers.automatic_name(scene, name), **args})


def is_finished(item: Item) -> bool:
    """Do the players know that nothing more will come of it?"""
    if isinstance(item, Code) and item.opened:
        return True
    return isinstance(item, Tracker) and item.known and item.ended


def playing(item: Item) -> Move | None:
    """Return the move that tries, enters or ticks an item, unless it is finished."""
    named = {"name": item.name}
    if isinstance(item, OwnCheck):
        return Move(f"Try {item.name}", "try", named, fixed=named, decides=True)
    if not isinstance(item, Tracker) or is_finished(item):
        return None
    if item.paused and item.known:
        return Move(f"Resume {item.name}", "resume", named)
    if isinstance(item, Code):
        return Move(f"Enter {item.name}", "enter", named, "form", named)
    return Move(f"{'Tick' if item.rising else 'Roll'} {item.name}", "tick", named)


def usual_move(item: Item) -> Move | None:
    """Return what `go` does while the item is on show. A round rolls all of its pools at once."""
    move = playing(item)
    by_round = isinstance(item, Pool) and item.rolls == "round"
    return END_ROUND if move and move.verb == "tick" and by_round else move


def die_moves(pool: Pool, whose: str = "") -> Iterator[Move]:
    fact = f"pools.{pool.name}"
    if pool.size < MOST_DICE:
        yield Move(f"Add a die{whose}", "set", {fact: str(pool.size + 1)})
    if pool.size:
        yield Move(f"Remove a die{whose}", "set", {fact: str(pool.size - 1)})


def menu(verb: str, item: Item) -> Iterator[Move]:
    """List all that the GM can do to an item that `verb` made."""
    named = {"name": item.name}
    change = Move("Change", verb, opens="form", fixed=named)
    cancel, rename = Move("Cancel it", "cancel", named), renaming(verb, item.name)
    if item.later:
        yield from (Move("Unveil", "unveil", named), change, cancel, rename)
        return
    play = [move for move in [playing(item)] if move and move.verb != "resume"]
    if isinstance(item, Pool):
        full = {"size": str(item.full or item.size or USUAL_POOL)}
        yield from (*die_moves(item), cancel, Move("Fill again", verb, full, "form", named))
        yield from (Move("Size and speed", verb, opens="form", fixed=named), rename, *play)
    else:
        yield from (*play, *_own_moves(item), change, cancel, rename)
    if isinstance(item, Tracker):
        yield Move("Resume", "resume", named) if item.paused else Move("Pause", "pause", named)
        label, hidden = ("Hide from players", "yes") if item.known else ("Show to players", "no")
        yield Move(label, verb, named | {"hidden": hidden})


def _own_moves(item: Item) -> Iterator[Move]:
    named = {"name": item.name}
    if isinstance(item, Clock) and not item.paused:
        if item.filled:
            yield Move("Take one back", "tick", named | {"by": "-1"})
        yield Move("Tick by more", "tick", opens="form", fixed=named | {"roll": "no"})
    if isinstance(item, Tension) and not item.paused:
        yield Move("Roll it as it is", "tick", named | {"roll": "yes"})
    if isinstance(item, Tracker):
        gauge = item.gauge()
        if gauge.value != (start := 0 if item.rising else gauge.limit):
            yield Move("Start again", "set", {f"trackers.{item.name}": str(start)})
