"""Rolling a pool of dice, openly or in secret, and logging it as one event."""

from typing import NamedTuple

from hackdeck.api import Account, Event, Scene
from hackdeck.games.slicing.narrative_dice import NOTHING, Narrative, Net


class Gathered(NamedTuple):
    """The slicer's dice and the dice against, as letters, and the symbols that talents add."""

    own: str
    against: str
    added: Net


def pass_unrolled(scene: Scene, pool: Gathered, why: str) -> Net:
    adding = f", adding {pool.added.told}" if pool.added != NOTHING else ""
    scene.say(f"{why}, with no roll needed{adding}")
    return pool.added


def roll_openly(scene: Scene, pool: Gathered, why: str) -> Net:
    net, event, parts = _roll_at_table(scene, pool.own + pool.against, "", pool.added, why)
    if pool.added != NOTHING:
        parts.append(f"in all {net.told}")
    told = Account(why, "; ".join(parts))
    scene.events.append(event._replace(gm=told, players=told, score=net.score, symbols=net.symbols))
    return net


def roll_in_secret(scene: Scene, pool: Gathered, why: str) -> Net:
    """The deck rolls the dice against unseen. Players are shown only what there is to spend.

    Their own faces beside the result would tell what the dice against came to, or that there were
    none. Their own dice are rolled even then, or the lack of a roll would tell them so.
    """
    net, _, parts = _roll_at_table(scene, pool.own, pool.against, pool.added, why)
    if pool.against:
        net = net.plus(scene.roll(Narrative(pool.against, net), why, secret=True))
        parts.append(f"in secret, {scene.events.pop().gm.working}")
    gm, left = Account(why, "; ".join((*parts, f"in all {net.told}"))), net.to_spend
    players = Account(why, f"against unseen dice, with {left.told} to spend")
    scene.events.append(Event(gm, players, score=left.score, symbols=left.symbols or None))
    return net


def _roll_at_table(
    scene: Scene, letters: str, after: str, added: Net, why: str
) -> tuple[Net, Event, list[str]]:
    """Roll openly and add the symbols. Return the net, an unlogged event, and its working."""
    adding = [f"adding {added.told}"] if added != NOTHING else []
    if not letters:
        return added, Event.plain(why), adding
    question = f"{why} (dice only: the deck adds {added.told})" if adding else why
    net = scene.roll(Narrative(letters, added, after), question)
    event = scene.events.pop()
    return net.plus(added), event, [event.gm.working, *adding]
