"""The facts of a hack, and how the GM overrules each."""

from dataclasses import replace

from hackdeck.api import (
    MOST_DICE,
    Choice,
    Fact,
    Flag,
    Number,
    Refusal,
    Scene,
    Seconds,
    slug,
    timers,
)
from hackdeck.games.a5e import hacks
from hackdeck.games.a5e.defence import set_power, set_traces
from hackdeck.games.a5e.hacks import hack_here, panel_shut, status
from hackdeck.games.a5e.lockouts import alert_key, bars, lock_out, take_back_lockout
from hackdeck.games.a5e.records import DEVICE, TARGET, TRACES_TO_LOCATE, Ended, Hack, Hacker, Target

_NO_HACK = Hack(0, None, "", "")


def _now(scene: Scene) -> Hack:
    return hack_here(scene) or _NO_HACK


def _lift_latest_lockout(scene: Scene) -> None:
    """Take back the lockout in which the hacker's last hack ended, if it ended in one."""
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    ended = scene.find(Ended, target.id, hacker.id)
    if ended.locked_out if ended else bars(scene, hacker, target):
        take_back_lockout(scene, hacker, target)


def _let_in(scene: Scene) -> Hack:
    """The hack under way, or else the last one as it ended, with at least one die."""
    if found := hack_here(scene):
        return found
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    if hacks.engaged(scene, hacker):
        raise Refusal(f"{hacker.name} is hacking something else: one hack at a time")
    _lift_latest_lockout(scene)
    set_power(scene, True)
    ended = scene.find(Ended, target.id, hacker.id)
    hack = ended.hack if ended else _new_hack(scene)
    hack = hack.with_pool(hack.pool or 1) if target.contested else replace(hack, pool=None)
    hacks.enter(scene, hacker, hack)
    return hack


def _new_hack(scene: Scene) -> Hack:
    return Hack(scene.target(Target).id, 0, "terminal", slug(scene.hacker(Hacker).tools))


def _set_status(scene: Scene, new: str) -> None:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    if new == "hacking":
        _let_in(scene)
    elif new == "idle":
        _lift_latest_lockout(scene)
        for _ in bars(scene, hacker, target):
            take_back_lockout(scene, hacker, target)
        if hack := hack_here(scene):
            hacks.cut_off(scene, hacker.id, hack)
    elif status(scene) != new:
        if not any(scene.duration(target.alert)):
            reason = "a lockout lasts as long as the alert: give the target an alert"
            raise Refusal(f"{reason} first", typed=f"{reason}= first")
        lock_out(scene, hacker, hack_here(scene) or _new_hack(scene))


def _set_pool(scene: Scene, size: int) -> None:
    if size or _now(scene).pool:
        hacks.keep_or_lock_out(scene, scene.hacker(Hacker), _let_in(scene).with_pool(size))


def _set_alert(scene: Scene, seconds: int) -> None:
    target = scene.target(Target)
    timers.set_left(scene, alert_key(target), f"{target.name} alert", seconds)


def _set_located(scene: Scene, located: bool) -> None:
    fewer = min(_now(scene).traces, TRACES_TO_LOCATE - 1)
    set_traces(scene, TRACES_TO_LOCATE if located else fewer)


def _set_panel(scene: Scene, shut: bool) -> None:
    TARGET.update(scene, panel=TARGET.get(scene).panel or shut)
    DEVICE.update(scene, panel_open=not shut)


FACTS = (
    Fact("pool", Number(0, MOST_DICE), lambda scene: _now(scene).pool or 0, _set_pool),
    Fact("status", Choice(("idle", "hacking", "locked-out")), status, _set_status),
    Fact("alert", Seconds(), lambda s: timers.left(s, alert_key(s.target(Target))), _set_alert),
    Fact("traces", Number(0, TRACES_TO_LOCATE), lambda scene: _now(scene).traces, set_traces),
    Fact("located", Flag(), lambda scene: _now(scene).located, _set_located),
    DEVICE.fact("powered", Flag(), set=set_power),
    Fact("panel-shut", Flag(), panel_shut, _set_panel),
)
