"""Calls, waiting lines, and undo among live timers."""

import pytest

from hackdeck.table.session import Session
from hackdeck_sim.kit.cases import play

SLICER = "game slicing\nhacker ada intellect=3 computers=1\ntarget door security=1\n"
SCRIPTS = {
    "a line takes its roll's own calls": SLICER
    + """
        access sucesses=2                   #> refused no access field
        access successes=40                 #> refused outside
        access successes=0 advantage=-1     #> result=failure
        access advantage=2 successes=1      #> result=success advantage=2
    """,
    "a length's dice can be called": """
        timer fuse length="2d6 minutes" sum=7   #> timers.fuse=420
    """,
    "a call that fits no roll is refused before the table throws anything": """
        setting dice=real
        pool doom size=3
        end-round total=12                  #> refused no such roll
        end-round lost=1                    #> pools.doom=2 waiting=null
    """,
    "faces can be rubbed out, and a wrong one loses none": """
        setting dice=real
        pool doom size=3
        end-round
        roll 6 6                            #> waiting=1d6
        roll 7                              #> refused cannot show
        roll 1 1                            #> refused too many
        pool doom size=9                    #> refused undo abandons it
        roll back                           #> waiting=2d6
        roll 1 1                            #> pools.doom=2
    """,
}


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_script(script):
    assert play(Session().run, script)["ok"]


def test_undo_names_its_step_and_not_a_timer_that_ran_out_since():
    session = Session()
    session.run("timer fuse length=5s")
    session.run("timer mole length=1h hidden=yes")
    session.pass_time(6)
    assert session.run("undo")["timers"] == {"fuse": 0}
    assert [event.public for event in session.beats[-1][1]] == ["fuse has run out"]


def test_a_timer_held_by_a_restart_runs_once_it_is_unpaused(tmp_path):
    session = Session(tmp_path)
    session.run("timer fuse length=1m")
    session.close()
    session = Session(tmp_path)
    for line in ("show", "timer fuse paused=no", "undo"):
        session.run(line)
        session.pass_time(10)
    assert session.run("show")["timers"] == {"fuse": 50}
    session.close()


def test_each_game_keeps_its_own_history():
    session = Session()
    for line in ("pool a size=1", "pool a size=2", "game free", "pool b size=3", "open 1"):
        session.run(line)
    assert session.run("undo")["pools"] == {"a": 1}
    assert session.run("open 2")["pools"] == {"b": 3}
    assert "no saved game 3" in session.run("open 3")["error"]
