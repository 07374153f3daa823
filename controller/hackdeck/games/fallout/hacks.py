"""Paying for a Hack in action points (AP), either at once or split across turns."""

from dataclasses import replace

from hackdeck.api import Focus, Lookahead, Refusal, Scene, timers
from hackdeck.games.fallout import robots, terminals
from hackdeck.games.fallout.records import Assumed, Glitch, Hack, Hacker, Link, Target, Turn
from hackdeck.games.fallout.tables import HACK_AP


def max_ap(scene: Scene, hacker: Hacker) -> int:
    return hacker.max_ap or scene.get(Assumed).max_ap


def ap_left(scene: Scene, hacker: Hacker) -> int:
    return max(0, max_ap(scene, hacker) - scene.get(Turn, hacker.id).spent)


def set_ap(scene: Scene, hacker: Hacker, ap: int) -> None:
    scene.update(Turn, hacker.id, spent=max_ap(scene, hacker) - ap)


def check_free(scene: Scene, hacker: Hacker) -> None:
    if hack := scene.find(Hack, hacker.id):
        raise Refusal(
            f"{hacker.name}'s Hack on {scene.get(Target, hack.target).name} resolves next turn:"
            " end the round, or disconnect to lose it"
        )
    if hacker.combat and not ap_left(scene, hacker):
        raise Refusal(f"a Hack costs {HACK_AP} AP and {hacker.name} has none left: end the round")


def check(scene: Scene, hacker: Hacker, hack: Hack) -> None:
    target = scene.get(Target, hack.target)
    if hack.verb == "get-in":
        terminals.check_outside(scene, hacker, target)
    elif hack.verb == "command":
        terminals.check_inside(scene, hacker, target)
    else:
        robots.check_glitch(scene, hacker, target, hack)


def begin(scene: Scene, hacker: Hacker, hack: Hack) -> None:
    scene.update(Turn, hacker.id, last=hack.target)
    owed = _pay(scene, hacker, HACK_AP)
    # The odds of a split Hack are those of next turn's Test, so looking ahead does not wait.
    if owed and not isinstance(scene.source, Lookahead):
        _postpone(scene, hacker, hack, owed)
        scene.decide(None)
    else:
        _resolve(scene, hacker, hack)


def _pay(scene: Scene, hacker: Hacker, cost: int) -> int:
    """Spend what the hacker has towards a cost. Return what is still owed."""
    if not hacker.combat:
        return 0
    ap = ap_left(scene, hacker)
    set_ap(scene, hacker, max(0, ap - cost))
    return max(0, cost - ap)


def _postpone(scene: Scene, hacker: Hacker, hack: Hack, owed: int) -> None:
    scene.put(replace(hack, owed=owed), hacker.id)
    name = scene.get(Target, hack.target).name
    scene.say(f"{hacker.name}'s Hack on {name} needs {owed} more AP next turn")


def _resolve(scene: Scene, hacker: Hacker, hack: Hack) -> None:
    target = scene.get(Target, hack.target)
    if hack.verb == "get-in":
        terminals.get_in(scene, hacker, target)
    elif hack.verb == "command":
        terminals.run_command(scene, hacker, target, hack)
    else:
        robots.glitch(scene, hacker, target, hack)


def end_round(scene: Scene) -> None:
    _refill(scene)
    for hacker in scene.in_order(Hacker):
        if hack := scene.find(Hack, hacker.id):
            _carry_on(scene, hacker, hack)


def _refill(scene: Scene) -> None:
    for key, _ in scene.each(Turn):
        scene.update(Turn, *key, spent=0)


def _carry_on(scene: Scene, hacker: Hacker, hack: Hack) -> None:
    try:
        check(scene, hacker, hack)
    except Refusal as why:  # the GM has changed the scene since the Hack began
        terminals.lose_hack(scene, hacker)
        scene.add_outcome(why.reason, public=why.public)
        return
    if owed := _pay(scene, hacker, hack.owed):
        _postpone(scene, hacker, hack, owed)
    else:
        scene.drop(Hack, hacker.id)
        _resolve(scene, hacker, hack)


def end_scene(scene: Scene) -> None:
    _refill(scene)
    for key, _ in scene.each(Hack):
        scene.drop(Hack, *key)
    for key, link in scene.each(Link):
        if link.status == "in":
            scene.put(Link("out", link.failures), *key)
        elif link.thrown_out:
            scene.put(Link(link.status, link.failures), *key)
    for key, _ in scene.each(Glitch):
        scene.drop(Glitch, *key)
        timers.stop(scene, ("glitch", *key))


def engaged(scene: Scene, hacker: Hacker) -> int | None:
    """The target of a split Hack, or else the hacker's last terminal if they are still in it."""
    if hack := scene.find(Hack, hacker.id):
        return hack.target
    if scene.get(Focus).hacker == hacker.id:  # editing the hacker must not change the target
        return None
    last = scene.find(Target, scene.get(Turn, hacker.id).last)
    return last.id if last and terminals.is_in(scene, hacker, last) else None
