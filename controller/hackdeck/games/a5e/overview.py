"""What players see of a hack, and the moves and fixes that the deck suggests."""

from hackdeck.api import MOST_DICE, Gauge, Overview, Scene, Suggestion, count, faces_for, slug
from hackdeck.games.a5e.hacks import ACCESS, engaged, hack_here, panel_shut, status
from hackdeck.games.a5e.lockouts import bars, is_barred
from hackdeck.games.a5e.maneuvers import known
from hackdeck.games.a5e.records import DEVICE, TRACES_TO_LOCATE, Ended, Hack, Hacker, Target


def overview(scene: Scene) -> Overview:
    target = scene.target(Target)
    if hack := hack_here(scene):
        return _inside(scene, hack)
    if status(scene) == "locked-out":
        locked = Gauge("Locked out", "word", text="LOCKED", danger=True)
        return Overview("Locked out", (locked,), go=_retry(scene, scene.hacker(Hacker), target))
    if not DEVICE.get(scene).powered:
        return Overview("No power", (Gauge("No power", "word", text="OFF"),))
    dc = Gauge("DC", "word", text="?") if target.secret else Gauge("DC", "number", target.dc)
    if panel_shut(scene):
        return Overview("Panel shut", (dc,), go=Suggestion("Open panel", "open-panel"))
    if other := scene.find(Target, engaged(scene, scene.hacker(Hacker)) or 0):
        switch = Suggestion(f"Leave {other.name}, hack", "switch-hack", {"access": "terminal"})
        return Overview("Busy elsewhere", (dc,), go=switch)
    return Overview("Ready", (dc,), go=Suggestion("Hack", "hack", {"access": "terminal"}))


def _retry(scene: Scene, hacker: Hacker, target: Target) -> Suggestion | None:
    """Suggest another try to a locked-out hacker who has changed tools, if a way in is open."""
    tried = any(tools == slug(hacker.tools) for tools, _ in bars(scene, hacker, target))
    if tried or engaged(scene, hacker) or not DEVICE.get(scene).powered:
        return None
    for access in ("network",) if panel_shut(scene) else ACCESS:
        if not is_barred(scene, hacker, target, access):
            return Suggestion("Hack", "hack", {"access": access})
    return None


def _inside(scene: Scene, hack: Hack) -> Overview:
    gauges = [
        Gauge("Full control", "word", text="INSIDE")
        if hack.pool is None
        else Gauge(
            "Pool", "dice", hack.pool, danger=hack.pool == 1, faces=faces_for(hack.pool, hack.faces)
        )
    ]
    if hack.traces:
        gauges.append(Gauge("Traces", "marks", hack.traces, TRACES_TO_LOCATE, danger=hack.located))
    progress = (
        f"{move.name} {hack.progress.count(move.name)}/{move.successes}"
        for move in (known(scene).values() if hack.progress else ())
        if move.name in hack.progress
    )
    return Overview("Hacking", tuple(gauges), (*hack.effects, *progress))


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
