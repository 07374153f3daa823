"""Finding the timer or the item that a line names, or saying why there is none."""

from typing import TypeVar

from hackdeck.rules import items, timers
from hackdeck.rules.fields import Name
from hackdeck.rules.items import Item
from hackdeck.rules.records import Timer
from hackdeck.rules.refusal import Refusal, UnknownName, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey

T = TypeVar("T", bound=Item)
ANY_NAME = Name(longest=120)  # a rule's timer may be named after two things


def noun_of(scene: Scene, name: str) -> str | None:
    """Say what has this name, as "clock" or "timer", if anything does."""
    if item := items.find(scene, name):
        return scene.rules.noun(type(item))
    return "timer" if timers.find(scene, name) else None


def check_in_play(scene: Scene, thing: Item | Timer) -> None:
    if thing.later and not scene.sees_later:
        reason = f"{thing.name} is not in play until it is unveiled"
        raise Refusal(reason, f'nothing is called "{thing.name}"')


def _missing(scene: Scene, name: str, wanted: str, known: list[str]) -> Refusal:
    if noun := noun_of(scene, name):
        return UnknownName(f"{name} is a {noun}, not a {wanted}", f'no {wanted} is called "{name}"')
    return unknown(wanted, name, known)


def timer_named(
    scene: Scene, name: str, *, later: bool = False, wanted: str = "timer"
) -> tuple[RecordKey, Timer]:
    if not (found := timers.find(scene, name)):
        known = [timer.name for _, timer in timers.every(scene, later=True)]
        others = items.every(scene, Item, later=True) if wanted != "timer" else []
        raise _missing(scene, name, wanted, known + [item.name for item in others])
    if not later:
        check_in_play(scene, found[1])
    return found


def item_named(scene: Scene, base: type[T], name: str, wanted: str) -> T:
    if not isinstance(item := items.find(scene, name), base):
        known = [item.name for item in items.every(scene, base, later=True)]
        raise _missing(scene, name, wanted, known)
    check_in_play(scene, item)
    return item
