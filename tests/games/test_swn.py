"""What the cases cannot state: odds, secrets, the overview and the scenario."""

from pathlib import Path

import icepool
import pytest

from hackdeck.games import swn
from hackdeck.games.swn.hacks import hack
from hackdeck.games.swn.money import steal
from hackdeck.rules.parser import parse_line
from hackdeck.rules.refusal import Refusal
from hackdeck.table.player_access import PlayerAccess
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck_sim import Deck
from hackdeck_sim.kit.cases import play
from tests.games.twins import all_that_players_get, play_twins, players_odds


def begin(*lines):
    session = Session(seed=1)
    play(session.run, "\n".join(("game swn", "hacker ada program=2 int=1", "target vault", *lines)))
    return session


def view(session):
    return Views(session).players()


@pytest.mark.parametrize(
    ("foci", "dice"),
    [("focus=0", 2), ("focus=1", 3), ("focus=2 specialist=1", 3), ("specialist=2", 4)],
)
@pytest.mark.parametrize(
    ("expert", "line", "difficulty", "tries"),
    [
        ("no", "hack goal=subvert pace=rushed", 12, 1),
        ("yes", "hack goal=subvert", 10, 1),
        ("yes", "hack goal=subvert reroll=yes", 10, 2),
        ("yes", "hack goal=question reroll=ask reroll-second=ask", 8, 2),
        ("no", "make-ghost level=2", 9, 1),
        ("yes", "make-ghost level=3", 12, 2),
        ("no", "steal tier=4", 10, 1),
        ("yes", "steal tier=5 reroll=yes", 12, 2),
    ],
)
def test_odds_equal_icepools(foci, dice, expert, line, difficulty, tries):
    total = icepool.d6.highest(dice, 2).highest(tries, 1) + 3
    reply = begin(f"hacker ada {foci} expert={expert}").run(f"odds {line}")
    assert reply["chance"] == pytest.approx(float(total.probability(">=", difficulty)))


def test_the_gm_has_a_flawed_ghosts_odds():
    reply = begin("set ghost=flawed").run("odds use-ghost")
    assert reply["chance"] == pytest.approx(float(icepool.d6.probability("<", 3)))


@pytest.mark.parametrize(
    ("before", "line", "difficulty", "tries", "lives"),
    [
        ("set ghost=flawed", "hack goal=subvert", 10, 1, 2 / 6),
        ("set ghost=flawed", "hack goal=subvert reroll=yes", 10, 2, 2 / 6),
        ("set ghost=flawed", "steal tier=5 reroll=ask", 12, 2, 2 / 6),
        ("set ghost=dead", "steal tier=1", 7, 1, 0),
        ("buy-ghost level=3\nseize-ghost", "steal tier=4", 10, 1, 1 / 6),  # an hour's work, no more
        ("buy-ghost level=3\nseize-ghost\nset ghost=flawed", "steal tier=4", 10, 1, 1 / 18),
    ],
)
def test_the_gms_odds_allow_for_the_ghosts_death(before, line, difficulty, tries, lives):
    total = (2 @ icepool.d6).highest(tries, 1) + 3
    reply = begin("hacker ada expert=yes", before).run(f"odds {line}")
    assert reply["chance"] == pytest.approx(lives * float(total.probability(">=", difficulty)))


@pytest.mark.parametrize("ghost", ["sound", "flawed"])
def test_players_get_no_odds_of_a_hack_or_a_theft_under_a_living_ghost(ghost):
    session = begin(f"set ghost={ghost}")
    tries = (hack, {"goal": "question"}), (steal, {"tier": "1"})
    assert [players_odds(session, *one) for one in tries] == [None, None]
    session.run("switch-ghost to=none")
    odds = [players_odds(session, *one) for one in tries]
    assert odds == pytest.approx([30 / 36, 33 / 36])


def test_goals_are_labelled_without_their_base_difficulty():
    assert hack.fields["goal"].kind.options(begin().scene())["suppress"] == "Suppress"
    assert hack.names_difficulty


def test_the_pace_of_a_hack_is_not_remembered():
    assert hack.remembered(begin("hack goal=question pace=rushed").scene()) == {}


def test_the_owners_and_the_gms_moves_are_not_the_hackers():
    sides = {action.name: action.side for action in swn.GAME.actions if action.side != "hacker"}
    assert sides == {
        "disturb-shunt": "defender",
        "repair": "defender",
        "seize-ghost": "gm",
        "start-afresh": "gm",
    }


def test_each_roll_of_a_rerolled_hack_says_what_came_of_it():
    session = begin("hacker ada expert=yes", "hack goal=subvert reroll=yes dice=1,1,1,1,1,1")
    assert [event.brief for event in view(session).beats[-1].events] == [
        "ada tries Subvert on vault: the hack fails",
        "ada rerolls the hack: the hack fails",
        "ada tries to dodge the trace: the dodge fails: the overseers know where ada is",
    ]


def assert_alike(*moves):
    """Each move is one line for both games, or a pair with a line for each."""
    sessions = begin("setting odds=yes"), begin("setting odds=yes")
    for move in moves:
        for session, line in zip(
            sessions, (move, move) if isinstance(move, str) else move, strict=True
        ):
            play(session.run, line)
        assert all_that_players_get(sessions[0]) == all_that_players_get(sessions[1]), move


@pytest.mark.parametrize(
    "making",
    [
        [("make-ghost level=3 dice=6,6 #> ghost=sound", "make-ghost level=3 dice=1,1")],
        ["buy-ghost level=3", ("show", "set ghost=flawed")],
    ],
)
def test_a_flawed_ghost_looks_sound_until_it_dies(making):
    assert_alike(
        *making,
        *[("use-ghost", "use-ghost dice=2 #> ghost=flawed")] * 14,
        "undo",
        "redo",
        ("hack goal=question dice=6,6", "hack goal=question dice=2,6,6"),
        "undo",
        ("steal tier=3 dice=1,4,4,6", "steal tier=3 dice=1,1,4,4,6"),
        ("spend amount=100", "spend amount=100 dice=1"),
        ("withdraw amount=500", "withdraw amount=500 dice=1"),
        ("deposit", "deposit dice=1"),
        "seize-ghost dice=5",
        "advance 2h",
        ("advance 24h #> ghost=sound", "advance 24h #> ghost=flawed"),
        "switch-ghost to=none",
        "hack goal=question",  # the deck's open dice are not moved on by the secret ones
    )


def test_an_undone_use_of_a_flawed_ghost_reads_as_a_sound_ones_does_in_the_players_log():
    flawed = begin("set ghost=flawed", "use-ghost dice=1", "undo", "tap-line")
    sound = begin("set ghost=sound", "use-ghost", "undo", "tap-line")
    told = [PlayerAccess(session).log(50) for session in (flawed, sound)]
    assert told[0] == told[1] and told[0][-2].startswith("Undone:")


def test_the_panel_gets_the_same_bytes_from_a_flawed_ghost():
    def sent(*lines):
        with Deck(seed=1) as deck:
            for line in ("game swn", "hacker ada", "target net", *lines, "advance 2h"):
                play(deck.run, line)
                deck.wait(4.0)
            return list(deck.bus_log)

    sound = sent("make-ghost level=3 dice=6,6", "use-ghost", "seize-ghost dice=1")
    flawed = sent("make-ghost level=3 dice=1,1", "use-ghost dice=2", "seize-ghost dice=6")
    assert sound
    assert sound == flawed


def test_the_buttons_offer_the_reroll_after_each_failed_check(deck):
    play(deck.run, "game swn\nhacker ada expert=yes program=-1 int=-5\ntarget vault")
    deck.wait(5.0)
    for buttons in (("go", "go"), ("down", "ok")):  # suppress, then keep the failure
        for button in buttons:
            deck.press(button)
        deck.wait(10.0)
        play(deck.run, "show #> choices=yes,no")
    deck.press("ok")
    play(deck.run, "show #> result=failure reroll=no traced=yes")


def test_a_seizures_d6_stays_secret_for_the_whole_day():
    assert_alike(
        "buy-ghost level=3",
        "steal tier=3 dice=1,3,3,6",
        "steal tier=3 dice=1,6,6,6",
        ("seize-ghost dice=3", "seize-ghost dice=4"),
        "undo",
        "redo",
        "advance 2h",
        "advance 23h59m59s",
    )


def test_a_secret_systems_numbers_stay_secret():
    assert_alike(
        (
            "target bank secret=yes type=personal shunts-needed=2",
            "target bank secret=yes type=megacorp sensitive=yes shunts-needed=3",
        ),
        "shunt",
        "hack goal=question dice=6,6",
        "hack goal=question dice=1,1,1,1",
        "set shunts=3",
        "hack goal=suppress total=15",
        "undo",
    )


def test_a_secret_system_does_not_show_that_it_is_foreign():
    assert_alike(("target bank secret=yes", "target bank secret=yes foreign=yes"), "shunt")


@pytest.mark.parametrize(
    ("before", "timer", "times"),
    [
        ("hack goal=subvert device=door dice=6,6,1\nset control=6", "vault door", (6, 600)),
        (
            "hack goal=subvert device=door dice=6,6,1\nhack goal=suppress dice=6,6,4",
            "vault door",
            (6, 600),
        ),
        ("hack goal=question\nadvance 2h\nhack goal=question", "vault heat", (60, 80_000)),
        ("steal tier=1 dice=1,2,2,3", "ada joss", (60, 80_000)),
        ("buy-ghost level=3\nset credits=5\nseize-ghost", "ada seizure", (60, 80_000)),
        ("buy-ghost level=3\nseize-ghost dice=6\nadvance 2h", "ada may revert", (60, 80_000)),
    ],
)
def test_nothing_tells_a_hidden_timers_time(before, timer, times):
    lines = tuple(f'set "timers.{timer}"={seconds}' for seconds in times)
    assert_alike(before, f'timer "{timer}" hidden=yes', lines)


def test_odds_do_not_foretell_that_a_ghost_comes_back():
    assert_alike(
        "buy-ghost level=3",
        ("seize-ghost dice=3", "seize-ghost dice=4"),
        "advance 25h55m",
    )


@pytest.mark.parametrize("dice", ["deck", "real"])
@pytest.mark.parametrize(
    ("before", "secrets"),
    [
        ("buy-ghost level=3\nset credits=900", ("set ghost=sound", "set ghost=flawed")),
        (
            "target vault secret=yes",
            ("target vault shunts-needed=1", "target vault preset=black-site foreign=yes"),
        ),
    ],
)
def test_random_play_shows_no_secret_while_outcomes_agree(before, secrets, dice):
    def outcome(reply):
        told = [sum(words in line for line in reply["events"]) for words in ("a flaw", "fails")]
        seen = [reply["facts"][name] for name in ("control", "traced", "credits")]
        return reply["ok"], told, seen, reply["clock"], reply["waiting"], reply.get("choices")

    opening = f"game swn\nhacker ada program=3 int=1 expert=yes\ntarget vault\n{before}"
    compared = [
        play_twins(f"{opening}\nsetting dice={dice}", secrets, outcome, seed) for seed in range(12)
    ]
    assert sum(compared) >= 30


def test_a_secret_systems_refusal_hides_the_shunts_needed():
    with pytest.raises(Refusal, match="needs 2 line shunts, 0 placed") as refusal:
        begin("target vault secret=yes shunts-needed=2").do(parse_line("hack goal=subvert"))
    assert refusal.value.public == "Subvert needs more line shunts, 0 placed"


def test_go_counts_the_rounds_of_control_down():
    session, shown = begin("hack goal=subvert dice=6,6,1"), []
    while (now := view(session)).go.verb == "end-round":
        shown.append((now.gauges[0].label, now.gauges[0].value, now.gauges[0].danger))
        session.run("end-round")
    assert shown == [("Rounds of control", left, left == 1) for left in (3, 2, 1)]
    assert now.beats[-1].events[-1].banner == "CONTROL LOST"


@pytest.mark.parametrize(
    ("lines", "status", "go", "large"),
    [
        ([], "Ready", "hack", "+0"),
        (["target vault foreign=yes"], "No protocols", "learn-protocols", "+0"),
        (["target vault preset=government"], "Needs shunts", "shunt", "+1"),
        (["hack goal=subvert dice=1,1,1,1"], "Traced", "hack", "+2"),
        (["shunt", "hack goal=subvert dice=6,6"], "In control", "hack", "CONTROL"),
        (["hacker ada focus=2", "hack goal=subvert dice=6,6,6,1"], "In control", "hack", 30),
        (["set control=12", 'timer "vault control" runs=live'], "In control", "hack", "CONTROL"),
        (["set ghost=dead"], "Ghost dead", "switch-ghost", "+0"),
        (["buy-ghost level=3", "set credits=5", "seize-ghost"], "Being seized", "withdraw", "+0"),
    ],
)
def test_the_overview_offers_the_likely_move(lines, status, go, large):
    now = view(begin(*lines))
    assert (now.status, now.suggested.verb) == (status, go)
    assert (now.gauges[0].text or now.gauges[0].value) == large


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["buy-ghost level=1", "spend seller=corp"], "may flag ada's ghost 1"),
        (["spend"], "complains of ada's real name"),
        ([], "300 credits of ada's joss vanish"),
    ],
)
def test_joss_vanishes_from_wherever_it_is(lines, told):
    session = begin(*lines[:-1], "steal tier=1 dice=1,2,2,3", *lines[-1:])
    assert told in session.run("advance 24h")["events"][-1]


@pytest.mark.parametrize(("level", "price"), [(1, "500"), (2, "5,000"), (3, "50,000")])
def test_a_ghost_has_its_price(level, price):
    assert begin().run(f"buy-ghost level={level}")["events"][0].endswith(f"for {price} credits")


@pytest.mark.parametrize(
    "before",
    [
        "",
        "hacker ada focus=2 expert=yes\nshunt\nhack goal=subvert total=20",
        "buy-ghost level=3\nsteal tier=5 dice=1,6,6,9\nseize-ghost\nadvance 2h",
    ],
)
@pytest.mark.parametrize(
    "fact",
    [
        *("alarmed=yes", "traced=yes", "control=30", "control=held", "control=0", "shunts=2"),
        *("repeats=3", "repeats=0", "ghost=flawed", "ghost=dead", "ghost-level=1", "reverts=yes"),
        *("credits=70000", "credits=0", "joss=60", "joss=permanent", "joss=0", "protocols=no"),
        *("reroll=yes", "reroll=no", "sabotaged=2", "difficulty=9"),
    ],
)
def test_an_overruled_fact_reads_back(before, fact):
    play(begin(before).run, f"set {fact} #> {fact}")


def test_the_scenario_plays_to_its_end():
    session = Session(seed=1)
    script = f"""
        load "{Path(swn.__file__).with_name("scenario.toml")}"
        hack goal=suppress dice=3,2,1       #> timers.Border=1020
        shunt
        hack goal=slow-trawl dice=2,1       #> difficulty=6 timers.Border=600
        hack goal=subvert dice=5,4,4        #> timers.Border=540
        enter "pod number" 17               #> trackers.Conductor=1
        try uncouple dice=4,4               #> ending=won
    """
    play(session.run, script)
    assert len(view(session).revealed) == 4
