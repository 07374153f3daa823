"""The kinds of value that a game declares. Lines, files, menus and forms are all made from them."""

import dataclasses
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, TypedDict, Unpack, get_type_hints

from hackdeck.rules.dice import Symbols
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.words import script_name, slug, titled, written

Options = Mapping[str, str] | Iterable[str]


class Hints(TypedDict, total=False):
    """How menus and forms present a field. None of these limits what a line may say."""

    label: str  # at most 12 letters, to fit beside its value on the panel
    start: object  # where a form starts, if not at the default
    follows: Callable[[Scene, Mapping[str, str]], object]  # its start, from a new record's others
    more: bool  # seldom wanted, so it is folded away
    unlisted: bool  # never asked about, though a menu may send it
    remember: Literal["hacker", "target", "game"]  # whose last value the next form starts at
    after: bool  # chosen after the roll: see Scene.choice
    only: Mapping[str, tuple[str, ...]]  # shown only while these fields have such values
    bare: Literal["word", "rest"]  # a line may give it without its name, after the first field
    gm_only: bool  # players who hold the deck cannot change it from where a form starts
    when: Callable[[Scene], object]  # shown only in a scene where it matters
    # The rest are for an action's first choice, whose options are listed as moves.
    heading: str  # the title of that list
    about: Callable[[Scene, str], str]  # a sentence that explains an option
    cost: Callable[[Scene, str], Symbols]  # what an option would be paid for with


class Kind:
    def __init__(self, **hints: Unpack[Hints]) -> None:
        self.hints = hints

    def parse(self, text: str, scene: Scene) -> Any:
        raise NotImplementedError

    def options(self, scene: Scene) -> Mapping[str, str]:
        """Map the values to pick from to their labels. An open-ended kind has none."""
        return {}

    def in_words(self, value: Any, scene: Scene) -> str:
        """Return a parsed value as people read it, rather than as a line spells it."""
        if value is None or value in ("", (), []):
            return "None"
        if isinstance(value, list | tuple):
            return ", ".join(self.in_words(one, scene) for one in value)
        return self.options(scene).get(written(value)) or written(value)


class Number(Kind):
    def __init__(self, low: int, high: int, **hints: Unpack[Hints]) -> None:
        super().__init__(**hints)
        self.low, self.high = low, high

    def parse(self, text: str, scene: Scene) -> int:
        plain = text.replace("−", "-").strip()
        if not re.fullmatch(r"[+-]? ?[0-9]{1,15}(\.00?)?", plain):  # 1.000 may mean a thousand
            raise Refusal(f'"{text[:40]}" is not a whole number')
        number = int(plain.partition(".")[0].replace(" ", ""))
        if not self.low <= number <= self.high:
            raise Refusal(f"{number} is outside {self.low} to {self.high}")
        return number


class Flag(Kind):
    def parse(self, text: str, scene: Scene) -> bool:
        if (word := slug(text)) in ("yes", "y", "true", "on", "1"):
            return True
        if word in ("no", "n", "false", "off", "0"):
            return False
        raise Refusal(f'"{text[:40]}" is neither yes nor no')

    def options(self, scene: Scene) -> Mapping[str, str]:
        return {"no": "No", "yes": "Yes"}


class Choice(Kind):
    """One of some names: a list, a mapping to labels, or a function of the scene giving either."""

    takes_any = False  # whether `parse` takes more than is listed, so that a form lets it be typed

    def __init__(
        self, options: Options | Callable[[Scene], Options], **hints: Unpack[Hints]
    ) -> None:
        super().__init__(**hints)
        self._options = options if callable(options) else _labelled(options)

    def options(self, scene: Scene) -> Mapping[str, str]:
        return scene.once(self._list) if callable(self._options) else self._options

    def _list(self, scene: Scene) -> Mapping[str, str]:
        return _labelled(self._options(scene) if callable(self._options) else self._options)

    def parse(self, text: str, scene: Scene) -> str:
        options = self.options(scene)
        if text in options:
            return text
        wanted = slug(text)
        for value, name in (*zip(options, options, strict=True), *options.items()):
            if slug(name) == wanted:
                return value
        raise unknown("choice", text, options)


def _labelled(options: Options) -> Mapping[str, str]:
    return options if isinstance(options, Mapping) else {name: titled(name) for name in options}


class Several(Choice):
    """Any number of the options, with commas between; `none` for none."""

    def parse(self, text: str, scene: Scene) -> tuple[str, ...]:  # type: ignore[override]
        names = [name for name in text.split(",") if slug(name) not in ("", "none")]
        return tuple(Choice.parse(self, name, scene) for name in names)


class Text(Kind):
    def __init__(self, longest: int = 40, **hints: Unpack[Hints]) -> None:
        super().__init__(**hints)
        self.longest = longest

    def parse(self, text: str, scene: Scene) -> str:
        text = unicodedata.normalize("NFC", " ".join(text.split()))
        if len(text) > self.longest:
            raise Refusal(f"{len(text)} letters is past the limit of {self.longest}")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
            raise Refusal("it holds a control character")
        return text


class Paragraphs(Text):
    """A text that keeps its line breaks."""

    def parse(self, text: str, scene: Scene) -> str:
        lines = (Text.parse(self, line, scene) for line in text.splitlines())
        if len(text := "\n".join(filter(None, lines))) > self.longest:
            raise Refusal(f"{len(text)} letters is past the limit of {self.longest}")
        return text


class Name(Text):
    def parse(self, text: str, scene: Scene) -> str:
        if not (name := super().parse(text, scene)):
            raise Refusal("a name cannot be blank")
        if '"' in name:
            raise Refusal("a name cannot hold a double quote, since lines group words with them")
        return name


class Span(Kind):
    """A length of time, kept as text because it may hold dice. Scene.seconds gives its length."""

    def __init__(
        self, named: Mapping[str, str] | None = None, signed: bool = False, **hints: Unpack[Hints]
    ) -> None:
        super().__init__(**hints)
        self.named, self.signed = named or {}, signed

    def parse(self, text: str, scene: Scene) -> str:
        text = self.named.get(slug(text), " ".join(text.replace("−", "-").split()))
        scene.duration(text[1:] if self.signed and text[:1] in ("+", "-") else text)
        return text

    def options(self, scene: Scene) -> Mapping[str, str]:
        return _labelled(list(self.named))

    def in_words(self, value: Any, scene: Scene) -> str:
        length = scene.duration(value.lstrip("+-"))
        if length.dice:
            return str(value)
        return "-" * value.startswith("-") + scene.spoken(length.fixed) if length.fixed else "None"


class Seconds(Kind):
    """A time left, as a fact gives it: plain seconds, a length without dice, or one of `words`."""

    def __init__(self, *words: str, **hints: Unpack[Hints]) -> None:
        super().__init__(**hints)
        self.words = words

    def parse(self, text: str, scene: Scene) -> int | str:
        if slug(text) in self.words:
            return slug(text)
        length = scene.duration(text + "s" if text.isdigit() else text)
        if length.dice:
            raise Refusal("give a length without dice")
        return length.fixed

    def options(self, scene: Scene) -> Mapping[str, str]:
        return _labelled(self.words)

    def in_words(self, value: Any, scene: Scene) -> str:
        if isinstance(value, int):
            return scene.spoken(value) if value else "None"
        return super().in_words(value, scene)


class Field(NamedTuple):
    name: str  # as lines and files spell it
    attribute: str  # as Python spells it
    kind: Kind
    default: Any = None
    required: bool = False

    @property
    def label(self) -> str:
        return self.kind.hints.get("label") or titled(self.name)

    def hint(self, name: str) -> Any:
        return self.kind.hints.get(name)

    def applies(self, values: Mapping[str, str]) -> bool:
        """Does this field matter, given the other fields' values?"""
        return all(values.get(name) in wanted for name, wanted in (self.hint("only") or {}).items())

    def parse(self, text: str, scene: Scene) -> Any:
        try:
            return self.kind.parse(text, scene)
        except Refusal as why:
            reason, public = (f"{self.label}: {words}" for words in (why.reason, why.public))
            raise Refusal(reason, public, typed=f"{self.name}: {why}") from None


def declared(annotations: Mapping[str, Any], defaults: Mapping[str, Any]) -> tuple[Field, ...]:
    """Make a Field of each name annotated with a Kind."""
    return tuple(
        Field(script_name(name), name, kind, defaults.get(name), name not in defaults)
        for name, annotation in annotations.items()
        for kind in getattr(annotation, "__metadata__", ())
        if isinstance(kind, Kind)
    )


def _fields_of(record: type) -> tuple[Field, ...]:
    """List a dataclass's declared fields, with its own before those that it inherits."""
    own, hints = record.__annotations__, get_type_hints(record, include_extras=True)
    members = sorted(dataclasses.fields(record), key=lambda member: member.name not in own)
    return declared({m.name: hints[m.name] for m in members}, {m.name: m.default for m in members})


fields_of: Callable[[type], tuple[Field, ...]] = cache(_fields_of)


def values_of(record: object) -> dict[str, str]:
    """Return a record's declared values, as a line would give them."""
    values = ((field.name, getattr(record, field.attribute)) for field in fields_of(type(record)))
    return {name: written(value) for name, value in values if value is not None}
