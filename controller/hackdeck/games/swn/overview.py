"""What players see of a hack. Nothing here reads a ghost's secret `flawed` or `reverts`."""

from collections.abc import Iterator

from hackdeck.api import ASK, MINUTE, Gauge, Overview, Scene, Suggestion, Timer, count, timers
from hackdeck.games.swn import accounts, systems
from hackdeck.games.swn.checks import has_reroll
from hackdeck.games.swn.control import Control, in_force, seconds_left, timer_key
from hackdeck.games.swn.ghosts import being_seized
from hackdeck.games.swn.records import Hacker, Target
from hackdeck.games.swn.systems import SYSTEM, TRACED

MOST_ROUNDS_SHOWN = 20
_ROUNDS, _MINUTES = "Rounds of control", "Minutes of control"
HACK = Suggestion("Hack", "hack", {"reroll": ASK, "reroll-second": ASK})


def overview(scene: Scene) -> Overview:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    controls = [control for control in in_force(scene, hacker) if control.target == target.id]
    gauge = _control_gauge(scene, hacker, controls)
    difficulty, shunts = _difficulty(scene, target), _shunts(scene, target)
    gauges = (gauge, shunts, difficulty) if gauge else (difficulty, shunts)
    notes = (*_system_notes(scene, target, controls), *_hacker_notes(scene, hacker))
    status, go = _next(scene, hacker, target, controls)
    return Overview(status, tuple(filter(None, gauges)), notes, go)


def _control_gauge(scene: Scene, hacker: Hacker, controls: list[Control]) -> Gauge | None:
    """The control that will end first, of those whose time players may know."""
    timed = [control for control in controls if not control.held_by]
    if not timed:
        return Gauge("No time limit", "word", text="CONTROL") if controls else None
    known = (one for one in timed if not timers.is_hidden(scene, timer_key(hacker, one)))
    first = min(known, key=lambda control: seconds_left(scene, hacker, control), default=None)
    timer = scene.find(Timer, *timer_key(hacker, first)) if first else None
    if not (first and timer) or timer.live:  # a live timer's count would go stale
        return Gauge("For a time", "word", text="CONTROL")
    seconds, name = seconds_left(scene, hacker, first), timer.name
    if seconds > scene.rounds(MOST_ROUNDS_SHOWN):
        return Gauge(_MINUTES, "number", -(-seconds // MINUTE), timer=name)
    rounds = -(-seconds // scene.rounds(1))
    return Gauge(_ROUNDS, "number", rounds, danger=rounds <= 1, timer=name)


def _difficulty(scene: Scene, target: Target) -> Gauge:
    secret = systems.difficulty_is_secret(scene, target)
    added = "?" if secret else f"{sum(systems.modifiers(scene, target).values()):+d}"
    return Gauge("Difficulty", "word", text=added, danger=SYSTEM.get(scene).alarmed)


def _shunts(scene: Scene, target: Target) -> Gauge | None:
    placed, needed = SYSTEM.get(scene).shunts, 0 if target.secret else target.shunts_needed
    if needed and placed <= needed:
        return Gauge("Shunts", "marks", placed, needed)
    return Gauge("Shunts", "number", placed) if placed else None


def _counts_rounds(scene: Scene, hacker: Hacker, controls: list[Control]) -> bool:
    """Is a short control running out round by round? A hidden one is judged by its first length."""
    for control in controls:
        timer = scene.find(Timer, *timer_key(hacker, control))
        if timer and not timer.live:
            seconds = timer.set_for if timer.hidden else seconds_left(scene, hacker, control)
            if seconds <= scene.rounds(MOST_ROUNDS_SHOWN):
                return True
    return False


def _next(
    scene: Scene, hacker: Hacker, target: Target, controls: list[Control]
) -> tuple[str, Suggestion | None]:
    ghost, now = accounts.in_use(scene, hacker), SYSTEM.get(scene)
    if _counts_rounds(scene, hacker, controls):
        return "In control", None
    if ghost and ghost.dead:
        return "Ghost dead", Suggestion("Switch ghost", "switch-ghost")
    if (
        ghost
        and being_seized(scene, hacker, ghost)
        and accounts.balance(scene, hacker, ghost.number)
    ):
        return "Being seized", Suggestion("Withdraw", "withdraw", {"amount": "all"})
    if not (target.secret or systems.knows_protocols(scene)):
        return "No protocols", Suggestion("Learn protocols", "learn-protocols")
    if not target.secret and now.shunts < target.shunts_needed:
        return "Needs shunts", Suggestion("Place shunt", "shunt")
    if controls:
        return "In control", HACK
    if TRACED.get(scene).traced:
        return "Traced", HACK
    return "Alarmed" if now.alarmed else "Ready", HACK


def _system_notes(scene: Scene, target: Target, controls: list[Control]) -> Iterator[str]:
    now = SYSTEM.get(scene)
    if TRACED.get(scene).traced:
        yield "Location traced"
    if now.alarmed:
        yield "Overseers alarmed"
    yield from dict.fromkeys(f"{control.goal} {control.device}".strip() for control in controls)
    if now.sabotaged:
        yield f"Sabotaged: {now.sabotaged}"
    repeats = systems.repeats(scene, target)
    if repeats and not systems.difficulty_is_secret(scene, target):
        yield f"Repeats make it +{repeats}"


def _hacker_notes(scene: Scene, hacker: Hacker) -> Iterator[str]:
    if ghost := accounts.in_use(scene, hacker):
        fate = " dead" if ghost.dead else " seized" if being_seized(scene, hacker, ghost) else ""
        yield f"Level {ghost.level} ghost{fate}"
    held = accounts.in_reach(scene, hacker)
    joss = accounts.total(lot for lot in held if accounts.joss_left(scene, hacker, lot.theft))
    if joss:
        yield f"{joss:,} in joss"
    if real := accounts.total(held) - joss:
        yield f"{real:,} credits"
    if has_reroll(scene):
        yield "Reroll ready"


def badge(scene: Scene, hacker: Hacker) -> str | None:
    if not (gauge := _control_gauge(scene, hacker, in_force(scene, hacker))):
        return None
    return gauge.text.lower() or count(gauge.value, "round" if gauge.label == _ROUNDS else "minute")
