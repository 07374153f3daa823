"""What the table sees of a hack."""

from hackdeck.rules.a5e.hacks import ACCESS, engaged, hack_here, panel_shut, status
from hackdeck.rules.a5e.lockouts import bars, is_barred
from hackdeck.rules.a5e.maneuvers import known
from hackdeck.rules.a5e.sheets import TRACES_TO_LOCATE, Device, Ended, Hack, Hacker, Target
from hackdeck.rules.game import Board, Gauge, Suggestion
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.countdowns import MOST_DICE, faces_for
from hackdeck.rules.words import count, slug


def board(scene: Scene) -> Board:
    target = scene.target(Target)
    if hack := hack_here(scene):
        return _inside(scene, hack)
    if status(scene) == "locked-out":
        locked = Gauge("Locked out", "word", text="LOCKED", danger=True)
        return Board("Locked out", (locked,), go=_retry(scene, scene.hacker(Hacker), target))
    if not scene.get(Device, target.id).powered:
        return Board("No power", (Gauge("No power", "word", text="OFF"),))
    dc = Gauge("DC", "word", text="?") if target.secret else Gauge("DC", "number", target.dc)
    if engaged(scene, scene.hacker(Hacker)):
        return Board("Busy elsewhere", (dc,))
    if panel_shut(scene, target):
        return Board("Panel shut", (dc,), go=Suggestion("Open panel", "open-panel"))
    return Board("Ready", (dc,), go=Suggestion("Hack", "hack", {"access": "terminal"}))


def _retry(scene: Scene, hacker: Hacker, target: Target) -> Suggestion | None:
    """A locked-out hacker who has taken up other tools means to try again, if there is a way."""
    tried = any(tools == slug(hacker.tools) for tools, _ in bars(scene, hacker, target))
    if tried or engaged(scene, hacker) or not scene.get(Device, target.id).powered:
        return None
    for access in ("network",) if panel_shut(scene, target) else ACCESS:
        if not is_barred(scene, hacker, target, access):
            return Suggestion("Hack", "hack", {"access": access})
    return None


def _inside(scene: Scene, hack: Hack) -> Board:
    gauges = [
        Gauge("No pool", "word", text="IN")
        if hack.pool is None
        else Gauge(
            "Pool", "dice", hack.pool, danger=hack.pool == 1, faces=faces_for(hack.pool, hack.faces)
        )
    ]
    if hack.traces:
        gauges.append(Gauge("Trace", "marks", hack.traces, TRACES_TO_LOCATE, danger=hack.located))
    progress = (
        f"{move.name} {hack.progress.count(move.name)}/{move.successes}"
        for move in (known(scene).values() if hack.progress else ())
        if move.name in hack.progress
    )
    return Board("Hacking", tuple(gauges), (*hack.effects, *progress))


def badge(scene: Scene, hacker: Hacker) -> str | None:
    if hack := scene.find(Hack, hacker.id):
        return count(hack.pool, "die", "dice") if hack.pool else "in"
    return None


def fixes(scene: Scene) -> list[Suggestion]:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    pool = (hack.pool or 0) if (hack := hack_here(scene)) else 0
    locked = status(scene) == "locked-out"
    may_return = locked and not engaged(scene, hacker)
    ended = scene.find(Ended, target.id, hacker.id)
    # Players read these, and may not know yet whether a secret target is contested.
    one_die = target.contested and not (target.secret or (ended and ended.hack.pool))
    offered = (
        (0 < pool < MOST_DICE, "Add a die", {"pool": str(pool + 1)}),
        (pool, "Remove a die", {"pool": str(pool - 1)}),
        (locked, "Lift the lockout", {"status": "idle"}),
        (may_return and one_die, "Back in, one die", {"pool": "1"}),
        (may_return and not one_die, "Back in", {"status": "hacking"}),
    )
    return [
        Suggestion(f"{label}: {hacker.name}", "set", args)
        for wanted, label, args in offered
        if wanted
    ]
