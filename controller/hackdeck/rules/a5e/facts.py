"""The facts of a hack, and how the GM overrules each."""

from dataclasses import replace

from hackdeck.rules import timers
from hackdeck.rules.a5e.defence import set_power, set_traces
from hackdeck.rules.a5e.hacks import (
    alert_key,
    engaged,
    hack_here,
    hack_under_way,
    lock_out,
    panel_shut,
    resize,
    status,
)
from hackdeck.rules.a5e.sheets import TRACES_TO_LOCATE, Device, Hack, Hacker, Target
from hackdeck.rules.fields import Choice, Flag, Number, Seconds
from hackdeck.rules.game import Fact
from hackdeck.rules.lengths import parse_length
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.countdowns import MOST_DICE
from hackdeck.rules.words import slug

_NO_HACK = Hack(0, None, "", "")


def _now(scene: Scene) -> Hack:
    return hack_here(scene) or _NO_HACK


def _lift_lockout(scene: Scene) -> None:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    old = scene.get(Device, target.id)
    others = tuple(bar for bar in old.barred if bar[0] != hacker.id)
    scene.put(replace(old, barred=others), target.id)
    if old.barred and not others:
        timers.stop(scene, alert_key(target))


def _let_in(scene: Scene) -> Hack:
    if found := hack_here(scene):
        return found
    hacker = scene.hacker(Hacker)
    if engaged(scene, hacker):
        raise Refusal(f"{hacker.name} is hacking something else: one hack at a time")
    _lift_lockout(scene)
    set_power(scene, True)
    scene.put(begun := _new_hack(scene), hacker.id)
    return begun


def _new_hack(scene: Scene) -> Hack:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    return Hack(target.id, 1 if target.contested else None, "terminal", slug(hacker.tools))


def _set_status(scene: Scene, new: str) -> None:
    if new == "hacking":
        _let_in(scene)
    elif new == "idle":
        if hack_here(scene):
            scene.drop(Hack, scene.hacker(Hacker).id)
        _lift_lockout(scene)
    elif status(scene) != new:
        if not any(parse_length(scene.target(Target).alert)):
            raise Refusal("a lockout lasts as long as the alert: give the target an alert= first")
        lock_out(scene, scene.hacker(Hacker), hack_here(scene) or _new_hack(scene))


def _set_pool(scene: Scene, size: int) -> None:
    if size or _now(scene).pool:
        resize(scene, scene.hacker(Hacker), _let_in(scene), size)


def _set_alert(scene: Scene, seconds: int) -> None:
    target = scene.target(Target)
    timers.set_left(scene, alert_key(target), f"{target.name} alert", seconds)


def _set_located(scene: Scene, located: bool) -> None:
    old = hack_under_way(scene)
    set_traces(scene, old, TRACES_TO_LOCATE if located else min(old.traces, TRACES_TO_LOCATE - 1))


def _set_panel(scene: Scene, shut: bool) -> None:
    target = scene.target(Target)
    scene.put(replace(target, panel=target.panel or shut), target.id)
    scene.put(replace(scene.get(Device, target.id), panel_open=not shut), target.id)


FACTS = (
    Fact("pool", Number(0, MOST_DICE), lambda scene: _now(scene).pool or 0, _set_pool),
    Fact("status", Choice(("idle", "hacking", "locked-out")), status, _set_status),
    Fact("alert", Seconds(), lambda s: timers.left(s, alert_key(s.target(Target))), _set_alert),
    Fact(
        "traces",
        Number(0, TRACES_TO_LOCATE),
        lambda scene: _now(scene).traces,
        lambda scene, traces: set_traces(scene, hack_under_way(scene), traces),
    ),
    Fact("located", Flag(), lambda scene: _now(scene).located, _set_located),
    Fact(
        "powered",
        Flag(),
        lambda scene: scene.get(Device, scene.target(Target).id).powered,
        set_power,
    ),
    Fact(
        "panel-shut",
        Flag(),
        lambda scene: panel_shut(scene, scene.target(Target)),
        _set_panel,
    ),
)
