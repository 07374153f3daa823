"""What players see of a terminal or a robot, and the moves and fixes that the deck suggests."""

from collections.abc import Iterator

from hackdeck.api import ASK, Gauge, Overview, Scene, Suggestion, Timer, count, timers, titled
from hackdeck.games.fallout import hacks, robots, terminals
from hackdeck.games.fallout.actions import routes, selected
from hackdeck.games.fallout.records import Hack, Hacker, Link, Target, Turn
from hackdeck.games.fallout.robots import GLITCH_TURNS, ROBOT_SCIENCE
from hackdeck.games.fallout.tables import EFFECTS, HACK_AP, SECURITY, STRIKES


def overview(scene: Scene) -> Overview:
    hacker, target = selected(scene)
    seen = (_robot if target.is_robot else _terminal)(scene, hacker, target)
    if hacker.combat:
        ap = hacks.ap_left(scene, hacker)
        gauge = Gauge("AP left", "number", ap, danger=ap < HACK_AP)
        first, *rest = seen.gauges
        seen = seen._replace(gauges=(first, gauge, *rest), go=seen.go if ap else None)
    if hack := scene.find(Hack, hacker.id):
        notes = (f"{hack.owed} more AP next turn", *seen.notes)
        return Overview("Hack pending", seen.gauges, notes)
    return seen


def _dc(target: Target) -> Gauge:
    if target.secret:
        return Gauge("DC", "word", text="?")
    return Gauge("DC", "number", target.dc) if target.dc else Gauge("DC", "word", text="NONE")


def _terminal(scene: Scene, hacker: Hacker, terminal: Target) -> Overview:
    link = terminals.link(scene, hacker, terminal)
    if link.status == "locked-out":
        locked = Gauge("Terminal", "word", text="LOCKED", danger=True)
        return Overview("Locked out", (locked,), ("Until it is reset",))
    left = STRIKES - link.failures
    gauges = (Gauge("Tries left", "marks", left, STRIKES, danger=left == 1), _dc(terminal))
    if link.status == "out":
        return Overview("Outside", gauges, go=Suggestion("Get in", "get-in"))
    status = "Full access" if link.trusted else "Inside"
    return Overview(status, gauges, _commands(link, terminal), Suggestion("Command", "command"))


def _commands(link: Link, terminal: Target) -> tuple[str, ...]:
    if link.trusted:
        return ("No command needs a Test",)
    if terminal.secret:
        return ()
    row = SECURITY[terminal.security]
    risks = dict.fromkeys(row.tested, "Test") | dict.fromkeys(row.fatal, "Test, one try")
    return tuple(f"{titled(kind)}: {risks.get(kind, 'no Test')}" for kind in ("basic", "security"))


def _robot(scene: Scene, hacker: Hacker, robot: Target) -> Overview:
    notes = tuple(_conditions(scene, robot))
    if effect := robots.effect_on(scene, hacker, robot):
        word = Gauge("Glitch", "word", text=EFFECTS[effect].word)
        if timers.is_hidden(scene, key := robots.glitch_key(hacker, robot)):
            return Overview("Glitched", (word,), notes)
        timer = scene.state[Timer][key]
        turns = Gauge(
            "Turns left", "number", robots.turns_left(scene, hacker, robot), timer=timer.name
        )
        return Overview("Glitched", (word, turns), notes)
    if hacker.science < ROBOT_SCIENCE:
        return Overview("Cannot hack", (_dc(robot),), (f"Needs Science +{ROBOT_SCIENCE}", *notes))
    args = {"via": next(iter(routes(scene))), "effect": ASK, "second": ASK}
    return Overview("Ready", (_dc(robot),), notes, Suggestion("Glitch", "glitch", args))


def _conditions(scene: Scene, robot: Target) -> Iterator[str]:
    """Describe every Glitch. Only the GM knows if a power drain has cost its AP yet."""
    for hacker in scene.every(Hacker):
        effect = robots.effect_on(scene, hacker, robot)
        turns = robots.turns_left(scene, hacker, robot)
        hidden = timers.is_hidden(scene, robots.glitch_key(hacker, robot))
        if effect == "power":
            fresh = turns >= GLITCH_TURNS and not hidden
            yield "-3 AP on its next turn" if fresh else "-3 AP, if not yet lost"
        elif effect:
            yield EFFECTS[effect].condition + ("" if hidden else f", {count(turns, 'turn')}")


def badge(scene: Scene, hacker: Hacker) -> str | None:
    if scene.find(Hack, hacker.id):
        return "pending"
    last = scene.find(Target, scene.get(Turn, hacker.id).last)
    status = terminals.link(scene, hacker, last).status if last else "out"
    if status == "locked-out":
        return "locked"
    if hacker.combat:
        return f"{hacks.ap_left(scene, hacker)} AP"
    return "in" if status == "in" else None


def fixes(scene: Scene) -> list[Suggestion]:
    hacker, target = selected(scene)
    link, ap = terminals.link(scene, hacker, target), hacks.ap_left(scene, hacker)
    locked, full = link.status == "locked-out", hacks.max_ap(scene, hacker)
    offered = (
        (locked, "Lift the lockout", {"status": "out"}),
        (link.thrown_out, "Back in", {"status": "in"}),
        (link.failures and not locked, "Take back a strike", {"failures": str(link.failures - 1)}),
        (robots.effect_on(scene, hacker, target), "End the Glitch", {"glitch": "none"}),
        (ap < full, "Give back an AP", {"ap": str(ap + 1)}),
        (hacker.combat and ap, "Spend an AP", {"ap": str(ap - 1)}),
    )
    return [
        Suggestion(f"{label}: {hacker.name}", "set", args)
        for wanted, label, args in offered
        if wanted
    ]
