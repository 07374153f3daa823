"""Paying for options with the symbols of a slicer's last roll."""

from typing import Annotated

from hackdeck.api import Choice, Refusal, Scene, Symbols, action, titled
from hackdeck.games.slicing.duels import ASKED_WHO
from hackdeck.games.slicing.narrative_dice import Net
from hackdeck.games.slicing.purchases import FALSE_DATA, OPTIONS, Purchase
from hackdeck.games.slicing.records import ACTIONS, HACKER, Assumed, Hacker, LastRoll, Target
from hackdeck.games.slicing.systems import User

_TRIUMPH, _DESPAIR = Net(triumph=1), Net(despair=1)


def unspent(roll: LastRoll) -> Net:
    return Net(0, roll.advantage, roll.triumph, roll.despair)


def _barred(slicer: Hacker, roll: LastRoll, name: str) -> str | None:
    if (side := OPTIONS[name].side) not in ("", slicer.side):
        return f"is for {side}s only, and {slicer.name} is not one"
    if name == FALSE_DATA and not roll.decoyed:
        return "follows only an expel or a trace that failed against decoys"
    return None


def _prices(assumed: Assumed, name: str) -> tuple[Net, Net]:
    """An option's price in advantage or threat (0 if they cannot buy it), and in rare symbols."""
    cost = getattr(assumed, name.replace("-", "_"))
    return (Net(0, cost), _TRIUMPH) if OPTIONS[name].good else (Net(0, -cost), _DESPAIR)


def _payment(roll: LastRoll, common: Net, rare: Net) -> Net | None:
    if 0 < common.advantage <= roll.advantage or 0 > common.advantage >= roll.advantage:
        return common
    return rare if (roll.triumph if rare.triumph else roll.despair) else None


def _price(slicer: Hacker, roll: LastRoll, assumed: Assumed, name: str) -> Net:
    """The symbols that would pay for an option, or a refusal."""
    barred, prices = _barred(slicer, roll, name), _prices(assumed, name)
    if not barred and (paid := _payment(roll, *prices)):
        return paid
    costs = " or ".join(filter(None, (price.score for price in prices)))
    why = barred or f"costs {costs}; {slicer.name} has {unspent(roll).told} to spend"
    raise Refusal(f"{titled(name)} {why}", typed=f"{name} {why}")


def _affordable(scene: Scene) -> dict[str, str]:
    slicer = HACKER.get_or_blank(scene)
    roll, assumed = scene.get(LastRoll, slicer.id), scene.get(Assumed)
    return {
        name: option.label
        for name, option in OPTIONS.items()
        if _payment(roll, *_prices(assumed, name)) and not _barred(slicer, roll, name)
    }


def _cost(scene: Scene, name: str) -> Symbols:
    roll = scene.get(LastRoll, HACKER.get_or_blank(scene).id)
    return (_payment(roll, *_prices(scene.get(Assumed), name)) or Net()).symbols


def _about(scene: Scene, name: str) -> str:
    costs = " or ".join(filter(None, (price.score for price in _prices(scene.get(Assumed), name))))
    return f"{titled(name)} costs {costs}: {OPTIONS[name].about}."


class Affordable(Choice):
    """Menus list what the roll can pay for. A line may name any option, and be told its cost."""

    _ALL = Choice({name: option.label for name, option in OPTIONS.items()})

    def parse(self, text: str, scene: Scene) -> str:
        return self._ALL.parse(text, scene)


def _has_symbols(scene: Scene) -> None:
    slicer = scene.hacker(Hacker)
    roll = scene.get(LastRoll, slicer.id)
    if not any(unspent(roll)):
        raise Refusal(f"{slicer.name} has no symbols to spend: they come from the last check")
    if scene.get(Target, roll.system).gone:
        raise Refusal(f"the system in which {slicer.name} rolled has left the scene")


@action("Spend symbols", needs=_has_symbols, decides=False)
def spend(
    scene: Scene,
    *,
    option: Annotated[str, Affordable(_affordable, heading="Spend", cost=_cost, about=_about)],
    who: Annotated[str, ASKED_WHO] = "",
    action: Annotated[str, Choice(ACTIONS, after=True)] = "",
) -> None:
    """Spend advantage, threat, a Triumph or a Despair from this slicer's last check."""
    slicer = scene.hacker(Hacker)
    roll = scene.get(LastRoll, slicer.id)
    price = _price(slicer, roll, scene.get(Assumed), option)
    scene.update(
        LastRoll,
        slicer.id,
        advantage=roll.advantage - price.advantage,
        triumph=roll.triumph - price.triumph,
        despair=roll.despair - price.despair,
    )
    scene.say(f"{slicer.name}'s {price.score} goes on {titled(option)}")
    user = User(scene, slicer, scene.get(Target, roll.system))
    OPTIONS[option].effect(Purchase(user, who, action))


def end_turn(scene: Scene, slicer: Hacker, hacking: bool) -> None:
    """Symbols can still be spent, but the deck stops suggesting it."""
    if scene.get(LastRoll, slicer.id).fresh:
        scene.update(LastRoll, slicer.id, fresh=False)
