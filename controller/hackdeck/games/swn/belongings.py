"""What goes with a hacker from game to game: ghosts, credits, joss and protocols."""

from collections.abc import Iterator, Sequence

from hackdeck.api import RecordKey, Scene, Timer, action, record, timers, titled
from hackdeck.games.swn import accounts, systems
from hackdeck.games.swn.accounts import OWN, TIMERS, Ghost, Identities, Money, timer_key
from hackdeck.games.swn.records import HACKER, Hacker


@record("time-left")
class TimeLeft:
    """A hacker's timer between two games. `kind` and `number` are the parts of its key."""

    kind: str
    number: int
    seconds: int
    paused: bool = False
    hidden: bool = False
    listed: bool = False


def _own_timers(scene: Scene, hacker: Hacker) -> list[tuple[RecordKey, Timer]]:
    every = timers.every(scene, later=True)
    return [(key, timer) for key, timer in every if key[0] in TIMERS and key[1] == hacker.id]


def pack(scene: Scene, hacker: Hacker) -> list[object]:
    held: list[object] = [
        scene.get(Identities, hacker.id),
        scene.get(Money, hacker.id),
        systems.known_protocols(scene, hacker),
    ]
    held = [one for one in held if one != type(one)()]
    for key, timer in _own_timers(scene, hacker):
        if seconds := timers.left(scene, key):
            switches = timer.paused, timer.hidden or timer.later, timer.listed
            held.append(TimeLeft(str(key[0]), int(key[2]), seconds, *switches))
    return held


def unpack(scene: Scene, hacker: Hacker, held: Sequence[object]) -> str:
    for one in held:
        if isinstance(one, TimeLeft):
            key = timer_key(hacker, one.kind, one.number)
            timers.start(scene, key, accounts.timer_name(hacker, one.kind), one.seconds)
            timers.adjust(scene, key, paused=one.paused, hidden=one.hidden, listed=one.listed)
        else:
            scene.put(one, hacker.id)
    return "; ".join(_in_words(scene, hacker))


def _in_words(scene: Scene, hacker: Hacker) -> Iterator[str]:
    """Describe all that the hacker holds, with its secrets."""
    for ghost in accounts.ghosts_of(scene, hacker):
        yield f"ghost {ghost.number} ({', '.join(_about(scene, hacker, ghost))})"
    if own := accounts.balance(scene, hacker, OWN):
        yield f"{own:,} credits under their real name"
    lots = accounts.lots(scene, hacker)
    for theft in dict.fromkeys(lot.theft for lot in lots):
        if left := accounts.joss_left(scene, hacker, theft):
            stolen = [lot for lot in lots if lot.theft == theft]
            spent = accounts.total(lot for lot in stolen if lot.seller)
            joss = f"{accounts.total(stolen):,} credits" + (f" ({spent:,} spent)" if spent else "")
            yield f"{scene.spoken(left)} until {joss} vanish as joss"
    known = systems.known_protocols(scene, hacker)
    if names := (*known.worlds, *known.systems):
        yield f"the protocols of {', '.join(map(titled, names))}"


def _about(scene: Scene, hacker: Hacker, ghost: Ghost) -> Iterator[str]:
    yield f"level {ghost.level}"
    if ghost == accounts.in_use(scene, hacker):
        yield "in use"
    if ghost.flawed:
        yield "secretly flawed"
    if balance := accounts.balance(scene, hacker, ghost.number):
        yield f"{balance:,} credits"
    if left := timers.left(scene, timer_key(hacker, "seizure", ghost.number)):
        yield f"seized in {scene.spoken(left)}"
        yield "the seizure will revert" if ghost.reverts else "the seizure will stand"
    elif ghost.dead:
        left = timers.left(scene, timer_key(hacker, "revert", ghost.number))
        yield f"dead but back in {scene.spoken(left)}" if left and ghost.reverts else "dead"


@action("Start afresh", needs=HACKER.get, decides=False, side="gm", more=True)
def start_afresh(scene: Scene) -> None:
    """Take away the hacker's ghosts, credits, joss and protocols, here and for later games."""
    hacker = scene.hacker(Hacker)
    for key, _ in _own_timers(scene, hacker):
        timers.stop(scene, key)
    scene.drop(Identities, hacker.id)
    scene.drop(Money, hacker.id)
    systems.forget_protocols(scene, hacker)
    scene.say(f"{hacker.name} starts afresh, with no ghosts, credits or protocols")
