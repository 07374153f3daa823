"""Choosing the move that the `go` button makes."""

from collections.abc import Sequence

from hackdeck.rules.game import Overview, game_of
from hackdeck.rules.records import Ending, Focus
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.turns import hackers, has_moved, yet_to_go
from hackdeck.table.choices import moves
from hackdeck.table.choices.hands import may_make
from hackdeck.table.choices.moves import END_ROUND, Move
from hackdeck.table.choices.situation import Situation
from hackdeck.table.item_views import ItemView, by_urgency, open_items, open_timers
from hackdeck.table.play.bug_guard import or_else

BROKEN = Overview("A bug hides this")


def overview_of(scene: Scene) -> Overview:
    focus = scene.get(Focus)
    if not (focus.hacker and focus.target):
        return Overview()
    return or_else(lambda: game_of(scene).overview(scene), BROKEN, "the overview")


def likely_move(now: Situation, overview: Overview | None = None) -> Move | None:
    """Return the action that the game suggests for the selected hacker."""
    go = (overview or overview_of(now.scene)).go
    if not (go and may_make(now, go.verb, go.args)) or now.scene.find(Ending) is not None:
        return None
    return or_else(lambda: moves.suggested(now, go), None, "a move")


def go_move(now: Situation, likely: Move | None, shown: Sequence[ItemView] | None = None) -> Move:
    """Return the move that `go` makes. It has no verb if there is nothing to be done."""
    if now.scene.find(Ending):
        return Move("The scene has ended", "")
    move = _hackers_go(now, likely) or _free_go(now, open_items(now) if shown is None else shown)
    return move if may_make(now, move.verb, move.args) else Move("Wait for the GM", "")


def turn_ending(scene: Scene) -> Move:
    """Return the move that passes play on from the selected hacker."""
    waiting = yet_to_go(scene)
    if len(hackers(scene)) < 2 or not waiting:
        return END_ROUND
    if waiting[0].id != scene.get(Focus).hacker:
        return Move("Next hacker", "hacker", {"name": waiting[0].name})
    return Move("End turn", "end-turn")


def _hackers_go(now: Situation, likely: Move | None) -> Move | None:
    """Return the hacker's likely move, or the end of their turn once they have made one."""
    if not hackers(now.scene):
        return None
    ending = turn_ending(now.scene)
    if not likely or ending.verb == "hacker":
        return ending
    return ending if now.action(likely.verb).takes_the_turn and has_moved(now.scene) else likely


def _free_go(now: Situation, shown: Sequence[ItemView]) -> Move:
    """Play the first item. If no round is needed either, work or clear the nearest timer."""
    if move := next((item.go for item in shown if item.go), None):
        return move
    timers, finished = open_timers(now.scene), [item for item in shown if item.finished]
    if now.handed_over or any(t.left and not t.live for t in timers) or not (finished or timers):
        return END_ROUND
    timer = next(iter(by_urgency(timers)), None)
    if not (timer and timer.left):
        return Move("Clear", "cancel", {"name": timer.name if timer else finished[0].gauge.label})
    verb = "resume" if timer.paused else "pause"
    return Move(verb.capitalize(), verb, {"name": timer.name})
