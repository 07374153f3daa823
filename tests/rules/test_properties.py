"""What holds of every game under seeded random play. HACKDECK_SEEDS sets how many games of each."""

import os

import pytest

from hackdeck.rules import timers
from hackdeck.rules.records import Focus
from hackdeck.rules.registry import titles
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from tests.table.random_lines import RandomLines

SEEDS = range(int(os.environ.get("HACKDECK_SEEDS", "4")))
LINES = 120
every_game = pytest.mark.parametrize("game", titles())
every_seed = pytest.mark.parametrize("seed", SEEDS)


@pytest.fixture(autouse=True)
def no_bug_is_logged(caplog):
    yield
    assert not [record.exc_text or record for record in caplog.get_records("call")]


def begun(game, seed, folder=None):
    session = Session(folder, seed)
    lines = RandomLines(session, seed)
    session.run(f"setting odds=yes dice={'real' if seed % 2 else 'deck'}")
    for line in lines.opening(game):
        session.run(line)
    return session, lines


def records(session, but=None):
    state = session.history.state
    return {kind: dict(all_) for kind, all_ in state.items() if all_ and kind is not but}


def standing(session):
    """All that a line can change."""
    scene, wait = session.scene(), session.runner.wait
    left = {key: timers.remaining(scene, timer) for key, timer in timers.every(scene)}
    waiting = wait and (wait.why, wait.wanted, wait.options, wait.so_far)
    return records(session), session.history.file.header, left, waiting, session.history.recent


def head(session):
    return session.history.file.header.head


@every_game
@every_seed
def test_nothing_crashes_and_a_refusal_changes_nothing(game, seed):
    session, lines = begun(game, seed)
    views, played = Views(session), 0
    for _ in range(LINES):
        before, line = (standing(session), views.players()), lines.next()
        if session.run(line)["ok"]:
            played += 1
        else:
            assert (standing(session), Views(session).players()) == before, line
        before = standing(session)
        session.run(f"odds {lines.next()}")
        assert standing(session) == before
        session.pass_time(lines.random.choice((0, 0, 0.5, 7, 400)))
    assert played > LINES / 4


@every_game
@every_seed
def test_undo_and_redo_restore_exactly(game, seed):
    session, lines = begun(game, seed)
    session.run("continue")  # undoing the `resume` of a held timer pauses it instead
    first, steps = head(session), []
    for _ in range(LINES):
        before, line = (head(session), records(session)), lines.next()
        session.run(line)
        if head(session) > before[0]:
            steps.append((line, before[1], records(session)))
    if session.runner.wait:
        session.run("undo")
    for line, before, _ in reversed(steps):
        assert session.run("undo")["ok"]
        assert records(session) == before, line
    assert head(session) == first
    for line, _, after in steps:
        assert session.run("redo")["ok"]
        assert records(session, but=Focus) == {k: v for k, v in after.items() if k is not Focus}, (
            line
        )
    assert not session.run("redo")["ok"]


@every_game
@every_seed
def test_a_save_reopens_equal(game, seed, tmp_path):
    session, lines = begun(game, seed, tmp_path)
    session.run("timer fuse length=10m")
    for turn in range(LINES // 2):
        line = lines.random.choice((*[lines.next()] * 8, "undo", "redo"))
        session.run(line)
        session.pass_time(lines.random.choice((0, 0.5, 7, 100)))
        if turn % 10 == 9 or (session.runner.wait and turn % 3 == 0):
            before = standing(session), session.run("log")
            session.close()
            session = lines.session = Session(tmp_path, seed + turn)
            assert (standing(session), session.run("log")) == before, line
            assert not session.history.ticking
            session.run("continue")
    session.close()
