"""The verbs for free pools and timers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from hackdeck.rules import timers
from hackdeck.rules.dice import Countdown
from hackdeck.rules.durations import LONGEST, digits, whole
from hackdeck.rules.fields import Choice, Flag, Name, Number, Span
from hackdeck.rules.game import action
from hackdeck.rules.records import Pool, Timer
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey
from hackdeck.rules.words import dice_count, slug

MOST_DICE = 100
MOST_POOLS = 100
BURNS = {"slow": 6, "medium": 5, "fast": 4}
SPEEDS = {"slow": "Slow: 6", "medium": "Medium: 5-6", "fast": "Fast: 4-6"}
ANY_NAME = Name(longest=120)  # a rule's timer may be named after two things


def countdown_of(pool: Pool) -> Countdown:
    return Countdown(pool.size, BURNS[pool.speed])


def roll_pool(scene: Scene, pool: Countdown, why: str) -> tuple[int, ...]:
    """Roll a pool, and return the faces that are left. They are 0 if the loss was called."""
    left = pool.size - scene.roll(pool, why)
    return faces_for(left, [die.face for die in scene.events[-1].dice if die.fate == "kept"])


def faces_for(size: int, faces: Sequence[int]) -> tuple[int, ...]:
    """Cut or pad a pool's faces to `size` dice. An added die has no face until it rolls."""
    return (*faces[:size], *[0] * (size - len(faces)))


def roll_pools(scene: Scene) -> None:
    for old in scene.every(Pool):
        if old.size:
            faces = roll_pool(scene, countdown_of(old), old.name)
            scene.put(replace(old, size=len(faces), faces=faces, full=old.full or old.size), old.id)
            if faces:
                tell_dice_left(scene, old.size, len(faces))
            else:
                scene.add_outcome("it is empty", cue="time-up", banner="EMPTY")


def tell_dice_left(scene: Scene, before: int, now: int) -> None:
    if now == 1 < before:
        scene.add_outcome("one die left", cue="last-die", banner="LAST DIE")
    else:
        scene.add_outcome(f"{dice_count(now)} left")


def find_timer(scene: Scene, name: str) -> tuple[RecordKey, Timer] | None:
    wanted = slug(name)
    return next((t for t in scene.state.get(Timer, {}).items() if slug(t[1].name) == wanted), None)


def timer_named(scene: Scene, name: str) -> tuple[RecordKey, Timer]:
    if found := find_timer(scene, name):
        return found
    if scene.look_up(Pool, name):
        raise Refusal(f"{name} is a pool, not a timer")
    raise unknown("timer", name, (timer.name for _, timer in timers.every(scene)))


def tell_of_timer(scene: Scene, key: RecordKey, what: str) -> None:
    timer = scene.state[Timer][key]
    time_left = (digits if timer.live else scene.spoken)(timers.left(scene, key))
    text = f"{timer.name} {what} {time_left}"
    scene.note(text, public=None if timer.hidden else text)


@action("Pool", decides=False)
def pool(
    scene: Scene,
    *,
    name: Annotated[str, Name()] = "",
    size: Annotated[
        int | None, Number(1, MOST_DICE, label="Dice", start=6, remember="game")
    ] = None,
    speed: Annotated[str | None, Choice(SPEEDS, start="slow", remember="game")] = None,
) -> None:
    """Make or change a pool of d6 that is rolled each round and shrinks."""
    old = scene.look_up(Pool, name)
    if old is None:
        if find_timer(scene, name):
            raise Refusal(f"a timer is called {name} already")
        if size is None:
            raise Refusal(
                "a new pool needs a number of dice",
                typed=f"a new pool needs size=, from 1 to {MOST_DICE}",
            )
        if len(scene.every(Pool)) >= MOST_POOLS:
            raise Refusal(f"there are {MOST_POOLS} pools, which is the limit: cancel one first")
        old = Pool(scene.new_id(), name or timers.free_name(scene, "Pool"))
    new = replace(old, speed=speed or old.speed)
    if size:
        new = replace(new, size=size, full=size, faces=())
    scene.put(new, new.id)
    scene.note(f"{new.name} is a {new.speed} pool of {dice_count(new.size)}")


@action("Timer", decides=False)
def timer(
    scene: Scene,
    *,
    name: Annotated[str, ANY_NAME] = "",
    length: Annotated[str | None, Span(start="5m", remember="game")] = None,
    runs: Annotated[
        str | None,
        Choice({"live": "Real time", "game": "Game time"}, start="live", remember="game"),
    ] = None,
    hidden: Annotated[bool | None, Flag(start=False)] = None,
    paused: Annotated[bool | None, Flag(more=True, start=False)] = None,
) -> None:
    """Start a timer, or change one. A new length starts it afresh."""
    key, old = find_timer(scene, name) or ((timers.OWN, scene.new_id()), None)
    if old is None:
        if scene.look_up(Pool, name):
            raise Refusal(f"a pool is called {name} already")
        if length is None:
            raise Refusal(
                "a new timer needs a length", typed="a new timer needs length=, such as 5m"
            )
        name = Name().parse(name or ("Hidden timer" if hidden else "Timer"), scene)
    else:
        name = old.name
    live = runs == "live" if runs else old.live if old else True
    hidden = bool(old and old.hidden) if hidden is None else hidden
    if length is not None:
        seconds = scene.seconds(length, f"Length of {name}", secret=hidden)
        if not seconds:
            raise Refusal("a timer needs a length of at least a second")
        timers.start(scene, key, name, seconds, loud=old.loud if old else True)
    now = scene.state[Timer][key]
    if paused is False and now.id in scene.real.held:
        scene.released.add(now.id)
    paused = now.paused if paused is None else paused
    timers.adjust(scene, key, live=live, hidden=hidden, paused=paused)
    tell_of_timer(scene, key, "waits at" if paused else "counts down from")


@action("Pause", decides=False)
def pause(scene: Scene, *, name: Annotated[str, ANY_NAME]) -> None:
    """Stop a timer where it is."""
    key, old = timer_named(scene, name)
    if not old.paused:
        timers.adjust(scene, key, paused=True)
        tell_of_timer(scene, key, "is paused at")


@action("Resume", decides=False)
def resume(scene: Scene, *, name: Annotated[str, ANY_NAME]) -> None:
    """Set a paused timer going."""
    key, old = timer_named(scene, name)
    if old.paused or old.id in scene.real.held:
        scene.released.add(old.id)
        timers.adjust(scene, key, paused=False)
        tell_of_timer(scene, key, "runs on from")


@action("Extend", decides=False)
def extend(
    scene: Scene,
    *,
    name: Annotated[str, ANY_NAME],
    by: Annotated[str, Span(signed=True, start="30s", label="Add")],
) -> None:
    """Add time to a timer, or take some away."""
    key, old = timer_named(scene, name)
    more = scene.seconds(by, f"Change to {old.name}", secret=old.hidden)
    seconds = timers.remaining(scene, old) + more
    if whole(seconds) > LONGEST:
        raise Refusal(f"a timer's limit is {scene.spoken(LONGEST)}")
    timers.adjust(scene, key, seconds)
    tell_of_timer(scene, key, "now has")


@action("Cancel", decides=False)
def cancel(scene: Scene, *, name: Annotated[str, ANY_NAME]) -> None:
    """Take a timer or a pool away. What a rule's timer was counting ends now."""
    if old_pool := scene.look_up(Pool, name):
        scene.drop(Pool, old_pool.id)
        scene.say(f"{old_pool.name} is cancelled")
        return
    key, old = timer_named(scene, name)
    timers.stop(scene, key)
    text = f"{old.name} is cancelled"
    scene.say(text, public=None if old.hidden else text)
    if not old.over:
        scene.rules.expired(scene, key)


TIMER_VERBS = (timer, pause, resume, extend, cancel)
VERBS = (pool, *TIMER_VERBS)
