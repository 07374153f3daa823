"""Looking ahead by running the rules themselves: exact odds, and what is legal now."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from hackdeck.rules.dice import Check, Roll
from hackdeck.rules.fields import Choice, Field, Flag, Several
from hackdeck.rules.game import Action
from hackdeck.rules.refusal import Refusal, SecretRefusal
from hackdeck.rules.scene import Scene

T = TypeVar("T")
Args = Mapping[str, str]


class _Stopped(Exception):
    """Stops a rule part of the way through, with whatever the source was looking for."""

    def __init__(self, found: Check | bool | None = None) -> None:
        self.found = found


class Lookahead:
    """A source for looking ahead. It stops the rule at its first roll or choice."""

    def roll(self, roll: Roll[T], why: str, secret: bool) -> tuple[T, Sequence[int], bool]:
        raise _Stopped

    def choose(self, question: str, options: Mapping[str, str]) -> str:
        raise _Stopped

    def decided(self, success: bool) -> None:
        pass


class _Fork(NamedTuple):
    before: tuple[Any, ...]  # the outcomes that lead to it
    ways: list[tuple[Any, float]]  # each with its weight
    join: Callable[[Iterable[float]], float]


class _FirstBranch(Lookahead):
    """A source that gives the outcomes `so_far`, and then the first way at each new fork."""

    def __init__(self, so_far: tuple[Any, ...]) -> None:
        self.forks: list[_Fork] = []
        self._taken, self._left = so_far, list(reversed(so_far))

    def roll(self, roll: Roll[T], why: str, secret: bool) -> tuple[T, Sequence[int], bool]:
        return self._left.pop() if self._left else self._fork(roll.branches(), sum), (), False

    def choose(self, question: str, options: Mapping[str, str]) -> str:
        ways = ((option, 1) for option in options)
        return str(self._left.pop() if self._left else self._fork(ways, _best))

    def decided(self, success: bool) -> None:
        raise _Stopped(success)

    def _fork(self, ways: Iterable[tuple[T, float]], join: Callable[[Iterable[float]], float]) -> T:
        self.forks.append(_Fork(self._taken, listed := list(ways), join))
        self._taken += (listed[0][0],)
        return listed[0][0]


class _ToCheck(Lookahead):
    """A source that stops the rule at its first open check, passing over other rolls."""

    def roll(self, roll: Roll[T], why: str, secret: bool) -> tuple[T, Sequence[int], bool]:
        if isinstance(roll, Check) and not secret:
            raise _Stopped(roll)
        return next(iter(roll.branches()))[0], (), False


def _best(chances: Iterable[float]) -> float:
    """Return the best chance, and try no more options once one is certain."""
    best = 0.0
    for odds in chances:
        if (best := max(best, odds)) >= 1:
            break
    return best


def _try(scene: Scene, action: Action, args: Args, source: Lookahead) -> Check | bool | None:
    """Run the action on a copy of the scene, and return what the source stopped it for."""
    try:
        action.run(scene.copy(source), args)
    except _Stopped as stop:
        return stop.found
    return None


def chance(scene: Scene, action: Action, args: Args, so_far: tuple[Any, ...] = ()) -> float:
    """Return the chance that the action succeeds, if any choice in it is made well."""
    if (success := _try(scene, action, args, source := _FirstBranch(so_far))) is None:
        raise Refusal(f"{action.name} neither succeeds nor fails, so it has no odds")
    odds = 1.0 if success else 0.0
    for before, ((_, first), *others), join in reversed(source.forks):
        rest = (weight * chance(scene, action, args, (*before, way)) for way, weight in others)
        odds = join(chain([first * odds], rest))
    return min(1.0, odds)


def objection(scene: Scene, action: Action, args: Args) -> Refusal | None:
    """Run the action as far as its first roll, and return the refusal if there is one."""
    try:
        _try(scene, action, args, Lookahead())
    except Refusal as why:
        return why
    return None


def first_check(scene: Scene, action: Action, args: Args) -> Check | None:
    with suppress(Refusal):
        if isinstance(found := _try(scene, action, args, _ToCheck()), Check):
            return found
    return None


def lead_of(action: Action) -> Field | None:
    """Return the action's first field, if menus should list the action by its options."""
    first = next(iter(action.fields.values()), None)
    return first if first and _is_pick(first) and isinstance(first.kind, Choice) else None


def _is_pick(field: Field) -> bool:
    kind = field.kind
    listed = isinstance(kind, Choice | Flag) and not isinstance(kind, Several)
    return listed and not (field.hint("after") or field.hint("more"))


def starting_args(scene: Scene, action: Action, fixed: Args) -> dict[str, str]:
    """Return what a menu sends, with `fixed` among it: legal values if there are any."""
    return legal_args(scene, action, fixed) or {**action.opening_args(scene), **fixed}


def legal_args(scene: Scene, action: Action, fixed: Args) -> dict[str, str] | None:
    """Find values that make the action legal, changing at most one choice not in `fixed`."""
    base = {**action.opening_args(scene), **fixed}
    for args in _variations(scene, action, base, fixed):
        if isinstance(objection(scene, action, args), SecretRefusal | None):
            return args
    return None


def _variations(
    scene: Scene, action: Action, base: dict[str, str], fixed: Args
) -> Iterator[dict[str, str]]:
    yield base
    for field in action.fields.values():
        if _is_pick(field) and field.name not in fixed:
            for option in field.kind.options(scene) if field.applies(base) else ():
                yield {**base, field.name: option}


def offers(scene: Scene, action: Action) -> Iterator[dict[str, str]]:
    """List the legal ways to take an action now, one for each option of its first choice."""
    try:
        with suppress(SecretRefusal):
            if action.needs:
                action.needs(scene)
        lead = lead_of(action)
        picks = [{lead.name: option} for option in lead.kind.options(scene)] if lead else [{}]
        for fixed in picks:
            if (args := legal_args(scene, action, fixed)) is not None:
                yield args
    except Refusal:
        return
