"""The facts of an encounter, and how the GM overrules each."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from hackdeck.api import (
    Fact,
    Flag,
    Focus,
    Kind,
    Number,
    RecordKey,
    Refusal,
    Response,
    Scene,
    Several,
    Text,
    call_off,
    slug,
)
from hackdeck.games.slicing.checks import MOST_EXTRA
from hackdeck.games.slicing.narrative_dice import DICE, MOST_DICE, dice_in_words
from hackdeck.games.slicing.records import (
    ACTIONS,
    MOST_FRAGMENTS,
    MOST_PROGRAMS,
    Assumed,
    Hacker,
    LastRoll,
    Signature,
    Target,
)
from hackdeck.games.slicing.systems import (
    ALERT,
    LOCATION,
    LOCKDOWN,
    SIGNATURE,
    User,
    lift_limits,
    limit,
    limits,
    selected,
    set_access,
    set_programs,
)

_MOST = 2 * (MOST_DICE + MOST_EXTRA)
_NET, _RARE = Number(-_MOST, _MOST), Number(0, MOST_DICE)


class Letters(Text):
    def parse(self, text: str, scene: Scene) -> str:
        letters = super().parse(text, scene).lower()
        if not set(letters) <= DICE.keys():
            raise Refusal(f"write a pool in the letters {' '.join(DICE)}")
        return "".join(letter * letters.count(letter) for letter in DICE)

    def in_words(self, value: Any, scene: Scene) -> str:
        return dice_in_words(value) or "None"


def _fact(
    name: str, kind: Kind, get: Callable[[User], object], put: Callable[[User, Any], None]
) -> Fact:
    return Fact(name, kind, lambda s: get(selected(s)), lambda s, value: put(selected(s), value))


def _standing(name: str, kind: Kind) -> Fact:
    def get(user: User) -> object:
        value = getattr(user.standing, name)
        return list(value) if isinstance(value, tuple) else value

    return _fact(slug(name), kind, get, lambda user, value: user.note(**{name: value}))


def _rolled(name: str, kind: Kind, secret: bool = False) -> Fact:
    def last(scene: Scene) -> LastRoll:
        return scene.get(LastRoll, scene.hacker(Hacker).id)

    def put(scene: Scene, value: Any) -> None:
        system = last(scene).system or scene.target(Target).id
        roll = replace(last(scene), system=system, fresh=True, **{name: value})
        scene.put(roll, scene.get(Focus).hacker)

    return Fact(name, kind, lambda scene: getattr(last(scene), name), put, secret)


def _signature(scene: Scene) -> Signature:
    return scene.get(Signature, scene.hacker(Hacker).id)


def _take_back(scene: Scene, targets: Iterable[Target], cause: RecordKey) -> None:
    """Call off what `cause` began in these systems, however many times it happened."""
    for target in targets:
        for _ in scene.get(Response, target.id).causes:
            call_off(scene, target, cause)


def _set_fragments(scene: Scene, fragments: int) -> None:
    slicer, whole = scene.hacker(Hacker), scene.get(Assumed).fragments
    if fragments > whole:
        raise Refusal(f"a whole signature is {whole} fragments")
    if fragments < whole <= _signature(scene).fragments:
        _take_back(scene, scene.every(Target), (SIGNATURE, slicer.id))
    scene.put(replace(_signature(scene), fragments=fragments), slicer.id)


def _set_located(scene: Scene, located: bool) -> None:
    slicer = scene.hacker(Hacker)
    scene.put(replace(_signature(scene), located=located), slicer.id)
    if not located:
        _take_back(scene, scene.every(Target), (LOCATION, slicer.id))


def _set_alerted(user: User, alerted: bool) -> None:
    user.change_system(alerted=alerted)
    if not alerted:
        _take_back(user.scene, [user.target], ALERT)


def _set_locked_down(user: User, locked: bool) -> None:
    if user.system.locked_down and not locked:
        call_off(user.scene, user.target, LOCKDOWN)
    user.change_system(locked_down=locked, users=() if locked else user.system.users)


def _set_access(user: User, inside: bool) -> None:
    if inside:
        _set_locked_down(user, False)
    set_access(user, inside)


def _set_limited(user: User, actions: tuple[str, ...]) -> None:
    lift_limits(user)
    for action in actions:
        limit(user, action, after=0)


_COUNTED = {
    "commands": "Commands",
    "opportunity": "Opportunity",
    "authorized_only": "Setback next",
    "bypass": "Bypass",
    "telltale": "Telltale",
    "decoys": "Decoys",
    "dummy_signatures": "Dummy trail",
    "cover_tracks": "Cover tracks",
    "evidence": "Evidence",
    "valuable_data": "Data found",
    "false_data": "False data",
}
FACTS = (
    _fact("access", Flag(), lambda user: user.inside, _set_access),
    Fact("programs", Number(0, MOST_PROGRAMS), lambda s: s.target(Target).programs, set_programs),
    Fact("fragments", Number(0, MOST_FRAGMENTS), lambda s: _signature(s).fragments, _set_fragments),
    _rolled("advantage", _NET),
    _rolled("triumph", _RARE),
    _rolled("despair", _RARE),
    _fact("locked-down", Flag(), lambda user: user.system.locked_down, _set_locked_down),
    _fact("alerted", Flag(), lambda user: user.system.alerted, _set_alerted),
    Fact("located", Flag(), lambda scene: _signature(scene).located, _set_located),
    *(_standing(name, Flag()) for name in ("expelled", "backdoor")),
    _standing("scripted_command", Flag(label="Scripted")),
    *(_standing(name, Number(0, 99, label=label)) for name, label in _COUNTED.items()),
    _fact("limited", Several(ACTIONS), lambda user: list(limits(user)), _set_limited),
    _standing("encrypted", Several(ACTIONS)),
    _standing("attempted", Several(ACTIONS)),
    _rolled("successes", _NET),
    _rolled("pool", Letters(MOST_DICE), secret=True),
)
