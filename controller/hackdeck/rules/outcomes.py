"""What follows when a hack gets what it came for, or is found out, in any game."""

from dataclasses import replace

from hackdeck.rules import timers
from hackdeck.rules.events import Event
from hackdeck.rules.lengths import spoken
from hackdeck.rules.records import BaseTarget, Story
from hackdeck.rules.scene import Scene


def breach(scene: Scene, target: BaseTarget) -> None:
    """A success against the target: show the text that the GM prepared, the first time."""
    for text in (target.reveal, scene.get(Story).reveal):
        show_text(scene, text)


def show_text(scene: Scene, text: str) -> None:
    story = scene.get(Story)
    if text and text not in story.revealed:
        scene.put(replace(story, revealed=(*story.revealed, text)))
        scene.events.append(Event.plain(f"Revealed: {text}")._replace(reveals=text))


def respond(scene: Scene, target: BaseTarget) -> None:
    """An alarm, a lockout or a completed trace: the guards set out, unless they are on the way."""
    key = ("response", target.id)
    if not timers.left(scene, key) and (
        seconds := scene.seconds(target.response, f"{target.name} calls for help")
    ):
        timers.start(scene, key, f"{target.name} response", seconds, loud=True)
        scene.say(f"The response to {target.name} arrives in {spoken(seconds)}")
