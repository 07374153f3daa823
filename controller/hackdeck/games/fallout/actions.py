"""The actions: getting in, commands, Glitches, disconnecting and resetting a terminal."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from hackdeck.api import Choice, Flag, Number, Refusal, Scene, action, add, slug
from hackdeck.games.fallout import hacks, robots, terminals
from hackdeck.games.fallout.records import Hack, Hacker, Link, Target, new_network
from hackdeck.games.fallout.tables import EFFECT_MENU, SYSTEMS

NONE = "none"


def selected(scene: Scene) -> tuple[Hacker, Target]:
    return scene.hacker(Hacker), scene.target(Target)


class AnyTarget(Choice):
    """Menus list the suitable targets. A line may name any, so the rule can say what is wrong."""

    def parse(self, text: str, scene: Scene) -> Target | None:  # type: ignore[override]
        return None if slug(text) in ("", NONE) else scene.named(Target, text)


def _can_get_in(scene: Scene) -> None:
    terminals.check_outside(scene, *selected(scene))
    hacks.check_free(scene, scene.hacker(Hacker))


@action("Get in", needs=_can_get_in)
def get_in(scene: Scene) -> None:
    """Test against the terminal's security. After a CRIT, none of its commands needs a Test."""
    hacker, terminal = selected(scene)
    hacks.begin(scene, hacker, Hack("get-in", terminal.id))


def _can_command(scene: Scene) -> None:
    terminals.check_inside(scene, *selected(scene))
    hacks.check_free(scene, scene.hacker(Hacker))


@action("Command", needs=_can_command)
def command(
    scene: Scene,
    *,
    kind: Annotated[
        str | None, Choice({"basic": "Basic command", "security": "Security command"})
    ] = None,
    on: Annotated[str | None, Choice(SYSTEMS.keys(), more=True, label="Operates")] = None,
) -> None:
    """Run one command. Basic ones work files, plain doors, lights and cameras. Security ones work
    turrets, alarms, secure doors and robots' settings.
    """
    hacker, terminal = selected(scene)
    if on and kind not in (None, SYSTEMS[on]):
        raise Refusal(f"working the {on.replace('-', ' ')} takes a {SYSTEMS[on]} command")
    hack = Hack("command", terminal.id, SYSTEMS[on] if on else kind or "basic", on)
    hacks.begin(scene, hacker, hack)


def _can_glitch(scene: Scene) -> None:
    robots.check_skill(*selected(scene))
    hacks.check_free(scene, scene.hacker(Hacker))


def _both_chosen(scene: Scene) -> bool:
    return bool(scene.every(Hacker) and scene.every(Target))


def routes(scene: Scene) -> Mapping[str, str]:
    """The ways to reach the robot. Terminals come first, as plugging in is never better."""
    found = robots.routes(scene, *selected(scene)) if _both_chosen(scene) else ()
    return {terminal.name: f"Via {terminal.name}" for terminal in found} | {NONE: "Plugged in"}


def _seconds(scene: Scene) -> Mapping[str, str]:
    found = robots.neighbours(scene, scene.target(Target)) if _both_chosen(scene) else ()
    return {NONE: "None"} | {robot.name: robot.name for robot in found}


@action("Glitch", needs=_can_glitch)
def glitch(
    scene: Scene,
    *,
    via: Annotated[Target | None, AnyTarget(routes)] = None,
    effect: Annotated[str | None, Choice(EFFECT_MENU, label="Glitch", after=True)] = None,
    second: Annotated[Target | None, AnyTarget(_seconds, after=True)] = None,
) -> None:
    """Test against 10 + the robot's level to give it a Glitch for two turns. Through a terminal,
    a CRIT reaches a second robot too.
    """
    hacker, robot = selected(scene)
    other = None if "second" in scene.open_choices else second.id if second else 0
    hack = Hack("glitch", robot.id, via=via.id if via else 0, effect=effect, second=other)
    hacks.check(scene, hacker, hack)
    if second:
        robots.check_second(hacker, robot, second, hack)
    hacks.begin(scene, hacker, hack)


def _is_connected(scene: Scene) -> None:
    hacker, target = selected(scene)
    if scene.find(Hack, hacker.id) is None and not terminals.is_in(scene, hacker, target):
        raise Refusal(f"{hacker.name} is not connected to {target.name}")


@action("Disconnect", needs=_is_connected, decides=False)
def disconnect(scene: Scene) -> None:
    """Leave the terminal, or break off a split Hack: the hacker is moved away, or cannot act."""
    hacker, target = selected(scene)
    if terminals.is_in(scene, hacker, target):
        scene.say(f"{hacker.name} disconnects from {target.name}")
        terminals.leave(scene, hacker, target)
    else:
        terminals.lose_hack(scene, hacker)


@action(
    "Add a robot",
    needs=lambda s: terminals.check_terminal(s.target(Target)),
    decides=False,
    side="gm",
)
def add_robot(
    scene: Scene,
    *,
    level: Annotated[int, Number(0, 50, start=5)],
    secret: Annotated[bool, Flag()] = False,
    legendary: Annotated[bool, Flag()] = False,
) -> None:
    """Add a robot on this terminal's network, so that it can be Glitched from here."""
    terminal = scene.target(Target)
    if not terminal.network:
        scene.put(terminal := replace(terminal, network=new_network(scene)), terminal.id)
    new = Target(kind="robot", level=level, network=terminal.network, legendary=legendary)
    scene.aim(robot := add(scene, replace(new, secret=secret)))
    scene.note(f"{robot.name} is added, on the network of {terminal.name}")


@action(
    "Reset terminal",
    needs=lambda s: terminals.check_terminal(s.target(Target)),
    decides=False,
    side="gm",
)
def reset(scene: Scene) -> None:
    """Clear every hacker's strikes and lockout on the terminal."""
    terminal = scene.target(Target)
    for key, link in scene.each(Link):
        if key[0] == terminal.id:
            scene.put(Link("in", 0, link.trusted) if link.status == "in" else Link(), *key)
    scene.say(f"{terminal.name} is reset")
