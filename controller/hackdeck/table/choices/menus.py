"""The moves for looking after a scene: its timers, items, hackers and targets, and quick fixes."""

from collections.abc import Iterator

from hackdeck.rules import items, timers
from hackdeck.rules.durations import digits
from hackdeck.rules.game import game_of
from hackdeck.rules.records import Focus
from hackdeck.rules.trackers import Pool
from hackdeck.rules.verbs.item_verbs import KINDS
from hackdeck.rules.verbs.participants import named_kinds
from hackdeck.rules.verbs.turns import hackers
from hackdeck.rules.words import slug, written
from hackdeck.table.choices import item_moves
from hackdeck.table.choices.moves import Move, renaming, suggested
from hackdeck.table.choices.situation import Situation


def menu_of(now: Situation, verb: str, name: str) -> list[Move]:
    """List what can be done to something that `verb` made, or nothing once it has gone."""
    if verb == "timer":
        return list(_timer_moves(now, name))
    if verb not in KINDS:
        return list(_participant_moves(now, verb, name))
    item = items.find(now.scene, name)
    allowed = isinstance(item, KINDS[verb]) and (item.known or not now.for_players)
    return list(item_moves.menu(verb, item)) if item and allowed else []


def _timer_moves(now: Situation, name: str) -> Iterator[Move]:
    if not (found := timers.find(now.scene, name)):
        return
    timer, named = found[1], {"name": name}
    if now.for_players and (timer.hidden or timer.later):
        return
    if timer.later:
        yield from (Move("Unveil", "unveil", named), Move("Change", "timer", {}, "form", named))
        yield from (Move("Cancel it", "cancel", named), renaming("timer", name))
        return

    def change(label: str, note: str = "", **args: str) -> Move:
        return Move(label, "timer", named | args, note=note)

    if not timer.over:
        verb = "resume" if timer.paused or timer.id in now.scene.real.held else "pause"
        yield Move(verb.capitalize(), verb, named)
    yield Move("More or less time", "extend", opens="form", fixed=named)
    yield Move("Cancel it", "cancel", named)
    length = timer.set_for or timer.length
    if timer.span and now.scene.duration(timer.span).dice:
        yield change("Start again", timer.span, length=timer.span)
    else:
        words = (digits if timer.live else now.scene.spoken)(length)
        yield change("Start again", words, length=f"{length}s")
    runs, time = ("game", "game") if timer.live else ("live", "real")
    yield change(f"Follow {time} time", runs=runs)
    label = "Show to players" if timer.hidden else "Hide from players"
    yield change(label, hidden=written(not timer.hidden))
    yield renaming("timer", name)


def _participant_moves(now: Situation, verb: str, name: str) -> Iterator[Move]:
    kind = named_kinds(game_of(now.scene)).get(verb)
    if not (kind and (thing := now.scene.look_up(kind, name, later=not now.for_players))):
        return
    named, what = {"name": name}, now.scene.rules.noun(kind)
    if not thing.in_play:
        yield Move("Unveil", "unveil", named)
    elif verb in ("hacker", "target"):
        yield Move("Select", verb, named)
    yield Move("Change", verb, opens="form", fixed=named)
    yield renaming(what, name)
    if verb == "hacker":
        order = hackers(now.scene)
        place = order.index(thing) + 1
        for label, to in (("Go earlier", place - 1), ("Go later", place + 1)):
            if 1 <= to <= len(order):
                yield Move(label, "order", {"who": name, "place": str(to)})
    yield Move("Remove", "remove", {"name": name, "what": what})


def fixes(now: Situation) -> Iterator[Move]:
    """List the likeliest overrulings. Each label says whose dice or facts it changes."""
    scene, focus = now.scene, now.scene.get(Focus)
    suggestions = game_of(scene).fixes(scene) if focus.hacker and focus.target else ()
    own = [suggested(now, suggestion) for suggestion in suggestions]
    yield from (*own[:1], *_timer_fixes(now), *own[1:])
    for pool in scene.every(Pool):
        if pool.known or not now.for_players:
            yield from item_moves.die_moves(pool, f": {pool.name}")


def _timer_fixes(now: Situation) -> Iterator[Move]:
    """List a move to correct each timer that a rule has started for the selected target."""
    for key, timer in timers.every(now.scene):
        if now.scene.get(Focus).target in key and not (timer.hidden or timer.over):
            yield Move(timer.name, "set", opens="form", only=(f"timers.{timer.name}",))


def from_roster(now: Situation) -> list[Move]:
    """List a move to bring in each hacker who is in the roster and not in the scene."""
    here = {slug(hacker.name) for hacker in hackers(now.scene)}
    absent = (name for name in now.scene.roster() if slug(name) not in here)
    return [Move(name, "hacker", {"name": name, "select": "no"}) for name in absent]


def presets(now: Situation) -> Iterator[Move]:
    """List a move to add each ready-made target. One that wants a number opens its form."""
    action = now.action("target")
    if field := action.fields.get("preset"):
        for preset, label in field.kind.options(now.scene).items():
            args = {"preset": preset}
            yield Move(label, "target", args, "form" if now.refusal(action, args) else "", args)
