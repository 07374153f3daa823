"""Signals, which are bare names that pass between a scene and the room's props."""

from typing import Annotated

from hackdeck.rules.events import Account, Event
from hackdeck.rules.fields import Name
from hackdeck.rules.game import action
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.triggers import SIGNALLED, set_off
from hackdeck.rules.words import slug


class SignalName(Name):
    """It becomes part of a topic, so it is kept in one spelling and has no punctuation."""

    def parse(self, text: str, scene: Scene) -> str:
        name = slug(super().parse(text, scene))
        if not name.replace("-", "").isalnum():
            raise Refusal(f"a signal's name has only letters, digits and hyphens, unlike “{name}”")
        return name


@action("Send a signal", decides=False)
def signal(scene: Scene, *, name: Annotated[str, SignalName(label="Signal")]) -> None:
    """Send a signal to the room's lights and props. The players' screens say nothing of it."""
    scene.events.append(Event(Account(f"The signal {name} is sent"), None, signal=name))


@action("Receive a signal", decides=False)
def signalled(scene: Scene, *, name: Annotated[str, SignalName(label="Signal")]) -> None:
    """Act as if a prop had sent this signal."""
    scene.happen(name, SIGNALLED)
    if not set_off(scene, scene.happenings[-1:]):
        raise Refusal(f"no trigger waits for the signal {name}")
    scene.say(f"The signal {name} arrives", public=None)


VERBS = (signal, signalled)
