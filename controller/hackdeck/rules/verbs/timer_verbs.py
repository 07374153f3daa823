"""The verbs that start and change timers."""

from dataclasses import replace
from typing import Annotated

from hackdeck.rules import timers
from hackdeck.rules.durations import LONGEST, digits, whole
from hackdeck.rules.fields import Choice, Flag, Name, Span
from hackdeck.rules.game import action
from hackdeck.rules.items import Hiding
from hackdeck.rules.records import Timer
from hackdeck.rules.refusal import Refusal, UnknownName
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey
from hackdeck.rules.verbs.names import ANY_NAME, noun_of, timer_named
from hackdeck.rules.words import written

RUNS = {"live": "Real time", "game": "Game time", "both": "Both"}
Switch = Annotated[bool | None, Flag(more=True, start=False)]


def tell_of_timer(scene: Scene, key: RecordKey, what: str) -> None:
    timer = scene.state[Timer][key]
    time_left = (digits if timer.live else scene.spoken)(timers.left(scene, key))
    text = f"{timer.name} {what} {time_left}"
    scene.note(text, public=None if timer.hidden or timer.later else text)


def timer_values(timer: Timer) -> dict[str, str]:
    """Return a timer's values as a `timer` line would give them, with its full length."""
    hidden = "no" if not timer.hidden else "value" if timer.listed else "yes"
    values = {"length": timer.span or f"{timer.set_for or timer.length}s", "runs": timer.runs}
    switches = {name: written(getattr(timer, name)) for name in ("paused", "repeat", "later")}
    return values | {"hidden": hidden} | switches


@action("Timer", decides=False)
def timer(
    scene: Scene,
    *,
    name: Annotated[str, ANY_NAME] = "",
    length: Annotated[str | None, Span(start="5m", remember="game")] = None,
    runs: Annotated[str | None, Choice(RUNS, start="live", remember="game")] = None,
    hidden: Annotated[str | None, Hiding(start="no")] = None,
    paused: Switch = None,
    repeat: Switch = None,
    later: Annotated[bool | None, Flag(more=True, start=False, label="For later")] = None,
) -> None:
    """Start a timer, or change one. A new length starts it afresh."""
    key, old = timers.find(scene, name) or ((timers.OWN, scene.new_id()), None)
    given = {"paused": paused, "repeat": repeat, "later": later}
    switches = {switch: value for switch, value in given.items() if value is not None}
    if hidden:
        switches |= {"hidden": hidden != "no", "listed": hidden == "value"}
    if runs or not old:
        switches |= {"live": runs != "game", "both": runs == "both"}
    wanted = replace(old or Timer(0, name, 0, 0, 0), **switches)  # type: ignore[arg-type]
    if old is None:
        if noun := noun_of(scene, name):
            raise Refusal(f"a {noun} is called {name} already")
        if length is None:
            typed = "a new timer needs length=, such as 5m"
            raise UnknownName("a new timer needs a length", typed=typed)
        unseen = wanted.later or (wanted.hidden and not wanted.listed)
        name = Name().parse(name or timers.automatic_name(scene, "Timer", unseen), scene)
        wanted = replace(wanted, name=name)
    if key[0] != timers.OWN and (repeat or later):
        raise Refusal(
            f"{wanted.name} belongs to a rule, so it can neither repeat nor wait for later"
        )
    if length is not None:
        secret = wanted.hidden or wanted.later
        if not (seconds := scene.seconds(length, f"Length of {wanted.name}", secret=secret)):
            raise Refusal("a timer needs a length of at least a second")
        timers.start(scene, key, wanted.name, seconds, loud=old.loud if old else True)
        scene.put(replace(scene.state[Timer][key], span=length), *key)
    now = scene.state[Timer][key]
    if paused is False and now.id in scene.real.held:
        scene.released.add(now.id)
    kept = {name: getattr(wanted, name) for name in ("live", "both", "hidden", "listed", "later")}
    timers.adjust(scene, key, **kept | switches)
    now = scene.state[Timer][key]
    tell_of_timer(scene, key, "waits at" if now.paused or now.later else "counts down from")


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
