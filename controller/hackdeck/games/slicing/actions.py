"""The actions that a slicer takes against the system itself."""

from typing import Annotated

from hackdeck.api import HOUR, Choice, Flag, Refusal, Scene, Text, action, count, timers
from hackdeck.games.slicing.checks import Attempt, Task, check, log_attempt, slicing_action
from hackdeck.games.slicing.narrative_dice import Side
from hackdeck.games.slicing.records import MOST_PROGRAMS, TARGET
from hackdeck.games.slicing.systems import User, lock_down, resolve_command, selected, set_access

AVERAGE, HARD = Side(2), Side(3)
UPGRADES_ONCE_EXPELLED = 2
DIFFICULTIES = {
    "0": "Simple",
    "1": "Easy",
    "2": "Average",
    "3": "Hard",
    "4": "Daunting",
    "5": "Formidable",
}
WAYS_IN = {"no": "Without passcode", "yes": "With passcode"}


class WayIn(Choice):
    """Yes or no. It is a Choice so that menus list both, and do not reuse another slicer's."""

    def parse(self, text: str, scene: Scene) -> str:
        return "yes" if Flag().parse(text, scene) else "no"


def _is_outside(user: User) -> None:
    if user.inside:
        raise Refusal(f"{user.name} has access to {user.target.name} already")


@slicing_action(_is_outside)
def access(
    attempt: Attempt,
    *,
    passcode: Annotated[str, WayIn(WAYS_IN, gm_only=True)] = "no",
) -> None:
    """Get in, against the system's security. A passcode removes that, and a backdoor the check."""
    user = attempt.user
    why = f"{user.name} accesses {user.target.name}"
    if user.standing.backdoor:
        log_attempt(attempt)
        user.scene.say(f"{why} by the backdoor, as a maneuver")
    else:
        known = passcode == "yes"
        upgrades = UPGRADES_ONCE_EXPELLED * user.standing.expelled
        task = Task(Side(0 if known else user.target.security), 0, upgrades, gms_own=not known)
        if not check(attempt, task, f"{why} by passcode" if known else why):
            return
    set_access(user, True)
    user.scene.add_outcome("access granted", cue="granted", banner="ACCESS GRANTED")


def _has_program(user: User) -> None:
    if not user.target.programs:
        raise Refusal(f"{user.target.name} has no security program running")


@slicing_action(_has_program)
def disable_program(attempt: Attempt) -> None:
    """Stop one security program, against the system's security."""
    user = attempt.user
    task = Task(Side(user.target.security), gms_own=True)
    if check(attempt, task, f"{user.name} attacks a security program"):
        _leave_running(user, user.target.programs - 1, "the program stops")


@slicing_action()
def activate_program(attempt: Attempt) -> None:
    """Start one security program: an Average check."""
    user = attempt.user
    if user.target.programs >= MOST_PROGRAMS:
        raise user.target.refusal(f"the limit is {MOST_PROGRAMS} programs")
    if check(attempt, Task(AVERAGE), f"{user.name} loads a security program"):
        _leave_running(user, user.target.programs + 1, "the program starts")


def _leave_running(user: User, programs: int, what: str) -> None:
    TARGET.update(user.scene, programs=programs)
    if programs:
        text = f"{what}, leaving {count(programs, 'program')} running"
        user.scene.add_outcome(text, public=what if user.target.secret else text, cue="success")
    else:
        user.scene.add_outcome(f"{what}, and none is left", cue="success", banner="PROGRAMS DOWN")


@slicing_action()
def enact(
    attempt: Attempt,
    *,
    difficulty: Annotated[str, Choice(DIFFICULTIES, start="2", gm_only=True)],
    command: Annotated[str, Text(80, more=True)] = "",
) -> None:
    """Make the system do something, at the GM's difficulty of 0 to 5 dice."""
    user = attempt.user
    why = f"{user.name} commands {user.target.name}{command and f' ({command})'}"
    if check(attempt, Task(Side(int(difficulty)), gms_own=True), why):
        resolve_command(user)


@slicing_action()
def lockdown(attempt: Attempt) -> None:
    """Shut the system to everyone until it is restarted: a Hard check."""
    user = attempt.user
    if check(attempt, Task(HARD), f"{user.name} tries a lockdown"):
        lock_down(user)


def _is_locked_down(user: User) -> None:
    if not user.system.locked_down:
        raise Refusal(f"{user.target.name} is not locked down, so it needs no restart")


@slicing_action(_is_locked_down)
def restart(attempt: Attempt) -> None:
    """End a lockdown, in person: an Average check and an hour's work, pass or fail."""
    user = attempt.user
    if check(attempt, Task(AVERAGE), f"{user.name} restarts {user.target.name}"):
        user.change_system(locked_down=False)
        user.scene.add_outcome("it is running again", cue="success", banner="SYSTEM ONLINE")
    user.scene.say("The work takes 1 hour", weight="detail")
    timers.advance(user.scene, HOUR)


def _is_inside(scene: Scene) -> None:
    if not (user := selected(scene)).inside:
        raise Refusal(f"{user.name} has no access to {user.target.name} to give up")


@action("Log off", needs=_is_inside, decides=False)
def log_off(scene: Scene) -> None:
    """Give up access freely. Coming back is no harder for it."""
    set_access(user := selected(scene), False)
    scene.say(f"{user.name} logs off {user.target.name}")
