"""Disruptions, which run out, and the three harms, which wait for repair."""

from dataclasses import replace
from typing import Annotated

from hackdeck.api import Choice, Number, Refusal, Scene, Sum, action, slug, timers, titled
from hackdeck.games.futurepath import tables
from hackdeck.games.futurepath.aiming import Explained, aim, called, last_aim_first, why_not_system
from hackdeck.games.futurepath.hacks import Assist, Edge, Edges, alert, attempt, stay_here
from hackdeck.games.futurepath.parts import TOP_LEVEL, Part
from hackdeck.games.futurepath.records import HACK, SHIP, TARGET, Fault, Hacker, Outage, Target
from hackdeck.games.futurepath.tables import CONSOLES, CORE, LISTED_BY

HARMS = {"system": "System damage", "console": "Blow a console", "battle": "Battle Damage"}


def _may_need_level(scene: Scene) -> bool:
    """Must the form ask for a level? For a secret ship it always does, to give nothing away."""
    target = TARGET.get_or_blank(scene)
    parts = target.parts()
    levels_missing = any(part.level is None and not part.upgrade for part in parts)
    return target.secret or levels_missing or {part.kind for part in parts} != set(LISTED_BY)


Level = Annotated[
    int, Number(0, TOP_LEVEL, only={"system": tuple(LISTED_BY)}, when=_may_need_level)
]


def _system_modifier(scene: Scene, part: Part, level: int) -> int:
    if part.kind in CORE:
        return scene.target(Target).modifier(part.kind)
    return level if part.level is None else part.level


def _put_out(scene: Scene, name: str, state: str, points: int = 0) -> None:
    """Start an outage of one round. One already in force gains the points and is not shortened."""
    target = scene.target(Target)
    key = (slug(f"{name} {state}"), target.id)
    running = timers.left(scene, key)
    points += scene.get(Outage, *key).points if running else 0
    scene.put(Outage(f"{name} {state}", points), *key)
    if running <= scene.rounds(1):
        size = f" {points}" if points and not target.secret else ""
        timers.start(scene, key, f"{target.name} {name.lower()} {state}{size}", scene.rounds(1))


@action("Disrupt", needs=stay_here)
def disrupt(
    scene: Scene,
    *,
    system: Annotated[str, Explained(last_aim_first, why_not_system)],
    level: Level = 0,
    assist: Assist = False,
    advantage: Edges = 0,
    disadvantage: Edges = 0,
) -> None:
    """For one round, lower a core score, jam a hardpoint or cut a bay's power."""
    part, edge = aim(scene, system, upgrades=False), Edge(assist, advantage, disadvantage)
    harder = _system_modifier(scene, part, level)
    if check := attempt(scene, "disrupt", f"disrupts {called(system, part)}", harder, edge):
        if part.kind in CORE:
            _lower(scene, part, tables.LEAST_DISRUPTION + check.margin)
        else:
            _disable(scene, part)


def _lower(scene: Scene, part: Part, points: int) -> None:
    HACK.update(scene, amount=points)
    _put_out(scene, part.name, "down", points)
    text = f"the score drops by {points} for a round"
    public = "the score drops for a round" if scene.target(Target).secret else text
    scene.add_outcome(text, public=public, cue="success")


def _disable(scene: Scene, part: Part) -> None:
    if part.kind == "bay":
        state, effect = "off", "has no power"
    else:
        state, effect = "jammed", "can fire but not reload" if part.missiles else "cannot fire"
    unsure = " (missiles fire, but cannot reload)" if part.key == "hardpoint" else ""
    HACK.update(scene, amount=1)
    _put_out(scene, part.name, state)
    scene.add_outcome(
        f"{part.name if part.listed else 'it'} {effect} for a round{unsure}", cue="success"
    )


def _consoles(scene: Scene) -> dict[str, str]:
    return {name: titled(name) for name in ("random", *HACK.get_or_blank(scene).consoles)}


def _why_not_console(scene: Scene, name: str) -> None:
    if openers := [system for system, opened in tables.OPENS.items() if name in opened]:
        reason = f"the {name} console is not open: gather {' or '.join(openers)} first"
        raise Refusal(
            f"{reason}, or take one at random",
            typed=f"{reason}, or leave console= out to roll a d6",
        )


@action("Harm", needs=stay_here)
def harm(
    scene: Scene,
    *,
    kind: Annotated[str, Choice(HARMS)],
    system: Annotated[
        str | None, Explained(last_aim_first, why_not_system, only={"kind": ("system", "battle")})
    ] = None,
    console: Annotated[
        str, Explained(_consoles, _why_not_console, only={"kind": ("console",)})
    ] = "random",
    level: Level = 0,
    assist: Assist = False,
    advantage: Edges = 0,
    disadvantage: Edges = 0,
) -> None:
    """Do lasting damage. Hit or miss, the crew knows, and DCs now rise by 2 at a time."""
    edge = Edge(assist, advantage, disadvantage)
    HACK.update(scene, harmed=True)
    if kind == "console":
        which = "a" if console == "random" else f"the {console}"
        if attempt(scene, "harm", f"overloads {which} console", 0, edge):
            scene.add_outcome("it gets through")
            _blow_console(scene, console)
    elif system is None and kind == "battle" and not set(CORE) & set(HACK.get(scene).gathered):
        raise Refusal("Battle Damage needs a gathered system: gather a core system first")
    elif system is None:
        raise Refusal(
            f"{HARMS[kind]} needs a system", typed=f"{HARMS[kind]} needs system=, such as engines"
        )
    else:
        _harm_system(scene, kind == "battle", system, level, edge)
    alert(scene)


def _harm_system(scene: Scene, battle: bool, system: str, level: int, edge: Edge) -> None:
    if battle:
        _may_do_battle_damage(scene, system)
    part = aim(scene, system, upgrades=False)
    harder = _system_modifier(scene, part, level)
    if attempt(scene, "harm", f"attacks {called(system, part)}", harder, edge):
        scene.add_outcome("it gets through")
        if battle:
            _battle_damage(scene)
        else:
            _system_damage(scene, part)


def _may_do_battle_damage(scene: Scene, system: str) -> None:
    target = scene.target(Target)
    if SHIP.get(scene).battle_done:
        raise Refusal(f"hacking does Battle Damage once a combat, and {target.name} has had it")
    if system not in CORE:
        raise Refusal(f"Battle Damage goes through a core system: {', '.join(CORE)}")
    if system not in HACK.get(scene).gathered:
        raise Refusal(f"Battle Damage needs a gathered system: gather {system} first")
    if not target.battle_damage:
        reason = f"{target.name} has no Battle Damage left to take"
        raise target.refusal(reason, "that cannot be done")


def add_battle_damage_left(scene: Scene, more: int) -> None:
    """Change how much Battle Damage the selected ship can still take."""
    left = min(TARGET.get(scene).battle_damage + more, tables.MOST_BATTLE_DAMAGE)
    TARGET.update(scene, battle_damage=left)


def _break(scene: Scene, new: Fault) -> None:
    """Damage to something that is damaged already adds up."""
    faults = SHIP.get(scene).faults
    for old in faults:
        if old.name == new.name:
            battle_damage = old.battle_damage + new.battle_damage
            new = replace(new, points=old.points + new.points, battle_damage=battle_damage)
    others = (fault for fault in faults if fault.name != new.name)
    SHIP.update(scene, faults=(*others, new), repair_dc=new.repair_dc)


def _system_damage(scene: Scene, part: Part) -> None:
    hacker, ship = scene.hacker(Hacker), SHIP.get(scene)
    hits = dict(ship.hits if ship.hit_at == scene.clock else ())
    taken, repair_dc = hits.get(part.key, 0), tables.REPAIR_BASE + hacker.int_
    rolled = scene.roll(Sum(4, bonus=hacker.int_modifier), f"Damage to {part.name}")
    points = max(0, min(rolled, tables.MOST_DAMAGE_A_ROUND - taken))
    HACK.update(scene, amount=points)
    SHIP.update(scene, hits=tuple((hits | {part.key: taken + points}).items()), hit_at=scene.clock)
    limit = f" (at most {tables.MOST_DAMAGE_A_ROUND} a round)" if points < rolled else ""
    scene.add_outcome(f"{points} damage{limit}, repair DC {repair_dc}", cue="success")
    if points:
        _break(scene, Fault(part.name, repair_dc, points))
    else:
        SHIP.update(scene, repair_dc=repair_dc)


def _battle_damage(scene: Scene) -> None:
    total = scene.roll(Sum(6, 6), "Battle Damage")
    name, repair_dc = tables.BATTLE_DAMAGE.get(total, (f"Battle Damage {total}", None))
    HACK.update(scene, amount=total)
    SHIP.update(scene, battle_done=True)
    add_battle_damage_left(scene, -1)
    _break(scene, Fault(name, repair_dc, battle_damage=1))
    text = f"{name.lower()}, repair DC {repair_dc}" if repair_dc else "see the game's chart"
    scene.add_outcome(text, cue="success", banner="BATTLE DAMAGE")


def capacitor_is_blown(scene: Scene) -> bool:
    return any(fault.name == tables.CAPACITOR for fault in SHIP.get(scene).faults)


def _has_blown_capacitor(scene: Scene) -> None:
    if not capacitor_is_blown(scene):
        raise Refusal("that follows only a Battle Damage of 8, a blown capacitor")


@action("Capacitor blast", needs=_has_blown_capacitor, decides=False, side="gm")
def capacitor_blast(scene: Scene) -> None:
    """Resolve a Battle Damage of 8: a d6 picks the console that explodes on its officer."""
    faults = SHIP.get(scene).faults
    SHIP.update(scene, faults=tuple(fault for fault in faults if fault.name != tables.CAPACITOR))
    taken = sum(fault.battle_damage for fault in faults if fault.name == tables.CAPACITOR)
    _blow_console(scene, "random", taken)


def _blow_console(scene: Scene, console: str, battle_damage: int = 0) -> None:
    if console == "random":
        console = CONSOLES[scene.roll(Sum(6), "Which console") - 1]
        scene.add_outcome(console)
    dice = tables.ADVANTAGE_DICE[scene.hacker(Hacker).die] * tables.BLAST_DICE
    damage = scene.roll(Sum(*dice), f"The {console} console explodes")
    HACK.update(scene, amount=damage)
    SHIP.update(scene, console=console)
    _break(
        scene, Fault(f"{titled(console)} console", tables.CONSOLE_REPAIR_DC, damage, battle_damage)
    )
    _put_out(scene, titled(console), "shaken")
    text = f"its officer takes {damage} and is shaken for a round"
    scene.add_outcome(text, cue="success", banner="CONSOLE BLOWN")
