"""What has happened to a system: its alarm, its shunts, recent attempts, and who can read it."""

from hackdeck.api import (
    DAY,
    RecordKey,
    Scene,
    Selected,
    call_off_all,
    record,
    respond,
    slug,
    timers,
)
from hackdeck.games.swn.records import TYPES, Hacker, Target

MOST_SHUNTS = 20
_ALARM = ("alarm",)


@record("system")
class System:
    """What has happened to a system. Its key is the target.

    One timer runs until the newest attempt is a day old. `lapses` holds, for each attempt, what
    that timer will read when the attempt stops counting.
    """

    alarmed: bool = False
    shunts: int = 0
    sabotaged: int = 0
    lapses: tuple[int, ...] = ()


@record("traced")
class Traced:
    """Whether a system's owners have located a hacker. Its key is the hacker and the target."""

    traced: bool = False


@record("protocols")
class Protocols:
    """What a hacker has learnt. Its key is the hacker and a world, or a target with no world."""

    learnt: bool = False


@record("known-protocols")
class KnownProtocols:
    """What a hacker learnt in earlier games, as slugs of names. Its key is the hacker."""

    worlds: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()  # those that had no world


SYSTEM = Selected(System, "target")
TRACED = Selected(Traced, "hacker", "target")


def raise_alarm(scene: Scene, target: Target) -> None:
    scene.update(System, target.id, alarmed=True)
    respond(scene, target, _ALARM)


def set_alarmed(scene: Scene, alarmed: bool) -> None:
    """Clearing the alarm calls off its response, however many times it was raised."""
    SYSTEM.update(scene, alarmed=alarmed)
    if not alarmed:
        call_off_all(scene, scene.target(Target), _ALARM)


def _repeats_key(target: Target) -> RecordKey:
    return ("repeats", target.id)


def _time_left_on_attempts(scene: Scene, target: Target) -> list[int]:
    left = timers.left(scene, _repeats_key(target))
    return [left - lapse for lapse in scene.get(System, target.id).lapses if lapse < left]


def repeats(scene: Scene, target: Target) -> int:
    return len(_time_left_on_attempts(scene, target))


def _count_attempts(scene: Scene, times_left: list[int]) -> None:
    target = scene.target(Target)
    SYSTEM.update(scene, lapses=tuple(max(0, DAY - left) for left in times_left))
    if times_left:
        timers.start(scene, _repeats_key(target), f"{target.name} heat", DAY)
    else:
        timers.stop(scene, _repeats_key(target))


def note_attempt(scene: Scene) -> None:
    _count_attempts(scene, [*_time_left_on_attempts(scene, scene.target(Target)), DAY])


def set_repeats(scene: Scene, many: int) -> None:
    _count_attempts(scene, [DAY] * many)


def modifiers(scene: Scene, target: Target) -> dict[str, int]:
    """What the system adds to any hack's difficulty now, by cause."""
    return {
        target.type: TYPES[target.type],
        "sensitive": target.sensitive,
        "alarmed": scene.get(System, target.id).alarmed,
        "repeats": repeats(scene, target),
    }


def difficulty_is_secret(scene: Scene, target: Target) -> bool:
    """Attempts lapse one by one, so their number would tell the time on a hidden heat timer."""
    return target.secret or timers.is_hidden(scene, _repeats_key(target))


def shunts_hold(scene: Scene, target: Target) -> bool:
    return scene.get(System, target.id).shunts >= max(1, target.shunts_needed)


def _protocols_key(scene: Scene) -> RecordKey:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    return (hacker.id, slug(target.world) or target.id)


def knows_protocols(scene: Scene) -> bool:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    before, world = scene.get(KnownProtocols, hacker.id), slug(target.world)
    brought = world in before.worlds if world else slug(target.name) in before.systems
    here = scene.find(Protocols, *_protocols_key(scene))
    return (here.learnt if here else brought) or hacker.master or not target.foreign


def set_protocols(scene: Scene, learnt: bool) -> None:
    scene.put(Protocols(learnt), *_protocols_key(scene))


def _lessons(scene: Scene, hacker: Hacker) -> dict[int | str, bool]:
    """Map worlds and targets' ids to whether the hacker learnt them here, or was overruled."""
    every = scene.state.get(Protocols, {}).items()
    return {key[1]: protocols.learnt for key, protocols in every if key[0] == hacker.id}


def known_protocols(scene: Scene, hacker: Hacker) -> KnownProtocols:
    """Return all that the hacker has learnt, in this game and before it."""
    before = scene.get(KnownProtocols, hacker.id)
    worlds, systems = dict.fromkeys(before.worlds, True), dict.fromkeys(before.systems, True)
    for subject, learnt in sorted(_lessons(scene, hacker).items(), key=lambda lesson: lesson[1]):
        if isinstance(subject, str):
            worlds[subject] = learnt
        elif (target := scene.get(Target, subject)).foreign and not slug(target.world):
            systems[slug(target.name)] = learnt
    return KnownProtocols(*(tuple(sorted(filter(one.get, one))) for one in (worlds, systems)))


def forget_protocols(scene: Scene, hacker: Hacker) -> None:
    scene.drop(KnownProtocols, hacker.id)
    for subject in _lessons(scene, hacker):
        scene.drop(Protocols, hacker.id, subject)
