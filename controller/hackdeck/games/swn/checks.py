"""The Int/Program check, and an Expert's rerolls."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Annotated

from hackdeck.api import Call, Check, Checked, Flag, Refusal, Roll, Scene, record
from hackdeck.games.swn.records import Hacker

Reroll = Annotated[bool, Flag(after=True)]


@record("last-check")
class LastCheck:
    difficulty: int | None = None


@record("rerolled")
class Rerolled:
    """The Experts who have used this scene's reroll."""

    hackers: tuple[int, ...] = ()


def skill_check(hacker: Hacker, difficulty: int, *, secret: bool = False) -> Check:
    spare = max(hacker.specialist, min(hacker.focus, 1))
    return Check(
        hacker.program + hacker.int_,
        difficulty,
        dice=(6,) * (2 + spare),
        keep=2 if spare else 0,
        marks=(),
        secret_dc=secret,
        term="difficulty",
    )


class BetterOfTwo(Roll[Checked]):
    """A check thrown twice. It is one roll, so that a player calls only one total."""

    def __init__(self, check: Check) -> None:
        self.check, self.dice = check, check.dice * 2

    def _throws(self, faces: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
        return faces[: len(self.check.dice)], faces[len(self.check.dice) :]

    def read(self, faces: Sequence[int]) -> Checked:
        return max(map(self.check.read, self._throws(faces)))

    def calls(self) -> tuple[Call, ...]:
        return self.check.calls()

    def against(self) -> str:
        return self.check.against()

    def called(self, values: Mapping[str, int]) -> Checked:
        return self.check.called(values)

    def branches(self) -> Iterable[tuple[Checked, float]]:
        pairs = product(self.check.branches(), repeat=2)
        return ((max(first, second), p * q) for (first, p), (second, q) in pairs)

    def tell(self, outcome: Checked, faces: Sequence[int], public: bool) -> str:
        if not faces:
            return self.check.tell(outcome, faces, public)
        both = (self.check.tell(self.check.read(f), f, public) for f in self._throws(faces))
        return f"the better of {' and '.join(both)}"


def has_reroll(scene: Scene) -> bool:
    hacker = scene.hacker(Hacker)
    return hacker.expert and hacker.id not in scene.get(Rerolled).hackers


def set_reroll(scene: Scene, hacker: Hacker, ready: bool) -> None:
    others = tuple(one for one in scene.get(Rerolled).hackers if one != hacker.id)
    scene.put(Rerolled(others if ready else (*others, hacker.id)))


def restore_rerolls(scene: Scene) -> None:
    scene.drop(Rerolled)


def require_reroll(scene: Scene, hacker: Hacker) -> None:
    if not hacker.expert:
        raise Refusal(f"only an Expert may reroll, and {hacker.name} is not one")
    if not has_reroll(scene):
        raise Refusal(f"an Expert has one reroll a scene, and {hacker.name} has used it")


def attempt(
    scene: Scene, check: Check, why: str, what: str, reroll: bool, field: str = "reroll"
) -> Checked:
    """Roll the selected hacker's check, and again if it fails and they spend their reroll.

    This logs that `what` fails. The caller logs a success.
    """
    hacker, outcome = scene.hacker(Hacker), _throw(scene, check, why, what)
    if outcome.passed or not has_reroll(scene):
        return outcome
    options = {True: "Use the reroll", False: "Keep the failure"}
    if not scene.choice(field, reroll, f"{outcome.total} fails. Reroll?", options):
        return outcome
    set_reroll(scene, hacker, False)
    return _throw(scene, check, f"{hacker.name} rerolls {what}", what)


def _throw(scene: Scene, check: Check, why: str, what: str) -> Checked:
    if not (outcome := scene.roll(check, why)).passed:
        scene.add_outcome(f"{what} fails", cue="failure")
    return outcome


def fail_under_dead_ghost(scene: Scene, check: Check, why: str, what: str) -> None:
    """The check is rolled, fails whatever it shows, and is worth no reroll."""
    scene.roll(check, why)
    scene.add_outcome(f"{what} fails, because the ghost is dead", cue="failure")
