"""A hacker's ghosts (false identities), and the money in each ghost's account and their own."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from hackdeck.api import RecordKey, Scene, record, timers
from hackdeck.games.swn.records import Hacker

OWN = 0  # the account in the hacker's real name; a ghost's goes by the ghost's number
PERMANENT = "permanent"
# The kinds of timer that a hacker owns, with the words that follow the hacker's name in each.
TIMERS = {"joss": "joss", "seizure": "seizure", "revert": "may revert"}


@dataclass(frozen=True)
class Ghost:
    number: int
    level: int
    flawed: bool = False  # the GM's secret
    dead: bool = False
    reverts: bool = False  # the GM's secret: it will come back from its latest seizure


@record("identities")
class Identities:
    """A hacker's ghosts, and the number of the one in use. Its key is the hacker."""

    ghosts: tuple[Ghost, ...] = ()
    worn: int = OWN


@dataclass(frozen=True)
class Lot:
    """Credits from one theft. While the theft has a timer they are joss, which will vanish."""

    theft: int
    account: int
    seller: str  # who has them now, if they were spent
    amount: int


@record("purse")
class Money:
    """All the money that a hacker has stolen. Its key is the hacker."""

    lots: tuple[Lot, ...] = ()
    thefts: int = 0
    permanent: bool = False  # the latest theft will never vanish


def ghosts_of(scene: Scene, hacker: Hacker) -> tuple[Ghost, ...]:
    return scene.get(Identities, hacker.id).ghosts


def in_use(scene: Scene, hacker: Hacker) -> Ghost | None:
    """The ghost that the hacker goes by now."""
    number = scene.get(Identities, hacker.id).worn
    return ghosts_of(scene, hacker)[number - 1] if number else None


def living(scene: Scene, hacker: Hacker) -> Ghost | None:
    ghost = in_use(scene, hacker)
    return None if ghost is None or ghost.dead else ghost


def go_by(scene: Scene, hacker: Hacker, number: int) -> None:
    scene.update(Identities, hacker.id, worn=number)


def add_ghost(scene: Scene, hacker: Hacker, level: int, flawed: bool = False) -> Ghost:
    older = ghosts_of(scene, hacker)
    ghost = Ghost(len(older) + 1, level, flawed)
    scene.put(Identities((*older, ghost), ghost.number), hacker.id)
    return ghost


def alter(scene: Scene, hacker: Hacker, number: int, **values: Any) -> None:
    old = ghosts_of(scene, hacker)
    ghosts = (replace(one, **values) if one.number == number else one for one in old)
    scene.update(Identities, hacker.id, ghosts=tuple(ghosts))


def timer_key(hacker: Hacker, kind: str, number: int) -> RecordKey:
    """Return the key of one of the TIMERS. `number` is that of its theft or its ghost."""
    return (kind, hacker.id, str(number))


def timer_name(hacker: Hacker, kind: str) -> str:
    return f"{hacker.name} {TIMERS[kind]}"


def joss_key(hacker: Hacker, theft: int) -> RecordKey:
    return timer_key(hacker, "joss", theft)


def joss_left(scene: Scene, hacker: Hacker, theft: int) -> int:
    return timers.left(scene, joss_key(hacker, theft))


def lots(scene: Scene, hacker: Hacker) -> tuple[Lot, ...]:
    return scene.get(Money, hacker.id).lots


def _keep(scene: Scene, hacker: Hacker, kept: Iterable[Lot]) -> None:
    sums: Counter[Lot] = Counter()
    for lot in kept:
        sums[replace(lot, amount=0)] += lot.amount
    merged = tuple(replace(lot, amount=amount) for lot, amount in sums.items() if amount)
    scene.update(Money, hacker.id, lots=merged)


def in_reach(scene: Scene, hacker: Hacker) -> list[Lot]:
    dead = {ghost.number for ghost in ghosts_of(scene, hacker) if ghost.dead}
    return [lot for lot in lots(scene, hacker) if not lot.seller and lot.account not in dead]


def total(some: Iterable[Lot]) -> int:
    return sum(lot.amount for lot in some)


def balance(scene: Scene, hacker: Hacker, account: int) -> int:
    return total(lot for lot in in_reach(scene, hacker) if lot.account == account)


def pay_in(scene: Scene, hacker: Hacker, more: Iterable[Lot]) -> None:
    _keep(scene, hacker, (*lots(scene, hacker), *more))


def draw(scene: Scene, hacker: Hacker, amount: int, account: int | None = None) -> list[Lot]:
    """Take credits from one account or from any, starting with those that will vanish soonest."""
    drawn = []
    sources = (lot for lot in in_reach(scene, hacker) if account in (None, lot.account))
    for lot in sorted(sources, key=lambda lot: joss_left(scene, hacker, lot.theft) or float("inf")):
        drawn.append(replace(lot, amount=min(amount, lot.amount)))
        amount -= drawn[-1].amount
    pay_in(scene, hacker, (replace(lot, amount=-lot.amount) for lot in drawn))
    return drawn


def confiscate(scene: Scene, hacker: Hacker, account: int) -> None:
    before = lots(scene, hacker)
    kept = [lot for lot in before if lot.seller or lot.account != account]
    _keep(scene, hacker, kept)
    for theft in {lot.theft for lot in before} - {lot.theft for lot in kept}:
        timers.stop(scene, joss_key(hacker, theft))


def latest_joss(scene: Scene) -> int | str:
    hacker = scene.hacker(Hacker)
    money = scene.get(Money, hacker.id)
    return PERMANENT if money.permanent else joss_left(scene, hacker, money.thefts)


def date_theft(scene: Scene, hacker: Hacker, theft: int, lasts: int | str) -> None:
    """Make `theft` the latest, lasting so many seconds or for good."""
    scene.update(Money, hacker.id, thefts=theft, permanent=lasts == PERMANENT)
    if isinstance(lasts, str):
        timers.stop(scene, joss_key(hacker, theft))
    elif lasts:
        timers.set_left(scene, joss_key(hacker, theft), timer_name(hacker, "joss"), lasts)
    else:
        vanish(scene, hacker, theft)


def vanish(scene: Scene, hacker: Hacker, theft: int) -> None:
    """The bank corrects a theft, wherever its credits have gone."""
    timers.stop(scene, joss_key(hacker, theft))
    if held := total(lot for lot in in_reach(scene, hacker) if lot.theft == theft):
        text = f"{held:,} credits of {hacker.name}'s joss vanish"
        scene.say(text, cue="time-up", banner="JOSS GONE")
    for lot in lots(scene, hacker):
        if lot.theft == theft and lot.seller:
            _tell_seller(scene, hacker, lot)
    _keep(scene, hacker, (lot for lot in lots(scene, hacker) if lot.theft != theft))


def _tell_seller(scene: Scene, hacker: Hacker, lot: Lot) -> None:
    buyer = f"{hacker.name}'s {f'ghost {lot.account}' if lot.account else 'real name'}"
    if lot.seller == "corp":
        scene.say(f"A corp loses {lot.amount:,} credits of joss, and may flag {buyer}", cue="alarm")
    else:
        scene.say(f"A seller loses {lot.amount:,} credits of joss, and complains of {buyer}")
