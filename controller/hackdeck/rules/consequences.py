"""What follows when a hack gets what it came for, or is found out, in any game."""

from dataclasses import replace

from hackdeck.rules import timers
from hackdeck.rules.events import Event
from hackdeck.rules.game import BaseTarget
from hackdeck.rules.records import Response, Story
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey


def breach(scene: Scene, target: BaseTarget) -> None:
    """Show the text that the GM prepared, on the first success against the target."""
    for text in (target.reveal, scene.get(Story).reveal):
        show_text(scene, text)


def show_text(scene: Scene, text: str) -> None:
    story = scene.get(Story)
    if text and text not in story.revealed:
        scene.put(replace(story, revealed=(*story.revealed, text)))
        scene.events.append(Event.plain(f"Revealed: {text}")._replace(reveals=text))


def respond(scene: Scene, target: BaseTarget, cause: RecordKey = ()) -> None:
    """Start the target's response timer after an alarm or a lockout, unless it is running.

    `cause` names it for `call_off`, as in ("lockout", hacker.id).
    """
    key = ("response", target.id)
    if timers.left(scene, key):
        if called := scene.find(Response, target.id):
            scene.put(Response((*called.causes, cause)), target.id)
    elif seconds := scene.seconds(target.response, f"{target.name} calls for help"):
        timers.start(scene, key, f"{target.name} response", seconds, loud=True)
        scene.say(f"The response to {target.name} arrives in {scene.spoken(seconds)}")
        if cause:
            scene.put(Response((cause,)), target.id)
        else:
            scene.drop(Response, target.id)


def call_off(scene: Scene, target: BaseTarget, cause: RecordKey) -> None:
    """Take back one cause of the response, which stops if nothing else has called for it."""
    key, causes = ("response", target.id), list(scene.get(Response, target.id).causes)
    if cause not in causes or not timers.left(scene, key):
        return
    causes.remove(cause)
    scene.put(Response(tuple(causes)), target.id)
    if not causes:
        text = f"The response to {target.name} is called off"
        scene.say(text, public=None if timers.is_hidden(scene, key) else text)
        timers.stop(scene, key)


def call_off_all(scene: Scene, target: BaseTarget, cause: RecordKey) -> None:
    """The GM takes back a cause of the response, however many times it happened."""
    for _ in scene.get(Response, target.id).causes:
        call_off(scene, target, cause)
