"""What holds of every game under seeded random play. HACKDECK_SEEDS sets how many games of each."""

import os

import pytest

from hackdeck.rules import timers
from hackdeck.rules.games import GAMES
from hackdeck.rules.records import Focus
from hackdeck.table.table import Table
from hackdeck.table.view import Views
from tests.table.random_lines import RandomLines

SEEDS = range(int(os.environ.get("HACKDECK_SEEDS", "4")))
LINES = 120
every_game = pytest.mark.parametrize("game", GAMES)
every_seed = pytest.mark.parametrize("seed", SEEDS)


@pytest.fixture(autouse=True)
def no_bug_is_logged(caplog):
    yield
    assert not [record.exc_text or record for record in caplog.get_records("call")]


def begun(game, seed, folder=None):
    table = Table(folder, seed)
    lines = RandomLines(table, seed)
    table.run(f"setting odds=yes dice={'real' if seed % 2 else 'deck'}")
    for line in lines.opening(game):
        table.run(line)
    return table, lines


def records(table, but=None):
    state = table.history.state
    return {kind: dict(all_) for kind, all_ in state.items() if all_ and kind is not but}


def standing(table):
    """All that a line can change."""
    scene, wait = table.scene(), table.play.wait
    left = {key: timers.remaining(scene, timer) for key, timer in timers.every(scene)}
    waiting = wait and (wait.why, wait.wanted, wait.options, wait.so_far)
    return records(table), table.history.file.header, left, waiting, table.history.recent


def head(table):
    return table.history.file.header.head


@every_game
@every_seed
def test_nothing_crashes_and_a_refusal_changes_nothing(game, seed):
    table, lines = begun(game, seed)
    views, played = Views(table), 0
    for _ in range(LINES):
        before, line = (standing(table), views.players()), lines.next()
        if table.run(line)["ok"]:
            played += 1
        else:
            assert (standing(table), Views(table).players()) == before, line
        before = standing(table)
        table.run(f"odds {lines.next()}")
        assert standing(table) == before
        table.pass_time(lines.random.choice((0, 0, 0.5, 7, 400)))
    assert played > LINES / 4


@every_game
@every_seed
def test_undo_and_redo_restore_exactly(game, seed):
    table, lines = begun(game, seed)
    table.run("continue")  # undoing the `resume` of a held timer pauses it instead
    first, steps = head(table), []
    for _ in range(LINES):
        before, line = (head(table), records(table)), lines.next()
        table.run(line)
        if head(table) > before[0]:
            steps.append((line, before[1], records(table)))
    if table.play.wait:
        table.run("undo")
    for line, before, _ in reversed(steps):
        assert table.run("undo")["ok"]
        assert records(table) == before, line
    assert head(table) == first
    for line, _, after in steps:
        assert table.run("redo")["ok"]
        assert records(table, but=Focus) == {k: v for k, v in after.items() if k is not Focus}, line
    assert not table.run("redo")["ok"]


@every_game
@every_seed
def test_a_save_reopens_equal(game, seed, tmp_path):
    table, lines = begun(game, seed, tmp_path)
    table.run("timer fuse length=10m")
    for turn in range(LINES // 2):
        line = lines.random.choice((*[lines.next()] * 8, "undo", "redo"))
        table.run(line)
        table.pass_time(lines.random.choice((0, 0.5, 7, 100)))
        if turn % 10 == 9 or (table.play.wait and turn % 3 == 0):
            before = standing(table), table.run("log")
            table.close()
            table = lines.table = Table(tmp_path, seed + turn)
            assert (standing(table), table.run("log")) == before, line
            assert not table.history.ticking
            table.run("continue")
    table.close()
