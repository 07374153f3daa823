"""The deck in the players' hands, and the warning that comes before a secret in the GM's."""

import os
from random import Random

import pytest

from hackdeck.config import BUTTONS
from hackdeck.rules.parser import parse_line
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import titles
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck_sim import Deck
from hackdeck_sim.kit.cases import play
from hackdeck_sim.kit.reports import lines_of
from hackdeck_sim.kit.secrecy import look_alike, twins
from tests.screens.panel_user import PanelUser, shows

PRESSES = int(os.environ.get("HACKDECK_PRESSES", 3000))  # in all, over every game
A_SCENE = 250  # presses
# Each pair of words in braces differs between the twins, and changes no outcome.
GAMES = {
    "free": "",
    "a5e": "hacker Ada bonus=5 int=2; hacker Bo; target Gun preset=automated-turret; "
    "target Door secret=yes dc={1,0} alert=6s",
    "futurepath": "hacker Ada electronics=5; target Ship engines=3",
    "fallout": "hacker Ada science=6 combat=yes; target Bot kind=robot level=2; "
    "target Desk security=easy",
    "swn": "hacker Ada program=2; target Bank; buy-ghost 3; set reverts={yes,no}",
    "slicing": "hacker Ada intellect=3 computers=2; target Hub security=1 programs=1",
}
SECRETS = """check Climb roll=1d6+3 dc={2,4} secret=yes; code Safe answer={918273645,ZQXJ} tries=9
    code Gate answer={5647382910,QQQZ} tries={90,100} hidden=value; timer Bomb length=3m
    clock Doubt size={500,1000} filled={0,7} hidden=value; usage Oil die={20,4} hidden=yes
    pool Gas size={1,9} hidden=value; timer Mole length={7s,41s} hidden=yes repeat=yes
    timer Tide length={9h,20s} hidden=value; pool Air size=30; file Note text=Open later=no
    clock {Doom,Fate} later=yes; timer Later length={1s,1h} later=yes; file Memo text={Kim,Lee}
    when Mole ends do="tick Oil" repeat={yes,no}; when Climb passes do="tick Doubt by={1,1d4}"
    when {Tide,Gas} ends do="clock Spy hidden=yes"; story reveal=Inside"""


def version(line, which):
    while "{" in line:
        before, _, rest = line.partition("{")
        both, _, after = rest.partition("}")
        line = before + both.split(",")[which] + after
    return line


def progress(session):
    """All that a press must never take back: steps, game time, real time and finished rolls."""
    header, wait = session.history.file.header, session.runner.wait
    finished = sum(answer.complete for answer in header.pending.answers) if wait else -1
    return (header.head, finished), session.scene().clock, dict(session.history.real.spent)


@pytest.mark.parametrize("game", GAMES)
def test_random_presses_tell_no_secret_and_take_nothing_back(game):
    steps = 0
    for seed in range(-(-PRESSES // len(GAMES) // A_SCENE)):
        with twins(seed, f"game {game}") as decks:
            for line in lines_of(f"{GAMES[game]}; {SECRETS}; hand-over"):
                for which, deck in enumerate(decks):
                    play(deck.run, version(line, which))
            random, session = Random(seed), decks[0].session
            settings, first = session.settings, session.history.file.header.head
            for _ in range(A_SCENE):
                (was, clock, spent), kind = progress(session), random.random()
                line = f"{'hold' if kind < 0.06 else 'press'} {random.choice(BUTTONS)}"
                for deck in decks:
                    deck.run(line)
                look_alike(*decks, random.choice((0, 0, 0, 0.45, 1.5)))
                now, later, more = progress(session)
                assert now >= was and later >= clock, f"{line} took something back"
                assert all(more[timer] >= seconds for timer, seconds in spent.items())
            bomb = session.reply()["timers"]["Bomb"]
            assert bomb == pytest.approx(max(0, 180 - decks[0].clock.now), abs=1.01)
            assert (session.handed_over, session.game, session.settings) == (True, game, settings)
            steps += session.history.file.header.head - first
    assert steps > 20


def test_every_game_is_among_those_pressed():
    assert GAMES.keys() == titles().keys()


def handed(deck, script):
    play(deck.run, "\n".join(lines_of(f"{script}; hand-over; wait 9s")))
    return PanelUser(deck)


def test_hand_over_is_three_presses_from_the_game_and_the_panel_says_whose_it_is(deck):
    play(deck.run, "pool Air size=3")
    assert not shows(deck, "YOURS")
    user = PanelUser(deck).press("back").pick("Hand over")
    assert (user.presses, deck.session.handed_over, shows(deck, "YOURS")) == (3, True, True)


def test_the_players_menus_hold_only_what_is_theirs(deck):
    user = handed(
        deck,
        "game a5e; hacker Ada; target Door; target Gun dc=1 contested=yes; hack dice=20; "
        "clock Alarm; check Climb dc=5; code Safe answer=1; file Memo text=Hi later=no; "
        "code Back answer=2 hidden=yes; check Deep dc=1 later=yes; target Vault later=yes",
    )
    assert user.press("ok").labels() == [
        *("Maneuver", "End hack", "Climb", "Safe", "Memo"),
        *("Turn to Door", "End round", "End turn, no hacking"),
    ]
    assert user.press("back back").labels() == ["Log", "Memo"]


@pytest.mark.parametrize(
    "line",
    lines_of(
        """undo; redo; break; advance 1h; end-scene; pause Bomb; cancel Bomb; set pool=9; game free
        setting odds=yes; counter; power-down; tick Alarm; hacker Ada bonus=40; hacker Eve; reveal
        target Gun dc=0; target Vault; take-back; finish won; unveil Vault; fire-trigger 1
        open 1"""
    ),
)
def test_the_panel_cannot_send_the_gms_lines(deck, line):
    user = handed(
        deck,
        "game a5e; hacker Ada; target Vault later=yes; target Gun dc=1 contested=yes; "
        "hack dice=20; timer Bomb length=1h; clock Alarm; story reveal=Hi",
    )
    (verb, args, words), revision = parse_line(line), deck.session.revision
    assert not user.stack.do(verb, args, *words)
    assert deck.session.revision == revision and shows(deck, "Only the GM can do that")


def test_a_defenders_turn_and_choice_wait_for_the_gm(deck):
    user = handed(deck, "game slicing; hacker Foe side=defender; hacker Ada; target Hub")
    user.press("down ok").pick("End turn")
    assert (user.stack.view.hacker, user.stack.view.go.verb) == ("Foe", "")
    assert user.press("go ok").labels() == [] and user.stack.view.round == 1
    play(deck.run, "game a5e\nhacker Ada\ntarget Gun dc=1 contested=yes\nhack dice=20")
    play(deck.run, "counter bonus=20 trace=ask\nwait 20s")
    user.press("go ok")
    assert deck.session.runner.wait and shows(deck, "The GM is choosing")


def test_a_face_can_be_rubbed_out_but_a_finished_roll_cannot(deck):
    user = handed(deck, "setting dice=real; pool Air size=1; pool Gas size=2")
    user.press("go")
    play(deck.run, "roll 6\nroll 3 #> waiting=1d6\nwait 9s")
    user.press("back back")
    assert deck.run("show")["waiting"] == "2d6" and user.labels() == ["Log"]
    user.press("back").hold("back")
    assert deck.run("show")["waiting"] == "2d6"


def test_only_the_gm_ends_a_break(deck):
    user = handed(deck, "timer Bomb length=1m; break")
    user.press("go ok go")
    assert deck.session.on_break


def test_after_a_restart_it_is_still_theirs_and_they_cannot_play_with_the_clock_stopped(tmp_path):
    with Deck(1, tmp_path) as deck:
        handed(deck, "timer Bomb length=1m; check Climb dc=5")
    with Deck(1, tmp_path) as deck:
        PanelUser(deck).press("ok")
        assert shows(deck, "YOURS") and deck.session.history.ticking


@pytest.mark.parametrize(("seconds", "taken"), [(1.9, False), (2.15, True)])
def test_holding_up_and_down_for_two_seconds_takes_it_back_with_a_sound(deck, seconds, taken):
    handed(deck, "clock Alarm")
    tones = set()
    deck.board.watch(lambda: tones.add(deck.board.tone))
    deck.hold("up+down", seconds)
    deck.wait(1, frames=True)
    assert deck.session.handed_over != taken
    assert ("The GM takes the deck back" in deck.run("log")["log"]) == taken
    assert (1568 in tones) == taken  # a note of the cue, which no click has


def test_handing_over_from_the_phone_closes_a_secret_screen(deck):
    play(deck.run, "pool Air size=3\nclock Doom hidden=yes")
    user = PanelUser(deck).press("ok").pick("Hidden things")
    assert shows(deck, "SECRETS NEXT") and not shows(deck, "Doom")
    assert shows(user.press("ok").deck, "Doom")
    play(deck.run, "hand-over\nwait 9s")
    assert not shows(deck, "Doom") and shows(deck, "YOURS")


@pytest.mark.parametrize(
    ("first", "rows", "warns"),
    [
        ("back", ("Fix", "Ghost"), True),
        ("back", ("Fix", "Credits"), False),
        ("ok", ("Targets", "Vault", "Change"), True),
        ("ok", ("Targets", "Bank", "Change"), False),
        ("ok", ("Timers and pools", "Safe", "Change"), True),
        ("ok", ("Timers and pools", "Alarm", "Change"), False),
    ],
)
def test_a_screen_with_a_secret_first_says_so(deck, first, rows, warns):
    play(deck.run, "game swn\nhacker Ada\ntarget Vault secret=yes\ntarget Bank\nbuy-ghost 1")
    play(deck.run, "code Safe answer=1\nclock Alarm\nwait 20s")
    PanelUser(deck).press(first).pick(*rows)
    assert shows(deck, "SECRETS NEXT") == warns


def test_the_summary_holds_no_secret():
    session = Session()
    play(session.run, "game a5e\ntarget Door\ntarget Vault later=yes\nclock Seen filled=2")
    play(session.run, "clock Doom hidden=value\ntimer Mole length=1m hidden=yes\nfile Memo text=x")
    play(session.run, "check Climb dc=1\ntry Climb\ncancel Climb\nend-round\nfinish lost")
    assert Views(session).players().ending.summary == (
        *("Ended in round 2", "Breached: nothing"),
        *("Checks: 1 passed, 0 failed", "Seen: 2 of 6"),
    )


def test_a_slicers_passcode_and_difficulty_are_the_gms_to_give(deck):
    play(deck.run, "game slicing\nhacker Ada\ntarget Desk programs=0\nhand-over")
    players = deck.daemon.controller.stack.players
    assert [(move.args, move.opens) for move in players.actions()] == [({"passcode": "no"}, "")]
    with pytest.raises(Refusal, match="only the GM"):
        players.send("access", {"passcode": "yes"})
    assert deck.run("access passcode=yes")["ok"]
    (enact,) = (move for move in players.actions() if move.verb == "enact")
    assert (enact.args, enact.opens) == ({"difficulty": "2"}, "")
    with pytest.raises(Refusal, match="only the GM"):
        players.send("enact", {"difficulty": "0"})
