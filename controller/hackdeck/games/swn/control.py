"""Control of a system: counted in rounds, or held for as long as the shunts stay."""

from dataclasses import dataclass, replace
from itertools import count

from hackdeck.api import RecordKey, Scene, record, timers
from hackdeck.games.swn.records import Hacker, Target
from hackdeck.games.swn.systems import SYSTEM, shunts_hold

HELD = "held"


@dataclass(frozen=True)
class Control:
    target: int
    number: int
    goal: str
    device: str = ""
    held_by: str = ""  # "shunts", "gm", or "" when a timer counts it


@record("controls")
class Controls:
    """A hacker's controls, oldest first. An ended one stays until that system is taken again."""

    taken: tuple[Control, ...] = ()


def timer_key(hacker: Hacker, control: Control) -> RecordKey:
    return ("control", hacker.id, str(control.number), control.target)


def seconds_left(scene: Scene, hacker: Hacker, control: Control) -> int:
    return timers.left(scene, timer_key(hacker, control))


def _is_held(scene: Scene, control: Control) -> bool:
    if control.held_by == "shunts":  # the GM may since have raised the number needed
        return shunts_hold(scene, scene.get(Target, control.target))
    return bool(control.held_by)


def in_force(scene: Scene, hacker: Hacker) -> list[Control]:
    return [
        control
        for control in scene.get(Controls, hacker.id).taken
        if (_is_held(scene, control) or seconds_left(scene, hacker, control))
        and not scene.get(Target, control.target).gone
    ]


def _latest(scene: Scene, hacker: Hacker, target: Target) -> Control | None:
    newest_first = reversed(scene.get(Controls, hacker.id).taken)
    return next((control for control in newest_first if control.target == target.id), None)


def latest_left(scene: Scene) -> int | str:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    if not (control := _latest(scene, hacker, target)):
        return 0
    return HELD if _is_held(scene, control) else seconds_left(scene, hacker, control)


def engaged(scene: Scene, hacker: Hacker) -> int | None:
    """A system where the hacker's control is running out. Held control does not count."""
    targets = [control.target for control in in_force(scene, hacker) if not control.held_by]
    return scene.prefer_selected(targets)


def take(scene: Scene, hacker: Hacker, target: Target, goal: str, device: str = "") -> Control:
    """Add a control, which `hold` or `count_down` then puts in force."""
    kept, running = [], in_force(scene, hacker)
    for old in scene.get(Controls, hacker.id).taken:
        if old.target != target.id or old in running:
            kept.append(old)
        else:
            timers.stop(scene, timer_key(hacker, old))
    used = {old.number for old in kept}
    new = Control(target.id, next(n for n in count(1) if n not in used), goal, device)
    scene.put(Controls((*kept, new)), hacker.id)
    return new


def _set_holder(scene: Scene, hacker: Hacker, control: Control, held_by: str) -> None:
    taken = scene.get(Controls, hacker.id).taken
    changed = (replace(old, held_by=held_by) if old == control else old for old in taken)
    scene.put(Controls(tuple(changed)), hacker.id)


def hold(scene: Scene, hacker: Hacker, control: Control, by: str) -> None:
    _set_holder(scene, hacker, control, by)
    timers.stop(scene, timer_key(hacker, control))


def count_down(scene: Scene, hacker: Hacker, control: Control, seconds: int) -> None:
    _set_holder(scene, hacker, control, "")
    name = f"{scene.get(Target, control.target).name} {control.device or 'control'}"
    timers.set_left(scene, timer_key(hacker, control), name, seconds)


def set_latest(scene: Scene, left: int | str) -> None:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    control = _latest(scene, hacker, target) or take(scene, hacker, target, "Control")
    if isinstance(left, int):
        count_down(scene, hacker, control, left)
    else:
        hold(scene, hacker, control, "gm")


def _tell_lost(scene: Scene, hacker: Hacker, control: Control) -> None:
    target = scene.get(Target, control.target)
    what = f"{target.name}'s {control.device}" if control.device else target.name
    scene.say(f"{hacker.name} loses control of {what}", cue="locked-out", banner="CONTROL LOST")


def locked_out(scene: Scene, hacker: Hacker, number: int) -> None:
    for control in scene.get(Controls, hacker.id).taken:
        if control.number == number:
            _tell_lost(scene, hacker, control)


def set_shunts(scene: Scene, placed: int) -> None:
    """Control that the shunts fail to hold is over, and a new shunt does not bring it back."""
    target = scene.target(Target)
    if not shunts_hold(scene, target):
        _let_go(scene, target, ("shunts",))
    fewer = placed < SYSTEM.get(scene).shunts
    SYSTEM.update(scene, shunts=placed)
    if fewer and not shunts_hold(scene, target):
        _let_go(scene, target, ("shunts", "gm"))


def _let_go(scene: Scene, target: Target, holders: tuple[str, ...]) -> None:
    for hacker in scene.every(Hacker):
        taken = scene.get(Controls, hacker.id).taken
        lost = [one for one in taken if one.target == target.id and one.held_by in holders]
        for control in lost:
            _set_holder(scene, hacker, control, "")
        if lost:
            _tell_lost(scene, hacker, replace(lost[0], device=""))
