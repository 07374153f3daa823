"""Declared fields as plain data, from which the deck and the GM's console both build forms."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from hackdeck.rules.fields import Field, Flag, Name, Number, Seconds, Several, Span, Text
from hackdeck.rules.game import ASK
from hackdeck.rules.scene import Scene
from hackdeck.rules.words import written

Values = Mapping[str, str]
_TYPES = (
    (Number, "number"),
    (Flag, "flag"),
    (Several, "several"),
    (Span, "span"),
    (Seconds, "seconds"),
    (Name, "name"),
    (Text, "text"),
    (object, "choice"),
)


class Entry(Struct, frozen=True):
    """Values are text, as on a line. "" is a value left out."""

    name: str
    label: str
    type: str
    value: str  # where the form starts
    unsaid: str | None  # what leaving it out means; None if it must be given
    options: Mapping[str, str]
    low: int
    high: int
    more: bool
    after: bool
    only: Mapping[str, tuple[str, ...]]

    def applies(self, values: Values) -> bool:
        return all(values.get(name) in wanted for name, wanted in self.only.items())


def entries(
    scene: Scene,
    fields: Iterable[Field],
    starts: Mapping[str, str] = {},
    current: Values | None = None,
) -> list[Entry]:
    """A form that begins at `starts`, or that changes something whose values are `current`."""
    return [_entry(scene, field, starts, current) for field in fields if _matters(scene, field)]


def _matters(scene: Scene, field: Field) -> bool:
    if field.kind.hints.get("unlisted"):
        return False
    return "when" not in field.kind.hints or bool(field.kind.hints["when"](scene))


def _entry(scene: Scene, field: Field, starts: Values, current: Values | None) -> Entry:
    kind, hints = field.kind, field.kind.hints
    after = hints.get("after", False)
    if current is None:
        unsaid = "" if field.default is None else written(field.default)
        value = ASK if after else written(hints.get("start", unsaid))
    else:
        value = unsaid = current.get(field.name, "")
    return Entry(
        name=field.name,
        label=field.label,
        type=next(name for cls, name in _TYPES if isinstance(kind, cls)),
        value=starts.get(field.name, value),
        unsaid=None if field.required else unsaid,
        options=kind.options(scene),
        low=getattr(kind, "low", -1 if getattr(kind, "signed", False) else 0),
        high=getattr(kind, "high", getattr(kind, "longest", 0)),
        more=hints.get("more", False),
        after=after,
        only=hints.get("only", {}),
    )


def to_send(form: Sequence[Entry], values: Values) -> dict[str, str]:
    """The values that a line must carry."""
    return {
        entry.name: value
        for entry in form
        if entry.applies(values)
        and (value := values[entry.name]) != entry.unsaid
        and (value or entry.type in ("text", "several"))
    }
