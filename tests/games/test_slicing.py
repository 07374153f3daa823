"""Slicing: what the worked cases cannot state, such as odds, menus and secrets."""

import itertools
from collections import Counter
from pathlib import Path

import icepool
import pytest

from hackdeck.games import slicing
from hackdeck.games.slicing.narrative_dice import DICE, Narrative, Net, Side
from hackdeck.games.slicing.spending import spend
from hackdeck.rules.game import Suggestion
from hackdeck.rules.lookahead import offers
from hackdeck.rules.parser import parse_line
from hackdeck.rules.refusal import Refusal
from hackdeck.table.choices import moves
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck_sim.kit.cases import play
from tests.games.twins import all_that_players_get, play_twins

DUEL = """
game slicing
target hub security=2
hacker bo side=defender intellect=2 computers=1
access passcode=yes
hacker ada intellect=3 computers=2
"""
# Each face's net successes and net advantage, written apart from the game's own table.
SUCCESSES = {
    "a": [0, 1, 1, 2, 0, 0, 1, 0],
    "p": [0, 1, 1, 2, 2, 0, 1, 1, 1, 0, 0, 1],
    "b": [0, 0, 1, 1, 0, 0],
    "d": [0, -1, -2, 0, 0, 0, 0, -1],
    "c": [0, -1, -1, -2, -2, 0, 0, -1, -1, 0, 0, -1],
    "s": [0, 0, -1, -1, 0, 0],
}
ADVANTAGE = {
    "a": [0, 0, 0, 0, 1, 1, 1, 2],
    "p": [0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 0],
    "b": [0, 0, 0, 1, 2, 1],
    "d": [0, 0, 0, -1, -1, -1, -2, -1],
    "c": [0, 0, 0, 0, 0, -1, -1, -1, -1, -2, -2, 0],
    "s": [0, 0, 0, 0, -1, -1],
}
# Option: the side that may not take it, and its cost in advantage or threat (9: no amount will do).
COSTS = {
    "opportunity": (None, 1),
    "valuable-data": ("defender", 1),
    "bypass": ("defender", 2),
    "cover-tracks": ("defender", 2),
    "signature-spotted": ("intruder", 2),
    "decoys": (None, 3),
    "backdoor": ("defender", 3),
    "telltale": ("intruder", 3),
    "scripted-command": ("defender", 9),
    "custom-encryption": ("intruder", 9),
    "evidence": (None, -1),
    "authorized-only": ("defender", -1),
    "dummy-signatures": ("intruder", -1),
    "limited-access": ("defender", -2),
    "accidental-backdoor": ("intruder", -2),
    "major-alert": ("defender", -3),
    "encryption": ("intruder", -3),
    "auto-lockdown": ("defender", -9),
    "key-vulnerability": ("intruder", -9),
}


def session_after(*scripts):
    session = Session(seed=1)
    play(session.run, "\n".join(scripts))
    return session


def seen(session):
    return Views(session).players()


def on_offer(session):
    return [args["option"] for args in offers(session.scene(), spend)]


@pytest.mark.parametrize("letter", DICE)
def test_faces(letter):
    nets = [Narrative(letter).read([face + 1]) for face in range(DICE[letter].sides)]
    assert [net.successes for net in nets] == SUCCESSES[letter]
    assert [net.advantage for net in nets] == ADVANTAGE[letter]
    assert sum(net.triumph for net in nets) == (letter == "p")
    assert sum(net.despair for net in nets) == (letter == "c")


def test_upgrading_at_once_equals_upgrading_one_by_one():
    for start in (Side(), Side(1), Side(3, 1, 2)):
        side = start
        for times in range(1, 9):
            plain, upgraded, extra = side
            side = Side(plain - 1, upgraded + 1, extra) if plain else Side(1, upgraded, extra)
            assert start.upgrade(times) == side


def test_score():
    assert Narrative("ap").score(Net(2, -1, 1)) == "2 success, 1 threat, 1 triumph"
    assert Narrative("ac").score(Net(-1, 2, 0, 1)) == "1 failure, 2 advantage, 1 despair"
    assert Narrative("a").score(Net()) == ""


@pytest.mark.parametrize("letters", ["apd", "bbcs", "aad"])
def test_calls_span_the_throws_and_start_at_the_likeliest(letters):
    successes, advantage, *rare = Narrative(letters).calls()
    for call, faces in ((successes, SUCCESSES), (advantage, ADVANTAGE)):
        ways = Counter(map(sum, itertools.product(*(faces[letter] for letter in letters))))
        assert (call.low, call.high) == (min(ways), max(ways))
        assert ways[call.start] == max(ways.values())
    names = ["triumph"] * ("p" in letters) + ["despair"] * ("c" in letters)
    assert [(call.name, call.rare) for call in rare] == [(name, True) for name in names]


@pytest.mark.parametrize("secret", ["no", "yes"])
@pytest.mark.parametrize(
    ("before", "line", "letters"),
    [
        ("", "access", "appdd"),
        ("set expelled=yes", "access passcode=yes", "appc"),
        ("hacker ada intellect=0 computers=0", "access", "dd"),
        ("set access=yes programs=1\ntarget hub defensive=2", "disable-program", "appddss"),
        ("set access=yes", "activate-program boost=2", "appbbdd"),
        ("set access=yes", "enact difficulty=5 upgrade=3 boost=2 setback=1", "appbbddcccs"),
        ("set access=yes", "lockdown", "appddd"),
        ("set access=yes", "expel", "appdc"),
        ("set fragments=2 evidence=1 decoys=1\nhacker bo", "trace", "apbbbdccs"),
        ("set locked-down=yes", "restart", "appdd"),
        ("", "access upgrade=3 downgrade=1", "appddc"),
        ("", "access downgrade=4 downgrade-own=4", "aaadd"),
        ("", "access upgrade-own=4 downgrade-own=1", "aapppdd"),
        ("target hub defensive=2", "access setback=1 remove-setback=2", "appdds"),
        ("set access=yes", "expel downgrade=1 remove-setback=3 upgrade-own=1", "pppdd"),
        (
            "hacker ada intellect=10 computers=10\ntarget hub defensive=5 security=5",
            "access boost=10 setback=10 upgrade=5",
            "p" * 10 + "b" * 10 + "c" * 5 + "s" * 15,
        ),
    ],
)
def test_odds_equal_icepool(before, line, letters, secret):
    session = session_after(DUEL, before, f"target hub secret={secret}")
    net = sum(icepool.Die(SUCCESSES[letter]) for letter in letters)
    expected = float(net.probability(">=", 1))
    assert session.run(f"odds {line}")["chance"] == pytest.approx(expected, abs=1e-12)
    assert session.run(line)["facts"]["pool"] == letters


@pytest.mark.parametrize("secret", ["no", "yes"])
@pytest.mark.parametrize(("intellect", "own"), [(3, "aaa"), (0, "")])
@pytest.mark.parametrize(
    ("talents", "successes"),
    [
        ("add-success=2", 2),
        ("add-triumph=1 add-threat=2", 1),
        ("add-failure=1 add-advantage=3", -1),
        ("add-despair=2 add-success=1", -1),
        ("add-success=10 add-triumph=10", 20),
        ("add-failure=10", -10),
    ],
)
def test_odds_with_added_symbols_equal_icepool(talents, successes, intellect, own, secret):
    session = session_after(
        DUEL, f"target hub secret={secret}\nhacker ada intellect={intellect} computers=0"
    )
    net = sum(icepool.Die(SUCCESSES[letter]) for letter in own + "dd") + successes
    expected = float(net.probability(">=", 1))
    assert session.run(f"odds access {talents}")["chance"] == pytest.approx(expected, abs=1e-12)


def can_be_called(roll, values):
    try:
        return roll.complete(values) == values
    except Refusal:
        return False


@pytest.mark.parametrize("letters", ["a", "c", "pc", "ppcc", "apbdcs", "ppp", "bbss"])
def test_a_call_is_taken_only_if_some_throw_gives_it(letters):
    throws = {(0, 0, 0, 0)}
    for letter in letters:
        faces = [
            (*face, letter == "p" and n == 11, letter == "c" and n == 11)
            for n, face in enumerate(zip(SUCCESSES[letter], ADVANTAGE[letter], strict=True))
        ]
        throws = {tuple(map(sum, zip(a, b, strict=True))) for a in throws for b in faces}
    roll = Narrative(letters)
    names = [call.name for call in roll.calls()]
    every = itertools.product(*(call.allowed for call in roll.calls()))
    calls = (dict(zip(names, numbers, strict=True)) for numbers in every)
    assert {Net(**call) for call in calls if can_be_called(roll, call)} == throws


def test_calls_are_checked_for_the_largest_pool():
    roll = Narrative("p" * 10 + "b" * 10 + "c" * 10 + "s" * 10)
    best = {"successes": 30, "advantage": 10, "triumph": 0, "despair": 0}
    assert can_be_called(roll, best)
    assert not can_be_called(roll, best | {"advantage": 11})
    assert not can_be_called(roll, best | {"triumph": 1})


def test_the_question_says_that_a_call_leaves_out_added_symbols():
    session = session_after(DUEL, "setting dice=real\naccess add-advantage=2")
    asking = seen(session).asking
    assert asking.why == "ada accesses hub (dice only: the deck adds 2 advantage)"
    assert [call.label for call in asking.calls[:2]] == ["Dice successes", "Dice advantage"]
    session.run("roll successes=1")
    (event,) = seen(session).beats[-1].events
    assert event.brief == "ada accesses hub: access granted"
    assert event.score == "1 success, 2 advantage"
    assert event.working.endswith(
        "for 1 success; adding 2 advantage; in all 1 success, 2 advantage"
    )


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ("hacker bo\nset advantage=1", "spend cover-tracks", "Cover tracks is for intruders only"),
        ("set advantage=1", "spend cover-tracks", "Cover tracks costs 2 advantage or 1 triumph"),
        ("set advantage=-2", "spend limited-access", "one of Access, Disable program,"),
        ("hacker cy\nhacker bo", "trace", "pick one of ada, cy"),
        ("hacker bo side=intruder", "trace", "add a hacker on the defenders' side"),
    ],
)
def test_refusals_hold_no_script_words(before, line, reason):
    with pytest.raises(Refusal) as refusal:
        session_after(DUEL, before).do(parse_line(line))
    assert reason in refusal.value.reason


def test_notes_and_timers_name_actions_in_words():
    view = seen(session_after(DUEL, "set limited=disable-program encrypted=activate-program"))
    assert view.notes == ("No disable program", "Activate program +2 dice")
    assert [timer.name for timer in view.timers] == ["ada no disable program"]


def test_a_traced_log_is_a_finding():
    session = session_after(DUEL, "access passcode=yes\ntrace gain=log successes=1")
    assert seen(session).beats[-1].events[-1].finding == "bo has tried Access"


def test_a_restarts_hour_is_a_detail_beside_its_result():
    session = session_after(DUEL, "set locked-down=yes\nrestart successes=0")
    assert [(event.brief, event.weight) for event in seen(session).beats[-1].events] == [
        ("ada restarts hub: ada fails", "outcome"),
        ("The work takes 1 hour", "detail"),
    ]


@pytest.mark.parametrize(
    ("security", "presets"),
    list(
        enumerate(
            [
                ["Unsecured", "Passcode Known"],
                ["Cantina Terminal", "datapad"],
                ["common_shipboard_computer", "shipboard-computer"],
                ["Local HoloNet Hub", "military-base", "starship-network"],
                ["imperial-datavault", "Regional HoloNet Hub"],
                ["ancient-archive"],
            ]
        )
    ),
)
def test_presets(security, presets):
    for preset in presets:
        session = session_after(DUEL, f'target hub preset="{preset}"')
        assert session.run("access setback=1")["facts"]["pool"] == f"app{'d' * security}s"


@pytest.mark.parametrize("option", COSTS)
def test_each_option_has_its_cost_and_its_side(option):
    barred, cost = COSTS[option]
    sign, rare = (1, "triumph") if cost > 0 else (-1, "despair")
    line = f"spend option={option} action=access"
    for name, side in (("ada", "intruder"), ("bo", "defender")):
        session = session_after(DUEL, "access passcode=yes", f"hacker {name}")
        session.run(f"set advantage={cost - sign}")
        assert option not in on_offer(session)
        assert not session.run(line)["ok"]
        session.run(f"set {rare}=1")
        assert (option in on_offer(session)) == (side != barred)
        if side == barred:
            play(session.run, f"{line} #> refused s only")
            continue
        play(session.run, f"{line} #> {rare}=0 advantage={cost - sign}\nundo")
        if abs(cost) < 9:
            play(session.run, f"set advantage={cost}\n{line} #> {rare}=1 advantage=0")


def test_moves_show_what_would_be_paid():
    def costs():
        offered = moves.options(session.situation(for_players=True), "spend")
        return {move.args["option"]: move.cost for move in offered}

    session = session_after(DUEL, "set advantage=1 triumph=1 despair=1")
    assert costs()["opportunity"] == ((1, "advantage"),)
    assert costs()["backdoor"] == ((1, "triumph"),)
    assert costs()["evidence"] == ((1, "despair"),)
    session.run("set advantage=-2")
    assert costs()["evidence"] == ((1, "threat"),)


@pytest.mark.parametrize("name", ["ada", "bo"])
def test_labels_and_notes_fit_the_panel(name):
    session = session_after(DUEL, f"hacker {name}", "set triumph=1 despair=1 authorized-only=12")
    play(session.run, "set limited=activate-program encrypted=activate-program fragments=5")
    assert max(map(len, spend.fields["option"].kind.options(session.scene()).values())) <= 17
    assert max(map(len, seen(session).notes)) <= 24


def test_menus_ask_who_and_which_action_only_when_there_is_a_choice():
    session = session_after(DUEL, "access passcode=yes\nenact difficulty=0", "hacker cy")
    line = "spend option=custom-encryption who=ask action=ask"
    play(session.run, "access passcode=yes\nhacker bo\nset triumph=2")
    assert session.run(line)["choices"] == ["ada", "cy"]
    assert session.run("choose ada")["choices"] == ["access", "enact"]
    play(session.run, f"choose enact #> triumph=1\n{line}\nchoose cy #> triumph=0")
    play(session.run, "hacker ada #> encrypted=enact\nhacker cy #> encrypted=access")


def test_the_suggested_move_follows_the_encounter():
    session = session_after(DUEL, "set programs=1")
    moves = [
        ("show", Suggestion("Break in", "access", {"passcode": "no"})),
        ("access dice=2,6,1,1,1", Suggestion("Spend 1 advantage", "spend", prompt=True)),
        ("spend opportunity", None),
        ("end-round", Suggestion("Stop a program", "disable-program")),
        ("disable-program dice=2,6,12,1,1,1", Suggestion("Spend symbols", "spend", prompt=True)),
        ("end-round", Suggestion("Enact command", "enact")),
        ("set limited=enact", None),
        ("hacker bo", Suggestion("Trace ada", "trace", {"gain": "signature", "who": "ada"})),
        ("trace dice=2,1,1,1,1\nend-round", Suggestion("Expel ada", "expel", {"who": "ada"})),
        ("expel dice=2,1,1,1,1,1\nend-round", Suggestion("Start a program", "activate-program")),
        ("set locked-down=yes", Suggestion("Restart", "restart")),
    ]
    for line, move in moves:
        play(session.run, line)
        got = seen(session).suggested
        assert (got and (got.label, got.verb, got.prompt)) == (move and (*move[:2], move.prompt))
        assert not move or move.args.items() <= got.args.items(), line


def test_programs_and_fragments_are_the_large_gauges():
    session = session_after(DUEL, "set programs=2 fragments=4")
    for name in ("ada", "bo"):
        session.run(f"hacker {name}")
        assert session.run("set access=no")["ok"] and seen(session).gauges[0].label == "Security"
        session.run("set access=yes")
        programs, fragments, _ = seen(session).gauges
        assert (programs.label, programs.value) == ("Programs", 2)
        assert (fragments.value, fragments.limit, fragments.danger) == (4, 5, True)


def test_an_intruders_command_reveals_the_text():
    session = session_after(
        DUEL, "target hub reveal=plans\nhacker bo\nenact difficulty=0\nhacker ada"
    )
    play(session.run, "access passcode=yes")
    assert seen(session).revealed == ()
    play(session.run, "enact difficulty=0")
    assert seen(session).revealed == ("plans",)


def secret_views(numbers, against):
    """All that players see of one story, in which the dice against come up blank."""
    session = session_after("game slicing\nhacker ada intellect=3 computers=2")
    blanks = ",1" * against
    lines = [
        f"target secret=yes {numbers}",
        "setting dice=real",
        "access",
        "undo",
        f"access dice=2,10,1{blanks}",
        "spend bypass",
        f"disable-program bypass=yes dice=4,12,1,5{blanks}",
        "set pool=appdd",
        "undo",
        "undo",
    ]
    views = []
    for line in lines:
        play(session.run, line)
        views.append(seen(session))
    return views


@pytest.mark.parametrize(
    ("numbers", "against"),
    [
        ("security=0 programs=2", 0),
        ("preset=ancient-archive programs=2", 5),
        ("security=1 defensive=2 programs=5", 3),
        ("security=1 defensive=2 improved=yes programs=3", 2),
    ],
)
def test_players_cannot_tell_secret_targets_apart(numbers, against):
    assert secret_views(numbers, against) == secret_views("security=2 programs=2", 2)


def test_against_a_secret_players_see_the_result_and_the_gm_sees_all():
    session = session_after(DUEL, "target hub secret=yes")
    (told,) = session.run("access dice=4,2,1,2,4")["events"]
    assert told == (
        "ada accesses hub, 1 ability + 2 proficiency, for 3 success; in secret, 2 difficulty,"
        " for 1 failure, 1 threat; in all 2 success, 1 threat: access granted"
    )
    (event,) = seen(session).beats[-1].events
    assert (event.dice, event.score) == ((), "1 threat")
    assert event.text == (
        "ada accesses hub, against unseen dice, with 1 threat to spend: access granted"
    )


@pytest.mark.parametrize(
    "twins",
    [
        (("security=0", "access dice=5,1,1"), ("security=2", "access dice=4,6,1,2,1")),
        (("security=1", "access dice=1,1,1,1"), ("security=3", "access dice=1,1,1,3,3,3")),
        (("programs=1", "set access=yes"), ("programs=99", "set access=yes")),
    ],
)
def test_neither_successes_nor_limits_give_a_secret_target_away(twins):
    one, other = (
        all_that_players_get(session_after(DUEL, f"target hub secret=yes {numbers}", line))
        for numbers, line in twins
    )
    assert one == other


def test_a_hidden_limit_does_not_say_when_it_ends():
    session = session_after(
        DUEL, 'set limited=access advantage=-2\ntimer "ada no access" hidden=yes'
    )
    with pytest.raises(Refusal) as refusal:
        session.do(parse_line("access"))
    assert refusal.value.public == "Limited Access closes Access to ada"
    play(session.run, "spend limited-access action=access")
    assert seen(session).recent[-1].endswith("Access is closed to ada")


@pytest.mark.parametrize("dice", ["deck", "real"])
def test_random_play_shows_no_secret_while_outcomes_agree(dice):
    def outcome(reply):
        facts = [reply["facts"][name] for name in ("result", "advantage", "triumph", "despair")]
        return reply["ok"], facts, bool(reply["facts"]["programs"])

    opening = f"{DUEL}\ntarget hub secret=yes\nsetting dice={dice}"
    secrets = "target hub security=0 programs=2", "target hub security=1 programs=3"
    assert sum(play_twins(opening, secrets, outcome, seed) for seed in range(40)) >= 30


def test_a_secret_target_with_no_security_still_always_lets_a_slicer_in():
    session = session_after(DUEL, "target hub secret=yes security=0")
    play(session.run, "odds access #> chance=1.0\naccess dice=1,1,1 #> access=yes")


def test_the_scenario_plays_to_its_reveal():
    session = Session()
    session.run(f'load "{Path(slicing.__file__).with_name("scenario.toml")}"')
    for line in ("access", "disable-program", "enact difficulty=2"):
        play(session.run, f"{line} dice=2,1,1,1,1,1 #> result=success")
    assert "Your fine was paid" in seen(session).revealed[0]
