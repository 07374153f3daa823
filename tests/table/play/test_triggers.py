"""A chain of triggers through restarts, and the limits on a scene."""

import shutil

import pytest

from hackdeck.rules.items import MOST_OF_A_KIND
from hackdeck.rules.triggers import MOST_TRIGGERS
from hackdeck.table.saves.database import Database
from hackdeck.table.session import Session
from hackdeck_sim.kit.cases import play

# Each link adds a power of two to the clock, so its value tells which fired and how often.
CHAIN = """clock sum size=1000
timer a length=10s
timer b length=10s later=yes
timer c length=4s repeat=yes later=yes
usage oil die=4
check luck roll=1d6 dc=1
when a reaches=5s do="tick sum by=1"
when a ends do="tick sum by=2"
when a ends do="unveil b"
when b ends do="try luck"
when luck passes do="tick sum by=4"
when luck passes do="unveil c"
when c ends do="tick sum by=8"
when sum reaches=15 do="tick sum by=16"
"""


def play_out(session):
    for _ in range(40):
        session.run("continue")
        session.pass_time(1)
        session.run("roll 3")
    return session.reply()


@pytest.mark.parametrize("dice", ["deck", "real"])
def test_a_power_cut_after_any_write_neither_repeats_nor_drops_a_trigger(
    tmp_path, monkeypatch, dice
):
    session, cuts, write = Session(tmp_path / "deck", 1), [], Database.write
    play(session.run, f"setting dice={dice}\n{CHAIN}")

    def write_and_copy(database, statements):
        write(database, statements)
        cuts.append(shutil.copytree(tmp_path / "deck", tmp_path / f"cut {len(cuts)}"))

    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", write_and_copy)
        assert play_out(session)["trackers"]["sum"] == 31
    session.close()
    assert len(cuts) >= 8
    for folder in cuts:
        restarted = Session(folder, 2)
        assert play_out(restarted)["trackers"]["sum"] == 31, folder.name
        assert restarted.run("when")["triggers"] == []
        restarted.close()


def test_an_undone_trigger_stays_undone_after_a_restart(tmp_path):
    session = Session(tmp_path)
    play(session.run, 'clock sum\ntimer a length=1s\nwhen a ends do="tick sum"')
    session.pass_time(5)
    play(session.run, "show #> trackers.sum=1\nundo #> trackers.sum=0")
    session.close()
    session = Session(tmp_path)
    play(session.run, "continue #> trackers.sum=0 timers.a=0\nredo #> trackers.sum=1")
    session.close()


def test_a_timer_that_an_undo_runs_out_fires_its_trigger(deck):
    play(deck.run, 'clock sum\ntimer a length=5s\nwhen a ends do="tick sum"\nextend a by=1m')
    play(deck.run, "wait 10s\nundo #> trackers.sum=1 timers.a=0\nundo #> trackers.sum=0")


def test_real_time_that_sets_off_too_much_is_told_to_the_gm(deck):
    play(deck.run, 'check c roll=1d6 dc=1\nwhen c passes do="try c" repeat=yes')
    play(deck.run, 'timer a length=1s\nwhen a ends do="try c"')
    assert "1,000 firings" in deck.run("wait 2s")["events"][-1]
    assert "firings" not in " ".join(deck.daemon.controller.stack.view.recent)


def test_a_repeating_timer_is_logged_once_between_steps(deck):
    play(deck.run, "timer drip length=1s repeat=yes")
    deck.wait(20, frames=True)
    assert deck.run("log 1")["log"].count("drip has run out") == 1


def test_when_lists_every_trigger_in_words(deck):
    play(deck.run, "game a5e\ntarget Door reveal=Hi response=1m\nfile Memo target=door text=x")
    play(deck.run, 'timer Bomb length=5m\nwhen bomb reaches=90s do="finish lost Too late" repeat=y')
    assert deck.run("when")["triggers"] == [
        "1. When Door is breached: reveal text=Hi",
        "2. When Door is breached: unveil Memo",
        "3. Each time Door is alarmed: call-response Door",
        '4. Each time Bomb reaches 1 minute 30 seconds: finish lost text="Too late"',
    ]


def test_the_limits_are_refused_by_name():
    session = Session()
    for number in range(MOST_OF_A_KIND):
        play(session.run, f"clock c{number}")
    play(session.run, "clock more #> refused the limit is 100")
    for _ in range(MOST_TRIGGERS):
        assert session.run("when c0 ends do=end-round")["ok"]
    play(session.run, "when c0 ends do=end-round #> refused 1,000 triggers")
    play(session.run, f"file long text={'x' * 2001} #> refused limit of 2000")
    play(session.run, "tick c1 by=21d6 #> refused limit of 20 dice")
    play(session.run, "odds tick c1 by=1d3-2 rounds=1000000")


def test_the_hands_survive_a_restart_and_taking_back_stays_in_the_log(tmp_path):
    session = Session(tmp_path)
    play(session.run, "clock alarm\nhand-over")
    session.close()
    session = Session(tmp_path)
    assert session.handed_over
    play(session.run, "tick alarm\ntake-back\nundo\nhand-over\ntick alarm")
    assert "The GM takes the deck back" in session.run("log")["log"]
    session.close()
