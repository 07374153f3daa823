"""The work of a menu grows in step with its options. Work is counted in lines of Python."""

import sys

import pytest

from hackdeck.rules.records import Round
from hackdeck.screens.widgets.menu import ROWS
from hackdeck.table.choices.forms import Request, fill
from hackdeck.table.player_access import PlayerAccess
from hackdeck.table.session import Session
from tests.table.choices.long_menus import LONG_MENUS


def session_after(lines):
    session = Session(None, 1)
    for line in (*lines, "setting odds=yes"):
        reply = session.run(line)
        assert reply["ok"], reply["error"]
    return session


def on_the_panel(session, verb):
    """List the options, and work out the odds of those on the first page."""
    players = PlayerAccess(session)
    options = players.options(verb)
    assert all(players.odds(move) for move in options[:ROWS])
    return options


def on_the_console(session, verb):
    form = fill(session.situation(for_players=False), Request(verb))
    return [pick.chance for pick in form.picks.values()]


def lines_run(work):
    lines, tracer = 0, sys.gettrace()

    def count(frame, event, arg):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        work()
    finally:
        sys.settrace(tracer)
    return lines


@pytest.mark.parametrize("listed", [on_the_panel, on_the_console])
@pytest.mark.parametrize("menu", LONG_MENUS.values(), ids=LONG_MENUS)
def test_the_last_ten_options_cost_no_more_than_an_earlier_ten(menu, listed):
    def work_for(added):
        session = session_after(menu.lines(added))
        assert len(list(filter(None, listed(session, menu.verb)))) > added
        return lines_run(lambda: listed(session, menu.verb))

    early = work_for(12) - work_for(2)
    late = work_for(menu.most) - work_for(menu.most - 10)
    assert 0 < late < 1.02 * early


def test_what_is_worked_out_once_is_shared_by_copies_until_a_record_changes():
    scene, asked = session_after(["game a5e"]).scene(), []

    def number(scene):
        asked.append(scene)
        return scene.get(Round).number

    copy = scene.copy()
    assert (scene.once(number), copy.once(number), len(asked)) == (1, 1, 1)
    copy.update(Round, number=7)
    assert (copy.once(number), scene.once(number)) == (7, 1)
    copy.drop(Round)
    assert copy.once(number) == 1


def test_a_new_option_is_listed_at_once():
    session = session_after(LONG_MENUS["more SWN goals"].lines(0))
    before = len(on_the_panel(session, "hack"))
    session.run("define-goal Vent")
    assert len(on_the_panel(session, "hack")) == before + 1
    session.run("undo")
    assert len(on_the_panel(session, "hack")) == before
