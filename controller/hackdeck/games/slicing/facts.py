"""The facts of an encounter, and how the GM overrules each."""

from typing import Any

from hackdeck.api import (
    Fact,
    Flag,
    Kind,
    Number,
    Refusal,
    Scene,
    Several,
    Text,
    call_off,
    call_off_all,
)
from hackdeck.games.slicing import systems
from hackdeck.games.slicing.checks import MOST_EXTRA
from hackdeck.games.slicing.narrative_dice import DICE, MOST_DICE, dice_in_words
from hackdeck.games.slicing.records import (
    ACTIONS,
    LAST_ROLL,
    MOST_FRAGMENTS,
    MOST_PROGRAMS,
    SIGNATURE,
    STANDING,
    TARGET,
    Assumed,
    Hacker,
    Target,
)
from hackdeck.games.slicing.systems import selected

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


def _rolled(field: str, kind: Kind, secret: bool = False) -> Fact:
    """Overruling a part of the last roll makes it this turn's roll, so its symbols can be spent."""

    def put(scene: Scene, value: Any) -> None:
        system = LAST_ROLL.get(scene).system or scene.target(Target).id
        LAST_ROLL.update(scene, system=system, fresh=True, **{field: value})

    return LAST_ROLL.fact(field, kind, set=put, secret=secret)


def _call_off_everywhere(scene: Scene, what: str) -> None:
    """Call off every response to the finding of the selected slicer's location or signature."""
    for target in scene.every(Target):
        call_off_all(scene, target, (what, scene.hacker(Hacker).id))


def _set_fragments(scene: Scene, fragments: int) -> None:
    held, whole = SIGNATURE.get(scene).fragments, scene.get(Assumed).fragments
    if fragments > whole:
        raise Refusal(f"a whole signature is {whole} fragments")
    if fragments < whole <= held:
        _call_off_everywhere(scene, systems.IDENTITY)
    SIGNATURE.update(scene, fragments=fragments)


def _set_located(scene: Scene, located: bool) -> None:
    SIGNATURE.update(scene, located=located)
    if not located:
        _call_off_everywhere(scene, systems.LOCATION)


def _set_alerted(scene: Scene, alerted: bool) -> None:
    (user := selected(scene)).change_system(alerted=alerted)
    if not alerted:
        call_off_all(scene, user.target, systems.ALERT)


def _set_locked_down(scene: Scene, locked: bool) -> None:
    if (user := selected(scene)).system.locked_down and not locked:
        call_off(scene, user.target, systems.LOCKDOWN)
    user.change_system(locked_down=locked, users=() if locked else user.system.users)


def _set_access(scene: Scene, inside: bool) -> None:
    if inside:
        _set_locked_down(scene, False)
    systems.set_access(selected(scene), inside)


def _set_limited(scene: Scene, actions: tuple[str, ...]) -> None:
    systems.lift_limits(user := selected(scene))
    for action in actions:
        systems.limit(user, action, after=0)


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
    Fact("access", Flag(), lambda scene: selected(scene).inside, _set_access),
    TARGET.fact("programs", Number(0, MOST_PROGRAMS)),
    SIGNATURE.fact("fragments", Number(0, MOST_FRAGMENTS), set=_set_fragments),
    _rolled("advantage", _NET),
    _rolled("triumph", _RARE),
    _rolled("despair", _RARE),
    Fact("locked-down", Flag(), lambda scene: selected(scene).system.locked_down, _set_locked_down),
    Fact("alerted", Flag(), lambda scene: selected(scene).system.alerted, _set_alerted),
    SIGNATURE.fact("located", Flag(), set=_set_located),
    STANDING.fact("expelled", Flag()),
    STANDING.fact("backdoor", Flag()),
    STANDING.fact("scripted_command", Flag(label="Scripted")),
    *(STANDING.fact(field, Number(0, 99, label=label)) for field, label in _COUNTED.items()),
    Fact("limited", Several(ACTIONS), lambda s: list(systems.limits(selected(s))), _set_limited),
    STANDING.fact("encrypted", Several(ACTIONS)),
    STANDING.fact("attempted", Several(ACTIONS)),
    _rolled("successes", _NET),
    _rolled("pool", Letters(MOST_DICE), secret=True),
)
