"""Getting in, the rules that govern every check inside, and getting out."""

from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from hackdeck.api import (
    Check,
    Checked,
    Flag,
    Number,
    Refusal,
    Scene,
    action,
    breach,
    respond,
    slug,
    timers,
)
from hackdeck.games.futurepath.records import (
    HACK,
    SHIP,
    Assumed,
    Hack,
    Hacker,
    Outage,
    Ship,
    Stay,
    Target,
)
from hackdeck.games.futurepath.tables import ADVANTAGE_DICE, BAD_MISS, MOST_EDGES

Assist = Annotated[bool, Flag(label="Assisted", more=True)]
Edges = Annotated[int, Number(0, MOST_EDGES, more=True)]


class Edge(NamedTuple):
    """The help and hindrance that a line brings to a hacker's check."""

    assist: bool
    advantage: int
    disadvantage: int


def stay_here(scene: Scene) -> Stay:
    if stay := HACK.get(scene).stay:
        return stay
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    raise Refusal(f"{hacker.name} is not inside {target.name}: that takes a successful access")


def change_stay(scene: Scene, **values: Any) -> None:
    HACK.update(scene, stay=replace(stay_here(scene), **values))


def engaged(scene: Scene, hacker: Hacker) -> int | None:
    """A ship that the hacker is inside: the selected one if possible, else the newest."""
    inside = [
        int(target)
        for (who, target), hack in scene.state.get(Hack, {}).items()
        if who == hacker.id and hack.stay and not scene.get(Target, target).gone
    ]
    return scene.prefer_selected(sorted(inside))


def busy_shipmate(scene: Scene) -> Hacker | None:
    """Another hacker of this ship who is inside a target. Hackers with no ship are shipmates."""
    hacker = scene.hacker(Hacker)
    for (who, target), hack in scene.state.get(Hack, {}).items():
        if hack.stay and who != hacker.id and not scene.get(Target, target).gone:
            mate = scene.get(Hacker, who)
            if not mate.gone and slug(mate.ship) == slug(hacker.ship):
                return mate
    return None


def alert(scene: Scene) -> None:
    """Alert the crew. The response may roll dice, so call this after an action's other rolls."""
    if not SHIP.get(scene).aware:
        target = scene.target(Target)
        SHIP.update(scene, aware=True)
        scene.say(f"{target.name}'s crew knows of the hack", cue="alarm", banner="CREW ALERTED")
        respond(scene, target, ("aware",))


def end_stay(scene: Scene) -> None:
    HACK.update(scene, stay=None, last_stay=stay_here(scene))


def throw_out(scene: Scene) -> None:
    end_stay(scene)
    text = f"{scene.hacker(Hacker).name} is thrown out of {scene.target(Target).name}"
    scene.say(text, cue="locked-out", banner="THROWN OUT")


def _check(
    scene: Scene, what: str, bonus: int, dc: int, edge: Edge, naturals: tuple[int, ...] = ()
) -> Checked:
    hacker, secret = scene.hacker(Hacker), scene.target(Target).secret
    helped = edge.advantage + edge.assist * scene.get(Assumed).assist
    hindered = edge.disadvantage + HACK.get(scene).disadvantage
    net = min(helped, MOST_EDGES) - min(hindered, MOST_EDGES)
    extra = tuple(sides if net > 0 else -sides for sides in ADVANTAGE_DICE[hacker.die]) * abs(net)
    roll = Check(bonus, dc, extra=extra, naturals=naturals, marks=(), secret_dc=secret)
    check = scene.roll(roll, f"{hacker.name} {what}{' with help' if edge.assist else ''}")
    scene.decide(check.passed and not check.natural)
    HACK.update(scene, dc=dc, total=check.total, acted_at=scene.clock)
    return check


def _may_try_access(scene: Scene) -> None:
    hacker, target, status = scene.hacker(Hacker), scene.target(Target), HACK.get(scene).status
    if status == "inside":
        raise Refusal(f"{hacker.name} is inside {target.name} already")
    if status == "barred":
        raise Refusal(
            f"{hacker.name} has {MOST_EDGES} disadvantages, so {target.name} is closed to them"
            " until the combat ends"
        )
    if mate := busy_shipmate(scene):
        reason = f"{mate.name} is hacking from the same ship: {hacker.name} can only assist"
        raise Refusal(reason, typed=f"{reason}, unless ship= names another")


@action("Gain access", needs=_may_try_access)
def access(
    scene: Scene, *, assist: Assist = False, advantage: Edges = 0, disadvantage: Edges = 0
) -> None:
    """Break in, adding Electronics and Sensors. A miss by 6 or more brings a disadvantage."""
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    bonus, edge = hacker.electronics + hacker.sensors, Edge(assist, advantage, disadvantage)
    check = _check(scene, f"breaks into {target.name}", bonus, target.access_dc, edge)
    HACK.update(scene, last_stay=None)
    if check.passed:
        HACK.update(scene, stay=Stay())
        scene.add_outcome("inside", cue="granted", banner="ACCESS GRANTED")
        breach(scene, target)
    elif check.margin >= -BAD_MISS:
        scene.add_outcome("it fails quietly", cue="failure")
    else:
        _bad_try(scene)


def _bad_try(scene: Scene) -> None:
    tries = HACK.get(scene).bad_tries + 1
    HACK.update(scene, bad_tries=tries)
    scene.add_outcome(f"it fails badly, for disadvantage {tries} of {MOST_EDGES}", cue="failure")
    alert(scene)
    if tries == MOST_EDGES:
        text = f"{scene.hacker(Hacker).name} is barred until the combat ends"
        scene.say(text, cue="locked-out", banner="ACCESS BARRED")
        respond(scene, scene.target(Target), ("barred", scene.hacker(Hacker).id))


def attempt(scene: Scene, verb: str, what: str, harder: int, edge: Edge) -> Checked | None:
    """Roll a check inside, adding `harder` to the DC. On a failure, apply it and return None."""
    dc = scene.target(Target).inner_dc + harder + HACK.get(scene).pressure
    critical = tuple(range(1, scene.get(Assumed).critical_failure + 1))
    check = _check(scene, what, scene.hacker(Hacker).electronics, dc, edge, critical)
    change_stay(scene, habit=verb)
    if check.passed and not check.natural:
        return check
    scene.add_outcome("a critical failure" if check.natural else "it fails", cue="failure")
    if check.margin < -BAD_MISS and not check.natural:
        hack = HACK.get(scene)
        change_stay(scene, pressure=hack.pressure + hack.rise)
        text = f"a bad miss, so every DC rises by {hack.rise}"
        scene.add_outcome(text, public=None if scene.target(Target).secret else text)
    alert(scene)
    if check.natural:
        throw_out(scene)
    return None


@action("Leave the ship", needs=stay_here, decides=False)
def leave(scene: Scene) -> None:
    """Withdraw. The pressure is gone, but coming back takes another access check."""
    end_stay(scene)
    scene.say(f"{scene.hacker(Hacker).name} withdraws from {scene.target(Target).name}")


def end_round(scene: Scene) -> None:
    for key, hack in scene.each(Hack):
        hacker, target = scene.get(Hacker, key[0]), scene.get(Target, key[1])
        if hack.stay and not (hacker.gone or target.gone):
            aware = scene.get(Ship, target.id).aware
            stay = replace(
                hack.stay,
                pressure=hack.stay.pressure + hack.rise,
                from_rounds=hack.stay.from_rounds + hack.rise,
                disadvantage=min(hack.stay.disadvantage + aware, MOST_EDGES),
                counter_bonus=hack.stay.counter_bonus + aware,
            )
            scene.put(replace(hack, stay=stay), *key)
            scene.note(f"{hacker.name}'s DCs in {target.name} rise by {hack.rise}")
            if stay.disadvantage > hack.disadvantage:
                scene.say(f"The crew closes in on {hacker.name}: disadvantage {stay.disadvantage}")


def end_scene(scene: Scene) -> None:
    """Of all that hacking did, only Battle Damage outlasts the combat."""
    ships = list(scene.each(Ship))
    for kind in (Hack, Ship, Outage):
        for key in list(scene.state.get(kind, ())):
            scene.drop(kind, *key)
    for key, ship in ships:
        if lasting := tuple(fault for fault in ship.faults if fault.battle_damage):
            scene.put(Ship(faults=lasting), *key)
    for key, _ in timers.every(scene):
        if key[0] != timers.OWN:
            timers.stop(scene, key)
