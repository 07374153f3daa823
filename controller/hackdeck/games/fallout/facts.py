"""The facts of a Hack, and how the GM overrules each."""

from hackdeck.api import Choice, Fact, Flag, Number, Refusal, Scene, slug, timers
from hackdeck.games.fallout import hacks, robots, terminals
from hackdeck.games.fallout.actions import NONE, selected
from hackdeck.games.fallout.records import LINK, MOST_AP, Hack, Hacker, Link, Target
from hackdeck.games.fallout.tables import EFFECT_MENU, HACK_AP, STRIKES


class EffectOrNone(Choice):
    def parse(self, text: str, scene: Scene) -> str | None:  # type: ignore[override]
        return None if slug(text) in (NONE, "null") else super().parse(text, scene)


_STRIKES = Number(0, STRIKES, label="Strikes")
_EFFECT = EffectOrNone({NONE: "None"} | EFFECT_MENU)
_TURNS = Number(0, 20)


def _link(scene: Scene) -> Link:
    return terminals.link(scene, *selected(scene))


def _set_status(scene: Scene, status: str) -> None:
    hacker, terminal = selected(scene)
    terminals.check_terminal(terminal)
    if status == "locked-out":
        terminals.lock_out(scene, hacker, terminal)
    elif _link(scene).status == "locked-out":
        terminals.take_back_lockout(scene, hacker, terminal, status)
    else:
        terminals.leave(scene, hacker, terminal)
        LINK.update(scene, status=status)


def _set_failures(scene: Scene, failures: int) -> None:
    """The latest strike is the one that brought a lockout, so the two are taken back together."""
    old = _link(scene)
    terminals.check_terminal(scene.target(Target))
    LINK.update(scene, failures=failures)
    if old.status == "locked-out" and failures < old.failures:
        _set_status(scene, "in" if old.thrown_out else "out")
    elif old.status != "locked-out" and failures == STRIKES:
        _set_status(scene, "locked-out")


def _set_trusted(scene: Scene, trusted: bool) -> None:
    if _link(scene).status != "in":
        _set_status(scene, "in")
    LINK.update(scene, trusted=trusted)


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
        turns = robots.turns_left(scene, hacker, robot) or robots.GLITCH_TURNS
        robots.afflict(scene, hacker, robot, effect, turns)
    else:
        timers.stop(scene, robots.glitch_key(hacker, robot))


def _set_turns(scene: Scene, turns: int) -> None:
    hacker, robot = selected(scene)
    if not robots.effect_on(scene, hacker, robot):
        reason = f"{hacker.name} has no Glitch on {robot.name}"
        raise Refusal(reason, typed=f"{reason}: set glitch= first")
    timers.adjust(scene, robots.glitch_key(hacker, robot), scene.rounds(turns))


def _unless_unchanged(fact: Fact) -> Fact:
    """Setting a fact to the value that it has already must have no side effects."""
    return fact._replace(set=lambda s, value: None if fact.get(s) == value else fact.set(s, value))


_FACTS = (
    Fact("failures", _STRIKES, lambda scene: _link(scene).failures, _set_failures),
    Fact("status", Choice(("out", "in", "locked-out")), lambda s: _link(s).status, _set_status),
    Fact(
        "ap",
        Number(0, MOST_AP, label="AP left"),
        lambda scene: hacks.ap_left(scene, scene.hacker(Hacker)),
        lambda scene, ap: hacks.set_ap(scene, scene.hacker(Hacker), ap),
    ),
    Fact("glitch", _EFFECT, lambda scene: robots.effect_on(scene, *selected(scene)), _set_glitch),
    Fact("glitch-turns", _TURNS, lambda s: robots.turns_left(s, *selected(s)), _set_turns),
    Fact("trusted", Flag(label="Full access"), lambda scene: _link(scene).trusted, _set_trusted),
    Fact("pending", Flag(), lambda s: bool(s.find(Hack, s.hacker(Hacker).id)), _set_pending),
)
FACTS = tuple(map(_unless_unchanged, _FACTS))
