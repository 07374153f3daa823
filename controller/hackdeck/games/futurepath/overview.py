"""What players see of a hack, and the move that the deck suggests."""

from collections.abc import Iterator

from hackdeck.api import Focus, Gauge, Overview, Scene, Suggestion, timers, titled
from hackdeck.games.futurepath.gathering import captain_guard
from hackdeck.games.futurepath.hacks import busy_shipmate, engaged
from hackdeck.games.futurepath.records import HACK, SHIP, Hack, Hacker, Outage, Stay, Target
from hackdeck.games.futurepath.sabotage import capacitor_is_blown
from hackdeck.games.futurepath.tables import MOST_EDGES

NOTE_WIDTH = 24


def overview(scene: Scene) -> Overview:
    hack, aware = HACK.get(scene), SHIP.get(scene).aware
    gauges = [_dc(scene.target(Target), hack, aware)]
    if hack.disadvantage or aware:
        danger = hack.disadvantage >= MOST_EDGES - 1
        gauges.append(Gauge("Disadvantage", "marks", hack.disadvantage, MOST_EDGES, danger=danger))
    notes = (*_effects(scene), *(_standing(hack, hack.stay, aware) if hack.stay else ()))
    status = f"{titled(hack.status)}{', detected' if aware else ''}"
    return Overview(status, tuple(gauges), notes, _next_move(scene, hack, aware))


def _dc(target: Target, hack: Hack, aware: bool) -> Gauge:
    if hack.status == "barred":
        return Gauge("Access", "word", text="BARRED", danger=True)
    if not hack.stay:
        hidden = Gauge("Access DC", "word", text="?")
        return hidden if target.secret else Gauge("Access DC", "number", target.access_dc)
    if target.secret:  # the rest of the pressure would tell how far a check fell short
        rise = min(hack.stay.from_rounds, hack.pressure)
        return Gauge("DC inside", "word", text=f"?+{rise}" if rise else "?", danger=aware)
    return Gauge("DC inside", "number", target.inner_dc + hack.pressure, danger=aware)


def _note(name: str, tail: str) -> str:
    return f"{name[: NOTE_WIDTH - len(tail) - 1]} {tail}"


def _effects(scene: Scene) -> Iterator[str]:
    target = scene.target(Target)
    for key, outage in scene.each(Outage):
        if target.id in key and timers.left(scene, key):
            name, _, state = outage.note.rpartition(" ")
            shown = outage.points and not target.secret
            yield _note(name, f"score -{outage.points}" if shown else state)
    for fault in SHIP.get(scene).faults:
        harm = "hit" if fault.name.endswith("console") else "damage"
        yield _note(fault.name, f"{harm} {fault.points}") if fault.points else fault.name


def _standing(hack: Hack, stay: Stay, aware: bool) -> Iterator[str]:
    yield f"DC +{hack.rise} each round"
    if aware:
        yield f"Counter +{stay.counter_bonus} against {hack.total}"
    if "captain" not in hack.consoles:
        yield f"Captain's console: DC +{captain_guard(hack)}"
    for first in range(0, len(hack.consoles), 2):
        yield f"Open: {', '.join(hack.consoles[first : first + 2])}"
    yield from (_note(bay, "controlled") for bay in stay.bays)


def _next_move(scene: Scene, hack: Hack, aware: bool) -> Suggestion | None:
    """Suggest the hacker's check, then the crew's counter hack, and then the end of the round."""
    if capacitor_is_blown(scene):
        return Suggestion("Capacitor blast", "capacitor-blast")
    if hack.acted_at != scene.clock:
        if hack.stay:
            return Suggestion(titled(hack.stay.habit), hack.stay.habit)
        may_try = hack.status == "outside" and not busy_shipmate(scene)
        return Suggestion("Gain access", "access") if may_try else None
    if hack.stay and aware and hack.countered_at != scene.clock:
        return Suggestion("Counter hack", "counter")
    return None


def badge(scene: Scene, hacker: Hacker) -> str | None:
    hack = scene.get(Hack, hacker.id, engaged(scene, hacker) or scene.get(Focus).target)
    return None if hack.status == "outside" else hack.status
