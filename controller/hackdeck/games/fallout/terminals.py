"""Getting into a terminal, running its commands, and being locked out."""

from hackdeck.api import Refusal, Scene, breach, call_off, respond, titled
from hackdeck.games.fallout.checks import Tested, science_test
from hackdeck.games.fallout.records import Hack, Hacker, Link, Target
from hackdeck.games.fallout.tables import SECURITY, STRIKES


def link(scene: Scene, hacker: Hacker, target: Target) -> Link:
    return Link() if target.is_robot or target.gone else scene.get(Link, target.id, hacker.id)


def is_in(scene: Scene, hacker: Hacker, target: Target) -> bool:
    return link(scene, hacker, target).status == "in"


def check_terminal(target: Target) -> None:
    if target.is_robot:
        raise Refusal(f"{target.name} is a robot, not a terminal: Glitch it instead")


def _check_open(scene: Scene, hacker: Hacker, terminal: Target) -> None:
    check_terminal(terminal)
    if link(scene, hacker, terminal).status == "locked-out":
        raise Refusal(f"{hacker.name} is locked out of {terminal.name} until it is reset")


def check_outside(scene: Scene, hacker: Hacker, terminal: Target) -> None:
    _check_open(scene, hacker, terminal)
    if is_in(scene, hacker, terminal):
        raise Refusal(f"{hacker.name} is in {terminal.name} already: run a command")


def check_inside(scene: Scene, hacker: Hacker, terminal: Target) -> None:
    _check_open(scene, hacker, terminal)
    if not is_in(scene, hacker, terminal):
        raise Refusal(f"{hacker.name} must get into {terminal.name} first")


def get_in(scene: Scene, hacker: Hacker, terminal: Target) -> None:
    test = _attempt(
        scene, hacker, terminal, f"{hacker.name} hacks {terminal.name}", terminal.dc > 0
    )
    if not test.passed:
        _strike(scene, hacker, terminal, test)
        return
    scene.update(Link, terminal.id, hacker.id, status="in", trusted=test.critical)
    if test.critical:
        scene.add_outcome("a CRIT, so no command needs a Test", cue="granted", banner="FULL ACCESS")
    else:
        scene.add_outcome("in", cue="granted", banner="ACCESS GRANTED")


def run_command(scene: Scene, hacker: Hacker, terminal: Target, hack: Hack) -> None:
    system = f" ({titled(hack.system).lower()})" if hack.system else ""
    why = f"{hacker.name} runs a {hack.kind} command on {terminal.name}{system}"
    tested = hack.kind in SECURITY[terminal.security].tested
    test = _attempt(scene, hacker, terminal, why, tested)
    if test.passed:
        scene.add_outcome("it works", cue="success")
        breach(scene, terminal)
    else:
        _strike(scene, hacker, terminal, test, hack.kind in SECURITY[terminal.security].fatal)


def _attempt(scene: Scene, hacker: Hacker, terminal: Target, why: str, tested: bool) -> Tested:
    """On a secret terminal the hacker rolls even if no Test is needed, and then cannot fail."""
    if link(scene, hacker, terminal).trusted or not (tested or terminal.secret):
        scene.say(f"{why}, with no Test")
        test = Tested(True, False)
    else:
        test = science_test(scene, hacker, terminal, why)
        if not tested:
            scene.add_outcome("no Test was needed", public=None)
            test = Tested(True, test.passed and test.critical)
    scene.decide(test.passed)
    return test


def _strike(
    scene: Scene, hacker: Hacker, terminal: Target, test: Tested, fatal: bool = False
) -> None:
    failures = link(scene, hacker, terminal).failures + 1
    scene.update(Link, terminal.id, hacker.id, failures=failures)
    told = "a CRITFAIL" if test.critical else f"strike {failures} of {STRIKES}"
    if test.critical or fatal or failures == STRIKES:
        scene.add_outcome(
            f"{told}, and this terminal forgives none" if fatal else told, public=told
        )
        lock_out(scene, hacker, terminal)
    elif failures == STRIKES - 1:
        scene.add_outcome(told, cue="last-die", banner="LAST TRY")
    else:
        scene.add_outcome(told, cue="failure")


def lock_out(scene: Scene, hacker: Hacker, terminal: Target) -> None:
    old = link(scene, hacker, terminal)
    leave(scene, hacker, terminal)
    locked = Link(
        "locked-out", old.failures, thrown_out=old.status == "in", was_trusted=old.trusted
    )
    scene.put(locked, terminal.id, hacker.id)
    text = f"{hacker.name} is locked out of {terminal.name}"
    scene.say(text, cue="locked-out", banner="LOCKED OUT")
    respond(scene, terminal, ("lockout", hacker.id))


def take_back_lockout(scene: Scene, hacker: Hacker, terminal: Target, status: str) -> None:
    """Give the hacker this status and at least one try, and call off the lockout's response."""
    old = link(scene, hacker, terminal)
    trusted = old.was_trusted and status == "in"
    scene.put(Link(status, min(old.failures, STRIKES - 1), trusted), terminal.id, hacker.id)
    call_off(scene, terminal, ("lockout", hacker.id))


def leave(scene: Scene, hacker: Hacker, terminal: Target) -> None:
    """Disconnect. Strikes remain, but full access and any Hack through this terminal are lost."""
    scene.put(Link("out", link(scene, hacker, terminal).failures), terminal.id, hacker.id)
    if (hack := scene.find(Hack, hacker.id)) and terminal.id in (hack.target, hack.via):
        lose_hack(scene, hacker)


def lose_hack(scene: Scene, hacker: Hacker) -> None:
    scene.drop(Hack, hacker.id)
    scene.say(f"{hacker.name}'s Hack is lost, with its AP", cue="failure", banner="HACK LOST")
