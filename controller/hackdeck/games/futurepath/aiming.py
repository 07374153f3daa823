"""Choosing the part of a ship to aim at: by name once it is known, and otherwise at random."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Unpack

from hackdeck.api import Choice, Hints, Refusal, Scene, SecretRefusal, Sum, slug, titled
from hackdeck.games.futurepath.hacks import change_stay
from hackdeck.games.futurepath.parts import Part
from hackdeck.games.futurepath.records import HACK, TARGET, Target
from hackdeck.games.futurepath.tables import CORE, LISTED_BY


class Explained(Choice):
    """A choice whose `why_not` refuses a name with the rule that keeps it off the list."""

    def __init__(
        self,
        options: Callable[[Scene], Mapping[str, str]],
        why_not: Callable[[Scene, str], None],
        **hints: Unpack[Hints],
    ) -> None:
        super().__init__(options, **hints)
        self._why_not = why_not

    def parse(self, text: str, scene: Scene) -> str:
        if (name := slug(text)) in self.options(scene):
            return name
        self._why_not(scene, name)
        return super().parse(text, scene)


def systems(scene: Scene) -> dict[str, str]:
    """What the hacker can aim at, which leaves out the bays and hardpoints not yet found."""
    hack, target = HACK.get_or_blank(scene), TARGET.get_or_blank(scene)
    known = {
        part.key: part.name
        for part in target.parts()
        if part.key in hack.gathered or LISTED_BY[part.kind] in hack.gathered
    }
    blind = {
        kind: f"Random {kind}"
        if target.parts(kind) or (target.secret and lister not in hack.gathered)
        else titled(kind)
        for kind, lister in LISTED_BY.items()
    }
    return {system: titled(system) for system in CORE} | known | blind


def last_aim_first(scene: Scene) -> dict[str, str]:
    """The systems, with the last one aimed at first, because hackers often aim at it again."""
    stay, every = HACK.get_or_blank(scene).stay, systems(scene)
    return ({stay.aim: ""} if stay and stay.aim in every else {}) | every


def why_not_system(scene: Scene, name: str) -> None:
    if name == "captain":
        raise Refusal("the captain's console can be gathered or blown up, but it is not a system")
    for part in scene.target(Target).parts():
        if part.key == name:
            advice = (
                f"gather {LISTED_BY[part.kind]} before choosing a {part.kind} by name,"
                " or take one at random"
            )
            typed = f"{advice} with system={part.kind}"
            raise SecretRefusal(advice, f'no choice called "{name}"', typed=typed)


def _parts_meant(scene: Scene) -> dict[tuple[str, bool], list[Part]]:
    """The parts that each name or kind stands for, with upgrades among them and without."""
    meant: dict[tuple[str, bool], list[Part]] = {}
    for part in scene.target(Target).parts():
        for system, upgrades in product((part.key, part.kind), {True, part.upgrade}):
            meant.setdefault((system, upgrades), []).append(part)
    return meant


def aim(scene: Scene, system: str, *, upgrades: bool) -> Part:
    """Decide which part is meant. A random one is picked before the check, as it sets the DC."""
    target, parts = scene.target(Target), scene.once(_parts_meant)
    change_stay(scene, aim=system)
    if not (meant := parts.get((system, True))):
        return Part(system, titled(system))
    if not (allowed := parts.get((system, upgrades))):
        which = f"every {system} on {target.name}" if system in LISTED_BY else meant[0].name
        gathered = HACK.get(scene).gathered
        found = not target.secret and LISTED_BY[meant[0].kind] in gathered
        known = found or (system == meant[0].key and system in gathered)
        reason = f"{which} is an upgrade, and upgrades cannot be disrupted or damaged"
        raise Refusal(reason) if known else SecretRefusal(reason)
    if len(allowed) == 1:
        return allowed[0]
    # The roll is secret, because the size of the die would tell how many parts there are.
    part = allowed[scene.roll(Sum(len(allowed)), f"A random {system}", secret=True) - 1]
    scene.add_outcome(part.name)
    return part


def called(system: str, part: Part) -> str:
    """The name by which players know the part before the check is made."""
    if system in LISTED_BY:
        return f"a {system}"
    return "the captain's console" if system == "captain" else part.name
