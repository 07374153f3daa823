"""The Computers check: gathering its pool, rolling it, and keeping its symbols."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from hackdeck.api import (
    Action,
    Flag,
    Number,
    Refusal,
    Scene,
    SecretRefusal,
    action,
    fields_of,
    slug,
)
from hackdeck.games.slicing.narrative_dice import MOST_DICE, Net, Side, cancel
from hackdeck.games.slicing.records import ACTIONS, STANDING, Assumed, LastRoll
from hackdeck.games.slicing.rolling import Gathered, pass_unrolled, roll_in_secret, roll_openly
from hackdeck.games.slicing.systems import User, require_open, selected

ENCRYPTION_DICE = 2
MOST_EXTRA = 10


def _has_bypass(scene: Scene) -> int:
    return STANDING.get_or_blank(scene).bypass


def _extra(label: str) -> Number:
    return Number(0, MOST_EXTRA, more=True, label=label)


@dataclass(frozen=True)
class Extras:
    """The optional values that every check takes."""

    bypass: Annotated[bool, Flag(more=True, label="Use bypass", when=_has_bypass)] = False
    boost: Annotated[int, _extra("Boost")] = 0
    setback: Annotated[int, _extra("Setback")] = 0
    upgrade: Annotated[int, _extra("Upgrade")] = 0
    downgrade: Annotated[int, _extra("Downgrade")] = 0
    remove_setback: Annotated[int, _extra("Drop setback")] = 0
    upgrade_own: Annotated[int, _extra("Upgrade own")] = 0
    downgrade_own: Annotated[int, _extra("Downgrade own")] = 0
    add_success: Annotated[int, _extra("+ Success")] = 0
    add_advantage: Annotated[int, _extra("+ Advantage")] = 0
    add_triumph: Annotated[int, _extra("+ Triumph")] = 0
    add_failure: Annotated[int, _extra("+ Failure")] = 0
    add_threat: Annotated[int, _extra("+ Threat")] = 0
    add_despair: Annotated[int, _extra("+ Despair")] = 0

    @property
    def added(self) -> Net:
        good = self.add_success, self.add_advantage, self.add_triumph
        return cancel(*good, self.add_failure, self.add_threat, self.add_despair)


class Attempt(NamedTuple):
    user: User
    action: str
    extras: Extras


class Task(NamedTuple):
    """What an action brings to its check."""

    difficulty: Side
    boosts: int = 0
    upgrades: int = 0
    downgrades: int = 0
    gms_own: bool = False  # the difficulty is among a secret target's secrets
    decoyed: bool = False


def slicing_action(
    needs: Callable[[User], object] | None = None,
) -> Callable[[Callable[..., None]], Action]:
    """Declare one of the eight actions. Its rule is given an Attempt, and it takes the Extras."""

    def declare(rule: Callable[..., None]) -> Action:
        name = slug(rule.__name__)

        def allowed(scene: Scene) -> None:
            require_open(user := selected(scene), name)
            if needs:
                needs(user)

        def run(scene: Scene, **values: Any) -> None:
            extras = Extras(**{key: values.pop(key) for key in keys if key in values})
            rule(Attempt(selected(scene), name, extras), **values)

        own, shared = action(ACTIONS[name])(rule), fields_of(Extras)
        keys = [field.attribute for field in shared]
        seldom = [field for field in own.fields.values() if field.kind.hints.get("more")]
        fields = (*(f for f in own.fields.values() if f not in seldom), *shared, *seldom)
        return Action(name, own.label, run, fields, own.summary, allowed, decides=True)

    return declare


def check(attempt: Attempt, task: Task, why: str) -> bool:
    """Make the check, and log a failure. The caller logs a success."""
    user, scene = attempt.user, attempt.user.scene
    secret = user.target.secret and (task.gms_own or user.slicer.intrudes)
    pool = _gather(attempt, task, secret)
    if not pool.against:
        scene.decide(True)
    roll = roll_in_secret if secret else roll_openly if pool.against else pass_unrolled
    net = roll(scene, pool, why)
    scene.decide(passed := not pool.against or net.successes > 0)
    rolled = "" if roll is pass_unrolled else pool.own + pool.against
    letters = rolled or scene.get(LastRoll, user.slicer.id).pool
    last = LastRoll(user.target.id, letters, *net, task.decoyed and not passed, True)
    scene.put(last, user.slicer.id)
    bypass = user.standing.bypass - attempt.extras.bypass
    user.change_standing(opportunity=0, authorized_only=0, bypass=bypass)
    log_attempt(attempt)
    if not passed:
        scene.add_outcome(f"{user.name} fails", cue="failure")
    return passed


def log_attempt(attempt: Attempt) -> None:
    attempted = dict.fromkeys((*attempt.user.standing.attempted, attempt.action))
    attempt.user.change_standing(attempted=tuple(attempted))


def _gather(attempt: Attempt, task: Task, secret: bool) -> Gathered:
    """Dice are added first, then upgraded, then downgraded, and removed last."""
    user, extras = attempt.user, attempt.extras
    standing, assumed, target = user.standing, user.scene.get(Assumed), user.target
    if extras.bypass and not standing.bypass:
        raise Refusal(f"{user.name} has no bypass saved in {target.name}: spend on one first")
    boosts = task.boosts + extras.boost + (standing.opportunity + extras.bypass) * assumed.boosts
    setbacks = extras.setback + standing.authorized_only * assumed.setbacks
    upgrades = task.upgrades + extras.upgrade
    if user.slicer.intrudes and target.improved:
        upgrades += target.defensive
    elif user.slicer.intrudes:
        setbacks += target.defensive
    harder = ENCRYPTION_DICE * standing.encrypted.count(attempt.action)
    own = user.slicer.skill.add(extra=boosts)
    own = own.upgrade(extras.upgrade_own).downgrade(extras.downgrade_own)
    against = task.difficulty.add(harder, setbacks).upgrade(upgrades)
    against = against.downgrade(task.downgrades + extras.downgrade).remove(extras.remove_setback)
    if (size := sum(own) + sum(against)) > MOST_DICE:
        rule = f"a pool holds at most {MOST_DICE} dice"
        raise (SecretRefusal if secret else Refusal)(f"{rule}, and this one has {size}", rule)
    return Gathered(own.letters("apb"), against.letters("dcs"), extras.added)
