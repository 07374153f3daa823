"""Stealing joss, spending it, and moving it between a ghost and the hacker."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from hackdeck.api import (
    DAY,
    HOUR,
    Choice,
    Incidental,
    Number,
    Refusal,
    Scene,
    Sum,
    action,
    slug,
    timers,
)
from hackdeck.games.swn import accounts, checks, ghosts
from hackdeck.games.swn.accounts import OWN, PERMANENT, Lot, Money
from hackdeck.games.swn.checks import LastCheck, Reroll
from hackdeck.games.swn.ghosts import audit, living_ghost, survives_use
from hackdeck.games.swn.records import HACKER, Hacker


class Tier(NamedTuple):
    sides: int
    credits: int  # for each pip
    difficulty: int


TIERS = {
    "1": Tier(6, 100, 7),
    "2": Tier(6, 500, 8),
    "3": Tier(6, 1_000, 9),
    "4": Tier(20, 1_000, 10),
    "5": Tier(10, 10_000, 12),
}
_TIER_LABELS = {name: f"1d{tier.sides} x {tier.credits:,}" for name, tier in TIERS.items()}
PERFECT = 4
MOST_CREDITS = 1_000_000_000


class Credits(Choice):
    """Any sum, or `all`. Menus list round sums, since buttons cannot dial thousands."""

    takes_any = True

    def parse(self, text: str, scene: Scene) -> str:
        if slug(text) == "all":
            return "all"
        return str(Number(1, MOST_CREDITS).parse(text.replace(",", ""), scene))


_ROUND_SUMS = {str(n): f"{n:,} credits" for n in (100, 500, 1_000, 5_000, 10_000, 50_000)}
Amount = Annotated[str, Credits({"all": "All"} | _ROUND_SUMS)]


@action("Steal money", needs=HACKER.get, secret_odds=ghosts.may_be_flawed)
def steal(
    scene: Scene, *, tier: Annotated[str, Choice(_TIER_LABELS)], reroll: Reroll = False
) -> None:
    """Work 1d6 hours for joss, which lasts a day and another for each point over. Four is real."""
    hacker, row = scene.hacker(Hacker), TIERS[tier]
    if reroll:
        checks.require_reroll(scene, hacker)
    can_succeed = _work(scene, hacker)
    scene.put(LastCheck(row.difficulty))
    roll, why = checks.skill_check(hacker, row.difficulty), f"{hacker.name} steals"
    if not can_succeed:
        scene.decide(False)
        checks.fail_under_dead_ghost(scene, roll, why, "the theft")
        return
    check = checks.attempt(scene, roll, why, "the theft", reroll)
    scene.decide(check.passed)
    if not check.passed:
        return
    lasts = PERMANENT if check.margin >= PERFECT else (1 + check.margin) * DAY
    scene.add_outcome("real money" if isinstance(lasts, str) else f"joss for {scene.spoken(lasts)}")
    amount = (
        scene.roll(Sum(row.sides), f"{hacker.name}'s haul, times {row.credits:,}") * row.credits
    )
    scene.add_outcome(f"{amount:,} credits", cue="granted", banner=f"{amount:,} CREDITS")
    _bank(scene, hacker, amount, lasts)


def _work(scene: Scene, hacker: Hacker) -> bool:
    """Spend a theft's hours. Return False if the ghost in use is dead before or after them."""
    lives, ghost = ghosts.use_any_ghost(scene, hacker), accounts.living(scene, hacker)
    hours_matter = ghost and ghosts.being_seized(scene, hacker, ghost)
    seconds = scene.roll(Sum(6) if hours_matter else Incidental(6), "Hours of work") * HOUR
    scene.add_outcome(f"{hacker.name} works for {scene.spoken(seconds)}")
    timers.advance(scene, seconds)
    return lives and accounts.living(scene, hacker) == ghost


def _bank(scene: Scene, hacker: Hacker, amount: int, lasts: int | str) -> None:
    theft, ghost = scene.get(Money, hacker.id).thefts + 1, accounts.living(scene, hacker)
    accounts.pay_in(scene, hacker, [Lot(theft, ghost.number if ghost else OWN, "", amount)])
    accounts.date_theft(scene, hacker, theft, lasts)
    audit(scene, hacker)


def _draw(scene: Scene, amount: str, account: int, through: accounts.Ghost | None) -> list[Lot]:
    """Take the credits for a payment by the ghost `through`, or none if this use kills it."""
    hacker = scene.hacker(Hacker)
    held = accounts.balance(scene, hacker, account)
    wanted = held if amount == "all" else int(amount)
    if not 0 < wanted <= held:
        owner = f"{hacker.name}'s {'ghost' if account else 'own account'}"
        reason = f"{owner} holds {f'only {held:,}' if held else 'no'} credits"
        elsewhere = accounts.total(accounts.in_reach(scene, hacker)) - held
        raise Refusal(f"{reason}; {elsewhere:,} are in another account" if elsewhere else reason)
    if through and not survives_use(scene, hacker, through):
        return []
    return accounts.draw(scene, hacker, wanted, account)


def _has_credits(scene: Scene) -> None:
    if not accounts.in_reach(scene, hacker := scene.hacker(Hacker)):
        raise Refusal(f"{hacker.name} holds no credits: steal some first")


@action("Spend credits", needs=_has_credits, decides=False, more=True)
def spend(
    scene: Scene,
    *,
    amount: Amount = "all",
    seller: Annotated[str, Choice(("private", "corp"))] = "private",
) -> None:
    """Pay as the living ghost, or else by real name. Joss goes first, and vanishes later."""
    hacker = scene.hacker(Hacker)
    ghost = accounts.living(scene, hacker)
    if paid := _draw(scene, amount, ghost.number if ghost else OWN, ghost):
        joss = [lot for lot in paid if accounts.joss_left(scene, hacker, lot.theft)]
        accounts.pay_in(scene, hacker, (replace(lot, seller=seller) for lot in joss))
        name = "as a ghost" if ghost else "under their real name"
        text = f"{hacker.name} spends {accounts.total(paid):,} credits {name}"
        scene.say(f"{text}, {accounts.total(joss):,} of it joss" if joss else text, cue="success")


def _move(scene: Scene, amount: str, source: int, to: int, way: str) -> None:
    hacker = scene.hacker(Hacker)
    if moved := _draw(scene, amount, source, living_ghost(scene)):
        accounts.pay_in(scene, hacker, (replace(lot, account=to) for lot in moved))
        text = f"{hacker.name} moves {accounts.total(moved):,} credits {way} the ghost"
        scene.say(text, cue="success")
        audit(scene, hacker)


@action("Withdraw credits", needs=living_ghost, decides=False, more=True)
def withdraw(scene: Scene, *, amount: Amount = "all") -> None:
    """Move credits out of the ghost, where a seizure cannot take them. Joss still vanishes."""
    _move(scene, amount, living_ghost(scene).number, OWN, "out of")


@action("Deposit credits", needs=living_ghost, decides=False, more=True)
def deposit(scene: Scene, *, amount: Amount = "all") -> None:
    """Move the hacker's own credits into the ghost."""
    _move(scene, amount, OWN, living_ghost(scene).number, "into")
