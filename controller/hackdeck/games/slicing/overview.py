"""What players see of an encounter, and the move that the deck suggests."""

from collections.abc import Iterator

from hackdeck.api import Gauge, Overview, Scene, Suggestion, offers, titled, written
from hackdeck.games.slicing.checks import ENCRYPTION_DICE
from hackdeck.games.slicing.records import Assumed, Hacker, LastRoll
from hackdeck.games.slicing.spending import spend, unspent
from hackdeck.games.slicing.systems import User, engaged, is_limited, limits, selected

_EFFECTS = {
    "opportunity": "Boost next check",
    "authorized_only": "Setback next check",
    "bypass": "Bypass saved",
    "scripted_command": "Command scripted",
    "telltale": "Telltale sign",
    "decoys": "Decoys spread",
    "dummy_signatures": "Dummy signatures",
    "cover_tracks": "Tracks covered",
    "evidence": "Evidence left",
    "backdoor": "Backdoor",
    "valuable_data": "Valuable data",
    "false_data": "Holds false data",
    "commands": "Command enacted",
}


def overview(scene: Scene) -> Overview:
    user = selected(scene)
    in_hand = unspent(scene.get(LastRoll, user.slicer.id)).symbols
    return Overview(_status(user), tuple(_gauges(user)), tuple(_notes(user)), _go(user), in_hand)


def _status(user: User) -> str:
    if user.system.locked_down:
        return "Locked down"
    if user.inside:
        return "Intruding" if user.slicer.intrudes else "Defending"
    return "Expelled" if user.standing.expelled else "No access"


def _gauges(user: User) -> Iterator[Gauge]:
    target, programs = user.target, user.target.programs
    security = [] if target.secret else [Gauge("Security", "number", target.security)]
    if not (user.inside or user.system.locked_down):  # it is what stands in the way now
        yield from security
        security = []
    if user.system.locked_down:
        yield Gauge("System", "word", text="LOCKED", danger=True)
    elif target.secret and programs:
        yield Gauge("Programs", "word", text="ACTIVE")
    else:
        yield Gauge("Programs", "number", programs)
    hunted = [user] if user.slicer.intrudes else user.opponents()
    held = max((one.signature.fragments for one in hunted), default=0)
    whole = user.scene.get(Assumed).fragments
    yield Gauge(
        "Fragments", "marks", min(held, whole), whole, danger=held >= whole - 1 and held > 0
    )
    yield from security


def _notes(user: User) -> Iterator[str]:
    standing, signature = user.standing, user.signature
    for symbols in unspent(user.scene.get(LastRoll, user.slicer.id)).counts():
        yield f"{symbols} to spend"
    if user.system.alerted:
        yield "Major alert"
    if signature.located:
        yield "Location known"
    if signature.fragments and not user.slicer.intrudes:
        yield f"Own fragments lost: {signature.fragments}"
    for action in limits(user):
        yield f"{'No' if is_limited(user, action) else 'Soon no'} {titled(action).lower()}"
    for action in dict.fromkeys(standing.encrypted):
        yield f"{titled(action)} +{ENCRYPTION_DICE * standing.encrypted.count(action)} dice"
    for effect, text in _EFFECTS.items():
        if many := getattr(standing, effect):
            yield f"{text} x{many}" if many > 1 else text


def _go(user: User) -> Suggestion | None:
    """Suggest one action, then spending its symbols, and then the end of the turn."""
    if (roll := user.scene.get(LastRoll, user.slicer.id)).fresh:
        kinds, way = unspent(roll).counts(), next(offers(user.scene, spend), None)
        label = f"Spend {kinds[0] if len(kinds) == 1 else 'symbols'}"
        return None if way is None else Suggestion(label, "spend", prompt=True)
    move = _next_action(user)
    return None if is_limited(user, move.verb) else move


def _next_action(user: User) -> Suggestion:
    intrudes = user.slicer.intrudes
    if user.system.locked_down:
        return Suggestion("Restart", "restart")
    if not user.inside:
        return Suggestion(
            "Break in" if intrudes else "Log in", "access", {"passcode": written(not intrudes)}
        )
    if intrudes and user.target.programs:
        return Suggestion("Stop a program", "disable-program")
    if intrudes:
        return Suggestion("Enact command", "enact")
    inside = (one for one in user.opponents() if one.inside)
    rival = max(inside, key=lambda one: one.signature.fragments, default=None)
    if rival is None:
        return Suggestion("Start a program", "activate-program")
    if rival.signature.fragments:
        return Suggestion(f"Expel {rival.name}", "expel", {"who": rival.name})
    return Suggestion(f"Trace {rival.name}", "trace", {"gain": "signature", "who": rival.name})


def badge(scene: Scene, slicer: Hacker) -> str:
    return f"{slicer.side}, in" if engaged(scene, slicer) else slicer.side
