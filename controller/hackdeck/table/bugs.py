"""Keeping a bug in a game's rules from costing the table its game."""

import logging
from collections.abc import Callable
from typing import TypeVar

from hackdeck.rules.records import Focus
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.overrule import read_facts

T = TypeVar("T")
log = logging.getLogger(__name__)


def or_else(work: Callable[[], T], instead: T, what: str) -> T:
    try:
        return work()
    except Exception:
        log.exception("a bug stopped %s", what)
        return instead


def vet(scene: Scene, before: Callable[[], Scene]) -> None:
    """Raise whatever showing this scene would raise, unless the one `before` was no better."""
    if (error := _fault(scene)) and not _fault(before()):
        raise error


def _fault(scene: Scene) -> Exception | None:
    game, focus = scene.game, scene.get(Focus)
    try:
        read_facts(scene)
        for hacker in scene.every(game.hacker) if game.hacker else ():
            game.badge(scene, hacker)
        if focus.hacker and focus.target:
            game.board(scene)
    except Exception as error:
        return error
    return None
