"""The maneuvers, which are what a hacker can do once they are inside a device."""

from dataclasses import replace
from typing import Annotated

from hackdeck.api import (
    MINUTE,
    Checked,
    Choice,
    Refusal,
    Scene,
    Seconds,
    Sum,
    action,
    dice_count,
    slug,
    tell_dice_left,
    timers,
)
from hackdeck.games.a5e.checks import Edge, Expertise, d20, is_critical
from hackdeck.games.a5e.hacks import hack_under_way, keep_or_lock_out
from hackdeck.games.a5e.lockouts import alert_key
from hackdeck.games.a5e.records import Hack, Hacker, Maneuver, Target

_ROWS = (
    ("Evade security", 0, "check", 1, False, "the pool grows"),
    ("Search files", 1, "check", 1, False, "one fact is found"),
    ("Spam", 1, "check", 1, False, "the device or its operator is rattled"),
    ("New target", 1, "check", 1, False, "its next attack is redirected, unless it then saves"),
    ("Blackout", 2, "save", 1, True, "no video while the hack lasts"),
    ("Jam comms", 2, "save", 1, True, "no signals while the hack lasts"),
    ("Spoof readings", 2, "check", 1, False, "the hacker chooses the next scan's result"),
    ("Weapon jam", 2, "save", 1, True, "a weapon is out while the hack lasts"),
    ("Freeze engines", 4, "check", 1, True, "no movement while the hack lasts"),
    ("Remote control", 4, "check", 3, True, "the hacker has control"),
    ("Self-destruct", 5, "check", 3, False, "the countdown begins"),
)
BUILT_IN = {slug(name): Maneuver(0, name, False, *rest) for name, *rest in _ROWS}  # type: ignore[arg-type]
FUSES = range(30, 10 * MINUTE + 1)


def known(scene: Scene) -> dict[str, Maneuver]:
    return BUILT_IN | {slug(own.name): own for own in scene.every(Maneuver)}


def _labels(scene: Scene) -> dict[str, str]:
    return {name: f"{move.name} ({move.cost})" for name, move in known(scene).items()}


def _about(scene: Scene, name: str) -> str:
    move = known(scene)[name]
    how = "If the device fails its save" if move.roll == "save" else "If the check passes"
    often = f" {move.successes} times" * (move.successes > 1)
    return f"{move.name} costs {dice_count(move.cost)}. {how}{often}, {move.effect or 'it works'}."


_MANEUVERS = Choice(_labels, label="Maneuver", heading="Maneuver (dice cost)", about=_about)


@action("Maneuver", needs=hack_under_way)
def maneuver(
    scene: Scene,
    *,
    name: Annotated[str, _MANEUVERS],
    length: Annotated[int, Seconds(label="Fuse", only={"name": ("self-destruct",)})] = 30,
    advantage: Edge = False,
    disadvantage: Edge = False,
    expertise: Expertise = 0,
) -> None:
    """Try a maneuver. In a contested hack its cost leaves the pool, whatever the roll."""
    hacker, target, old = scene.hacker(Hacker), scene.target(Target), hack_under_way(scene)
    move = scene.once(known)[name]
    if old.pool is not None and move.cost > old.pool:
        raise Refusal(f"{move.name} costs {dice_count(move.cost)}; the pool has {old.pool}")
    if length not in FUSES:
        reason = "a self-destruct takes from 30 seconds to 10 minutes"
        raise Refusal(reason, typed=f"length: {reason}")
    if move.roll == "save":
        if advantage or disadvantage or expertise:
            raise Refusal(f"{move.name} is the device's save, so the hacker makes no check")
        check, worked = None, not _saves(scene, hacker, target, move)
    else:
        roll = d20(
            hacker.bonus,
            target.dc,
            advantage,
            disadvantage,
            expertise,
            secret=target.secret,
            critical=name == "evade-security",
        )
        check = scene.roll(roll, f"{hacker.name} tries {move.name}")
        worked = check.passed
    scene.decide(worked)
    new = old if old.pool is None else old.with_pool(old.pool - move.cost)
    if not worked:
        scene.add_outcome("it fails" if check else f"{target.name} resists", cue="failure")
    elif name == "evade-security":
        new = _evade(scene, hacker, new, check)
    else:
        new = _take_effect(scene, new, move, length)
    _tell_cost(scene, hacker, old.pool or 0, new.pool or 0)
    keep_or_lock_out(scene, hacker, new)


def _saves(scene: Scene, hacker: Hacker, target: Target, move: Maneuver) -> bool:
    on_alert = bool(timers.left(scene, alert_key(target)))
    save = d20(target.save, hacker.maneuver_dc, expertise=int(on_alert))
    why = f"{target.name}'s save against {move.name}"
    saved = scene.roll(save, why, secret=target.secret).passed
    if target.secret:  # the total would give the save bonus away
        scene.say(why)
    if not saved:
        scene.add_outcome(f"{hacker.name} succeeds")
    return saved


def _evade(scene: Scene, hacker: Hacker, hack: Hack, check: Checked | None) -> Hack:
    if hack.pool is None:
        scene.add_outcome("there is no security to evade", cue="success")
        return hack
    gain = 1
    if check and is_critical(check):
        scene.add_outcome("a critical success")
        gain = scene.roll(Sum(4), f"{hacker.name}'s extra dice")
    scene.add_outcome(f"the pool gains {dice_count(gain)}", cue="success")
    return hack.with_pool(hack.pool + gain)


def _take_effect(scene: Scene, hack: Hack, move: Maneuver, fuse: int) -> Hack:
    so_far = hack.progress.count(move.name) + 1
    if so_far < move.successes:
        scene.add_outcome(f"success {so_far} of {move.successes}", cue="success")
        return replace(hack, progress=(*hack.progress, move.name))
    scene.add_outcome(move.effect or "it works", cue="success")
    if slug(move.name) == "self-destruct":
        key = ("self-destruct", hack.target)
        timers.start(scene, key, f"{scene.target(Target).name} self-destruct", fuse, loud=True)
        public = None if timers.is_hidden(scene, key) else scene.spoken(fuse)
        scene.add_outcome(scene.spoken(fuse), public=public, cue="alarm", banner="SELF DESTRUCT")
    effects = dict.fromkeys((*hack.effects, move.name) if move.lasting else hack.effects)
    progress = tuple(name for name in hack.progress if name != move.name)
    return replace(hack, effects=tuple(effects), progress=progress)


def _tell_cost(scene: Scene, hacker: Hacker, before: int, now: int) -> None:
    if now < before:
        scene.say(f"It costs {dice_count(before - now)}", weight="detail")
        if now == 1:  # reaching the last die matters, so it gets an event of its own
            scene.say(f"{hacker.name}'s pool")
        tell_dice_left(scene, before, now)
