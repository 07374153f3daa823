"""Facts, which the GM reads with `show` and overrules with `set`, and the records behind them."""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from hackdeck.rules.fields import Kind
from hackdeck.rules.records import Focus, GameError, Named
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey
from hackdeck.rules.words import script_name, titled

R = TypeVar("R")
Setter = Callable[[Scene, Any], None]


class Fact(NamedTuple):
    """Something true of the selected hacker and target, and how the GM overrules it.

    Write one out only if its value must be worked out. `Selected.fact` makes one from a field.
    """

    name: str
    kind: Kind
    get: Callable[[Scene], object]
    set: Setter
    secret: bool = False  # players never see it, even if the target is not secret

    @property
    def label(self) -> str:
        return self.kind.hints.get("label") or titled(self.name)

    def in_words(self, value: object, scene: Scene) -> str:
        return "None" if value is None else self.kind.in_words(value, scene)


class Selected(Generic[R]):
    """The record of one class that belongs to whichever hacker and target are selected.

    Give the class, and then whose ids make up its key, in the key's order: "hacker", "target",
    both, or neither for a record that the whole scene shares.

        LOCK = Selected(Lock, "target")                   # scene.get(Lock, target.id)
        ATTEMPT = Selected(Attempt, "hacker", "target")   # scene.get(Attempt, hacker.id, target.id)

    Rules then write `LOCK.get(scene).jammed` and `LOCK.update(scene, jammed=True)`.
    Both are refused while a hacker or a target that the key needs has not been added.
    """

    def __init__(self, record: type[R], *owners: Literal["hacker", "target"]) -> None:
        if not (isinstance(record, type) and is_dataclass(record)):
            raise GameError(f"Selected needs a class that is marked @record, not {record!r}")
        if owners not in ((), ("hacker",), ("target",), ("hacker", "target"), ("target", "hacker")):
            raise GameError(f'{record.__name__} must belong to "hacker", "target", both or neither')
        for field in fields(record):
            if field.default is MISSING and field.default_factory is MISSING:
                raise GameError(f"{record.__name__}.{field.name} needs a default")
        self._fields = [field.name for field in fields(record)]
        self.record: type[R] = record
        self.owners = owners

    def key(self, scene: Scene) -> RecordKey:
        if issubclass(self.record, Named):
            owner_classes = [getattr(scene.rules, owner) for owner in self.owners]
            if owner_classes != [self.record]:
                name = self.record.__name__
                raise GameError(f"the key of a {name} is its own id, so it has no other owner")
        ids = {}
        if "hacker" in self.owners:
            ids["hacker"] = scene.hacker(scene.rules.hacker or Named).id
        if "target" in self.owners:
            ids["target"] = scene.target(scene.rules.target or Named).id
        return tuple(ids[owner] for owner in self.owners)

    def get(self, scene: Scene) -> R:
        """The record, or one with its defaults."""
        return scene.get(self.record, *self.key(scene))

    def get_or_blank(self, scene: Scene) -> R:
        """Like `get`, but never refused. Forms need it, as they open before anyone is added."""
        focus = scene.get(Focus)
        return scene.get(self.record, *(getattr(focus, owner) for owner in self.owners))

    def update(self, scene: Scene, /, **values: object) -> None:
        """Change some fields of the record."""
        scene.update(self.record, *self.key(scene), **values)

    def fact(
        self,
        field: str,
        kind: Kind,
        *,
        name: str = "",
        set: Setter | None = None,
        secret: bool = False,
    ) -> Fact:
        """Make a field into a fact. `broken_picks` is called `broken-picks`, unless given a `name`.

        Overruling the fact writes the field. If more must happen, give a function as `set`: it is
        called instead, with the scene and the new value, and so must write the field itself. With
        `set`, the field may also be a property of the record.
        """
        where = f"{self.record.__name__}.{field}"
        if field not in self._fields:
            if not isinstance(getattr(self.record, field, None), property):
                raise GameError(f"there is no {where}: its fields are {', '.join(self._fields)}")
            if not set:
                raise GameError(f"{where} is a property, so its fact needs set=")
        if not isinstance(kind, Kind):
            raise GameError(f"the fact for {where} needs a kind, such as Flag() or Number(0, 9)")

        def read(scene: Scene) -> object:
            value = getattr(self.get(scene), field)
            return list(value) if isinstance(value, tuple) else value

        def write(scene: Scene, value: object) -> None:
            self.update(scene, **{field: value})

        return Fact(name or script_name(field), kind, read, set or write, secret)
