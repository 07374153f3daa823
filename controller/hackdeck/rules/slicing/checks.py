"""The Computers check: gathering its pool, rolling it, and keeping its symbols."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from hackdeck.rules.events import Account, Event
from hackdeck.rules.fields import Flag, Number, fields_of
from hackdeck.rules.game import Action, action
from hackdeck.rules.records import Focus
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.slicing.narrative import MOST_DICE, Narrative, Net, Side
from hackdeck.rules.slicing.sheets import ACTIONS, Assumed, LastRoll, Standing
from hackdeck.rules.slicing.systems import User, require_open, selected
from hackdeck.rules.words import slug

ENCRYPTION_DICE = 2


def _has_bypass(scene: Scene) -> int:
    focus = scene.get(Focus)
    return scene.get(Standing, focus.hacker, focus.target).bypass


@dataclass(frozen=True)
class Extras:
    """What any check takes."""

    bypass: Annotated[bool, Flag(more=True, label="Use bypass", when=_has_bypass)] = False
    boost: Annotated[int, Number(0, 10, more=True)] = 0
    setback: Annotated[int, Number(0, 10, more=True)] = 0
    upgrade: Annotated[int, Number(0, 10, more=True)] = 0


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
            extras = Extras(**{f.name: values.pop(f.name) for f in shared if f.name in values})
            rule(Attempt(selected(scene), name, extras), **values)

        own, shared = action(ACTIONS[name])(rule), fields_of(Extras)
        seldom = [field for field in own.fields.values() if field.kind.hints.get("more")]
        fields = (*(f for f in own.fields.values() if f not in seldom), *shared, *seldom)
        return Action(name, own.label, run, fields, own.summary, allowed, decides=True)

    return declare


def check(attempt: Attempt, task: Task, why: str) -> bool:
    """Make the check, and tell of a failure. The caller tells of a success."""
    user, scene = attempt.user, attempt.user.scene
    own, against = _pool(attempt, task)
    if not against:
        scene.decide(True)
    if user.target.secret and (task.gms_own or user.slicer.intrudes):
        net = _roll_veiled(scene, own, against, why)
    elif against:
        net = scene.roll(Narrative(own + against), why)
    else:
        net, own = Net(), ""
        scene.say(f"{why}, with no roll needed")
    scene.decide(passed := not against or net.successes > 0)
    decoyed = task.decoyed and not passed
    pool = own + against or scene.get(LastRoll, user.slicer.id).pool
    scene.put(LastRoll(user.target.id, pool, *net, decoyed, True), user.slicer.id)
    bypass = user.standing.bypass - attempt.extras.bypass
    user.note(opportunity=0, authorized_only=0, bypass=bypass)
    log_attempt(attempt)
    if not passed:
        scene.so("it fails", cue="failure")
    return passed


def log_attempt(attempt: Attempt) -> None:
    attempted = dict.fromkeys((*attempt.user.standing.attempted, attempt.action))
    attempt.user.note(attempted=tuple(attempted))


def _pool(attempt: Attempt, task: Task) -> tuple[str, str]:
    """The slicer's dice and the dice against, as letters."""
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
    against = task.difficulty.add(harder, setbacks).upgrade(upgrades).downgrade(task.downgrades)
    if (size := sum(own) + sum(against)) > MOST_DICE:
        rule = f"a pool holds at most {MOST_DICE} dice"
        raise Refusal(f"{rule}, and this one has {size}", rule)
    return own.letters("apb"), against.letters("dcs")


def _roll_veiled(scene: Scene, own: str, against: str, why: str) -> Net:
    """Roll the dice against in secret. Players get one event: their own dice, and the net result.

    They roll even with nothing against them, or the lack of a roll would tell them so.
    """
    first = len(scene.events)
    net = Net()
    if own:
        net = scene.roll(Narrative(own, after=against), why)
    else:
        scene.events.append(Event.plain(why))
    if against:
        net = net.plus(scene.roll(Narrative(against, net.successes), "in secret", secret=True))
    told, in_all = scene.events[first:], f"in all {net.told}"
    gm = Account(why, "; ".join((*(event.text.removeprefix(f"{why}, ") for event in told), in_all)))
    players = Account(why, "; ".join(filter(None, (told[0].gm.working, in_all))))
    scene.events[first:] = [
        told[0]._replace(gm=gm, players=players, score=net.score, symbols=net.symbols)
    ]
    return net
