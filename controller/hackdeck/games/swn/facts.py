"""The facts of a hack, and how the GM overrules each."""

from hackdeck.api import Choice, Fact, Flag, Number, Scene, Seconds, Selected
from hackdeck.games.swn import accounts, control, ghosts, systems
from hackdeck.games.swn.accounts import OWN, PERMANENT, Lot, Money
from hackdeck.games.swn.checks import LastCheck, has_reroll, set_reroll
from hackdeck.games.swn.money import MOST_CREDITS
from hackdeck.games.swn.records import HACKER, TARGET, Hacker
from hackdeck.games.swn.systems import MOST_SHUNTS, SYSTEM, TRACED, repeats, set_repeats


def _ghost(scene: Scene) -> str | None:
    if not (ghost := accounts.in_use(scene, scene.hacker(Hacker))):
        return None
    return "dead" if ghost.dead else "flawed" if ghost.flawed else "sound"


def _some_ghost(scene: Scene, hacker: Hacker) -> accounts.Ghost:
    return accounts.in_use(scene, hacker) or accounts.add_ghost(scene, hacker, 1)


def _set_ghost(scene: Scene, new: str) -> None:
    hacker = scene.hacker(Hacker)
    if new == "none":
        accounts.go_by(scene, hacker, OWN)
        return
    ghost = _some_ghost(scene, hacker)
    if new != "dead":
        accounts.alter(scene, hacker, ghost.number, flawed=new == "flawed")
        if ghost.dead:
            ghosts.revive(scene, hacker, ghost.number)
    elif not ghost.dead:
        ghosts.kill(scene, hacker, ghost, "it is found out")


def _ghost_level(scene: Scene) -> int:
    ghost = accounts.in_use(scene, scene.hacker(Hacker))
    return ghost.level if ghost else 0


def _set_ghost_level(scene: Scene, level: int) -> None:
    hacker = scene.hacker(Hacker)
    if level:
        accounts.alter(scene, hacker, _some_ghost(scene, hacker).number, level=level)
        ghosts.audit(scene, hacker)
    else:
        accounts.go_by(scene, hacker, OWN)


def _reverts(scene: Scene) -> bool:
    ghost = accounts.in_use(scene, scene.hacker(Hacker))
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
    accounts.date_theft(scene, hacker, scene.get(Money, hacker.id).thefts or 1, lasts)


def _set_protocols(scene: Scene, known: bool) -> None:
    systems.set_protocols(scene, known)
    if not known:
        TARGET.update(scene, foreign=True)
        HACKER.update(scene, focus=min(HACKER.get(scene).focus, 1))


def _set_reroll(scene: Scene, ready: bool) -> None:
    hacker = scene.hacker(Hacker)
    HACKER.update(scene, expert=hacker.expert or ready)
    set_reroll(scene, hacker, ready)


FACTS = (
    SYSTEM.fact("alarmed", Flag(), set=systems.set_alarmed),
    Fact("control", Seconds(control.HELD), control.latest_left, control.set_latest),
    TRACED.fact("traced", Flag()),
    SYSTEM.fact("shunts", Number(0, MOST_SHUNTS), set=control.set_shunts),
    Fact("repeats", Number(0, 99), lambda s: repeats(s, TARGET.get(s)), set_repeats),
    Fact("ghost", Choice(("sound", "flawed", "dead", "none")), _ghost, _set_ghost, secret=True),
    Fact("ghost-level", Number(0, 3), _ghost_level, _set_ghost_level),
    Fact("reverts", Flag(), _reverts, _set_reverts, secret=True),
    Fact("credits", Number(0, MOST_CREDITS), _credits, _set_credits),
    Fact("joss", Seconds(PERMANENT), accounts.latest_joss, _set_joss),
    Fact("protocols", Flag(), systems.knows_protocols, _set_protocols),
    Fact("reroll", Flag(), has_reroll, _set_reroll),
    SYSTEM.fact("sabotaged", Number(0, 99)),
    Selected(LastCheck).fact("difficulty", Number(-10, 200), secret=True),
)
