"""Two games that differ only in a secret, and all that players get of each."""

from hackdeck.rules.game import game_of
from hackdeck.rules.lookahead import offers
from hackdeck.table.session import Session
from hackdeck.table.settings import Settings
from hackdeck.table.view import Views
from hackdeck_sim.kit.cases import play
from hackdeck_sim.kit.random_lines import RandomLines


def all_that_players_get(session):
    """The view, and every move on offer with its odds, at each pace if it has one."""
    scene = session.scene()
    menu = [
        (action.name, args, players_odds(session, action, args | more))
        for action in game_of(scene).actions
        for args in offers(scene, action)
        for more in ({}, *[{"pace": "slow"}] * ("pace" in action.fields))
    ]
    return Views(session).players(), menu


def play_twins(opening, secrets, outcome, seed):
    """Play the same random lines in both games for as long as `outcome` of their replies agrees.

    Gives the number of lines after which players were found to get the same.
    """
    sessions = Session(seed=seed), Session(seed=seed)
    for session, secret in zip(sessions, secrets, strict=True):
        play(session.run, f"{opening}\nsetting odds=yes\n{secret}")
    lines = RandomLines(sessions[0], seed, nonsense=0)
    for played in range(15):
        wait = sessions[0].runner.wait
        line = lines.answer(wait) if wait else lines.legal() or "end-round"
        if outcome(sessions[0].run(line)) != outcome(sessions[1].run(line)):
            return played
        assert all_that_players_get(sessions[0]) == all_that_players_get(sessions[1]), (seed, line)
    return 15


def players_odds(session, action, args):
    """The odds that the panel would show, if it were set to."""
    now = session.situation(for_players=True)
    return now._replace(settings=Settings(odds=True)).chance(action, args)
