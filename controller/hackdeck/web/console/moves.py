"""The moves that the console lists, each with its odds or with the rule that refuses it."""

from typing import Any

from msgspec import structs

from hackdeck.rules.records import Focus
from hackdeck.table.choices import menus, moves
from hackdeck.table.choices.go import go_move, likely_move
from hackdeck.table.choices.moves import Move
from hackdeck.table.choices.situation import Situation, Verdict


def judged(now: Situation, move: Move) -> dict[str, Any]:
    """A move that opens a list of options gets no verdict, since each option has its own."""
    verdict = (
        Verdict() if move.opens or not move.verb else now.verdict(now.action(move.verb), move.args)
    )
    return structs.asdict(move) | structs.asdict(verdict)


def listed(now: Situation) -> dict[str, Any]:
    """Give the game's actions, its quick fixes, the main move and the likeliest action."""
    focus = now.scene.get(Focus)
    likely = likely_move(now)
    return {
        "moves": [
            judged(now, move) for move in moves.actions(now) if focus.hacker and focus.target
        ],
        "fixes": list(menus.fixes(now)),
        "go": judged(now, go_move(now, likely)),
        "suggested": likely and judged(now, likely),
    }
