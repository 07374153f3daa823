"""Lockpick: set every pin of a lock before the guard comes to see what the noise was."""

from typing import Annotated

from hackdeck.api import (
    BaseTarget,
    Check,
    Fact,
    Flag,
    Game,
    Gauge,
    Named,
    Number,
    Overview,
    RecordKey,
    Refusal,
    Scene,
    Selected,
    Suggestion,
    Timer,
    action,
    breach,
    count,
    migrations,
    record,
    timers,
)


@record("burglar")
class Burglar(Named):
    skill: Annotated[int, Number(0, 5)] = 1


@record("lock")
class Lock(BaseTarget):
    dc: Annotated[int, Number(4, 16, label="DC")] = 8
    pins: Annotated[int, Number(1, 8)] = 4


@record("progress")
class Progress:
    pins_set: int = 0


@record("turn")
class Turn:
    used: bool = False


PROGRESS = Selected(Progress, "target")
TURN = Selected(Turn, "hacker")


def pins_left(scene: Scene) -> int:
    return max(0, scene.target(Lock).pins - PROGRESS.get(scene).pins_set)


def can_try(scene: Scene) -> None:
    if not pins_left(scene):
        raise Refusal("the lock is open already")
    if TURN.get(scene).used:
        raise Refusal("a burglar gets one try a turn")


def end_turn(scene: Scene, burglar: Burglar, hacking: bool) -> None:
    scene.drop(Turn, burglar.id)


def roll_margin(scene: Scene, doing: str, needed: int = 0) -> int:
    """Use up the turn on a check, which succeeds if it beats the DC by `needed`."""
    burglar, lock = scene.hacker(Burglar), scene.target(Lock)
    TURN.update(scene, used=True)
    check = Check(
        burglar.skill, lock.dc, dice=(6, 6), marks=(lock.dc + needed,), secret_dc=lock.secret
    )
    margin = scene.roll(check, f"{burglar.name} {doing} {lock.name}").margin
    scene.decide(margin >= needed)
    return margin


def set_pins(scene: Scene, many: int) -> None:
    PROGRESS.update(scene, pins_set=PROGRESS.get(scene).pins_set + many)
    if pins_left(scene):
        scene.add_outcome(f"{count(many, 'pin')} set", cue="success")
    else:
        scene.add_outcome("it opens", cue="granted", banner="OPEN")
        breach(scene, scene.target(Lock))


@action("Pick", needs=can_try)
def pick(scene: Scene, *, gently: Annotated[bool, Flag()] = False) -> None:
    """Set one pin, or two with a margin of 3. A gentle try sets only one, but is never heard."""
    margin = roll_margin(scene, "picks")
    if margin >= 0:
        set_pins(scene, min(pins_left(scene), 2 if margin >= 3 and not gently else 1))
    else:
        scene.add_outcome("the pick slips", cue="failure")
        if not gently:
            make_noise(scene)


@action("Rake", needs=can_try)
def rake(scene: Scene) -> None:
    """Open the lock with a margin of 1 for each pin that is left, or else lose every pin."""
    left = pins_left(scene)
    if roll_margin(scene, "rakes", needed=left) >= left:
        set_pins(scene, left)
    else:
        PROGRESS.update(scene, pins_set=0)
        scene.add_outcome("every pin drops", cue="failure")
        make_noise(scene)


def make_noise(scene: Scene) -> None:
    lock = scene.target(Lock)
    if not timers.left(scene, ("guard", lock.id)):
        timers.start(scene, ("guard", lock.id), "Guard", scene.rounds(3), loud=True)
        scene.say("A guard heard that", cue="alarm")


def expired(scene: Scene, key: RecordKey) -> None:
    if key[0] == "guard" and scene.find(Timer, *key) is not None:
        lock = scene.get(Lock, key[1])
        if scene.get(Progress, lock.id).pins_set < lock.pins:
            scene.drop(Progress, lock.id)
            scene.say(f"The burglars hide, and every pin of {lock.name} drops")


def overview(scene: Scene) -> Overview:
    lock, done = scene.target(Lock), PROGRESS.get(scene).pins_set
    if not pins_left(scene):
        return Overview("Open", (Gauge("Lock", "word", text="OPEN"),))
    pins = Gauge("Pins", "number", done) if lock.secret else Gauge("Pins", "marks", done, lock.pins)
    go = None if TURN.get(scene).used else Suggestion("Pick", "pick")
    return Overview("Locked", (pins,), go=go)


def set_open(scene: Scene, is_open: bool) -> None:
    PROGRESS.update(scene, pins_set=scene.target(Lock).pins if is_open else 0)


FACTS = (
    PROGRESS.fact("pins_set", Number(0, 8)),
    TURN.fact("used", Flag(), name="turn-used"),
    Fact("open", Flag(), get=lambda scene: not pins_left(scene), set=set_open),
)

GAME = Game(
    title="Lockpick",
    round_seconds=10,
    hacker=Burglar,
    target=Lock,
    actions=(pick, rake),
    facts=FACTS,
    overview=overview,
    end_turn=end_turn,
    expired=expired,
    migrations=[migrations.rename_field("progress", "pins", "pins_set")],
)
