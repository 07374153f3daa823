"""The defender's actions: counter hacking, tracing and cutting the power."""

from dataclasses import replace
from typing import Annotated

from hackdeck.api import Flag, Number, Refusal, Scene, action, call_off, respond
from hackdeck.games.a5e.checks import SOURCES, Edge, Expertise, Sources, d20, is_critical
from hackdeck.games.a5e.hacks import cut_off, hack_under_way, shrink
from hackdeck.games.a5e.records import DEVICE, TARGET, TRACES_TO_LOCATE, Hack, Hacker, Target

POWER_DOWN_DC = 15


@action("Counter hack", needs=hack_under_way, side="defender")
def counter(
    scene: Scene,
    *,
    bonus: Annotated[int, Number(-10, 40, label="Computers", remember="target")] = 0,
    trace: Annotated[bool, Flag(after=True)] = False,
    advantage: Edge = False,
    disadvantage: Edge = False,
    expertise: Expertise = 0,
) -> None:
    """A defender's check against the maneuver DC, to remove a die or trace. A critical does two."""
    hacker, old = scene.hacker(Hacker), hack_under_way(scene)
    options = {False: "Remove dice", True: "Trace"}
    if old.pool is None:
        if not trace and "trace" not in scene.open_choices:
            reason = "an uncontested hack has no dice to remove"
            raise Refusal(f"{reason}: trace it instead", typed=f"{reason}: use trace=yes")
        del options[False]
    roll = d20(bonus, hacker.maneuver_dc, advantage, disadvantage, expertise, critical=True)
    check = scene.roll(roll, f"Counter hack on {hacker.name}")
    scene.decide(check.passed)
    hits = 2 if is_critical(check) else 1
    if not check.passed:
        scene.add_outcome("it fails", cue="failure")
    elif scene.choice("trace", trace, "The counter lands", options):
        set_traces(scene, old.traces + hits)
    else:
        scene.add_outcome("it lands", cue="success")
        shrink(scene, hacker, old, (old.pool or 0) - hits)


def set_traces(scene: Scene, traces: int) -> None:
    hacker, old = scene.hacker(Hacker), hack_under_way(scene)
    new = replace(old, traces=min(traces, TRACES_TO_LOCATE))
    scene.put(new, hacker.id)
    scene.add_outcome(f"trace {new.traces} of {TRACES_TO_LOCATE}", cue="success")
    if new.located and not old.located:
        scene.say(f"{hacker.name}'s place and device are known", cue="alarm", banner="TRACED")
        respond(scene, scene.target(Target), ("trace", hacker.id))
    elif old.located and not new.located:
        call_off(scene, scene.target(Target), ("trace", hacker.id))


def _has_power(scene: Scene) -> None:
    if not DEVICE.get(scene).powered:
        raise Refusal(f"{scene.target(Target).name} has no power already")


def _is_large(scene: Scene) -> bool:
    return TARGET.get_or_blank(scene).large


_LargeEdge = Annotated[bool, Flag(more=True, when=_is_large)]


@action("Power down", needs=_has_power, side="defender")
def power_down(
    scene: Scene,
    *,
    bonus: Annotated[
        int, Number(-10, 40, label="Engineering", remember="target", when=_is_large)
    ] = 0,
    advantage: _LargeEdge = False,
    disadvantage: _LargeEdge = False,
    expertise: Annotated[int, Sources(SOURCES, more=True, when=_is_large)] = 0,
) -> None:
    """Cut the device's power, ending every hack on it. A large one takes Engineering DC 15."""
    target = scene.target(Target)
    why = f"Cutting {target.name}'s power"
    if target.large:
        roll = d20(bonus, POWER_DOWN_DC, advantage, disadvantage, expertise)
        scene.decide(cut := scene.roll(roll, why).passed)
        if not cut:
            scene.add_outcome("it stays on", cue="failure")
            return
    else:
        scene.say(why)
    scene.add_outcome("it goes dark (stunned, if a construct)", cue="alarm", banner="POWER DOWN")
    set_power(scene, False)


def set_power(scene: Scene, powered: bool) -> None:
    """Without power, every hack on the selected target ends."""
    target = scene.target(Target)
    DEVICE.update(scene, powered=powered)
    for key, hack in () if powered else scene.each(Hack):
        if hack.target == target.id:
            cut_off(scene, key[0], hack)


def _has_no_power(scene: Scene) -> None:
    if DEVICE.get(scene).powered:
        raise Refusal(f"{scene.target(Target).name} has power already")


@action("Power up", needs=_has_no_power, side="defender")
def power_up(scene: Scene) -> None:
    """Restore the device's power."""
    set_power(scene, True)
    scene.say(f"{scene.target(Target).name} has power again")
