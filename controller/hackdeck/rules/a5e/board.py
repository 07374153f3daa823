"""What the table sees of a hack."""

from hackdeck.rules.a5e.hacks import engaged, hack_here, panel_shut, status
from hackdeck.rules.a5e.maneuvers import known
from hackdeck.rules.a5e.sheets import TRACES_TO_LOCATE, Device, Hack, Hacker, Target
from hackdeck.rules.game import Board, Gauge, Suggestion
from hackdeck.rules.scene import Scene
from hackdeck.rules.words import count


def board(scene: Scene) -> Board:
    target = scene.target(Target)
    if hack := hack_here(scene):
        return _inside(scene, hack)
    if status(scene) == "locked-out":
        return Board("Locked out", (Gauge("Locked out", "word", text="LOCKED", danger=True),))
    if not scene.get(Device, target.id).powered:
        return Board("No power", (Gauge("No power", "word", text="OFF"),))
    dc = Gauge("DC", "word", text="?") if target.secret else Gauge("DC", "number", target.dc)
    if engaged(scene, scene.hacker(Hacker)):
        return Board("Busy elsewhere", (dc,))
    if panel_shut(scene, target):
        return Board("Panel shut", (dc,), go=Suggestion("Open panel", "open-panel"))
    return Board("Ready", (dc,), go=Suggestion("Hack", "hack", {"access": "terminal"}))


def _inside(scene: Scene, hack: Hack) -> Board:
    gauges = [
        Gauge("No pool", "word", text="IN")
        if hack.pool is None
        else Gauge("Pool", "dice", hack.pool, danger=hack.pool == 1)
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
    hack = hack_here(scene)
    if hack and hack.pool:
        return [
            Suggestion("Add a die", "set", {"pool": str(hack.pool + 1)}),
            Suggestion("Remove a die", "set", {"pool": str(hack.pool - 1)}),
        ]
    if status(scene) != "locked-out":
        return []
    back_in = Suggestion("Back in, one die", "set", {"pool": "1"})
    return [Suggestion("Lift the lockout", "set", {"status": "idle"})] + (
        [back_in] if scene.target(Target).contested else []
    )
