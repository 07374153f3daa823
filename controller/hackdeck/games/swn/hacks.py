"""The hack, what follows from it, and the work that comes before it."""

from typing import Annotated

from hackdeck.api import (
    DAY,
    HOUR,
    MINUTE,
    MONTH,
    WEEK,
    Check,
    Choice,
    Flag,
    Number,
    Refusal,
    Scene,
    Sum,
    Text,
    action,
    breach,
    count,
    timers,
)
from hackdeck.games.swn import checks, control, ghosts, systems
from hackdeck.games.swn.checks import LastCheck, Reroll
from hackdeck.games.swn.records import TARGET, Goal, Hacker, Target, goals
from hackdeck.games.swn.systems import MOST_SHUNTS, SYSTEM, TRACED

PACES = {"prepared": "Prepared", "slow": "Slow: 10m", "rushed": "Rushed: +2"}
RUSH = 2
TEN_MINUTES = 10 * MINUTE
TEACHERS = {
    "manuals": "from manuals that cost a few credits",
    "contact": "from a local hacker, who asks 1,000 credits, or 10,000 and up under harsh laws",
    "hardware": "on a well-secured local computer, bought dear or stolen",
}


def _goal_labels(scene: Scene) -> dict[str, str]:
    return {name: goal.name for name, goal in goals(scene).items()}


def _about(scene: Scene, name: str) -> str:
    goal = goals(scene)[name]
    return (
        f"{goal.name} starts at difficulty {goal.difficulty}. Success: {goal.gives or 'it works'}."
    )


def _both_selected(scene: Scene) -> tuple[Hacker, Target]:
    return scene.hacker(Hacker), scene.target(Target)


def _require_a_way_in(scene: Scene, hacker: Hacker, target: Target, goal: Goal) -> None:
    if not systems.knows_protocols(scene):
        reason = f"{target.name} is foreign: {hacker.name} must first learn its protocols"
        raise target.refusal(reason)
    needed = max(target.shunts_needed, int(goal.shunts == "always"))
    placed = SYSTEM.get(scene).shunts
    if goal.shunts != "never" and placed < needed:
        reason = f"{goal.name} needs {count(needed, 'line shunt')}, {placed} placed"
        raise target.refusal(reason, f"{goal.name} needs more line shunts, {placed} placed")


def _odds_are_secret(scene: Scene) -> bool:
    target = TARGET.get_or_blank(scene)
    return ghosts.may_be_flawed(scene) or systems.difficulty_is_secret(scene, target)


@action("Hack", needs=_both_selected, secret_odds=_odds_are_secret, names_difficulty=True)
def hack(
    scene: Scene,
    *,
    goal: Annotated[str, Choice(_goal_labels, heading="Hack (difficulty)", about=_about)],
    pace: Annotated[str, Choice(PACES)] = "prepared",
    device: Annotated[str, Text(16, more=True)] = "",
    modifier: Annotated[int, Number(-10, 10, more=True, gm_only=True)] = 0,
    reroll: Reroll = False,
    reroll_second: Annotated[bool, Flag(after=True, more=True, label="Reroll 2nd")] = False,
) -> None:
    """An Int/Program check for a goal. After a failure, a second check avoids alarm and trace."""
    hacker, target, aim = scene.hacker(Hacker), scene.target(Target), scene.once(goals)[goal]
    if reroll or reroll_second:
        checks.require_reroll(scene, hacker)
    _require_a_way_in(scene, hacker, target, aim)
    secret = systems.difficulty_is_secret(scene, target)
    if pace == "slow":
        timers.work(scene, TEN_MINUTES, "An unplanned hack")
    why = f"{hacker.name} tries {aim.name} on {target.name}"
    extras = {"rushed": RUSH * (pace == "rushed"), "the GM": modifier}
    check = checks.skill_check(hacker, _difficulty(scene, aim, extras, why), secret=secret)
    if ghosts.use_any_ghost(scene, hacker):
        passed = checks.attempt(scene, check, why, "the hack", reroll).passed
    else:
        checks.fail_under_dead_ghost(scene, check, why, "the hack")
        passed = False
    scene.decide(passed)
    systems.note_attempt(scene)
    if passed:
        _reach_goal(scene, hacker, target, aim, device)
    else:
        _cover_tracks(scene, hacker, target, check, reroll_second)


def _difficulty(scene: Scene, goal: Goal, extras: dict[str, int], why: str) -> int:
    causes = systems.modifiers(scene, scene.target(Target)) | extras
    total = goal.difficulty + sum(causes.values())
    working = "".join(f", {cause} {size:+d}" for cause, size in causes.items() if size)
    scene.say(f"{why} at difficulty {total} (base {goal.difficulty}{working})", public=None)
    scene.put(LastCheck(total))
    return total


def _reach_goal(scene: Scene, hacker: Hacker, target: Target, goal: Goal, device: str) -> None:
    banner = "SYSTEM WRECKED" if goal.effect == "sabotage" else "ACCESS GRANTED"
    scene.add_outcome(goal.gives or "the hack works", cue="granted", banner=banner)
    if seconds := scene.seconds(goal.takes, goal.name):
        timers.work(scene, seconds, goal.name)
    if goal.effect == "control":
        _take_control(scene, hacker, target, control.take(scene, hacker, target, goal.name, device))
    elif goal.effect == "sabotage":
        SYSTEM.update(scene, sabotaged=SYSTEM.get(scene).sabotaged + 1)
        scene.say(f"{target.name}'s overseers are alarmed", cue="alarm")
        systems.raise_alarm(scene, target)
    breach(scene, target)


def _take_control(scene: Scene, hacker: Hacker, target: Target, taken: control.Control) -> None:
    if systems.shunts_hold(scene, target):
        control.hold(scene, hacker, taken, "shunts")
        scene.say(f"{hacker.name} holds control while the shunts stay")
        return
    units = max(1, scene.roll(Sum(4, bonus=hacker.program), "Length of control"))
    seconds = units * TEN_MINUTES if hacker.master else scene.rounds(units)
    scene.add_outcome(f"{hacker.name} has {scene.spoken(seconds)}")
    control.count_down(scene, hacker, taken, seconds)


def _cover_tracks(scene: Scene, hacker: Hacker, target: Target, check: Check, reroll: bool) -> None:
    why = f"{hacker.name} tries to dodge the trace"
    if checks.attempt(scene, check, why, "the dodge", reroll, "reroll-second").passed:
        scene.add_outcome("nobody notices", cue="success")
        return
    scene.add_outcome(f"the overseers know where {hacker.name} is", cue="alarm", banner="TRACED")
    TRACED.update(scene, traced=True)
    systems.raise_alarm(scene, target)


def _shift_shunts(scene: Scene, by: int, what: str) -> None:
    target = scene.target(Target)
    placed = SYSTEM.get(scene).shunts + by
    text = f"A line shunt on {target.name} is {what}: {placed} in place"
    whole = f"{text}, {target.shunts_needed} needed" if target.shunts_needed else text
    scene.say(whole, public=text if target.secret else whole)
    control.set_shunts(scene, placed)


def _room_for_a_shunt(scene: Scene) -> None:
    if SYSTEM.get(scene).shunts >= MOST_SHUNTS:
        raise Refusal(f"the limit is {MOST_SHUNTS} line shunts on a system")


@action("Place a shunt", needs=_room_for_a_shunt)
def shunt(scene: Scene) -> None:
    """Place a line shunt. A guarded system needs some for most goals. With enough of them, control
    taken afterwards does not run out.
    """
    _shift_shunts(scene, 1, "placed")


def _has_a_shunt(scene: Scene) -> None:
    if not SYSTEM.get(scene).shunts:
        raise Refusal(f"{scene.target(Target).name} has no line shunt to disturb")


@action("Disturb a shunt", needs=_has_a_shunt, side="defender", more=True)
def disturb_shunt(scene: Scene) -> None:
    """A line shunt is found or knocked loose. If too few are left, held control ends."""
    _shift_shunts(scene, -1, "disturbed")


def _needs_protocols(scene: Scene) -> None:
    hacker, _ = _both_selected(scene)
    if hacker.master:
        raise Refusal(f"with Hacker focus 2, {hacker.name} needs no protocols")


@action("Learn protocols", needs=_needs_protocols, more=True)
def learn_protocols(
    scene: Scene, *, source: Annotated[str, Choice(list(TEACHERS), more=True)] = "manuals"
) -> None:
    """Study a foreign system for 30 days, less 7 for each Program level, and at least one."""
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    if not target.foreign:
        raise target.refusal(f"{target.name} is not foreign, so there are no protocols to learn")
    if systems.knows_protocols(scene):
        raise target.refusal(f"{hacker.name} knows {target.name}'s protocols already")
    timers.work(scene, max(DAY, MONTH - WEEK * max(0, hacker.program)), "Learning the protocols")
    systems.set_protocols(scene, True)
    scene.say(f"{hacker.name} has learnt {target.name}'s protocols {TEACHERS[source]}")


def _is_sabotaged(scene: Scene) -> None:
    if not SYSTEM.get(scene).sabotaged:
        raise Refusal(f"nothing on {scene.target(Target).name} is sabotaged")


@action("Owners repair", needs=_is_sabotaged, decides=False, side="defender", more=True)
def repair(scene: Scene) -> None:
    """The owners finish mending one sabotaged device, which is usually some hours' work."""
    target = scene.target(Target)
    SYSTEM.update(scene, sabotaged=SYSTEM.get(scene).sabotaged - 1)
    scene.say(f"A sabotaged device on {target.name} works again")


@action("Plan a hack (1h)", decides=False, more=True)
def plan_hack(scene: Scene) -> None:
    """Spend the hour that a prepared hack needs, if it was not spent before the scene."""
    timers.work(scene, HOUR, "Planning a hack")


@action("Tap a line (1m)", decides=False, more=True)
def tap_line(scene: Scene) -> None:
    """Spend a minute tapping a data line. A terminal or a cable siphon saves that minute."""
    timers.work(scene, MINUTE, "Tapping a data line")
