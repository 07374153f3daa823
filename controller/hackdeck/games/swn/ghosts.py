"""False identities: made, bought, used and seized.

Players get the same events, in the same number, from a flawed ghost as from a sound one, and from
either face of a seizure's d6.
"""

from typing import Annotated, NamedTuple

from hackdeck.api import (
    DAY,
    HOUR,
    MONTH,
    WEEK,
    Choice,
    RecordKey,
    Refusal,
    Scene,
    Sum,
    action,
    timers,
)
from hackdeck.games.swn import accounts
from hackdeck.games.swn.accounts import OWN, Ghost, timer_name
from hackdeck.games.swn.checks import BetterOfTwo, LastCheck, skill_check
from hackdeck.games.swn.records import HACKER, Hacker


class Level(NamedTuple):
    seconds: int
    difficulty: int
    price: int


LEVELS = {1: Level(DAY, 7, 500), 2: Level(WEEK, 9, 5_000), 3: Level(MONTH, 12, 50_000)}
_BY_TIME = {"1": "Level 1: a day", "2": "Level 2: a week", "3": "Level 3: a month"}
_BY_PRICE = {str(level): f"Level {level}: {row.price:,}" for level, row in LEVELS.items()}
LEVEL_1_LIMIT = 50_000
FLAWED_MISS = 3
FLAW_SHOWS = 3
REVERTS = 4
GRACE = 2 * HOUR


def _seizure_key(hacker: Hacker, number: int) -> RecordKey:
    return accounts.timer_key(hacker, "seizure", number)


def _revert_key(hacker: Hacker, number: int) -> RecordKey:
    return accounts.timer_key(hacker, "revert", number)


def being_seized(scene: Scene, hacker: Hacker, ghost: Ghost) -> bool:
    return bool(timers.left(scene, _seizure_key(hacker, ghost.number)))


def living_ghost(scene: Scene) -> Ghost:
    hacker = scene.hacker(Hacker)
    if not (ghost := accounts.in_use(scene, hacker)):
        raise Refusal(f"{hacker.name} is using no ghost: make or buy one")
    if ghost.dead:
        raise Refusal(f"{hacker.name}'s ghost is dead: make or buy another")
    return ghost


def may_be_flawed(scene: Scene) -> bool:
    """Does the selected hacker go by a ghost that is alive, or that may come back to life?"""
    hacker = HACKER.get_or_blank(scene)
    if not (ghost := accounts.in_use(scene, hacker)):
        return False
    return not ghost.dead or bool(timers.left(scene, _revert_key(hacker, ghost.number)))


@action("Make a ghost", needs=HACKER.get, more=True)
def make_ghost(scene: Scene, *, level: Annotated[str, Choice(_BY_TIME)]) -> None:
    """Build a false identity with a secret check. A bad miss gives one that only looks sound."""
    hacker, row = scene.hacker(Hacker), LEVELS[int(level)]
    timers.work(scene, row.seconds, f"Making a level {level} ghost")
    scene.put(LastCheck(row.difficulty))
    check = skill_check(hacker, row.difficulty)
    roll = BetterOfTwo(check) if hacker.expert else check
    outcome = scene.roll(roll, f"{hacker.name}'s ghost", secret=True)
    scene.decide(outcome.passed)
    flawed = outcome.margin <= -FLAWED_MISS
    if not (outcome.passed or flawed):
        scene.say(f"{hacker.name}'s new ghost comes to nothing", cue="failure")
        return
    accounts.add_ghost(scene, hacker, int(level), flawed)
    told = f"{hacker.name} makes a level {level} ghost"
    text = f"{told} (secretly flawed)" if flawed else told
    scene.say(text, public=told, cue="success", banner="GHOST READY")


@action("Buy a ghost", needs=HACKER.get, more=True)
def buy_ghost(scene: Scene, *, level: Annotated[str, Choice(_BY_PRICE)]) -> None:
    """Buy a false identity. It is sound, unless the GM then marks it as flawed."""
    hacker, price = scene.hacker(Hacker), LEVELS[int(level)].price
    accounts.add_ghost(scene, hacker, int(level))
    text = f"{hacker.name} buys a level {level} ghost for {price:,} credits"
    scene.say(text, cue="success", banner="GHOST READY")


def survives_use(scene: Scene, hacker: Hacker, ghost: Ghost) -> bool:
    if ghost.flawed and scene.roll(Sum(6), "The ghost's flaw", secret=True) >= FLAW_SHOWS:
        kill(scene, hacker, ghost, "a flaw alerts local security")
        return False
    return True


def use_any_ghost(scene: Scene, hacker: Hacker) -> bool:
    """Use the ghost that the hacker goes by, if any. False if it is dead, or dies of this."""
    ghost = accounts.in_use(scene, hacker)
    return not ghost or (not ghost.dead and survives_use(scene, hacker, ghost))


@action("Use the ghost", needs=living_ghost, secret_odds=may_be_flawed, more=True)
def use_ghost(scene: Scene) -> None:
    """Show the ghost to someone who checks. A flawed one dies on a secret d6 of 3 or more."""
    hacker = scene.hacker(Hacker)
    scene.decide(passes := survives_use(scene, hacker, living_ghost(scene)))
    if passes:
        scene.say(f"{hacker.name}'s ghost is accepted", cue="success")


def _tell_death(scene: Scene, hacker: Hacker, number: int, cause: str) -> None:
    lost = accounts.balance(scene, hacker, number)
    scene.say(f"{hacker.name}'s ghost is dead", cue="alarm", banner="GHOST DEAD")
    scene.add_outcome(f"{cause}, and its {lost:,} credits are taken" if lost else cause)


def kill(scene: Scene, hacker: Hacker, ghost: Ghost, cause: str) -> None:
    """Kill a ghost for good, and confiscate all that its account holds."""
    _tell_death(scene, hacker, ghost.number, cause)
    timers.stop(scene, _seizure_key(hacker, ghost.number))
    accounts.alter(scene, hacker, ghost.number, dead=True, reverts=False)
    accounts.confiscate(scene, hacker, ghost.number)


def revive(scene: Scene, hacker: Hacker, number: int) -> None:
    timers.stop(scene, _revert_key(hacker, number))
    accounts.alter(scene, hacker, number, dead=False, reverts=False)


def can_hold(scene: Scene, hacker: Hacker, ghost: Ghost, more: int = 0) -> bool:
    return ghost.level > 1 or accounts.balance(scene, hacker, ghost.number) + more <= LEVEL_1_LIMIT


def audit(scene: Scene, hacker: Hacker) -> None:
    if (ghost := accounts.living(scene, hacker)) and not can_hold(scene, hacker, ghost):
        kill(scene, hacker, ghost, f"level 1 cannot hold more than {LEVEL_1_LIMIT:,} credits")


def _can_be_seized(scene: Scene) -> None:
    if being_seized(scene, hacker := scene.hacker(Hacker), living_ghost(scene)):
        raise Refusal(f"{hacker.name}'s ghost is being seized already")


@action("Seize the ghost", needs=_can_be_seized, secret_odds=may_be_flawed, side="gm", more=True)
def seize_ghost(scene: Scene) -> None:
    """The authorities take the ghost. Level 3 has two hours' warning, and may come back."""
    hacker, ghost = scene.hacker(Hacker), living_ghost(scene)
    if ghost.level < 3:
        kill(scene, hacker, ghost, "it is seized")
        return
    scene.say(f"{hacker.name}'s ghost is being seized", cue="alarm", banner="GHOST SEIZED")
    scene.add_outcome("two hours to withdraw its credits")
    reverts = scene.roll(Sum(6), "The ghost's self-repair", secret=True) >= REVERTS
    scene.add_outcome("the seizure will revert" if reverts else "the seizure will stand")
    accounts.alter(scene, hacker, ghost.number, reverts=reverts)
    timers.start(scene, _seizure_key(hacker, ghost.number), timer_name(hacker, "seizure"), GRACE)


def seizure_lands(scene: Scene, hacker: Hacker, number: int) -> None:
    """Kill the ghost and freeze its account for a day, whether or not it will then come back."""
    timers.stop(scene, _seizure_key(hacker, number))
    _tell_death(scene, hacker, number, "the seizure goes through")
    accounts.alter(scene, hacker, number, dead=True)
    timers.start(scene, _revert_key(hacker, number), timer_name(hacker, "revert"), DAY)


def day_passes(scene: Scene, hacker: Hacker, number: int) -> None:
    if accounts.ghosts_of(scene, hacker)[number - 1].reverts:
        revive(scene, hacker, number)
        text = f"{hacker.name}'s ghost is back, and the authorities do not know"
        scene.say(text, cue="granted", banner="GHOST BACK")
    else:
        timers.stop(scene, _revert_key(hacker, number))
        accounts.confiscate(scene, hacker, number)
        scene.say(f"{hacker.name}'s ghost stays dead", cue="failure")


def _other_names(scene: Scene) -> dict[str, str]:
    ghosts = accounts.ghosts_of(scene, HACKER.get_or_blank(scene))
    alive = {str(g.number): f"Ghost {g.number}, level {g.level}" for g in ghosts if not g.dead}
    return {**alive, "none": "Real name"}


def _has_had_a_ghost(scene: Scene) -> None:
    if not accounts.ghosts_of(scene, hacker := scene.hacker(Hacker)):
        raise Refusal(f"{hacker.name} has no ghost: make or buy one")


@action("Switch ghost", needs=_has_had_a_ghost, decides=False, more=True)
def switch_ghost(scene: Scene, *, to: Annotated[str, Choice(_other_names)]) -> None:
    """Go by another living ghost, numbered from the oldest, or by none."""
    hacker, number = scene.hacker(Hacker), OWN if to == "none" else int(to)
    name = f"ghost {number}" if number else "their real name"
    if number == scene.get(accounts.Identities, hacker.id).worn:
        raise Refusal(f"{hacker.name} goes by {name} already")
    accounts.go_by(scene, hacker, number)
    scene.say(f"{hacker.name} now goes by {name}")
