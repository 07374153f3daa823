"""Two games that differ only in a secret, and all that players get of each."""

from hackdeck.rules.foresight import offers
from hackdeck.table.settings import Settings
from hackdeck.table.table import Table
from hackdeck.table.view import Views
from tests.cases import play
from tests.table.random_lines import RandomLines


def all_that_players_get(table):
    """The view, and every move on offer with its odds, at each pace if it has one."""
    scene = table.scene()
    menu = [
        (action.name, args, players_odds(table, action, args | more))
        for action in scene.game.actions
        for args in offers(scene, action)
        for more in ({}, *[{"pace": "slow"}] * ("pace" in action.fields))
    ]
    return Views(table).players(), menu


def play_twins(opening, secrets, outcome, seed):
    """Play the same random lines in both games for as long as `outcome` of their replies agrees.

    Gives the number of lines after which players were found to get the same.
    """
    tables = Table(seed=seed), Table(seed=seed)
    for table, secret in zip(tables, secrets, strict=True):
        play(table.run, f"{opening}\nsetting odds=yes\n{secret}")
    lines = RandomLines(tables[0], seed, nonsense=0)
    for played in range(15):
        wait = tables[0].play.wait
        line = lines.answer(wait) if wait else lines.legal() or "end-round"
        if outcome(tables[0].run(line)) != outcome(tables[1].run(line)):
            return played
        assert all_that_players_get(tables[0]) == all_that_players_get(tables[1]), (seed, line)
    return 15


def players_odds(table, action, args):
    """The odds that the panel would show, if it were set to."""
    now = table.situation(for_players=True)
    return now._replace(settings=Settings(odds=True)).chance(action, args)
