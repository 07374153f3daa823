"""Items, which are the trackers, checks and files that a GM adds to a scene of any game.

Items and timers share one set of names, so that a line or a trigger needs only the name.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar, Unpack

from hackdeck.rules.fields import Choice, Flag, Hints
from hackdeck.rules.game import Later
from hackdeck.rules.records import Named
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.words import slug

MOST_OF_A_KIND = 100


@dataclass(frozen=True)
class Item(Named):
    later: Later = False

    needs: ClassVar[tuple[str, ...]] = ()  # the attributes that a new one must be given

    @property
    def known(self) -> bool:
        """May players know all that happens to it?"""
        return not self.later


T = TypeVar("T", bound=Item)


class Hiding(Choice):
    """Whether players see all of something ("no"), nothing ("yes"), or that it exists ("value")."""

    def __init__(self, **hints: Unpack[Hints]) -> None:
        super().__init__({"no": "No", "yes": "Yes", "value": "Value only"}, **hints)

    def parse(self, text: str, scene: Scene) -> str:
        try:
            return "yes" if Flag().parse(text, scene) else "no"
        except Refusal:
            return super().parse(text, scene)


Hidden = Annotated[str, Hiding(more=True)]


def every(scene: Scene, base: type[T], *, later: bool = False) -> list[T]:
    """List the items in play of a class and its subclasses, oldest first."""
    kinds = (kind for kind in scene.state if issubclass(kind, base))
    found = [item for kind in kinds for item in scene.every(kind, later=later)]
    return sorted(found, key=lambda item: item.id)


def find(scene: Scene, name: str) -> Item | None:
    """Return the item of that name, even if it is waiting to be unveiled."""
    wanted = slug(name)
    groups = (group.values() for kind, group in scene.state.items() if issubclass(kind, Item))
    return next((item for group in groups for item in group if slug(item.name) == wanted), None)
