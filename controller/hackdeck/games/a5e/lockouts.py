"""Lockouts, the alert that follows one, and how the GM takes one back."""

from hackdeck.api import RecordKey, Refusal, Scene, Timer, call_off, respond, slug, timers
from hackdeck.games.a5e.records import Assumed, Device, Ended, Hack, Hacker, Target

Bar = tuple[int, str, str]  # a hacker, with the tools and the access that they used


def alert_key(target: Target) -> RecordKey:
    return ("alert", target.id)


def _barred(scene: Scene, target: Target) -> tuple[Bar, ...]:
    return scene.get(Device, target.id).barred if timers.left(scene, alert_key(target)) else ()


def bars(scene: Scene, hacker: Hacker, target: Target) -> list[tuple[str, str]]:
    """The tools and the access of each lockout that stands against this hacker."""
    return [(tools, access) for who, tools, access in _barred(scene, target) if who == hacker.id]


def is_barred(scene: Scene, hacker: Hacker, target: Target, access: str) -> bool:
    """Does a lockout close this way in to the hacker, with the tools that they have now?"""
    closes = any if scene.get(Assumed).retry == "both" else all
    used = bars(scene, hacker, target)
    return any(closes((tools == slug(hacker.tools), way == access)) for tools, way in used)


def check_not_barred(scene: Scene, hacker: Hacker, target: Target, access: str) -> None:
    if is_barred(scene, hacker, target, access):
        key, locked = alert_key(target), f"{hacker.name} is locked out"
        change = "both tools and" if scene.get(Assumed).retry == "both" else "tools or"
        advice = f"wait, or change {change} access"
        reason = f"{locked} for {scene.spoken(timers.left(scene, key))}: {advice}"
        raise Refusal(reason, f"{locked}: {advice}" if timers.is_hidden(scene, key) else reason)


def lock_out(scene: Scene, hacker: Hacker, hack: Hack) -> None:
    """End a hack, or an attempt at one, in a lockout."""
    target = scene.get(Target, hack.target)
    if (current := scene.find(Hack, hacker.id)) and current.target == target.id:
        scene.drop(Hack, hacker.id)
    barred = (*_barred(scene, target), (hacker.id, hack.tools, hack.access))
    scene.say(
        f"{hacker.name} is locked out of {target.name}", cue="locked-out", banner="LOCKED OUT"
    )
    scene.put(Ended(hack, True, _raise_alert(scene, target)), target.id, hacker.id)
    scene.update(Device, target.id, barred=barred if timers.left(scene, alert_key(target)) else ())
    respond(scene, target, ("lockout", hacker.id))


def _raise_alert(scene: Scene, target: Target) -> int | None:
    """Start the alert, unless that would shorten it. If it starts, return its old end time."""
    key = alert_key(target)
    hidden, due = timers.is_hidden(scene, key), _due(scene, key)
    seconds = scene.seconds(target.alert, f"{target.name} goes on alert", secret=hidden)
    lengthens = seconds and scene.clock + scene.timer_delay + seconds > due
    if lengthens:
        timers.start(scene, key, f"{target.name} alert", seconds)
    if left := timers.left(scene, key):
        scene.add_outcome(f"on alert for {scene.spoken(left)}", public=None if hidden else ...)
    return due if lengthens else None


def _due(scene: Scene, key: RecordKey) -> int:
    """The game time at which a timer ends. One started as a turn ends counts from round's end."""
    timer, left = scene.find(Timer, *key), timers.left(scene, key)
    if not (timer and left):
        return scene.clock
    return left + (scene.clock + scene.timer_delay if timer.live else max(timer.since, scene.clock))


def take_back_lockout(scene: Scene, hacker: Hacker, target: Target) -> None:
    """Lift the hacker's latest lockout, with its call for a response and its part of the alert."""
    ended, barred = scene.find(Ended, target.id, hacker.id), _barred(scene, target)
    if ended:
        scene.put(Ended(ended.hack), target.id, hacker.id)
    call_off(scene, target, ("lockout", hacker.id))
    if places := [place for place, bar in enumerate(barred) if bar[0] == hacker.id]:
        earlier, later = barred[: places[-1]], barred[places[-1] + 1 :]
        key = alert_key(target)
        left = timers.left(scene, key)
        # A later lockout may need the time that this one added.
        if ended and ended.alert_was_due is not None and not later:
            left -= max(0, _due(scene, key) - ended.alert_was_due)
        if (earlier or later) and left > 0:
            timers.adjust(scene, key, left)
            scene.update(Device, target.id, barred=earlier + later)
        else:
            timers.stop(scene, key)
            scene.update(Device, target.id, barred=())


def expired(scene: Scene, key: RecordKey) -> None:
    """Once an alert is over, its lockouts have been served and cannot be taken back."""
    if key[0] == "alert":
        scene.update(Device, key[1], barred=())
        for place, ended in scene.each(Ended):
            if place[0] == key[1] and ended.locked_out:
                scene.drop(Ended, *place)
