"""The facts of a hack, and how the GM overrules each."""

from dataclasses import replace

from hackdeck.api import Choice, Fact, Flag, Kind, Number, Scene, Seconds
from hackdeck.games.swn import accounts, control, ghosts, systems
from hackdeck.games.swn.accounts import OWN, PERMANENT, Lot, Purse
from hackdeck.games.swn.checks import LastCheck, has_reroll, set_reroll
from hackdeck.games.swn.money import MOST_CREDITS
from hackdeck.games.swn.records import Hacker, Target
from hackdeck.games.swn.systems import MOST_SHUNTS, Traced, system


def _pair(scene: Scene) -> tuple[Hacker, Target]:
    return scene.hacker(Hacker), scene.target(Target)


def _ids(scene: Scene) -> tuple[int, int]:
    return scene.hacker(Hacker).id, scene.target(Target).id


def _of_system(name: str, kind: Kind) -> Fact:
    return Fact(
        name,
        kind,
        lambda scene: getattr(system(scene, scene.target(Target)), name),
        lambda scene, value: systems.change(scene, scene.target(Target), **{name: value}),
    )


def _ghost(scene: Scene) -> str | None:
    if not (ghost := accounts.worn(scene, scene.hacker(Hacker))):
        return None
    return "dead" if ghost.dead else "flawed" if ghost.flawed else "sound"


def _some_ghost(scene: Scene, hacker: Hacker) -> accounts.Ghost:
    return accounts.worn(scene, hacker) or accounts.add_ghost(scene, hacker, 1)


def _set_ghost(scene: Scene, new: str) -> None:
    hacker = scene.hacker(Hacker)
    if new == "none":
        accounts.wear(scene, hacker, OWN)
        return
    ghost = _some_ghost(scene, hacker)
    if new != "dead":
        accounts.alter(scene, hacker, ghost.number, flawed=new == "flawed")
        if ghost.dead:
            ghosts.revive(scene, hacker, ghost.number)
    elif not ghost.dead:
        ghosts.kill(scene, hacker, ghost, "it is found out")


def _ghost_level(scene: Scene) -> int:
    ghost = accounts.worn(scene, scene.hacker(Hacker))
    return ghost.level if ghost else 0


def _set_ghost_level(scene: Scene, level: int) -> None:
    hacker = scene.hacker(Hacker)
    if level:
        accounts.alter(scene, hacker, _some_ghost(scene, hacker).number, level=level)
        ghosts.audit(scene, hacker)
    else:
        accounts.wear(scene, hacker, OWN)


def _reverts(scene: Scene) -> bool:
    ghost = accounts.worn(scene, scene.hacker(Hacker))
    return bool(ghost and ghost.reverts)


def _set_reverts(scene: Scene, reverts: bool) -> None:
    hacker = scene.hacker(Hacker)
    if reverts != _reverts(scene):
        accounts.alter(scene, hacker, _some_ghost(scene, hacker).number, reverts=reverts)


def _credits(scene: Scene) -> int:
    return accounts.total(accounts.in_reach(scene, scene.hacker(Hacker)))


def _set_credits(scene: Scene, amount: int) -> None:
    hacker, more = scene.hacker(Hacker), amount - _credits(scene)
    if more < 0:
        accounts.draw(scene, hacker, -more)
        return
    ghost = accounts.living(scene, hacker)
    account = ghost.number if ghost and ghosts.can_hold(scene, hacker, ghost, more) else OWN
    accounts.pay_in(scene, hacker, [Lot(0, account, "", more)])


def _set_joss(scene: Scene, lasts: int | str) -> None:
    hacker = scene.hacker(Hacker)
    accounts.date_theft(scene, hacker, scene.get(Purse, hacker.id).thefts or 1, lasts)


def _set_protocols(scene: Scene, known: bool) -> None:
    hacker, target = _pair(scene)
    systems.set_protocols(scene, hacker, target, known)
    if not known:
        scene.put(replace(target, foreign=True), target.id)
        scene.put(replace(hacker, focus=min(hacker.focus, 1)), hacker.id)


def _set_reroll(scene: Scene, ready: bool) -> None:
    hacker = scene.hacker(Hacker)
    scene.put(replace(hacker, expert=hacker.expert or ready), hacker.id)
    set_reroll(scene, hacker, ready)


FACTS = (
    _of_system("alarmed", Flag())._replace(
        set=lambda scene, alarmed: systems.set_alarmed(scene, scene.target(Target), alarmed)
    ),
    Fact(
        "control",
        Seconds(control.HELD),
        lambda scene: control.latest_left(scene, *_pair(scene)),
        lambda scene, left: control.set_latest(scene, *_pair(scene), left),
    ),
    Fact(
        "traced",
        Flag(),
        lambda scene: scene.get(Traced, *_ids(scene)).traced,
        lambda scene, traced: scene.put(Traced(traced), *_ids(scene)),
    ),
    _of_system("shunts", Number(0, MOST_SHUNTS))._replace(
        set=lambda scene, placed: control.set_shunts(scene, scene.target(Target), placed)
    ),
    Fact(
        "repeats",
        Number(0, 99),
        lambda scene: systems.repeats(scene, scene.target(Target)),
        lambda scene, many: systems.set_repeats(scene, scene.target(Target), many),
    ),
    Fact("ghost", Choice(("sound", "flawed", "dead", "none")), _ghost, _set_ghost, secret=True),
    Fact("ghost-level", Number(0, 3), _ghost_level, _set_ghost_level),
    Fact("reverts", Flag(), _reverts, _set_reverts, secret=True),
    Fact("credits", Number(0, MOST_CREDITS), _credits, _set_credits),
    Fact(
        "joss",
        Seconds(PERMANENT),
        lambda scene: accounts.latest_joss(scene, scene.hacker(Hacker)),
        _set_joss,
    ),
    Fact("protocols", Flag(), lambda s: systems.knows_protocols(s, *_pair(s)), _set_protocols),
    Fact("reroll", Flag(), lambda scene: has_reroll(scene, scene.hacker(Hacker)), _set_reroll),
    _of_system("sabotaged", Number(0, 99)),
    Fact(
        "difficulty",
        Number(-10, 200),
        lambda scene: scene.get(LastCheck).difficulty,
        lambda scene, difficulty: scene.put(LastCheck(difficulty)),
        secret=True,
    ),
)
