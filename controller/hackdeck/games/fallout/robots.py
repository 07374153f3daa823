"""Glitching a robot, directly or through a network."""

from collections.abc import Mapping
from typing import TypeVar

from hackdeck.api import RecordKey, Refusal, Scene, SecretRefusal, breach, timers, whole
from hackdeck.games.fallout.checks import roll_test, science_test
from hackdeck.games.fallout.records import Glitch, Hack, Hacker, Target
from hackdeck.games.fallout.tables import EFFECT_MENU, EFFECTS
from hackdeck.games.fallout.terminals import check_inside, is_in

T = TypeVar("T")
ROBOT_SCIENCE = 5
IFF_SCIENCE = 10
COMPOSURE_DC = 15
GLITCH_TURNS = 2


def glitch_key(hacker: Hacker, robot: Target) -> RecordKey:
    return ("glitch", robot.id, hacker.id)


def turns_left(scene: Scene, hacker: Hacker, robot: Target) -> int:
    seconds = timers.left(scene, glitch_key(hacker, robot)) if robot.is_robot else 0
    return whole(seconds / scene.rounds(1))


def effect_on(scene: Scene, hacker: Hacker, robot: Target) -> str | None:
    """This hacker's Glitch on the robot, while it lasts."""
    found = scene.find(Glitch, robot.id, hacker.id)
    return found.effect if found and turns_left(scene, hacker, robot) else None


def afflict(
    scene: Scene, hacker: Hacker, robot: Target, effect: str, turns: int = GLITCH_TURNS
) -> None:
    scene.put(Glitch(effect), robot.id, hacker.id)
    name = f"{robot.name} {EFFECTS[effect].condition}"
    timers.start(scene, glitch_key(hacker, robot), name, scene.rounds(turns))


def routes(scene: Scene, hacker: Hacker, robot: Target) -> list[Target]:
    """The terminals through which the hacker can reach the robot."""
    return [t for t in scene.every(Target) if robot.shares_network(t) and is_in(scene, hacker, t)]


def neighbours(scene: Scene, robot: Target) -> list[Target]:
    others = (t for t in scene.every(Target) if t.is_robot and t.id != robot.id)
    return [other for other in others if robot.shares_network(other)]


def check_robot(target: Target) -> None:
    if not target.is_robot:
        raise Refusal(f"{target.name} is a terminal: only a robot can be Glitched")


def check_skill(hacker: Hacker, robot: Target) -> None:
    check_robot(robot)
    if hacker.science < ROBOT_SCIENCE:
        raise Refusal(
            f"hacking a robot needs Science +{ROBOT_SCIENCE}; {hacker.name} has {hacker.science:+}"
        )


def check_glitch(scene: Scene, hacker: Hacker, robot: Target, hack: Hack) -> None:
    check_skill(hacker, robot)
    if hack.via:
        check_inside(scene, hacker, terminal := scene.get(Target, hack.via))
        _check_network(robot, terminal)
    if bar := _bar(hacker, robot, hack.effect):
        raise bar


def check_second(hacker: Hacker, robot: Target, second: Target, hack: Hack) -> None:
    if not hack.via:
        reason = "only a CRIT through a network reaches a second robot"
        raise Refusal(reason, typed=f"{reason}: name the terminal, via=")
    if second.id == robot.id:
        raise Refusal(f"the second robot must be another than {robot.name}")
    check_robot(second)
    _check_network(robot, second)
    if bar := _bar(hacker, second, hack.effect):
        raise bar


def _check_network(robot: Target, other: Target) -> None:
    if not robot.shares_network(other):
        raise Refusal(f"{other.name} and {robot.name} are not on one network")


def _bar(hacker: Hacker, robot: Target, effect: str | None) -> Refusal | None:
    """The reason why this hacker cannot give this robot this Glitch, if there is one."""
    if effect == "iff" and hacker.science < IFF_SCIENCE:
        return Refusal(
            f"an IFF fault needs Science +{IFF_SCIENCE}; {hacker.name} has {hacker.science:+}"
        )
    if effect == "iff" and robot.legendary:
        return robot.refusal(f"{robot.name} is legendary, so no IFF fault can touch it")
    return None


def _seems_open(hacker: Hacker, robot: Target, effect: str) -> bool:
    """Could the Glitch work, as far as players know?"""
    return isinstance(_bar(hacker, robot, effect), SecretRefusal | None)


def glitch(scene: Scene, hacker: Hacker, robot: Target, hack: Hack) -> None:
    route = f" through {scene.get(Target, hack.via).name}" if hack.via else ""
    test = science_test(scene, hacker, robot, f"{hacker.name} hacks {robot.name}{route}")
    if not test.passed:
        scene.decide(False)
        scene.add_outcome("a CRITFAIL" if test.critical else "it fails", cue="failure")
        return
    scene.add_outcome("a CRIT" if test.critical else "it gets through")
    effect = hack.effect or _choose_effect(scene, hacker, robot)
    second = _second(scene, hacker, robot, hack, effect) if test.critical and hack.via else None
    scene.decide(_hit(scene, hacker, robot, effect))
    if second:
        _hit(scene, hacker, second, effect)


def _ask(scene: Scene, name: str, question: str, options: Mapping[T, str]) -> T:
    """Always ask, because a split Hack resolves after the line that left the choice open."""
    scene.open_choices |= {name}
    return scene.choice(name, next(iter(options)), question, options)


def _choose_effect(scene: Scene, hacker: Hacker, robot: Target) -> str:
    """A hacker who picks a Glitch that cannot touch a secret robot is told, and picks again."""
    options = {name: text for name, text in EFFECT_MENU.items() if _seems_open(hacker, robot, name)}
    while True:
        effect = _ask(scene, "effect", f"Glitch {robot.name}", options)
        if not (bar := _bar(hacker, robot, effect)):
            return effect
        scene.finds(bar.public)
        del options[effect]


def _second(scene: Scene, hacker: Hacker, robot: Target, hack: Hack, effect: str) -> Target | None:
    reached = [other for other in neighbours(scene, robot) if _seems_open(hacker, other, effect)]
    if hack.second is not None:
        return next((other for other in reached if other.id == hack.second), None)
    options: dict[str | None, str] = {other.name: other.name for other in reached}
    name = _ask(scene, "second", "A second robot", options | {None: "None in sight"})
    return scene.named(Target, name) if name else None


def _hit(scene: Scene, hacker: Hacker, robot: Target, effect: str) -> bool:
    """Give the robot the Glitch, unless it is immune, or a player character who resists."""
    row, why = EFFECTS[effect], f"{robot.name}'s Composure"
    if bar := _bar(hacker, robot, effect):
        scene.finds(bar.public)
        return False
    if robot.player:
        holds = roll_test(scene, robot.composure, COMPOSURE_DC, why, secret=robot.secret).passed
        scene.add_outcome("it holds" if holds else "it gives way")
        if holds:
            scene.say(f"{robot.name} resists the {row.name}", cue="failure", banner="RESISTED")
            return False
    afflict(scene, hacker, robot, effect)
    scene.say(f"{row.name} on {robot.name}: {row.condition}", cue="granted", banner=row.banner)
    breach(scene, robot)
    return True
