"""A sensible way to play each shipped scenario, from only what the players can see.

A plan returns its next step: the rows to pick from the `ok` menu, a code, or `GO`.
"""

from collections.abc import Callable
from typing import NamedTuple

from hackdeck.table.player_access import PlayerAccess


class Passcode(NamedTuple):
    name: str
    answer: str


Step = tuple[str, ...]
GO: Step = ()


class Seen:
    """What the players have in front of them, with every file that they have found."""

    def __init__(self, players: PlayerAccess) -> None:
        self.view = view = players.view()
        self._items = {item.gauge.label: item for item in view.items}
        self._texts = " ".join((*map(players.file, view.files), *view.revealed, *players.log(200)))

    def can(self, name: str) -> bool:
        return name in self._items and bool(self._items[name].play)

    def knows(self, *clues: str) -> bool:
        return all(clue in self._texts for clue in clues)

    def room(self, clock: str) -> int:
        """Return the number of segments that a clock has yet to fill."""
        gauge = self._items[clock].gauge
        return gauge.limit - gauge.value

    def minutes(self, timer: str) -> float:
        return next(one.left for one in self.view.timers if one.name == timer) / 60

    def first(self, *names: str) -> Step:
        """Try the first of these checks that is in play, or else press `go`."""
        return next(((name,) for name in names if self.can(name)), GO)


def curtain_call(seen: Seen) -> Step:
    if seen.can("Keypad") and seen.knows("Opens 2 May", "one week later", "Ten days to"):
        return Passcode("Keypad", "2904")
    if seen.can("Red wire") and seen.knows("Wed in red", "never sing the wedding"):
        return ("Red wire",)
    lid = "Pry lid" if seen.room("Tremor") > 2 else "Unscrew lid"
    return seen.first(lid, "Foyer", "Office", "Wardrobe")


def the_well_bell(seen: Seen) -> Step:
    if seen.can("Door word") and seen.knows("last word"):
        return Passcode("Door word", "ECHO")
    if seen.can("Climb"):
        has_light = seen.minutes("Torch") > 9 * seen.room("Daylight")
        last_step = seen.room("Daylight") == 1 and seen.minutes("Torch") > 6
        return ("Climb",) if has_light or last_step else ("Run",)
    belfry = "Snatch him" if seen.room("Wounds") > 2 else "Creep in"
    return seen.first("Slow stair", "Search tombs", belfry)


def cold_storage(seen: Seen) -> Step:
    if seen.can("Heel") and seen.knows("between 316 and 318"):
        return Passcode("Heel", "713")
    if seen.can("Sip file"):
        return ("Sip file",) if seen.room("Trace") > seen.room("Copy") else ("Rip file",)
    login = "Force login" if seen.room("Burn") > 3 else "Spoof login"
    mail = "Dig in mail" if seen.room("Trace") > 3 else "Drop down"
    return seen.first(login, mail, "Drop down", "Hit hound")


def the_quarantine_lock(seen: Seen) -> Step:
    if seen.can("Door pin") and seen.knows("40 beds", "13 staff", "sacked"):
        return Passcode("Door pin", "4012")
    return GO


def pump_house_nine(seen: Seen) -> Step:
    if seen.can("Amount due") and seen.knows("210 years", "3 caps", "Reconnection: 12"):
        return Passcode("Amount due", "642")
    if seen.can("Kick pipe"):
        return ("Kick pipe",) if seen.room("Wounds") > 2 else ("Turn wheel",)
    return GO


def the_bailiffs_due(seen: Seen) -> Step:
    if seen.can("Cell code") and seen.knows("starts 58", "ends 31"):
        return Passcode("Cell code", "5831")
    if seen.view.go.verb == "gather":
        if seen.view.gauges[0].value > 14 and "seen" in seen.view.status:
            return ("Leave",)
        if not seen.knows("Its bays"):
            return ("Gather", "Structure")
        return ("Gather", "Prize hold" if seen.knows("starts 58") else "Brig")
    if seen.can("By the ducts"):
        return ("By the deck",) if seen.room("Boarders") > 2 else ("By the ducts",)
    return seen.first("Burn free") if seen.view.status.startswith("Barred") else GO


def the_impound_ledger(seen: Seen) -> Step:
    if seen.can("Clamp code") and seen.knows("B06 ticket 94 paid"):
        return Passcode("Clamp code", "0694")
    if seen.can("Drift"):
        return ("Drift",) if seen.room("Suspicion") >= seen.room("Orbit") else ("Bolt",)
    return GO


def night_freight(seen: Seen) -> Step:
    if seen.can("Pod number") and seen.knows("60 kg", "odd numbers", "Pod 17: ewe, 61"):
        return Passcode("Pod number", "17")
    if seen.view.go.verb == "hack":
        hard = seen.view.target == "Cold car" and seen.minutes("Border") > 10
        return ("Hack", "Slow trawl" if hard else "Question")
    if seen.can("Uncouple"):
        return ("Uncouple",) if seen.room("Conductor") > 1 else ("Jump",)
    return GO


PLANS: dict[str, Callable[[Seen], Step]] = {
    "Curtain Call": curtain_call,
    "The Well Bell": the_well_bell,
    "Cold Storage": cold_storage,
    "The Quarantine Lock": the_quarantine_lock,
    "Pump House Nine": pump_house_nine,
    "The Bailiff's Due": the_bailiffs_due,
    "The Impound Ledger": the_impound_ledger,
    "Night Freight": night_freight,
}
