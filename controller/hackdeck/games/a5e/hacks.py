"""Beginning a hack, rolling its pool of dice each turn, and ending it."""

from dataclasses import replace
from typing import Annotated

from hackdeck.api import (
    Choice,
    Countdown,
    Number,
    Refusal,
    Scene,
    action,
    add,
    breach,
    dice_count,
    roll_pool,
    slug,
    tell_dice_left,
)
from hackdeck.games.a5e.checks import Edge, Expertise, d20
from hackdeck.games.a5e.lockouts import bars, check_not_barred, lock_out
from hackdeck.games.a5e.records import DEVICE, SHIP_DECK, Ended, Hack, Hacker, Target

POINTS_A_DIE = 5
ACCESS = {"terminal": "By terminal", "network": "By network"}


def hack_here(scene: Scene) -> Hack | None:
    """The selected hacker's hack, if it is on the selected target."""
    found = scene.find(Hack, scene.hacker(Hacker).id)
    target = scene.target(Target)
    return found if found and found.target == target.id else None


def hack_under_way(scene: Scene) -> Hack:
    if found := hack_here(scene):
        return found
    raise Refusal(f"{scene.hacker(Hacker).name} is not hacking {scene.target(Target).name}")


def status(scene: Scene) -> str:
    if hack_here(scene):
        return "hacking"
    return "locked-out" if bars(scene, scene.hacker(Hacker), scene.target(Target)) else "idle"


def engaged(scene: Scene, hacker: Hacker) -> int | None:
    found = scene.find(Hack, hacker.id)
    return found.target if found else None


def countdown(scene: Scene) -> Countdown | None:
    found = scene.find(Hack, scene.hacker(Hacker).id)
    return Countdown(found.pool) if found and found.pool else None


def _has_power(scene: Scene) -> None:
    if not DEVICE.get(scene).powered:
        raise Refusal(f"{scene.target(Target).name} has no power")


def _free_to_hack(scene: Scene) -> None:
    if busy := engaged(scene, hacker := scene.hacker(Hacker)):
        name = scene.get(Target, busy).name
        raise Refusal(f"{hacker.name} is still hacking {name}: one hack at a time")
    _has_power(scene)


@action("Hack", needs=_free_to_hack)
def hack(
    scene: Scene,
    *,
    access: Annotated[str, Choice(ACCESS)] = "terminal",
    advantage: Edge = False,
    disadvantage: Edge = False,
    expertise: Expertise = 0,
) -> None:
    """Begin a hack with a hacking tools check. Over a network it has disadvantage."""
    _check_way_in(scene, access)
    _begin(scene, access, advantage, disadvantage, expertise)


def _hacks_another(scene: Scene) -> None:
    hacker = scene.hacker(Hacker)
    if engaged(scene, hacker) in (None, scene.target(Target).id):
        raise Refusal(f"{hacker.name} is not hacking another device")
    _has_power(scene)


@action("Leave and hack", needs=_hacks_another)
def switch_hack(
    scene: Scene,
    *,
    access: Annotated[str, Choice(ACCESS)] = "terminal",
    advantage: Edge = False,
    disadvantage: Edge = False,
    expertise: Expertise = 0,
) -> None:
    """End the hack on another device, which locks the hacker out of it, and hack this one."""
    _check_way_in(scene, access)
    lock_out(scene, hacker := scene.hacker(Hacker), scene.state[Hack][(hacker.id,)])
    _begin(scene, access, advantage, disadvantage, expertise)


def _check_way_in(scene: Scene, access: str) -> None:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    if access == "terminal" and panel_shut(scene):
        raise Refusal(f"{target.name}'s terminal is behind a panel: open it, or use the network")
    check_not_barred(scene, hacker, target, access)


def _begin(scene: Scene, access: str, advantage: bool, disadvantage: bool, expertise: int) -> None:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    check = scene.roll(
        d20(
            hacker.bonus,
            target.dc,
            advantage,
            disadvantage or access == "network",
            expertise,
            secret=target.secret,
            marks=((1 - hacker.int_) * POINTS_A_DIE,),  # the least total that earns a die
        ),
        f"{hacker.name} hacks {target.name}",
    )
    pool = check.total // POINTS_A_DIE + hacker.int_ if target.contested else None
    begun = Hack(target.id, pool, access, slug(hacker.tools))
    scene.decide(inside := check.passed and (pool is None or pool > 0))
    if inside:
        enter(scene, hacker, begun)
        won = "full control" if pool is None else dice_count(pool)
        scene.add_outcome(won, cue="granted", banner="ACCESS GRANTED")
        breach(scene, target)
    else:
        scene.add_outcome(
            "no dice" if check.passed else "failed", public="failed" if target.secret else ...
        )
        lock_out(scene, hacker, replace(begun, pool=0))


def enter(scene: Scene, hacker: Hacker, hack: Hack) -> None:
    scene.put(hack, hacker.id)
    scene.drop(Ended, hack.target, hacker.id)


def cut_off(scene: Scene, hacker_id: int | str, hack: Hack) -> None:
    """End a hack with no lockout."""
    scene.drop(Hack, hacker_id)
    scene.put(Ended(hack), hack.target, hacker_id)


def keep_or_lock_out(scene: Scene, hacker: Hacker, hack: Hack) -> None:
    """Store a hack whose pool has changed. With no dice left, it ends in a lockout."""
    if hack.pool == 0:
        lock_out(scene, hacker, hack)
    else:
        scene.put(hack, hacker.id)


def shrink(scene: Scene, hacker: Hacker, old: Hack, size: int) -> None:
    """Reduce the pool to `size` dice, and add the number left to the last event."""
    tell_dice_left(scene, old.pool or 0, max(0, size))
    keep_or_lock_out(scene, hacker, old.with_pool(size))


def end_turn(scene: Scene, hacker: Hacker, hacking: bool) -> None:
    if hacking and (old := scene.find(Hack, hacker.id)) and old.pool:
        faces = roll_pool(scene, Countdown(old.pool), f"{hacker.name}'s pool")
        shrink(scene, hacker, replace(old, faces=faces), len(faces))


@action("End hack", needs=hack_under_way)
def end_hack(scene: Scene) -> None:
    """Leave the device, which then locks the hacker out."""
    scene.decide(True)
    lock_out(scene, scene.hacker(Hacker), hack_under_way(scene))


def panel_shut(scene: Scene) -> bool:
    return scene.target(Target).panel and not DEVICE.get(scene).panel_open


def _has_shut_panel(scene: Scene) -> None:
    if not panel_shut(scene):
        raise Refusal(f"{scene.target(Target).name} has no shut panel")


@action("Open panel", needs=_has_shut_panel)
def open_panel(
    scene: Scene,
    *,
    bonus: Annotated[int, Number(-10, 40, label="Tools bonus", remember="hacker")] = 0,
    advantage: Edge = False,
    disadvantage: Edge = False,
    expertise: Expertise = 0,
) -> None:
    """Get at a covered terminal: thieves' tools against the device's hacking DC."""
    target = scene.target(Target)
    roll = d20(bonus, target.dc, advantage, disadvantage, expertise, secret=target.secret)
    opened = scene.roll(roll, f"Opening {target.name}'s panel").passed
    scene.decide(opened)
    DEVICE.update(scene, panel_open=opened)
    scene.add_outcome(
        "it opens" if opened else "it stays shut", cue="success" if opened else "failure"
    )


def _is_ship_deck(scene: Scene) -> None:
    if (target := scene.target(Target)).preset != SHIP_DECK:
        raise Refusal(f"{target.name} is not a capital ship's deck")


@action("Add a deck", needs=_is_ship_deck, decides=False, side="gm")
def add_deck(scene: Scene) -> None:
    """Add another deck of this capital ship: the same numbers, but a device of its own."""
    first = scene.target(Target)
    deck = add(scene, replace(first, name=first.name.rstrip("0123456789 "), reveal=""))
    scene.aim(deck)
    scene.say(f"{deck.name} is added")
