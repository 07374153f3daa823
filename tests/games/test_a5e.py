"""What the worked cases cannot state: the presets, odds, menus, the overview and secrets."""

import icepool
import pytest
from icepool import d4, d6, d20

from hackdeck.games import a5e
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck_sim.kit.cases import play
from hackdeck_sim.kit.random_lines import as_line

INSIDE = """
hacker ada int=2 bonus=5
target turret preset=automated-turret
set pool=20
"""


def begun(script):
    session = Session(seed=1)
    play(session.run, f"game a5e\n{script}")
    return session


def seen(session):
    return Views(session).players()


def odds(session, line):
    return pytest.approx(session.run(f"odds {line}")["chance"])


def reaches(die, total):
    return float(die.probability(">=", total))


@pytest.mark.parametrize(
    ("preset", "dc"),
    [
        ("beverage-vending-machine", 5),
        ("automatic-doors", 10),
        ("communication-device", 10),
        ("computing-device", 12),
        ("private-apartment", 15),
        ("warehouse-door", 15),
        ("camera-system", 20),
        ("private-encrypted-datapad", 25),
    ],
)
def test_the_uncontested_table(preset, dc):
    begun(f"""
    hacker ada
    target it preset={preset}
    hack total={dc - 1}         #> status=locked-out
    undo
    hack total={dc}             #> status=hacking pool=0
    """)


@pytest.mark.parametrize(
    ("preset", "dc", "save"),
    [
        ("communication-device contested=yes", 10, 0),
        ("contested-communication-device", 10, 0),
        ("civilian-vehicle", 12, 1),
        ("computing-device contested=yes", 12, 1),
        ("contested-computing-device", 12, 1),
        ("automated-turret", 15, 2),
        ("military-vehicle", 18, 3),
        ("hackable-armor", 20, 4),
        ("shielding-device", 25, 6),
    ],
)
def test_the_contested_table(preset, dc, save):
    begun(f"""
    hacker ada int=3
    target it preset={preset} panel=no
    hack total={dc - 1}                         #> status=locked-out
    undo
    hack total={dc}                             #> status=hacking pool={dc // 5 + 3}
    maneuver name=blackout dice={13 - save}     #> result=failure
    maneuver name=blackout dice={12 - save}     #> result=success
    """)


@pytest.mark.parametrize(
    ("row", "dice", "seconds"),
    [
        ("private-datapad", "1,10", 60),
        ("commercial-hovercar", "1,10", 600),
        ("security-cameras", "1,10", 36_000),
        ("capital-ship-deck", "1", 86_400),
        ("secure-military-installation", "1,10", 864_000),
    ],
)
def test_the_alert_table(row, dice, seconds):
    begun(f"hacker ada\ntarget it dc=10 alert={row}\nhack dice={dice} #> alert={seconds}")


@pytest.mark.parametrize(
    ("name", "cost", "roll", "note"),
    [
        ("search-files", 1, "check", None),
        ("spam", 1, "check", None),
        ("new-target", 1, "check", None),
        ("blackout", 2, "save", "Blackout"),
        ("jam-comms", 2, "save", "Jam comms"),
        ("spoof-readings", 2, "check", None),
        ("weapon-jam", 2, "save", "Weapon jam"),
        ("freeze-engines", 4, "check", "Freeze engines"),
        ("remote-control", 4, "check", "Remote control 1/3"),
        ("self-destruct", 5, "check", "Self-destruct 1/3"),
    ],
)
def test_each_maneuver_costs_its_dice_either_way(name, cost, roll, note):
    fails, works = (9, 10) if roll == "check" else (10, 9)
    session = begun(f"{INSIDE}maneuver name={name} dice={fails} #> result=failure pool={20 - cost}")
    assert seen(session).notes == ()
    play(session.run, f"maneuver name={name} dice={works} #> result=success pool={20 - 2 * cost}")
    assert seen(session).notes == ((note,) if note else ())


def test_control_takes_three_successes_and_ends_with_the_hack():
    session = begun(INSIDE)
    for note in ("Remote control 1/3", "Remote control 2/3", "Remote control"):
        session.run("maneuver name=remote-control dice=10")
        assert seen(session).notes == (note,)
    play(session.run, "end-hack\nhack access=network total=15 #> status=hacking")
    assert seen(session).notes == ()


@pytest.mark.parametrize(
    ("values", "die"),
    [
        ("", d20),
        ("access=network", icepool.lowest(d20, d20)),
        ("advantage=yes", icepool.highest(d20, d20)),
        ("access=network advantage=yes", d20),
        ("access=network disadvantage=yes expertise=yes", icepool.lowest(d20, d20) + d4),
    ],
)
@pytest.mark.parametrize("modifier", [2, -3])
def test_odds_of_a_hack_equal_icepools(values, die, modifier):
    session = begun(f"hacker ada int={modifier} bonus=5\ntarget it dc=12 contested=yes")
    inside = (die + 5).map(lambda total: total >= 12 and total // 5 + modifier > 0)
    assert odds(session, f"hack {values}") == float(inside.probability(True))


def test_odds_of_the_other_checks_equal_icepools():
    session = begun(f"{INSIDE}target turret large=yes panel=yes dc=17")
    assert odds(session, "maneuver name=spam expertise=yes") == reaches(d20 + d4 + 5, 17)
    assert odds(session, "maneuver name=evade-security") == reaches(d20 + 5, 17)
    assert odds(session, "maneuver name=blackout") == 1 - reaches(d20 + 2, 12)
    assert odds(session, "counter bonus=3") == reaches(d20 + 3, 12)
    assert odds(session, "open-panel bonus=1") == reaches(d20 + 1, 17)
    assert odds(session, "power-down bonus=4") == reaches(d20 + 4, 15)
    session.run("set alert=1m")
    assert odds(session, "maneuver name=blackout") == 1 - reaches(d20 + d4 + 2, 12)


def test_odds_of_the_pool_equal_icepools():
    left = icepool.Die([4])
    for _ in range(7):
        left = left @ (d6 < 6)
    assert odds(begun(f"{INSIDE}set pool=4"), "pool rounds=7") == float(left.probability(0))


def test_a_defender_chooses_after_a_success_only():
    session = begun(INSIDE)
    assert "choices" not in session.run("counter trace=ask dice=11")
    assert session.run("counter trace=ask dice=12")["choices"] == ["no", "yes"]
    play(session.run, "choose yes #> traces=1 pool=20")


def test_an_uncontested_counter_traces_without_asking():
    begun("hacker ada\ntarget door\nhack\ncounter trace=ask dice=10 #> traces=1")


def test_go_follows_the_hack():
    session = begun("hacker ada\ntarget car dc=10 contested=yes panel=yes")
    for verb in ("open-panel", "hack"):
        assert seen(session).go.verb == verb
        session.run(f"{verb} dice=10")
        assert seen(session).go.verb == "end-round"
        if verb == "open-panel":
            session.run("end-round")
    assert seen(session).gauges[0].value == 2


def test_go_on_another_device_leaves_the_open_hack_for_it():
    session = begun("hacker ada\ntarget gun dc=10 contested=yes\nhack dice=10\ntarget door dc=15")
    assert seen(session).go.label == "Leave gun, hack"
    assert session.run("odds switch-hack")["chance"] == pytest.approx(0.3)
    play(
        session.run,
        "switch-hack dice=3,15 #> status=hacking\ntarget gun #> status=locked-out alert=18",
    )


def test_a_hack_is_not_left_for_a_device_that_cannot_be_reached():
    session = begun("hacker ada\ntarget gun\nhack\ntarget car panel=yes")
    assert "behind a panel" in session.run("switch-hack")["error"]
    play(session.run, "target gun #> status=hacking")


def test_only_a_success_reveals_the_text():
    session = begun("hacker ada\ntarget door dc=10 alert=0 reveal=Hello\nhack dice=9")
    assert seen(session).revealed == ()
    session.run("hack dice=10")
    assert seen(session).revealed == ("Hello",)


@pytest.mark.parametrize(
    "lines",
    [
        "open-panel dice=2;open-panel dice=19;hack dice=3,4;advance 1m;hack dice=20;set pool=9;"
        "maneuver name=spam dice=2;maneuver name=blackout dice=1;maneuver name=blackout dice=19;"
        "undo;counter trace=yes dice=15;end-hack dice=2",
        "hack access=network dice=14,14,3",  # one DC is reached, though with no dice to show
    ],
)
def test_players_cannot_tell_two_secret_targets_apart(lines):
    setup = "setting odds=yes\nhacker ada int=-2\ntarget it secret=yes contested=yes panel=yes "
    sessions = begun(setup + "dc=12 save=1"), begun(setup + "dc=17 save=4")
    for line in ("show", *lines.split(";")):
        assert [session.run(line)["ok"] for session in sessions] == [True, True], line
        assert seen(sessions[0]) == seen(sessions[1]), line


def happened(session, line):
    play(session.run, line)
    return seen(session).beats[-1].events


def fix(session, label):
    (move,) = (move for move in a5e.GAME.fixes(session.scene()) if move.label == label)
    play(session.run, as_line(move.verb, move.args))


@pytest.mark.parametrize("secret", ["no", "yes"])
@pytest.mark.parametrize(
    ("face", "outcome"),
    [(10, "turret resists"), (9, "ada succeeds: no video while the hack lasts")],
)
def test_a_save_says_who_won_and_its_cost_is_a_detail(secret, face, outcome):
    session = begun(f"{INSIDE}target turret secret={secret}")
    assert [(e.weight, e.brief) for e in happened(session, f"maneuver blackout dice={face}")] == [
        ("outcome", f"turret's save against Blackout: {outcome}"),
        ("detail", "It costs two dice: 18 dice left"),
    ]


def test_the_last_die_is_announced_under_its_hackers_name():
    last = happened(begun(f"{INSIDE}set pool=2"), "maneuver spam dice=10")[-1]
    assert (last.weight, last.banner, last.who) == ("outcome", "LAST DIE", "ada's pool")


def test_the_pool_rests_on_the_faces_that_it_rolled():
    session = begun(f"{INSIDE}set pool=4")
    for line, faces in [
        ("show", (0, 0, 0, 0)),
        ("end-round dice=2,6,5,1", (2, 5, 1)),
        ("maneuver spam dice=10", (2, 5)),
        ("maneuver evade-security dice=10", (2, 5, 0)),
        ("end-round lost=1", (0, 0)),
    ]:
        play(session.run, line)
        assert seen(session).gauges[0].faces == faces, line


def test_back_in_brings_back_the_hack_as_it_was():
    session = begun("""
    hacker ada int=2 bonus=5
    target turret preset=automated-turret response=90s
    hack access=network total=25
    maneuver blackout dice=1
    maneuver remote-control dice=10
    counter trace=yes dice=15
    end-round dice=6,5          #> status=locked-out timers.turret-response=90
    """)
    fix(session, "Back in, one die: ada")
    assert seen(session).notes == ("Blackout", "Remote control 1/3")
    script = """
    show                            #> pool=1 traces=1 alert=0 timers.turret-response=null
    end-hack dice=5
    hack access=network dice=15,15  #> refused locked out
    hack dice=15                    #> status=hacking
    """
    play(session.run, script)


def test_a_secret_targets_name_does_not_tell_its_preset():
    assert seen(begun("hacker ada\ntarget preset=automated-turret")).target == "Turret"
    assert seen(begun("hacker ada\ntarget preset=automated-turret secret=yes")).target == "Device"


@pytest.mark.parametrize(
    ("change", "access"),
    [
        ("show", None),
        ("hacker ada tools=spare", "terminal"),
        ("hacker ada tools=spare\nset panel-shut=yes", "network"),
        ("hacker ada tools=spare\nassume retry=both", "network"),
    ],
)
def test_after_a_lockout_go_takes_a_legal_way_in_with_new_tools(change, access):
    session = begun(f"hacker ada\ntarget door dc=15\nhack dice=2,9\nend-round\n{change}")
    go = seen(session).go
    assert (go.verb, go.args) == (("hack", {"access": access}) if access else ("end-round", {}))
    play(session.run, as_line(go.verb, go.args))


def test_skills_are_remembered_for_whoever_has_them():
    def remembered(verb):
        return session.runner.verbs[verb].remembered(session.scene())

    session = begun(f"{INSIDE}target turret panel=yes\ncounter bonus=3\nopen-panel bonus=7")
    session.run("hacker bo")
    assert (remembered("counter"), remembered("open-panel")) == ({"bonus": "3"}, {})
    play(session.run, "hacker ada\ntarget door")
    assert (remembered("counter"), remembered("open-panel")) == ({}, {"bonus": "7"})
