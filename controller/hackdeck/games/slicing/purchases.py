"""What symbols can buy, and what each purchase does."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hackdeck.api import Refusal, respond
from hackdeck.games.slicing import systems
from hackdeck.games.slicing.duels import opponents, pick
from hackdeck.games.slicing.records import ACTIONS, DEFENDER, INTRUDER, listed
from hackdeck.games.slicing.systems import User


class Purchase(NamedTuple):
    user: User
    who: str
    action: str

    def opponent(self) -> User:
        return pick(self.user, self.who, opponents(self.user))

    def chosen_action(self, among: tuple[str, ...]) -> str:
        labels = {name: ACTIONS[name] for name in among}
        if name := self.user.scene.choice("action", self.action, "Which action?", labels):
            return name
        raise Refusal(
            f"that option needs an action: one of {listed(among)}",
            typed=f"that option needs action= one of {', '.join(among)}",
        )


Effect = Callable[[Purchase], None]


class Option(NamedTuple):
    good: bool  # bought with advantage or a Triumph, not with threat or a Despair
    label: str  # what it does, in at most 17 letters, to leave room for the cost
    side: str  # "" for either
    effect: Effect
    about: str


def _own(effect: str, text: str) -> tuple[Effect, str]:
    def buy(purchase: Purchase) -> None:
        purchase.user.gain(effect)
        purchase.user.scene.add_outcome(text)

    return buy, text


def _opponents(effect: str, text: str) -> tuple[Effect, str]:
    def buy(purchase: Purchase) -> None:
        (rival := purchase.opponent()).gain(effect)
        rival.scene.add_outcome(text.format(rival.name))

    return buy, text.format("the opponent")


def _once(effect: str, text: str) -> tuple[Effect, str]:
    def buy(purchase: Purchase) -> None:
        user = purchase.user
        if getattr(user.standing, effect):
            raise Refusal(f"{user.name} has a {effect.replace('_', ' ')} here already")
        user.change_standing(**{effect: True})
        user.scene.add_outcome(text)

    return buy, text


def _custom_encryption(purchase: Purchase) -> None:
    user, rule = purchase.user, "Custom Encryption is for an action already attempted"
    if not (active := [one for one in opponents(user) if one.standing.attempted]):
        raise Refusal(f"{rule}, and no intruder has tried one here")
    rival = pick(user, purchase.who, active, "has attempted no action here")
    action = purchase.chosen_action(rival.standing.attempted)
    if action not in rival.standing.attempted:
        told, tried = f"{rule}: {rival.name} has tried", rival.standing.attempted
        raise Refusal(f"{told} {listed(tried)}", typed=f"{told} {', '.join(tried)}")
    rival.change_standing(encrypted=(*rival.standing.encrypted, action))
    user.scene.add_outcome(
        f"{ACTIONS[action]} is two dice harder for {rival.name} until the scene ends"
    )


def _limited_access(purchase: Purchase) -> None:
    user, action = purchase.user, purchase.chosen_action(tuple(ACTIONS))
    systems.limit(user, action)
    closed = f"{ACTIONS[action]} is closed to {user.name}"
    user.scene.add_outcome(
        f"{closed} next round", public=closed if systems.limit_is_hidden(user, action) else ...
    )


def _major_alert(purchase: Purchase) -> None:
    user = purchase.user
    user.change_system(alerted=True)
    user.scene.add_outcome(
        "every full user knows of the intrusion", cue="alarm", banner="MAJOR ALERT"
    )
    respond(user.scene, user.target, systems.ALERT)


def _encryption(purchase: Purchase) -> None:
    (rival := purchase.opponent()).change_signature(fragments=0)
    rival.scene.add_outcome(f"every fragment of {rival.name}'s signature is lost")


def _auto_lockdown(purchase: Purchase) -> None:
    if purchase.user.system.locked_down:
        raise Refusal(f"{purchase.user.target.name} is locked down already")
    systems.lock_down(purchase.user)


_good, _bad = partial(Option, True), partial(Option, False)
FALSE_DATA = "false-data"  # what decoys add to a failed check against them
OPTIONS = {
    "opportunity": _good("Boost next check", "", *_own("opportunity", "a Boost on the next check")),
    "valuable-data": _good(
        "Valuable data", INTRUDER, *_own("valuable_data", "a find, better for each spend on it")
    ),
    "bypass": _good("Save a Boost", INTRUDER, *_own("bypass", "a Boost saved for any later check")),
    "cover-tracks": _good(
        "Cover tracks", INTRUDER, *_own("cover_tracks", "a Setback on traces for this signature")
    ),
    "signature-spotted": _good(
        "Spot a fragment",
        DEFENDER,
        lambda buy: systems.add_fragment(buy.opponent()),
        "a fragment of the opponent's signature is gained",
    ),
    "decoys": _good(
        "Spread decoys", "", *_own("decoys", "a Setback on the next expel or trace of them")
    ),
    "backdoor": _good(
        "Make a backdoor", INTRUDER, *_once("backdoor", "access needs no check from now on")
    ),
    "telltale": _good(
        "Telltale sign",
        DEFENDER,
        *_own("telltale", "each fragment held downgrades the next expel or trace"),
    ),
    "scripted-command": _good(
        "Double a command",
        INTRUDER,
        *_once("scripted_command", "the next command to succeed counts as two"),
    ),
    "custom-encryption": _good(
        "Harder action",
        DEFENDER,
        _custom_encryption,
        "an action that an intruder has tried is two dice harder for the scene",
    ),
    "evidence": _bad(
        "Leave evidence", "", *_own("evidence", "a Boost on traces for this signature")
    ),
    "authorized-only": _bad(
        "Setback next roll", INTRUDER, *_own("authorized_only", "a Setback on the next check")
    ),
    "dummy-signatures": _bad(
        "Dummy trail",
        DEFENDER,
        *_opponents("dummy_signatures", "a Setback on the next expel or trace of {}"),
    ),
    FALSE_DATA: _bad(
        "False data", "", *_own("false_data", "the decoys plant a wrong name or place")
    ),
    "limited-access": _bad(
        "Bar an action", INTRUDER, _limited_access, "one action is closed to the slicer next round"
    ),
    "accidental-backdoor": _bad(
        "Foe saves a Boost", DEFENDER, *_opponents("bypass", "{} saves a Boost for any later check")
    ),
    "major-alert": _bad(
        "Major alert", INTRUDER, _major_alert, "every full user learns of the intrusion"
    ),
    "encryption": _bad(
        "Lose fragments",
        DEFENDER,
        _encryption,
        "every fragment of the opponent's signature is lost",
    ),
    "auto-lockdown": _bad(
        "Auto lockdown",
        INTRUDER,
        _auto_lockdown,
        "the system shuts down, and everyone loses access",
    ),
    "key-vulnerability": _bad(
        "Foe gets command",
        DEFENDER,
        lambda buy: systems.resolve_command(buy.opponent()),
        "the opponent resolves a command with no check",
    ),
}
