"""Common jobs, done by the buttons alone, whose presses the tests and the benchmark count."""

from collections.abc import Callable
from typing import NamedTuple

from hackdeck_sim import Deck
from hackdeck_sim.kit.reports import lines_of
from tests.screens.panel_user import PanelUser

A5E = "game a5e; hacker Wren int=2 bonus=5"
INSIDE = f"{A5E}; target Turret preset=automated-turret; hack dice=10"


class Job(NamedTuple):
    target: int
    scene: str  # the lines that lead up to it
    do: Callable[[PanelUser], object]
    done: Callable[[dict], bool]  # given the reply to `show`, with the GM's log under "log"


def presses_for(job):
    """Do a job on a new deck, check that it was done, and return the presses that it took."""
    with Deck(seed=1) as deck:
        deck.press("go")  # past the first boot's check of the hardware
        for line in lines_of(job.scene):
            assert deck.run(line)["ok"], line
        deck.wait(30)
        job.do(user := PanelUser(deck))
        log = " | ".join(entry.text for entry in deck.session.history.file.last_entries(20))
        assert job.done(deck.run("show") | {"log": log}), log
        return user.presses


def fill(user, values):
    """Step a form's rows to these values, in order, and send it."""
    for label, wanted in values.items():
        form = user.stack.top
        while form.rows[form.cursor].label != label:
            user.press("ok" if form.editing else "down")
        if not form.editing:
            user.press("ok")
        entry = next(entry for entry in form.visible() if entry.label == label)
        change = wanted - int(entry.value)
        user.press(("up " if change > 0 else "down ") * abs(change))
    return user.press("go")


def step_to(user, shown, button="up"):
    form = user.stack.top
    while form.rows[form.cursor].value != shown:
        assert user.press(button).presses < 40
    return user.press("go")


def first_a5e_roll(user):
    fill(user.pick("Hack", "Level Up"), {"Int modifier": 4, "Proficiency": 3, "Hack bonus": 7})
    user.pick("Automatic doors").press("go")


def first_futurepath_roll(user):
    fill(user.pick("Hack", "d20"), {"Electronics": 5, "Sensors": 3, "Int score": 16})
    user.press("go go")


def first_slicing_roll(user):
    fill(user.pick("Hack", "Star Wars"), {"Intellect": 4, "Computers": 3})
    user.pick("Add a hacker").press("go").pick("Shipboard").press("go")


JOBS = {
    'Name a running timer "Guards"': Job(
        6,
        "timer length=5m",
        lambda user: user.press("ok").pick("Timer", "Rename", "Guards"),
        lambda now: [*now["timers"]] == ["Guards"],
    ),
    'Start a timer called "Guards"': Job(
        6,
        "",
        lambda user: user.pick("Countdown").press("ok").pick("Name", "Guards").press("go"),
        lambda now: [*now["timers"]] == ["Guards"],
    ),
    "Start a one-hour timer": Job(
        7,
        "",
        lambda user: step_to(user.pick("Countdown"), "1:00:00"),
        lambda now: 3595 < now["timers"]["Timer"] <= 3600,
    ),
    "A round in which the hacker does something else": Job(
        3,
        INSIDE,
        lambda user: user.press("ok").pick("End turn, no hacking"),
        lambda now: (now["clock"], now["facts"]["pool"]) == (6, 5) and "pool," not in now["log"],
    ),
    "Leave one hack and begin on the next target": Job(
        2,
        f"{INSIDE}; target Door dc=0 select=no",
        lambda user: user.press("down go"),
        lambda now: "out of Turret" in now["log"] and now["facts"]["status"] == "hacking",
    ),
    "A second slicer breaks in": Job(
        1,
        "game slicing; hacker Ada; target Hub security=2; hacker Bo intellect=3",
        lambda user: user.press("go"),
        lambda now: "Bo accesses Hub" in now["log"],
    ),
    "Add a secret target (an open one takes 1)": Job(
        2,
        A5E,
        lambda user: setattr(user.press("go"), "presses", 0) or user.hold("go"),
        lambda now: "Secret: Yes" in now["log"] and "Device is added" in now["log"],
    ),
    "Lengthen an alert by two rounds": Job(
        7,
        f"{A5E}; target Turret preset=automated-turret; hack dice=1,4",
        lambda user: step_to(user.press("back").pick("Fix", "Turret alert"), "6 rounds"),
        lambda now: now["timers"] == {"Turret alert": 36},
    ),
    "Add a level 8 robot on a terminal's network": Job(
        10,
        "game fallout; hacker Jo science=8; target Desk preset=easy-terminal; get-in dice=19",
        lambda user: fill(user.press("ok").pick("Add a robot"), {"Level": 8}),
        lambda now: now["facts"]["dc"] == 18 and "network of Desk" in now["log"],
    ),
    "First A5E roll (Int +4, proficiency 3, +7)": Job(
        15, "", first_a5e_roll, lambda now: "+ 7 = " in now["log"]
    ),
    "First FuturePath roll (5, 3, Int 16)": Job(
        15, "", first_futurepath_roll, lambda now: "+ 8 = " in now["log"]
    ),
    "First roll of a slicing duel (4, 3)": Job(
        15,
        "",
        first_slicing_roll,
        lambda now: "Defender is added" in now["log"] and "Intruder accesses" in now["log"],
    ),
}
