"""The players' views that take the big screen through all of a shipped scenario."""

import json
from functools import cache

from hackdeck.table.player_access import PlayerAccess
from hackdeck.table.session import Session
from hackdeck.web.live.encoding import plain
from tests.scenario_rates import PATHS, careless, play, sensible

SEEDS = 12


def sights(view):
    """Name each thing in a view that needs room of its own on the page."""
    named = {
        "target": [view["target"]],
        "status": [view["status"]],
        "gauges": [tuple(gauge["label"] for gauge in view["gauges"])],
        "item": [item["gauge"]["label"] for item in view["items"]],
        "timer": [timer["name"] for timer in view["timers"]],
        "file": view["files"],
        "reveal": view["revealed"],
        "ending": [(view["ending"]["won"], view["ending"]["text"])] if view["ending"] else [],
    }
    return {(kind, name) for kind, names in named.items() for name in names}


def _view(players):
    return json.loads(json.dumps(plain(players.view())))


def _opening(title):
    """Give the title card, and then the first move as it waits for real dice."""
    session = Session(seed=0)
    session.load(PATHS[title], PATHS[title].name)
    players = PlayerAccess(session)
    yield _view(players)
    session.run("setting dice=real")
    move = sensible(title)(players)
    players.send(move.verb, move.args)
    yield _view(players)


def _game(title, seed, player):
    views = []

    def watched(players):
        views.append(_view(players))
        return player(players)

    session = play(PATHS[title], seed, watched)
    return [*views, _view(PlayerAccess(session))]


@cache
def views_of(title):
    """Play well and badly, and keep each view with a new sight."""
    kept, seen = list(_opening(title)), set()
    for seed in range(SEEDS):
        for player in (sensible(title), careless(seed)):
            last = 0
            for view in _game(title, seed, player):
                fresh = [beat for beat in view["beats"] if beat["number"] > last]
                last = view["beats"][-1]["number"]
                if sights(view) - seen:
                    seen |= sights(view)
                    kept.append({**view, "beats": fresh})
    return kept
