"""Getting in, the countdown pool, and being locked out."""

from dataclasses import replace
from typing import Annotated

from hackdeck.rules import timers
from hackdeck.rules.a5e.checks import Bonus, Edge, d20
from hackdeck.rules.a5e.sheets import SHIP_DECK, Device, Hack, Hacker, Target
from hackdeck.rules.dice import Countdown
from hackdeck.rules.fields import Choice
from hackdeck.rules.game import action
from hackdeck.rules.lengths import spoken
from hackdeck.rules.outcomes import breach, respond
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import Key
from hackdeck.rules.verbs.cast import add
from hackdeck.rules.verbs.countdowns import MOST_DICE, tell_dice_left
from hackdeck.rules.words import dice_count, slug

POINTS_A_DIE = 5


def alert_key(target: Target) -> Key:
    return ("alert", target.id)


def hack_here(scene: Scene) -> Hack | None:
    """The selected hacker's hack, if it is on the selected target."""
    found = scene.find(Hack, scene.hacker(Hacker).id)
    target = scene.target(Target)
    return found if found and found.target == target.id else None


def hack_under_way(scene: Scene) -> Hack:
    if found := hack_here(scene):
        return found
    raise Refusal(f"{scene.hacker(Hacker).name} is not hacking {scene.target(Target).name}")


def bars(scene: Scene, hacker: Hacker, target: Target) -> list[tuple[str, str]]:
    """The tools and ways in that the target now refuses from this hacker."""
    barred = scene.get(Device, target.id).barred if timers.left(scene, alert_key(target)) else ()
    return [(tools, access) for who, tools, access in barred if who == hacker.id]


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


def _free_to_hack(scene: Scene) -> None:
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    if busy := engaged(scene, hacker):
        name = scene.get(Target, busy).name
        raise Refusal(f"{hacker.name} is still hacking {name}: one hack at a time")
    if not scene.get(Device, target.id).powered:
        raise Refusal(f"{target.name} has no power")


@action("Hack", needs=_free_to_hack)
def hack(
    scene: Scene,
    *,
    access: Annotated[
        str, Choice({"terminal": "By terminal", "network": "By network"})
    ] = "terminal",
    advantage: Edge = False,
    disadvantage: Edge = False,
    expertise: Edge = False,
) -> None:
    """Begin a hack with a hacking tools check. Over a network it has disadvantage."""
    hacker, target = scene.hacker(Hacker), scene.target(Target)
    if access == "terminal" and panel_shut(scene, target):
        raise Refusal(f"{target.name}'s terminal is behind a panel: open it, or use the network")
    if (slug(hacker.tools), access) in bars(scene, hacker, target):
        raise Refusal(
            f"{hacker.name} is locked out for {spoken(timers.left(scene, alert_key(target)))}:"
            " wait, or change tools or access"
        )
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
        scene.put(begun, hacker.id)
        won = "full control" if pool is None else dice_count(pool)
        scene.so(won, cue="granted", banner="ACCESS GRANTED")
        breach(scene, target)
    else:
        scene.so("no dice" if check.passed else "failed", public="failed" if target.secret else ...)
        lock_out(scene, hacker, begun)


def lock_out(scene: Scene, hacker: Hacker, ended: Hack) -> None:
    target, device = scene.get(Target, ended.target), scene.get(Device, ended.target)
    key, running = alert_key(target), timers.left(scene, alert_key(target))
    if engaged(scene, hacker) == target.id:
        scene.drop(Hack, hacker.id)
    barred = (*(device.barred if running else ()), (hacker.id, ended.tools, ended.access))
    scene.put(replace(device, barred=barred), target.id)
    scene.say(
        f"{hacker.name} is locked out of {target.name}", cue="locked-out", banner="LOCKED OUT"
    )
    seconds = scene.seconds(target.alert, f"{target.name} goes on alert")
    if seconds > running:
        timers.start(scene, key, f"{target.name} alert", seconds)
    scene.so(f"on alert for {spoken(max(seconds, running))}")
    respond(scene, target)


def resize(scene: Scene, hacker: Hacker, old: Hack, pool: int) -> None:
    """Give a contested hack this many dice. With none it ends in a lockout."""
    if pool > 0:
        scene.put(replace(old, pool=min(pool, MOST_DICE)), hacker.id)
    else:
        lock_out(scene, hacker, old)


def lose_dice(scene: Scene, hacker: Hacker, old: Hack, lost: int) -> None:
    before = old.pool or 0
    tell_dice_left(scene, before, max(0, before - lost))
    resize(scene, hacker, old, before - lost)


def end_turn(scene: Scene, hacker: Hacker, hacking: bool) -> None:
    if hacking and (old := scene.find(Hack, hacker.id)) and old.pool:
        lose_dice(scene, hacker, old, scene.roll(Countdown(old.pool), f"{hacker.name}'s pool"))


def expired(scene: Scene, key: Key) -> None:
    if key[0] == "alert":
        scene.put(replace(scene.get(Device, key[1]), barred=()), key[1])


@action("End hack", needs=hack_under_way)
def end_hack(scene: Scene) -> None:
    """Leave the device, which then locks the hacker out."""
    scene.decide(True)
    lock_out(scene, scene.hacker(Hacker), hack_under_way(scene))


def panel_shut(scene: Scene, target: Target) -> bool:
    return target.panel and not scene.get(Device, target.id).panel_open


def _has_shut_panel(scene: Scene) -> None:
    if not panel_shut(scene, target := scene.target(Target)):
        raise Refusal(f"{target.name} has no shut panel")


@action("Open panel", needs=_has_shut_panel)
def open_panel(
    scene: Scene,
    *,
    bonus: Bonus = 0,
    advantage: Edge = False,
    disadvantage: Edge = False,
    expertise: Edge = False,
) -> None:
    """Get at a covered terminal: thieves' tools against the device's hacking DC."""
    target = scene.target(Target)
    roll = d20(bonus, target.dc, advantage, disadvantage, expertise, secret=target.secret)
    opened = scene.roll(roll, f"Opening {target.name}'s panel").passed
    scene.decide(opened)
    scene.put(replace(scene.get(Device, target.id), panel_open=opened), target.id)
    scene.so("it opens" if opened else "it stays shut", cue="success" if opened else "failure")


def _is_ship_deck(scene: Scene) -> None:
    if (target := scene.target(Target)).preset != SHIP_DECK:
        raise Refusal(f"{target.name} is not a capital ship's deck")


@action("Add a deck", needs=_is_ship_deck, decides=False)
def add_deck(scene: Scene) -> None:
    """Add another deck of this capital ship: the same numbers, but a device of its own."""
    first = scene.target(Target)
    deck = add(scene, replace(first, name=first.name.rstrip("0123456789 "), reveal=""))
    scene.aim(deck)
    scene.say(f"{deck.name} is added")
