"""What A5E, FuturePath and Fallout all owe to the table: kept secrets and plain words."""

import os
import re

import pytest

from hackdeck.rules import timers
from hackdeck.rules.fields import fields_of
from hackdeck.rules.game import game_of
from hackdeck.rules.lookahead import objection, offers
from hackdeck.rules.refusal import SecretRefusal
from hackdeck.rules.registry import game_named
from hackdeck.table.choices.forms import Request
from hackdeck.table.player_access import PlayerAccess
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck_sim.kit.cases import play
from hackdeck_sim.kit.random_lines import RandomLines, as_line

SEEDS = range(int(os.environ.get("HACKDECK_SEEDS", "6")))
HACKERS = {
    "a5e": "int=3 bonus=8",
    "futurepath": "electronics=9 sensors=2",
    "fallout": "int=4 science=10",
}
TARGETS = {
    "a5e": ('dc=18 contested=yes alert="1d4 hours"',),
    "futurepath": ('bays="Brig (2), Tanks (upgrade)"',),
    "fallout": ("kind=robot level=1 player=yes", "security=hard"),
}
SECRET_TWINS = [
    ("a5e", "dc=12 save=1 contested=yes", "dc=13 save=2 contested=yes"),
    ("a5e", "preset=civilian-vehicle", "preset=military-vehicle"),
    ("a5e", "dc=40 contested=yes", "dc=40 contested=no"),
    ("futurepath", "battle-damage=0 engines=1", "battle-damage=2 misc=1"),
    ("futurepath", 'bays="Brig (1)" hardpoints="Gun (1)"', 'bays=Brig hardpoints="Gun (upgrade)"'),
    ("futurepath", 'bays="Tanks (upgrade)"', "engineer=1"),
    ("fallout", "security=unsecured", "security=normal"),
    ("fallout", "security=easy", "security=hard"),
    ("fallout", "kind=robot level=2 legendary=yes", "kind=robot level=3"),
]
SCRIPT_WORDS = re.compile(r"\w=|locked-out|\(\)|: $|  ")
every_game = pytest.mark.parametrize("game", HACKERS)
every_seed = pytest.mark.parametrize("seed", SEEDS)


def begun(game, target, seed):
    session = Session(seed=seed)
    play(session.run, f"game {game}\nsetting odds=yes\nhacker Ada {HACKERS[game]}\ntarget {target}")
    return session


def refusals(session):
    """Each action's refusal with its usual values, and with each option of each field."""
    scene = session.scene()
    for action in game_of(scene).actions:
        base = next(offers(scene, action), {})
        changes = [{f.name: v} for f in action.fields.values() for v in f.kind.options(scene)]
        for change in ({}, *changes):
            if why := objection(scene, action, base | change):
                yield why


def known_to_players(session):
    """The view, and all that menus and forms tell before anything is tried."""
    scene, actions = session.scene(), session.scene().rules.actions
    return (
        Views(session).players(),
        [list(offers(scene, action)) for action in actions],
        [PlayerAccess(session).form(Request(action.name)) for action in actions],
        [why.public for why in refusals(session) if not isinstance(why, SecretRefusal)],
        game_of(scene).fixes(scene),
    )


def next_line(lines):
    if wait := lines.session.runner.wait:
        return lines.answer(wait)
    scene = lines.session.scene()
    fixes = [as_line(fix.verb, fix.args) for fix in game_of(scene).fixes(scene)]
    return lines.random.choice([lines.legal() or "end-round"] * 6 + ["end-round", *fixes[:1]])


def results(session):
    """What the dice and the hacker's findings must show, whatever is secret."""
    facts, events = session.reply()["facts"], Views(session).players().beats[-1].events
    public = {name: value for name, value in facts.items() if name not in ("dc", "amount")}
    learnt = [(event.cue, event.finding, event.banner) for event in events]
    return public, learnt


@pytest.mark.parametrize(("game", "one", "other"), SECRET_TWINS)
def test_secret_targets_look_alike_until_a_result_differs(game, one, other):
    compared = 0
    for seed in range(3 * len(SEEDS)):  # a comparison often ends at the first roll
        sessions = [begun(game, f"secret=yes {target}", seed) for target in (one, other)]
        lines, line = RandomLines(sessions[0], seed), "show"
        for _ in range(15):
            assert known_to_players(sessions[0]) == known_to_players(sessions[1]), (seed, line)
            compared += 1
            line = next_line(lines)
            tried = [(session.run(line)["ok"], results(session)) for session in sessions]
            if tried[0] != tried[1]:
                break
    assert compared > 2 * len(SEEDS)


@pytest.mark.parametrize(
    ("game", "target", "opening"),
    [
        ("a5e", TARGETS["a5e"][0], "set status=locked-out"),
        ("futurepath", TARGETS["futurepath"][0], "set aware=yes"),
        ("fallout", TARGETS["fallout"][0], "set glitch=power"),
        ("fallout", TARGETS["fallout"][1], "set status=locked-out"),
    ],
)
@pytest.mark.parametrize("seed", SEEDS[::2])
def test_the_time_on_a_rules_hidden_timer_leaves_no_trace(game, target, opening, seed):
    sessions = [begun(game, f"It response=1h {target}", seed) for _ in range(2)]
    lines, hidden = RandomLines(sessions[0], seed), 0
    for played in range(30):
        line = next_line(lines) if played else opening
        assert sessions[0].run(line)["ok"] == sessions[1].run(line)["ok"], line
        assert known_to_players(sessions[0]) == known_to_players(sessions[1]), line
        for _, timer in [] if sessions[0].runner.wait else timers.every(sessions[0].scene()):
            if not timer.over:
                hidden += 1
                for session, length in zip(sessions, ("10m", "9h"), strict=True):
                    play(session.run, f'timer "{timer.name}" hidden=yes')
                    play(session.run, f'set "timers.{timer.name}"={length}')
    assert hidden


def test_a_hidden_self_destruct_keeps_its_new_fuse_secret():
    countdown = "maneuver self-destruct length=7m dice=10\n" * 3
    session = begun("a5e", "It dc=5", 1)
    play(session.run, f'hack dice=10\n{countdown}timer "It self-destruct" hidden=yes\n{countdown}')
    assert Views(session).players().beats[-1].events[-1].outcome == "the countdown begins"


@every_game
@every_seed
def test_people_read_no_script_words(game, seed):
    session = begun(game, f"It response=1m {TARGETS[game][seed % len(TARGETS[game])]}", seed)
    lines = RandomLines(session, seed)
    for _ in range(25):
        session.run(next_line(lines))
        view = Views(session).players()
        texts = [view.status, *view.notes, *(event.brief for event in view.beats[-1].events)]
        texts += [text for why in refusals(session) for text in (why.reason, why.public)]
        assert not [text for text in texts if SCRIPT_WORDS.search(text)]


@every_game
def test_labels_fit_the_panel(game):
    rules = game_named(game)
    records = (rules.hacker, rules.target, rules.assumed, *rules.entries)
    fields = [field for record in records for field in fields_of(record)]
    fields += [field for action in rules.actions for field in action.fields.values()]
    labels = [one.label for one in (*fields, *rules.facts)]
    assert not [label for label in labels if len(label) > 13 or re.search(r"\b([Dd]c|Ap)\b", label)]


@pytest.mark.parametrize(
    ("game", "defender", "gm"),
    [
        ("a5e", {"counter", "power-down", "power-up"}, {"add-deck"}),
        ("futurepath", {"counter", "repair"}, {"capacitor-blast"}),
        ("fallout", set(), {"add-robot", "reset"}),
    ],
)
def test_the_other_sides_actions_are_not_the_hackers(game, defender, gm):
    others = {one.name: one.side for one in game_named(game).actions if one.side != "hacker"}
    assert others == dict.fromkeys(defender, "defender") | dict.fromkeys(gm, "gm")
