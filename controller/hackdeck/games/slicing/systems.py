"""Who has access to a system, which actions are closed to them, and what can happen to it."""

from typing import Any, NamedTuple

from hackdeck.api import RecordKey, Refusal, Scene, breach, count, respond, timers, titled
from hackdeck.games.slicing.records import (
    ACTIONS,
    Assumed,
    Hacker,
    Signature,
    Standing,
    System,
    Target,
)

CLOSED_BY_PROGRAMS = {
    "enact": "enact a command",
    "expel": "expel a user",
    "trace": "trace a user",
    "lockdown": "lock down",
}
# These are the causes of a response. The last two are followed by the slicer's id.
LOCKDOWN, ALERT, LOCATION, IDENTITY = ("lockdown",), ("alert",), "location", "signature"


class User(NamedTuple):
    """A slicer together with the system that they are using or trying to get into."""

    scene: Scene
    slicer: Hacker
    target: Target

    @property
    def name(self) -> str:
        return self.slicer.name

    @property
    def system(self) -> System:
        return self.scene.get(System, self.target.id)

    @property
    def standing(self) -> Standing:
        return self.scene.get(Standing, self.slicer.id, self.target.id)

    @property
    def signature(self) -> Signature:
        return self.scene.get(Signature, self.slicer.id)

    @property
    def inside(self) -> bool:
        return self.slicer.id in self.system.users

    def opponents(self) -> list["User"]:
        others = (one for one in self.scene.every(Hacker) if one.side != self.slicer.side)
        return [User(self.scene, one, self.target) for one in others]

    def change_standing(self, **changes: Any) -> None:
        self.scene.update(Standing, self.slicer.id, self.target.id, **changes)

    def gain(self, effect: str) -> None:
        self.change_standing(**{effect: getattr(self.standing, effect) + 1})

    def change_signature(self, **changes: Any) -> None:
        self.scene.update(Signature, self.slicer.id, **changes)

    def change_system(self, **changes: Any) -> None:
        self.scene.update(System, self.target.id, **changes)


def selected(scene: Scene) -> User:
    return User(scene, scene.hacker(Hacker), scene.target(Target))


def engaged(scene: Scene, slicer: Hacker) -> int | None:
    """A system that the slicer has access to: the selected one, if it is among them."""
    held = [
        int(key[0])
        for key, system in scene.each(System)
        if slicer.id in system.users and not scene.get(Target, *key).gone
    ]
    return scene.prefer_selected(held)


def require_open(user: User, action: str) -> None:
    """Refuse an action that the state of the system closes to this slicer."""
    target, label = user.target, ACTIONS[action]
    if user.system.locked_down and action != "restart":
        raise Refusal(f"{target.name} is locked down: only a restart, made in person, opens it")
    if not user.inside and action not in ("access", "restart"):
        raise Refusal(f"{user.name} has no access to {target.name}: gain access first")
    if target.programs and user.slicer.intrudes and action in CLOSED_BY_PROGRAMS:
        rule = f"an intruder cannot {CLOSED_BY_PROGRAMS[action]} while security runs"
        told = f"{rule}: disable {count(target.programs, 'program')} first"
        raise Refusal(told, f"{rule}: disable every program first" if target.secret else None)
    if is_limited(user, action):
        rule = f"Limited Access closes {label} to {user.name}"
        raise Refusal(f"{rule} for this round", rule if limit_is_hidden(user, action) else None)


def set_access(user: User, inside: bool) -> None:
    others = tuple(one for one in user.system.users if one != user.slicer.id)
    user.change_system(users=(*others, user.slicer.id) if inside else others)


def lock_down(user: User) -> None:
    user.change_system(users=(), locked_down=True)
    text = f"{user.target.name} shuts down, and everyone loses access"
    user.scene.add_outcome(text, cue="locked-out", banner="LOCKED DOWN")
    respond(user.scene, user.target, LOCKDOWN)


def resolve_command(user: User) -> None:
    scripted = user.standing.scripted_command
    user.change_standing(commands=user.standing.commands + 1 + scripted, scripted_command=False)
    done = "two commands, thanks to the script" if scripted else "one command"
    user.scene.add_outcome(f"{user.name} resolves {done}", cue="success")
    if user.slicer.intrudes:
        breach(user.scene, user.target)


def add_fragment(user: User) -> None:
    """The other side gains a piece of this slicer's signature."""
    held, whole = user.signature.fragments, user.scene.get(Assumed).fragments
    if held >= whole:
        user.scene.add_outcome(f"{user.name}'s signature is complete already", cue="success")
        return
    user.change_signature(fragments=held + 1)
    user.scene.add_outcome(
        f"fragment {held + 1} of {whole} of {user.name}'s signature", cue="success"
    )
    if held + 1 == whole:
        give_away(user, IDENTITY, f"{user.name}'s signature is complete", "SLICER KNOWN")


def give_away(user: User, what: str, text: str, banner: str) -> None:
    user.scene.say(text, cue="alarm", banner=banner)
    if user.slicer.intrudes:
        respond(user.scene, user.target, (what, user.slicer.id))


# Limited Access: a timer runs from the spending to the end of the next round.


def _limit_key(user: User, action: str) -> RecordKey:
    return ("limit", user.slicer.id, user.target.id, action)


def limits(user: User) -> dict[str, int]:
    """Each action that is closed or about to be, with the game time at which it closes."""
    rows = user.standing.limits
    return {action: at for action, at in rows if timers.left(user.scene, _limit_key(user, action))}


def is_limited(user: User, action: str) -> bool:
    closes = limits(user).get(action)
    return closes is not None and closes <= user.scene.clock


def limit_is_hidden(user: User, action: str) -> bool:
    return timers.is_hidden(user.scene, _limit_key(user, action))


def limit(user: User, action: str, after: int = 1) -> None:
    """Close an action for one round, starting `after` so many rounds."""
    rows = {action: user.scene.clock + user.scene.rounds(after)} | limits(user)
    user.change_standing(limits=tuple(rows.items()))
    name = f"{user.name} no {titled(action).lower()}"
    timers.start(user.scene, _limit_key(user, action), name, user.scene.rounds(after + 1))


def lift_limits(user: User) -> None:
    for action, _ in user.standing.limits:
        timers.stop(user.scene, _limit_key(user, action))
    user.change_standing(limits=())


def end_scene(scene: Scene) -> None:
    for (slicer, target), _ in scene.each(Standing):
        user = User(scene, scene.get(Hacker, slicer), scene.get(Target, target))
        lift_limits(user)
        user.change_standing(attempted=(), encrypted=(), scripted_command=False)
