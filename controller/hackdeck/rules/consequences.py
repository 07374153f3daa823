"""What follows when a hack gets what it came for, or is found out, in any game."""

from dataclasses import replace

from hackdeck.rules import timers
from hackdeck.rules.events import Event
from hackdeck.rules.game import BaseTarget
from hackdeck.rules.records import Breached, Response, Story
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey


def breach(scene: Scene, target: BaseTarget) -> None:
    """Note a success against the target, which shows its `reveal` and sets off its triggers."""
    scene.put(Breached(), target.id)
    scene.happen(target.name, "breached")


def show_text(scene: Scene, text: str) -> None:
    story = scene.get(Story)
    if text and text not in story.revealed:
        scene.put(replace(story, revealed=(*story.revealed, text)))
        scene.events.append(Event.plain(f"Revealed: {text}")._replace(reveals=text))


def respond(scene: Scene, target: BaseTarget, cause: RecordKey = ()) -> None:
    """Note an alarm or a lockout, which starts the target's `response` and sets off its triggers.

    `cause` names it for `call_off`, as in ("lockout", hacker.id).
    """
    scene.happen(target.name, "alarmed")
    if not timers.left(scene, ("response", target.id)):
        start_response(scene, target, cause)
    elif called := scene.find(Response, target.id):
        scene.put(Response((*called.causes, cause)), target.id)


def start_response(scene: Scene, target: BaseTarget, cause: RecordKey = ()) -> None:
    if seconds := scene.seconds(target.response, f"{target.name} calls for help"):
        timers.start(scene, ("response", target.id), f"{target.name} response", seconds, loud=True)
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
