"""What the worked cases cannot state: odds, menus, the overview and secrets."""

from pathlib import Path

import icepool
import pytest

from hackdeck.games import fallout
from hackdeck.rules.lookahead import offers
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck_sim.kit.cases import play

LAB = """
hacker ada science=10
target desk security=unsecured network=lab
get-in
target boss kind=robot legendary=yes network=lab
target gun kind=robot network=lab
target sentry kind=robot network=lab
"""


def begun(script):
    session = Session(seed=1)
    play(session.run, f"game fallout\n{script}")
    return session


def seen(session):
    return Views(session).players()


def passes(bonus, dc):
    test = icepool.d20.map(lambda face: face == 20 or (face != 1 and face + bonus >= dc))
    return float(test.probability(True))


@pytest.mark.parametrize("science", [0, 7, 26])
@pytest.mark.parametrize(
    ("security", "dc"), [("easy", 10), ("normal", 15), ("hard", 20), ("impossible", 25)]
)
def test_odds_of_getting_in_equal_icepools(science, security, dc):
    session = begun(f"hacker ada int=1 science={science}\ntarget desk security={security}")
    assert session.run("odds get-in")["chance"] == pytest.approx(passes(science + 1, dc))


@pytest.mark.parametrize("kind", ["basic", "security"])
def test_odds_of_a_command_equal_icepools(kind):
    session = begun("hacker ada science=6\ntarget desk security=hard\nset status=in")
    assert session.run(f"odds command kind={kind}")["chance"] == pytest.approx(passes(6, 20))


@pytest.mark.parametrize("effect", ["effect=servo", "effect=ask", ""])
@pytest.mark.parametrize("level", [0, 9, 30])
@pytest.mark.parametrize("composure", [None, -8, 3, 20])
def test_odds_of_a_glitch_equal_icepools(effect, level, composure):
    player = "" if composure is None else f"player=yes composure={composure}"
    session = begun(f"hacker ada int=2 science=5\ntarget tin kind=robot level={level} {player}")
    chance = passes(7, 10 + level) * (1 - passes(composure, 15) if player else 1)
    assert session.run(f"odds glitch {effect}")["chance"] == pytest.approx(chance)


@pytest.mark.parametrize(
    ("effect", "word", "note"),
    [
        ("optics", "BLINDED", "Blinded, 2 turns"),
        ("servo", "SLOWED", "Slowed, 2 turns"),
        ("targeting", "AIM OFF", "Distracted, 2 turns"),
        ("power", "-3 AP", "-3 AP on its next turn"),
        ("transponder", "MARKED", "Marked, 2 turns"),
        ("iff", "MADNESS", "Madness, 2 turns"),
    ],
)
def test_each_glitch_shows_its_effect_and_a_timer(effect, word, note):
    view = seen(begun(f"{LAB}glitch effect={effect} dice=10"))
    assert (view.gauges[0].text, view.notes) == (word, (note,))
    assert [(t.name, t.left) for t in view.timers] == [(view.gauges[1].timer, 12)]
    assert [len(word) <= 8 for word in view.beats[-1].events[-1].banner.split()] == [True, True]


def test_the_overview_shows_every_hackers_glitch():
    script = (
        "glitch effect=power dice=10\nend-round\nhacker bo science=5\nglitch effect=servo dice=9"
    )
    assert seen(begun(LAB + script)).notes == ("-3 AP, if not yet lost", "Slowed, 2 turns")


def test_strikes_left_come_first_and_the_last_is_announced():
    session = begun("hacker ada combat=yes\ntarget desk security=hard\nget-in dice=2")
    assert [(g.value, g.danger) for g in seen(session).gauges] == [
        (2, False),
        (5, False),
        (20, False),
    ]
    session.run("get-in dice=2")
    view = seen(session)
    assert (view.gauges[0].value, view.gauges[0].danger) == (1, True)
    assert view.beats[-1].events[-1].banner == "LAST TRY"


def test_the_overview_says_which_commands_take_a_test():
    session = begun("hacker ada\ntarget desk security=normal\nset status=in")
    assert seen(session).notes == ("Basic: no Test", "Security: Test")
    session.run("target desk security=impossible")
    assert seen(session).notes == ("Basic: Test", "Security: Test, one try")


def test_an_added_robot_is_glitched_through_its_terminal():
    session = begun(
        "hacker ada science=5\ntarget desk security=unsecured\nget-in\nadd-robot level=8"
    )
    assert seen(session).go.args["via"] == "desk" and seen(session).gauges[0].value == 18
    assert "terminal" in session.run("add-robot level=1")["error"]


def test_go_follows_the_hack():
    session = begun("hacker ada science=5 combat=yes\ntarget desk security=unsecured network=lab")
    assert seen(session).go.verb == "get-in"
    session.run("get-in")
    assert (seen(session).go.verb, seen(session).suggested.verb) == ("end-round", "command")
    session.run("target gun kind=robot level=9 network=lab")
    assert seen(session).go.args == {"via": "desk", "effect": "ask", "second": "ask"}
    session.run("glitch effect=servo dice=2")
    assert seen(session).go.verb == "end-round"


def test_menus_offer_each_way_to_a_robot():
    ways = offers(begun(LAB).scene(), fallout.actions.glitch)
    assert [args["via"] for args in ways] == ["desk", "none"]


def test_nothing_is_asked_after_a_failure():
    assert "choices" not in begun(LAB).run("glitch via=desk effect=ask second=ask dice=1")


@pytest.mark.parametrize(
    ("change", "iff"), [("show", True), ("hacker ada science=9", False), ("target boss", False)]
)
def test_only_legal_glitches_are_offered_after_the_roll(change, iff):
    session = begun(LAB + change)
    choices = session.run("glitch via=desk effect=ask second=ask dice=19")["choices"]
    assert choices == ["optics", "servo", "targeting", "power", "transponder", *["iff"] * iff]
    reply = session.run("choose power")
    assert (reply["facts"]["glitch"], reply.get("choices")) == ("power", None)


@pytest.mark.parametrize(("effect", "robots"), [("servo", ["boss", "gun"]), ("iff", ["gun"])])
def test_a_crit_then_asks_for_a_second_robot(effect, robots):
    session = begun(f"{LAB}glitch via=desk effect=ask second=ask dice=20")
    assert session.run(f"choose {effect}")["choices"] == [*robots, "none"]
    assert seen(session).beats[-1].events[-1].banner == ""  # nothing lands until both are chosen
    play(session.run, f"choose gun #> glitch={effect}\ntarget gun #> glitch={effect}")


def test_a_split_hack_asks_when_it_resolves():
    session = begun(f"{LAB}hacker ada combat=yes max-ap=3")
    assert "choices" not in session.run("glitch via=desk effect=ask second=ask")
    assert seen(session).notes == ("2 more AP next turn",)
    assert "optics" in session.run("end-round dice=20")["choices"]
    play(
        session.run, "choose optics\nchoose none #> glitch-turns=2 ap=1\ntarget gun #> glitch=null"
    )


def test_a_command_reveals_the_text_but_getting_in_does_not():
    session = begun("hacker ada\ntarget desk security=unsecured reveal=Hello\nget-in")
    assert seen(session).revealed == ()
    session.run("command kind=basic")
    assert seen(session).revealed == ("Hello",)


@pytest.mark.parametrize(
    ("one", "other", "lines"),
    [
        (
            "security=hard",
            "security=impossible",
            "get-in dice=2;get-in dice=19;command kind=basic dice=3;command kind=security dice=4",
        ),
        (
            "security=easy",
            "security=normal",
            "get-in dice=19;command kind=basic dice=4;set failures=1",
        ),
        (
            "security=unsecured",
            "security=hard",
            "get-in dice=19;command kind=basic dice=14;disconnect;get-in dice=20;command",
        ),
        (
            "kind=robot level=4 player=yes composure=1",
            "kind=robot level=9 player=yes composure=5",
            "glitch effect=servo dice=2;glitch effect=servo dice=19,18;glitch dice=19;undo;"
            "glitch effect=power dice=19,2;end-round",
        ),
    ],
)
def test_players_cannot_tell_two_secret_targets_apart(one, other, lines):
    setup = "setting odds=yes\nhacker ada science=7\ntarget it secret=yes "
    sessions = begun(setup + one), begun(setup + other)
    for line in ("show", *lines.split(";")):
        assert [session.run(line)["ok"] for session in sessions] == [True, True], line
        assert seen(sessions[0]) == seen(sessions[1]), line


def test_the_scenario_plays_to_its_end():
    session = Session()
    session.load(Path(fallout.__file__).with_name("scenario.toml"), "scenario")
    script = """
    get-in dice=6                       #> status=in
    command on=files
    glitch via="Front desk" effect=optics dice=10
    get-in dice=11
    command kind=security dice=11       #> result=success trackers.Flow=2
    try "kick pipe" dice=11
    try "kick pipe" dice=11             #> ending=won
    """
    play(session.run, script)
    assert len(seen(session).revealed) == 5


def test_quick_fixes_suit_the_moment():
    session = begun("hacker ada combat=yes\ntarget desk security=hard\nget-in dice=2")
    fixes = [move.args for move in fallout.GAME.fixes(session.scene())]
    assert fixes == [{"failures": "0"}, {"ap": "6"}, {"ap": "4"}]
    session.run("get-in dice=1")
    fixes = [move.args for move in fallout.GAME.fixes(session.scene())]
    assert fixes == [{"status": "out"}, {"ap": "1"}]


def test_back_in_is_offered_to_a_hacker_who_was_thrown_out():
    session = begun("hacker ada\ntarget desk security=hard\nset status=in\ncommand dice=1")
    assert [(move.label, move.args) for move in fallout.GAME.fixes(session.scene())] == [
        ("Lift the lockout: ada", {"status": "out"}),
        ("Back in: ada", {"status": "in"}),
    ]


def test_players_learn_that_a_secret_robot_is_legendary_only_by_trying():
    session = begun(f"{LAB}target boss secret=yes")
    assert "iff" in session.run("glitch effect=ask dice=19")["choices"]
    assert "iff" not in session.run("choose iff")["choices"]
    assert "boss is legendary" in seen(session).asking.after
    play(session.run, "choose servo #> glitch=servo\ntarget gun")
    assert "boss" in session.run("glitch via=desk effect=iff second=ask dice=20")["choices"]
    play(session.run, "choose boss #> glitch=iff\ntarget boss #> glitch=servo")
