"""Keeping a bug in a game's rules from costing the players their game."""

import logging
from collections.abc import Callable
from typing import TypeVar

from hackdeck.rules.game import game_of
from hackdeck.rules.records import Focus, GameError
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.overrule import read_facts

T = TypeVar("T")
log = logging.getLogger(__name__)


def bug_words(error: Exception) -> str:
    """Word a bug for people. Only a GameError's own message is sure to hold no secret."""
    return f"a bug stopped that ({error if isinstance(error, GameError) else type(error).__name__})"


def or_else(work: Callable[[], T], instead: T, what: str) -> T:
    try:
        return work()
    except Exception:
        log.exception("a bug stopped %s", what)
        return instead


def check_renders(scene: Scene, before: Callable[[], Scene]) -> None:
    """Raise any error that showing this scene would, unless the scene `before` did too."""
    if (error := _fault(scene)) and not _fault(before()):
        raise error


def _fault(scene: Scene) -> Exception | None:
    game, focus = game_of(scene), scene.get(Focus)
    try:
        read_facts(scene)
        for hacker in scene.every(game.hacker) if game.hacker else ():
            game.badge(scene, hacker)
        if focus.hacker and focus.target:
            game.overview(scene)
    except Exception as error:
        return error
    return None
