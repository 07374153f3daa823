"""Gathering information: what each system tells, and the consoles that it opens."""

from collections.abc import Iterator
from typing import Annotated

from hackdeck.api import Scene, action, show_text
from hackdeck.games.futurepath.aiming import Explained, aim, called, systems, why_not_system
from hackdeck.games.futurepath.hacks import Assist, Edge, Edges, attempt, change_stay, stay_here
from hackdeck.games.futurepath.parts import Part
from hackdeck.games.futurepath.records import HACK, Hack, Target
from hackdeck.games.futurepath.tables import CORE, LISTED_BY, OPENS, SYSTEMS

CAPTAIN_GUARD, GUARD_LOST_A_GATHER = 10, 4
_GIVES = {
    "sensors": "The ship's internal comms are open",
    "captain": "The hacker has the ship-wide intercom, and hears the orders each Support Phase",
    "bay": "The hacker works its doors, locks, lights and intercom, and sees who is in it",
}


def captain_guard(hack: Hack) -> int:
    return max(0, CAPTAIN_GUARD - GUARD_LOST_A_GATHER * hack.gathers)


def _sources(scene: Scene) -> dict[str, str]:
    """What can be gathered. Newly found parts come first, and gathered ones go to the end."""
    gathered = HACK.get_or_blank(scene).gathered

    def place(row: tuple[str, str]) -> tuple[bool, bool]:
        return row[0] in gathered, row[0] in SYSTEMS

    return dict(sorted(systems(scene).items(), key=place)) | {"captain": "Captain's console"}


@action("Gather", needs=stay_here)
def gather(
    scene: Scene,
    *,
    system: Annotated[str, Explained(_sources, why_not_system)],
    assist: Assist = False,
    advantage: Edges = 0,
    disadvantage: Edges = 0,
) -> None:
    """Learn about a system and open its consoles. Each success weakens the captain's console."""
    part, edge = aim(scene, system, upgrades=True), Edge(assist, advantage, disadvantage)
    harder = captain_guard(HACK.get(scene)) if system == "captain" else 0
    if attempt(scene, "gather", f"probes {called(system, part)}", harder, edge):
        _report(scene, part)
        _remember(scene, part)


def _report(scene: Scene, part: Part) -> None:
    target = scene.target(Target)
    if part.kind == "captain":
        scene.add_outcome("it works", cue="granted", banner="CAPTAIN HACKED")
    else:
        reading = _reading(target, part) or "it works"
        scene.add_outcome(reading, public="it works" if target.secret else ..., cue="success")
    for finding in _findings(target, part):
        scene.finds(finding)
    if opened := OPENS.get(part.kind):
        scene.say(f"Consoles opened: {', '.join(opened)}", weight="detail")
    if part.kind == "captain":
        show_text(scene, target.orders)


def _reading(target: Target, part: Part) -> str:
    """The part's modifier or level in words. For a secret target, only the GM reads it."""
    if part.kind in CORE:
        modifier = target.modifier(part.kind)
        score = max(0, (modifier + 5) * 2)
        return f"modifier {modifier:+} (score {score} or {score + 1})"
    return "" if part.level is None else f"level {part.level}"


def _findings(target: Target, part: Part) -> Iterator[str]:
    if part.kind == "engines" and target.engine_boost:
        yield f"The engines are boosted: {target.engine_boost}"
    for kind, lister in LISTED_BY.items():
        if part.kind == lister:
            yield _inventory(target, kind)
    if part.listed:
        tags = ("an upgrade" * part.upgrade, "missiles" * part.missiles, part.detail)
        yield ", ".join((f"It is {part.name}", *filter(None, tags)))
    elif part.kind in LISTED_BY:
        yield f"The GM tells all about one {part.kind}"
    if part.kind in _GIVES:
        yield _GIVES[part.kind]


def _inventory(target: Target, kind: str) -> str:
    if names := [part.name for part in target.parts(kind)]:
        return f"Its {kind}s ({len(names)}): {', '.join(names)}"
    return f"The GM names its {kind}s, but not their levels"


def _remember(scene: Scene, part: Part) -> None:
    hack = HACK.get(scene)
    HACK.update(
        scene,
        gathers=hack.gathers + 1,
        gathered=tuple(sorted({*hack.gathered, part.key})),
        consoles=tuple(sorted({*hack.consoles, *OPENS.get(part.kind, ())})),
    )
    if part.kind == "bay":
        change_stay(scene, bays=tuple(sorted({*stay_here(scene).bays, part.name})))
