"""The verbs that play an item: ticking a tracker, trying a check and entering a code."""

from dataclasses import replace
from typing import Annotated, TypeVar

from hackdeck.rules.checks_and_files import OwnCheck, Tally
from hackdeck.rules.dice import Countdown
from hackdeck.rules.dice_fields import Dice, amount_of
from hackdeck.rules.fields import Flag, Text
from hackdeck.rules.game import action
from hackdeck.rules.gauge import Gauge
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import (
    Clock,
    Code,
    Outcome,
    Pool,
    Tension,
    Tick,
    Tracker,
    dice_left,
    faces_for,
    plain_code,
)
from hackdeck.rules.verbs.names import ANY_NAME, item_named

T = TypeVar("T", bound=Tracker)


def roll_pool(scene: Scene, pool: Countdown, why: str) -> tuple[int, ...]:
    """Roll a pool, and return the faces that are left. They are 0 if the loss was called."""
    left = pool.size - scene.roll(pool, why)
    return faces_for(left, _kept(scene))


def _kept(scene: Scene) -> list[int]:
    return [die.face for die in scene.events[-1].dice if die.fate == "kept"]


def tell_dice_left(scene: Scene, before: int, now: int) -> None:
    _add(scene, dice_left(before, now))


def _add(scene: Scene, outcome: Outcome) -> None:
    scene.add_outcome(outcome.text, cue=outcome.cue, banner=outcome.banner)


def store(scene: Scene, old: Tracker, new: Tracker, ends: bool) -> None:
    """Keep a tracker's new value, and tell the triggers how it moved."""
    scene.put(new, new.id)
    if (before := old.value) != (after := new.value):
        scene.happen(new.name, "reaches", before, after, new.rising)
    if ends:
        scene.happen(new.name, "ends")


def _is_about(
    scene: Scene, name: str, before: Gauge | None = None, after: Gauge | None = None
) -> None:
    scene.events[-1] = scene.events[-1]._replace(item=name, before=before, after=after)


def _change(scene: Scene, old: T, new: T, outcome: int = 0) -> None:
    """Keep a tracker's new value, and make the last event show the change."""
    store(scene, old, new, ends := old.ends(new, outcome))
    _add(scene, old.tell(new, outcome))
    if old.known:
        _is_about(scene, old.name, old.gauge(), new.gauge())
    elif ends:
        scene.alert_gm()


def _tick(scene: Scene, old: Tracker, how: Tick) -> None:
    ready, public = old.readied(how), old.name if old.known else None
    if ready != old:
        scene.say(old.name, public=public)
        _change(scene, old, ready)
    if throw := ready.throw(how):
        outcome = scene.roll(throw, old.name, secret=not old.known)
        _change(scene, ready, ready.rolled(how, outcome, _kept(scene)), outcome)
    elif ready == old:
        scene.say(old.name, public=public)
        _change(scene, old, old.rolled(how, 0, ()))


def roll_pools(scene: Scene) -> None:
    for pool in scene.every(Pool):
        if pool.size and pool.rolls == "round" and not pool.paused:
            _tick(scene, pool, Tick())


def asked_tick(
    scene: Scene, name: str, by: str | None = None, roll: bool = False
) -> tuple[Tracker, Tick]:
    """Return the tracker and the tick that a line asks for, or refuse them."""
    tracker = item_named(scene, Tracker, name, "tracker")
    for field, given, kind in (("by", by is not None, Clock), ("roll", roll, Tension)):
        if given and not isinstance(tracker, kind):
            reason = f"{tracker.name} is not a {'clock' if kind is Clock else 'tension pool'}"
            raise Refusal(reason, typed=f"{field}: {reason}")
    return tracker, Tick(amount_of(by or "1"), roll)


def _check_running(tracker: Tracker) -> None:
    if tracker.paused:
        raise Refusal(f"{tracker.name} is paused")


@action("Tick", decides=False)
def tick(
    scene: Scene,
    *,
    name: Annotated[str, ANY_NAME],
    by: Annotated[str | None, Dice("1", "2", "3", "-1", "1d4", "1d6", start="1")] = None,
    roll: Annotated[bool, Flag(label="Roll as it is")] = False,
) -> None:
    """Roll a pool or a usage die, fill a clock, or add a die to a tension pool."""
    tracker, how = asked_tick(scene, name, by, roll)
    _check_running(tracker)
    try:
        tracker.check_tick()
    except Refusal as why:
        raise Refusal(why.reason, None if tracker.known else "that cannot be ticked now") from None
    _tick(scene, tracker, how)


@action("Try")
def try_(scene: Scene, *, name: Annotated[str, ANY_NAME]) -> None:
    """Roll one of the GM's own checks."""
    check = item_named(scene, OwnCheck, name, "check")
    passed = check.is_passed_by(scene.roll(check.throw(), check.name).total)
    scene.decide(passed)
    scene.add_outcome("it passes" if passed else "it fails", cue="success" if passed else "failure")
    _is_about(scene, check.name)
    tally = scene.get(Tally)
    scene.put(Tally(tally.passes + passed, tally.fails + (not passed)))
    scene.happen(check.name, "passes" if passed else "fails")


@action("Enter a code", secret_odds=lambda scene: True)
def enter(
    scene: Scene,
    *,
    name: Annotated[str, ANY_NAME],
    answer: Annotated[str, Text(bare="rest", label="Code")],
) -> None:
    """Try a passcode. Letter case, spaces and punctuation do not count."""
    code = item_named(scene, Code, name, "code")
    if not plain_code(answer):
        raise Refusal("give at least one letter or digit")
    _check_running(code)
    if not code.left:
        raise Refusal(f"{code.name} has no tries left")
    right = plain_code(answer) == plain_code(code.answer)
    scene.decide(right)
    text = f"“{answer}” for {code.name}"
    scene.say(text, public=None if code.hidden == "yes" else text)
    _is_about(scene, code.name)
    new = replace(code, opened=True) if right else replace(code, left=code.left - 1)
    if code.hidden == "value" and not right:  # they learn that it is wrong, but not what is left
        store(scene, code, new, not new.left)
        scene.add_outcome(code.tell(new, 0).text, public="wrong", cue="failure")
        if not new.left:
            scene.alert_gm()
    else:
        _change(scene, code, new)
    scene.happen(code.name, "passes" if right else "fails")


VERBS = (tick, try_, enter)
