from pathlib import Path

import pytest
from icepool import d

from hackdeck.games import futurepath
from hackdeck.rules.lookahead import offers
from hackdeck.rules.words import written
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck_sim.kit.cases import play

SCENE = """game futurepath
hacker ada electronics=3 sensors=2 int=16 die=d4
target raider electronics=2 sensors=1 misc=1 engines=3 weapons=2
"""
PARTS = (
    'target raider bays="Brig (2, one guard, asleep), Tanks (upgrade)"'
    ' hardpoints="Laser (1), Rack (3, missiles, six rounds)" engine-boost="an injector"'
    ' orders="Ram them"\n'
)
INSIDE = "access dice=15\n"


def session_after(script):
    session = Session(seed=1)
    play(session.run, SCENE + script)
    return session


def view(session):
    return Views(session).players()


def told(session, line):
    play(session.run, line)
    return " | ".join(event.text for event in view(session).beats[-1].events)


@pytest.mark.parametrize(
    ("system", "consoles", "findings"),
    [
        ("engines", "engineer,helm", ["modifier +3 (score 16 or 17)", "an injector"]),
        ("weapons", "weapons", ["modifier +2", "hardpoints (2): Laser, Rack"]),
        ("structure", "engineer,medical", ["modifier +0", "bays (2): Brig, Tanks"]),
        ("shields", "engineer,science", ["modifier +0"]),
        ("electronics", "comms,science", ["modifier +2"]),
        ("sensors", "comms", ["modifier +1", "internal comms"]),
        ("captain", "captain", ["intercom", "Ram them"]),
    ],
)
def test_what_a_gather_tells_and_opens(system, consoles, findings):
    session = session_after(PARTS + INSIDE)
    text = told(session, f"gather system={system} dice=20 #> consoles={consoles}")
    assert all(item in text for item in findings), text
    assert not any(detail in text for detail in ("level", "six rounds", "asleep", "upgrade"))


def test_a_gathered_part_tells_everything_and_a_bay_is_held_until_leaving():
    session = session_after(PARTS + INSIDE)
    text = told(session, "gather system=hardpoint dice=2,10")
    assert "level 3 | It is Rack, missiles, six rounds" in text
    assert "Brig, one guard, asleep" in told(session, "gather system=bay dice=1,10")
    assert "Brig controlled" in view(session).notes
    play(session.run, "leave")
    assert "Brig controlled" not in view(session).notes


def test_a_jam_stops_fire_but_only_the_reloading_of_missiles():
    session = session_after(PARTS + INSIDE)
    assert "Laser cannot fire" in told(session, "disrupt system=hardpoint dice=1,20")
    assert "Rack can fire but not reload" in told(session, "disrupt system=hardpoint dice=2,20")


def test_menus_name_no_part_before_it_is_found():
    def offered():
        return {args["system"] for args in offers(session.scene(), session.runner.verbs["disrupt"])}

    session = session_after(PARTS + INSIDE)
    before = offered()
    assert "Brig" not in told(session, "disrupt system=bay dice=2")
    play(session.run, "gather system=structure dice=20")
    assert offered() - before == {"brig"}


@pytest.mark.parametrize("ending", ["end-round", "advance 6s", 'cancel "raider engines down 5"'])
def test_disruptions_add_up_and_end_with_their_timer(ending):
    session = session_after(INSIDE + "disrupt engines dice=13\ndisrupt engines dice=14")
    assert "Engines score -5" in view(session).notes
    play(session.run, ending)
    assert "Engines score -5" not in view(session).notes
    play(session.run, "disrupt engines dice=20")
    assert f"Engines score -{session.reply()['facts']['amount']}" in view(session).notes


def test_system_damage_stays_until_repaired():
    session = session_after(INSIDE + "harm system system=weapons dice=20,1\nend-round")
    play(session.run, "harm system system=weapons dice=20,1,2")
    assert "Weapons damage 9" in view(session).notes
    play(session.run, "repair total=28")
    assert "Weapons damage 9" not in view(session).notes


@pytest.mark.parametrize(
    ("total", "dc"),
    [(3, "null"), (4, 18), (5, 14), (6, 11), (7, 7), (8, 10), (9, 13), (10, "null")],
)
def test_battle_damage_chart(total, dc):
    session = session_after(INSIDE + "gather engines dice=10")
    line = f"harm battle system=engines dice=13,{total // 2},{total - total // 2}"
    play(session.run, f"{line} #> amount={total} repair-dc={dc}")


@pytest.mark.parametrize(
    ("face", "console"),
    list(enumerate(["captain", "science", "helm", "comms", "weapons", "engineer"], 1)),
)
def test_random_console(face, console):
    play(session_after(INSIDE).run, f"harm console dice=10,{face},1,1,1,4 #> console={console}")


def test_the_large_number_is_the_rising_dc():
    session = session_after("")
    shown = [view(session).gauges[0].value]
    for line in (INSIDE, "end-round", "harm console dice=2", "end-round"):
        play(session.run, line)
        shown.append(view(session).gauges[0].value)
    assert shown == [14, 13, 14, 16, 18]


def test_go_follows_the_round():
    session = session_after("")
    for line in (
        "access dice=15",
        "end-round",
        "gather engines dice=9",
        "counter dice=1",
        "end-round",
    ):
        assert view(session).go.verb == line.split()[0]
        play(session.run, line)


def inside_chance(rest, dc):
    return float(d(20).map(lambda face: (face + rest >= dc) if face > 1 else False).mean())


@pytest.mark.parametrize(
    ("setup", "line", "expected"),
    [
        ("", "access assist=yes", (d(20) + d(4) + 5 >= 14).mean()),
        ("hacker ada die=2d8\nset disadvantage=2", "access", (d(20) - 4 @ d(8) + 5 >= 14).mean()),
        (INSIDE, "gather captain advantage=3", inside_chance(3 @ d(4) + 3, 23)),
        (INSIDE, "gather engines advantage=3", inside_chance(3 @ d(4) + 3, 13)),
        (INSIDE + "set disadvantage=2", "disrupt engines", inside_chance(3 - 2 @ d(4), 16)),
        (PARTS + INSIDE, "disrupt hardpoint", (inside_chance(3, 14) + inside_chance(3, 16)) / 2),
        (INSIDE + "end-round", "harm console", inside_chance(3, 14)),
        (INSIDE + "set aware=yes\nend-round", "counter bonus=4", (d(20) + 5 >= 20).mean()),
        (INSIDE + "harm console dice=20,1,1,1,1,1", "repair bonus=2", (d(20) + 2 >= 10).mean()),
    ],
)
def test_odds_equal_icepool(setup, line, expected):
    assert session_after(setup).run(f"odds {line}")["chance"] == pytest.approx(float(expected))


def test_players_cannot_tell_two_secret_ships_apart():
    ships = (
        'electronics=0 sensors=0 misc=0 engines=1 engineer=0 bays="Brig (1), Lab (2)"',
        'electronics=3 sensors=1 misc=1 engines=0 engineer=2 bays="Brig (3), Lab (0)"',
    )
    sessions = [
        session_after(f"setting odds=yes\ntarget raider secret=yes {ship}") for ship in ships
    ]
    for line in (
        "access total=30",
        "gather engines total=30",
        "gather bay dice=1,20",
        "disrupt engines total=30",
        "disrupt brig total=30",
        "gather shields total=7",  # a near miss for one, and a bad miss for the other
        "counter dice=2",
        "end-round",
        "harm system system=engines dice=20,1,2",
        "repair dice=3",
        "harm battle system=engines dice=20,1,3,3",
        "set pressure=9",
        "undo",
        "counter dice=20 bonus=10",
    ):
        assert all(session.run(line)["ok"] for session in sessions), line
        assert view(sessions[0]) == view(sessions[1]), line


OVERRULINGS = {
    "pressure": 7,
    "aware": True,
    "disadvantage": 2,
    "counter-bonus": 5,
    "last-total": 9,
    "harmed": True,
    "consoles": ["comms", "helm"],
    "gathered": ["engines"],
    "gathers": 2,
    "battle-done": True,
    "repair-dc": 12,
    "dc": 11,
    "amount": 3,
    "console": "helm",
    "status": "barred",
    "result": "failure",
}


def test_every_fact_can_be_overruled():
    session = session_after("set disadvantage=3\nset status=inside")
    assert OVERRULINGS.keys() == session.reply()["facts"].keys()
    for name, value in OVERRULINGS.items():
        assert session.run(f"set {name}={written(value)}")["facts"][name] == value
    play(session.run, "set status=outside #> status=outside\nset pressure=1 #> refused not inside")


def test_a_saved_game_reopens_equal(tmp_path):
    session = Session(tmp_path)
    play(session.run, SCENE + PARTS + INSIDE + "gather bay dice=1,20\nharm console total=30")
    state = session.scene().state
    session.close()
    reopened = Session(tmp_path)
    assert reopened.scene().state == state
    reopened.close()


def test_the_scenario_plays_to_the_captains_orders():
    session = Session()
    session.load(Path(futurepath.__file__).with_name("scenario.toml"), "scenario.toml")
    play(session.run, "access dice=7\ngather structure dice=7\ngather brig dice=7")
    play(session.run, "gather captain dice=9 #> result=success timers.Jump=720")
    assert "There is no debt" in view(session).revealed[-1]


def test_what_a_gather_learns_is_a_finding():
    session = session_after(PARTS + INSIDE + "gather system=structure dice=20")
    assert [(e.weight, e.finding or e.brief) for e in view(session).beats[-1].events] == [
        ("outcome", "ada probes Structure: modifier +0 (score 10 or 11)"),
        ("outcome", "Its bays (2): Brig, Tanks"),
        ("detail", "Consoles opened: engineer, medical"),
    ]


@pytest.mark.parametrize(("secret", "listed"), [("yes", True), ("no", False)])
def test_only_a_secret_ship_with_no_battle_damage_left_still_lists_it(secret, listed):
    session = session_after(f"target raider battle-damage=0 secret={secret}\n{INSIDE}")
    play(session.run, "gather engines dice=20\nharm battle system=engines #> refused no Battle")
    kinds = [args["kind"] for args in offers(session.scene(), session.runner.verbs["harm"])]
    assert ("battle" in kinds) == listed
