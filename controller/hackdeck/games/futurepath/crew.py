"""What the target's crew can do: counter hack and repair."""

from typing import Annotated

from hackdeck.api import Check, Number, Refusal, Scene, action, slug
from hackdeck.games.futurepath.aiming import Explained
from hackdeck.games.futurepath.hacks import stay_here, throw_out
from hackdeck.games.futurepath.records import HACK, SHIP, Fault, Hacker, Target
from hackdeck.games.futurepath.sabotage import add_battle_damage_left
from hackdeck.games.futurepath.tables import SYSTEMS

Bonus = Annotated[int, Number(-10, 40, label="Extra bonus", more=True)]
CHART_DCS: dict[int | None, str] = {dc: f"DC {dc}" for dc in range(5, 31)}


def _crew_check(scene: Scene, what: str, bonus: int, dc: int) -> bool:
    target = scene.target(Target)
    why = f"{target.name}'s crew {what}"
    passed = scene.roll(
        Check(target.engineer + bonus, dc, marks=()), why, secret=target.secret
    ).passed
    scene.decide(passed)
    HACK.update(scene, dc=dc)
    if target.secret:  # the total would give the engineer's bonus away
        scene.say(why)
    scene.add_outcome("it works" if passed else "it fails", cue="success" if passed else "failure")
    return passed


def _may_counter(scene: Scene) -> None:
    if not HACK.get(scene).stay:
        raise Refusal(f"{scene.hacker(Hacker).name} is not inside, so there is nobody to expel")
    if not SHIP.get(scene).aware:
        raise Refusal("the crew cannot counter until a failed check or a harm has alerted it")


@action("Counter hack", needs=_may_counter, side="defender")
def counter(scene: Scene, *, bonus: Bonus = 0) -> None:
    """The crew expels the hacker by reaching their last total, with +1 for each round exposed."""
    HACK.update(scene, countered_at=scene.clock)
    bonus += stay_here(scene).counter_bonus
    if _crew_check(scene, f"hunts {scene.hacker(Hacker).name}", bonus, HACK.get(scene).total):
        throw_out(scene)


def _faults(scene: Scene) -> dict[str, Fault]:
    return {slug(fault.name): fault for fault in SHIP.get_or_blank(scene).faults}


def _fault_names(scene: Scene) -> dict[str, str]:
    return {key: fault.name for key, fault in _faults(scene).items()}


def _why_not_repair(scene: Scene, name: str) -> None:
    if name in SYSTEMS:
        reason = f"no damage to {name}; there is"
        raise Refusal(
            f"{reason} {', '.join(_fault_names(scene).values())} to repair",
            typed=f"{reason} {', '.join(_faults(scene))} to repair",
        )


def _is_damaged(scene: Scene) -> None:
    if not SHIP.get(scene).faults:
        raise Refusal(f"{scene.target(Target).name} has no damage to repair")


@action("Repair", needs=_is_damaged, side="defender")
def repair(
    scene: Scene,
    *,
    system: Annotated[str | None, Explained(_fault_names, _why_not_repair)] = None,
    bonus: Bonus = 0,
    dc: Annotated[int | None, Number(0, 99, label="DC", more=True, after=True)] = None,
) -> None:
    """An engineer's turn and check undo all the damage to one thing, by default the latest."""
    faults = SHIP.get(scene).faults
    fault = _faults(scene)[system] if system else faults[-1]
    dc = fault.repair_dc if dc is None else dc
    if dc is None and (dc := scene.choice("dc", dc, "Repair DC on the chart", CHART_DCS)) is None:
        reason = f"take the repair DC of {fault.name} from the game's chart"
        raise Refusal(reason, typed=f"{reason}, and give dc=")
    if _crew_check(scene, f"repairs {fault.name}", bonus, dc):
        SHIP.update(scene, faults=tuple(other for other in faults if other != fault))
        add_battle_damage_left(scene, fault.battle_damage)
