"""The facts of a Hack, and how the GM overrules each."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hackdeck.api import ROUND, Choice, Fact, Flag, Kind, Number, Refusal, Scene, slug, timers
from hackdeck.games.fallout import hacks, robots, terminals
from hackdeck.games.fallout.actions import NONE, selected
from hackdeck.games.fallout.records import MOST_AP, Hack, Hacker, Link, Target
from hackdeck.games.fallout.tables import EFFECT_MENU, GLITCH_TURNS, HACK_AP, STRIKES

MOST_TURNS = 20


class EffectOrNone(Choice):
    def parse(self, text: str, scene: Scene) -> str | None:  # type: ignore[override]
        return None if slug(text) in (NONE, "null") else super().parse(text, scene)


def _link(scene: Scene) -> Link:
    return terminals.link(scene, *selected(scene))


def _change_link(scene: Scene, **changes: Any) -> None:
    hacker, terminal = selected(scene)
    terminals.check_terminal(terminal)
    scene.put(replace(_link(scene), **changes), terminal.id, hacker.id)


def _set_status(scene: Scene, status: str) -> None:
    hacker, terminal = selected(scene)
    terminals.check_terminal(terminal)
    if status == "locked-out":
        terminals.lock_out(scene, hacker, terminal)
    elif _link(scene).status == "locked-out":
        terminals.take_back_lockout(scene, hacker, terminal, status)
    else:
        terminals.leave(scene, hacker, terminal)
        _change_link(scene, status=status)


def _set_failures(scene: Scene, failures: int) -> None:
    """The latest strike is the one that brought a lockout, so the two are taken back together."""
    old = _link(scene)
    _change_link(scene, failures=failures)
    if old.status == "locked-out" and failures < old.failures:
        _set_status(scene, "in" if old.thrown_out else "out")
    elif old.status != "locked-out" and failures == STRIKES:
        _set_status(scene, "locked-out")


def _set_trusted(scene: Scene, trusted: bool) -> None:
    if _link(scene).status != "in":
        _set_status(scene, "in")
    _change_link(scene, trusted=trusted)


def _set_pending(scene: Scene, pending: bool) -> None:
    hacker, target = selected(scene)
    if not pending:
        terminals.lose_hack(scene, hacker)
        return
    inside = terminals.is_in(scene, hacker, target)
    verb = "glitch" if target.is_robot else "command" if inside else "get-in"
    hack = Hack(verb, target.id, owed=max(1, HACK_AP - hacks.ap_left(scene, hacker)))
    hacks.check(scene, hacker, hack)
    scene.put(hack, hacker.id)


def _set_glitch(scene: Scene, effect: str | None) -> None:
    hacker, robot = selected(scene)
    robots.check_robot(robot)
    if effect:
        turns = robots.turns_left(scene, hacker, robot) or GLITCH_TURNS
        robots.afflict(scene, hacker, robot, effect, turns)
    else:
        timers.stop(scene, robots.glitch_key(hacker, robot))


def _set_turns(scene: Scene, turns: int) -> None:
    hacker, robot = selected(scene)
    if not robots.effect_on(scene, hacker, robot):
        reason = f"{hacker.name} has no Glitch on {robot.name}"
        raise Refusal(reason, typed=f"{reason}: set glitch= first")
    timers.adjust(scene, robots.glitch_key(hacker, robot), turns * ROUND)


def _fact(
    name: str, kind: Kind, get: Callable[[Scene], object], change: Callable[[Scene, Any], None]
) -> Fact:
    """Setting a fact to what it is already has no side effects."""
    return Fact(name, kind, get, lambda s, value: None if get(s) == value else change(s, value))


FACTS = (
    _fact(
        "failures",
        Number(0, STRIKES, label="Strikes"),
        lambda scene: _link(scene).failures,
        _set_failures,
    ),
    _fact("status", Choice(("out", "in", "locked-out")), lambda s: _link(s).status, _set_status),
    _fact(
        "ap",
        Number(0, MOST_AP, label="AP left"),
        lambda scene: hacks.ap_left(scene, scene.hacker(Hacker)),
        lambda scene, ap: hacks.set_ap(scene, scene.hacker(Hacker), ap),
    ),
    _fact(
        "glitch",
        EffectOrNone({NONE: "None"} | EFFECT_MENU),
        lambda scene: robots.effect_on(scene, *selected(scene)),
        _set_glitch,
    ),
    _fact(
        "glitch-turns",
        Number(0, MOST_TURNS),
        lambda scene: robots.turns_left(scene, scene.hacker(Hacker), scene.target(Target)),
        _set_turns,
    ),
    _fact("trusted", Flag(label="Full access"), lambda scene: _link(scene).trusted, _set_trusted),
    _fact("pending", Flag(), lambda s: bool(s.find(Hack, s.hacker(Hacker).id)), _set_pending),
)
