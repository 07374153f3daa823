"""A ship's bays and hardpoints, as a GM lists them: `Brig (2, one prisoner), Plating (upgrade)`."""

import re
from functools import lru_cache
from typing import NamedTuple

from hackdeck.api import Name, Number, Refusal, Scene, Text, numbered, slug
from hackdeck.games.futurepath.tables import SYSTEMS

MOST_PARTS = 40
TOP_LEVEL = 20
_NAME = Name(longest=24)
_LEVEL = r"(?:level|class)? ?([+-]?[0-9]+)"
_UPGRADE, _MISSILES = {"upgrade"}, {"missile", "missiles"}


class Part(NamedTuple):
    """Whatever a hacker aims at: a listed bay or hardpoint, or a system known only by its kind."""

    kind: str
    name: str
    level: int | None = None
    upgrade: bool = False
    missiles: bool = False
    detail: str = ""

    @property
    def key(self) -> str:
        return slug(self.name)

    @property
    def listed(self) -> bool:
        return self.key != self.kind


def _split(entry: str) -> tuple[str, list[str]]:
    name, _, rest = entry.partition("(")
    return name.strip(), [word.strip() for word in rest.rstrip(") ").split(",") if word.strip()]


@lru_cache(maxsize=1024)
def read_part(kind: str, entry: str) -> Part:
    name, words = _split(entry)
    level, detail = None, []
    for word in words:
        if level is None and (number := re.fullmatch(_LEVEL, word.casefold())):
            level = int(number[1])
        elif slug(word) not in _UPGRADE | _MISSILES:
            detail.append(word)
    tags = set(map(slug, words))
    return Part(kind, name, level, bool(tags & _UPGRADE), bool(tags & _MISSILES), ", ".join(detail))


class PartList(Text):
    """Names with commas between them and details in brackets. Repeated names are numbered."""

    def __init__(self) -> None:
        super().__init__(longest=4000, more=True)

    def parse(self, text: str, scene: Scene) -> tuple[str, ...]:  # type: ignore[override]
        text = super().parse(text, scene)
        if not re.fullmatch(r"(?>(?:[^(),]*+(?:\([^()]*+\) ?)?(?:,|$))*)", text):
            raise Refusal('write each as a name and one pair of brackets: "Brig (2, empty), Lab"')
        entries = re.findall(r"[^(),]*+\([^()]*+\)|[^(),]++", text)
        entries = [entry for entry in entries if slug(entry) not in ("", "none")]
        if len(entries) > MOST_PARTS:
            raise Refusal(f"{len(entries)} is past the limit of {MOST_PARTS}")
        taken: set[str] = set()
        return tuple(_tidy(entry, taken, scene) for entry in entries)


def _tidy(entry: str, taken: set[str], scene: Scene) -> str:
    name, words = _split(entry)
    if slug(name) in SYSTEMS:
        raise Refusal(f'"{name}" already names a system: call it something else')
    if (level := read_part("", entry).level) is not None:
        Number(0, TOP_LEVEL).parse(str(level), scene)
    name = _NAME.parse(numbered(name, taken), scene)
    taken.add(slug(name))
    return f"{name} ({', '.join(words)})" if words else name
