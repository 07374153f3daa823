"""The verbs for turns, rounds, scenes and game time."""

from typing import Annotated

from hackdeck.rules import timers
from hackdeck.rules.events import Event
from hackdeck.rules.fields import Flag, Span
from hackdeck.rules.game import action
from hackdeck.rules.records import Focus, Moved, Named, Round
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.ticks import roll_pools


def hackers(scene: Scene) -> list[Named]:
    return scene.in_order(scene.rules.hacker) if scene.rules.hacker else []


def yet_to_go(scene: Scene) -> list[Named]:
    """List the hackers whose turn has not ended this round, from the selected one onward."""
    order, selected, done = hackers(scene), scene.get(Focus).hacker, set(scene.get(Round).done)
    here = next((index for index, one in enumerate(order) if one.id == selected), 0)
    return [one for one in order[here:] + order[:here] if one.id not in done]


def has_moved(scene: Scene) -> bool:
    """Has the selected hacker made this turn's move against the selected target?"""
    focus = scene.get(Focus)
    return scene.find(Moved, focus.hacker) == Moved(focus.target, scene.clock)


@action("End turn", decides=False)
def end_turn(scene: Scene, *, hacking: Annotated[bool, Flag(more=True)] = True) -> None:
    """End the selected hacker's turn and select the next. The last turn ends the round."""
    if waiting := yet_to_go(scene):
        hacker, *rest = waiting
        if hacker.id != scene.get(Focus).hacker:
            raise Refusal(f"that turn has ended already; {hacker.name} has yet to go")
        _finish_turn(scene, hacker, hacking)
        if rest:
            scene.select(rest[0])
            scene.say(f"{rest[0].name}'s turn", weight="detail")
            return
    _finish_round(scene)
    if len(order := hackers(scene)) > 1:
        scene.select(order[0])


@action("End round", decides=False)
def end_round(scene: Scene) -> None:
    """End every turn that is left, move on one round, and roll each pool."""
    _finish_round(scene)


def _finish_turn(scene: Scene, hacker: Named, hacking: bool) -> None:
    """End one turn. A timer that starts now counts from the end of the round."""
    scene.update(Round, done=(*scene.get(Round).done, hacker.id))
    scene.timer_delay = scene.rules.round_seconds
    scene.rules.end_turn(scene, hacker, hacking)
    scene.timer_delay = 0


def _finish_round(scene: Scene) -> None:
    old = scene.get(Round)
    for hacker in hackers(scene):
        if hacker.id not in old.done:
            _finish_turn(scene, hacker, True)
    timers.advance(scene, scene.rules.round_seconds, triggers=False)
    scene.update(Round, number=old.number + 1, done=())
    scene.rules.end_round(scene)
    roll_pools(scene)
    if not any(event.players for event in scene.events):
        scene.say(f"Round {old.number} ends")


@action("End scene", decides=False)
def end_scene(scene: Scene) -> None:
    """End whatever lasts for a scene or a combat."""
    scene.events.append(Event.plain("The scene ends")._replace(ends_scene=True))
    scene.rules.end_scene(scene)
    scene.update(Round, number=1, done=())
    for key, _ in scene.each(Moved):
        scene.drop(Moved, *key)


@action("Skip time", decides=False)
def advance(scene: Scene, *, by: Annotated[str, Span(start="10m", label="How long")]) -> None:
    """Move game time on. No pool is rolled."""
    seconds = scene.seconds(by, "Time passing")
    scene.say(f"Time passes: {scene.spoken(seconds)}")
    timers.advance(scene, seconds)


VERBS = (end_turn, end_round, end_scene, advance)
