"""The actions that one slicer takes against another."""

from collections.abc import Sequence
from typing import Annotated

from hackdeck.api import Choice, Refusal, Scene
from hackdeck.games.slicing.checks import Attempt, Task, check, slicing_action
from hackdeck.games.slicing.records import DEFENDER, HACKER, INTRUDER, Assumed, Hacker, listed
from hackdeck.games.slicing.systems import LOCATION, User, add_fragment, give_away, set_access

GAINS = {"signature": "Signature", "location": "Location", "log": "Log of actions"}


def _other_side(scene: Scene) -> dict[str, str]:
    side = HACKER.get_or_blank(scene).side
    return {one.name: one.name for one in scene.every(Hacker) if one.side != side}


class Opponent(Choice):
    """Menus list the other side. A line may name anyone, so that the rule can say what is wrong."""

    def parse(self, text: str, scene: Scene) -> str:
        return scene.named(Hacker, text).name


ASKED_WHO = Opponent(_other_side, after=True)


def opponents(user: User) -> list[User]:
    if found := user.opponents():
        return found
    side = DEFENDER if user.slicer.intrudes else INTRUDER
    raise Refusal(
        f"that needs an opponent: add a hacker on the {side}s' side",
        typed=f"that needs an opponent: add a hacker with side={side}",
    )


def pick(user: User, who: str, among: Sequence[User], lack: str = "") -> User:
    """The named opponent, the only one, or one chosen now. `lack` says why others are refused."""
    named = {one.name: one for one in among}
    who = user.scene.choice("who", who, "Against whom?", {name: name for name in named})
    if not who and len(among) > 1:
        raise Refusal(
            f"there are several opponents: pick one of {', '.join(named)}",
            typed=f"there are several opponents: give who= one of {', '.join(named)}",
        )
    if who and who not in named:
        allied = user.scene.named(Hacker, who).side == user.slicer.side
        raise Refusal(f"{who} {'is not on the other side' if allied else lack}")
    return named[who] if who else among[0]


def _opposed(attempt: Attempt, rival: User, why: str, for_signature: bool = False) -> bool:
    user, theirs = attempt.user, rival.standing
    assumed, fragments = user.scene.get(Assumed), rival.signature.fragments
    setbacks = theirs.decoys + theirs.dummy_signatures + theirs.cover_tracks * for_signature
    task = Task(
        rival.slicer.skill.add(extra=setbacks * assumed.setbacks),
        boosts=fragments + theirs.evidence * for_signature * assumed.boosts,
        downgrades=fragments * user.standing.telltale,
        decoyed=bool(theirs.decoys),
    )
    passed = check(attempt, task, why)
    user.change_standing(telltale=0)
    rival.change_standing(decoys=0, dummy_signatures=0)
    return passed


def _opponents_inside(user: User) -> list[User]:
    if inside := [one for one in opponents(user) if one.inside]:
        return inside
    raise Refusal(f"no opponent has access to {user.target.name}, so there is nobody to expel")


@slicing_action(_opponents_inside)
def expel(attempt: Attempt, *, who: Annotated[str, Opponent(_other_side)] = "") -> None:
    """Throw an opponent out: an opposed check. Their access checks are then upgraded twice."""
    user = attempt.user
    rival = pick(user, who, _opponents_inside(user), "has no access to lose")
    if _opposed(attempt, rival, f"{user.name} tries to expel {rival.name}"):
        set_access(rival, False)
        rival.change_standing(expelled=True)
        user.scene.add_outcome(f"{rival.name} is out", cue="locked-out", banner="USER EXPELLED")


@slicing_action(opponents)
def trace(
    attempt: Attempt,
    *,
    gain: Annotated[str, Choice(GAINS)] = "signature",
    who: Annotated[str, ASKED_WHO] = "",
) -> None:
    """An opposed check for a fragment of an opponent's signature, their location or their log."""
    user, scene = attempt.user, attempt.user.scene
    rival = pick(user, who, opponents(user))
    if not _opposed(attempt, rival, f"{user.name} traces {rival.name}", gain == "signature"):
        return
    if gain == "signature":
        add_fragment(rival)
    elif gain == "location":
        rival.change_signature(located=True)
        scene.add_outcome("the trace lands", cue="success")
        give_away(rival, LOCATION, f"{rival.name}'s location is known", "SLICER LOCATED")
    else:
        scene.add_outcome("the trace lands", cue="success")
        scene.finds(f"{rival.name} has tried {listed(rival.standing.attempted) or 'nothing'}")
