import pytest

from hackdeck.rules.parser import Command
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import titles
from hackdeck.rules.verbs import verbs_of
from hackdeck.table.choices.forms import Request, fill
from hackdeck.table.scenarios import listing
from hackdeck.table.session import Session
from hackdeck.web.console import moves as console_moves
from hackdeck.web.console.state import gm_state

SCENARIOS = [found.path for found in listing(None)]
WITH_ACTIONS = [found.path for found in listing(None) if found.game != "free"]
WITH_PRESETS = [game for game in list(titles())[1:] if "preset" in verbs_of(game)["target"].fields]
HACKING = ("game a5e", "hacker Ada bonus=5", "target Door dc=15 contested=yes save=2")


def table_after(*lines):
    session = Session(seed=1)
    for line in lines:
        assert (reply := session.run(line))["ok"], reply
    return session


def form(session, wanted):
    return fill(session.situation(for_players=False), wanted)


def values(filled):
    return {entry.name: entry.value for entry in filled.entries}


@pytest.mark.parametrize("path", WITH_ACTIONS, ids=lambda path: path.parent.name)
def test_the_rules_agree_with_every_form_throughout_a_scene(path):
    session = table_after(f'load "{path}"')
    taken = set()
    for turn in range(40):
        if not session.scene().every(session.history.game.target):  # a trigger removed the last
            assert session.run(f'load "{path}"')["ok"]
        listed = console_moves.listed(session.situation(for_players=False))["moves"]
        assert {move["verb"] for move in listed} == {a.name for a in session.history.game.actions}
        legal = [one for one in listed if not one["refusal"]]
        among = legal if legal and turn % 3 else listed
        move = among[turn % len(among)]
        filled = form(session, Request(move["verb"]))
        assert bool(filled.verdict.refusal) == bool(move["refusal"])
        if filled.verdict.chance is not None:
            asked = session.run(Command("odds", filled.args, (move["verb"],)))
            assert filled.verdict.chance == asked["chance"]
        reply = session.run(Command(move["verb"], filled.args), typed=False)
        assert reply.get("error") == filled.verdict.refusal
        taken |= {move["verb"]} if reply["ok"] else set()
        while "choices" in reply:
            reply = session.run(Command("choose", {}, (reply["choices"][-1],)))
        session.run("end-turn")
    assert len(taken) >= 2


@pytest.mark.parametrize("game", titles())
def test_every_verb_has_a_form_even_in_an_empty_game(game):
    session = table_after(f"game {game}")
    for verb in (*session.runner.verbs, "setting"):
        assert form(session, Request(verb)).label
    assert {fact["value"] for fact in gm_state(session)["facts"]} <= {"None"}
    assert session.history.file.header.head == 0


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.parent.name)
def test_every_fact_can_be_overruled_from_its_form(path):
    session = table_after(f'load "{path}"')
    for fact in gm_state(session)["facts"]:
        filled = form(session, Request("set", only=(fact["name"],)))
        assert list(values(filled)) == [fact["name"]]
        assert filled.args == {}


@pytest.mark.parametrize("game", WITH_PRESETS)
def test_a_preset_is_sent_alone_and_the_form_shows_what_it_fills_in(game):
    session = table_after(f"game {game}")
    field = session.runner.verbs["target"].fields["preset"]
    for preset in field.kind.options(session.scene()):
        filled = form(session, Request("target", typed={"preset": preset}))
        if preset not in ("capital-ship-deck", "robot", "turret"):  # which want a number too
            assert filled.args == {"preset": preset, "select": "no"}
        if session.run(Command("target", filled.args))["ok"]:
            name = session.scene().every(session.history.game.target)[-1].name
            assert values(filled) == {"name": ""} | values(
                form(session, Request("target", {"name": name}))
            )


def test_a_typed_default_is_sent_over_a_preset():
    typed = {"preset": "automated-turret", "save": "0"}
    assert form(table_after("game a5e"), Request("target", typed=typed)).args == typed | {
        "select": "no"
    }


def test_odds_follow_the_form_and_each_first_choice_has_its_own():
    session = table_after(*HACKING)
    plain = form(session, Request("hack", typed={"access": "terminal"}))
    assert plain.verdict.chance == pytest.approx(0.55)
    assert plain.picks["network"].chance == pytest.approx(0.55**2)
    helped = form(session, Request("hack", typed={"access": "terminal", "advantage": "yes"}))
    assert helped.verdict.chance == pytest.approx(1 - 0.45**2)


def test_a_choice_after_the_roll_is_sent_as_ask():
    filled = form(table_after(*HACKING, "hack dice=15"), Request("counter"))
    assert filled.args["trace"] == "ask"
    assert "trace" not in values(filled)
    assert filled.later


def test_an_edit_sends_only_what_was_typed_so_the_decks_changes_stand():
    session = table_after(*HACKING)
    wanted = Request("hacker", {"name": "Ada"}, {"int": "2"})
    session.run("hacker Ada bonus=9")
    assert form(session, wanted).args == {"name": "Ada", "int": "2", "select": "no"}
    assert values(form(session, wanted))["bonus"] == "9"


def test_changing_a_pool_keeps_its_speed():
    session = table_after("pool Air size=3 speed=fast")
    assert form(session, Request("pool", {"name": "Air"}, {"size": "5"})).args == {
        "name": "Air",
        "size": "5",
    }


@pytest.mark.parametrize(("verb", "name"), [("hacker", "ADA"), ("timer", "bomb"), ("pool", "air")])
def test_a_new_thing_never_overwrites_its_namesake(verb, name):
    session = table_after(*HACKING, "timer Bomb length=1m", "pool Air size=2")
    assert "already" in form(session, Request(verb, typed={"name": name})).verdict.refusal


def test_an_edit_never_brings_back_what_was_removed():
    session = table_after(*HACKING, "remove Ada")
    assert (
        form(session, Request("hacker", {"name": "Ada"})).verdict.refusal == "Ada is no longer here"
    )


def test_a_name_from_the_roster_brings_its_numbers():
    session = table_after(*HACKING, "game a5e")
    assert values(form(session, Request("hacker", typed={"name": "ada"})))["bonus"] == "5"


def test_only_timers_can_be_worked_while_a_roll_waits():
    session = table_after(*HACKING, "setting dice=real", "hack")
    assert "waiting" in form(session, Request("advance")).verdict.refusal
    assert form(session, Request("timer")).verdict.refusal is None


def test_bad_values_and_names_are_explained():
    session = table_after(*HACKING)
    assert "whole number" in form(session, Request("hacker", typed={"int": "x"})).verdict.refusal
    with pytest.raises(Refusal, match="no verb"):
        form(session, Request("dance"))


def test_a_preset_that_wants_a_number_shows_its_field():
    session = table_after("game fallout")
    wanting = form(session, Request("target", typed={"preset": "turret"}))
    assert (values(wanting)["level"], wanting.args["level"]) == ("5", "5")
    blank = form(session, Request("target", typed={"preset": "turret", "level": ""}))
    assert "level" in blank.verdict.refusal and "level" in values(blank)
    given = form(session, Request("target", typed={"preset": "turret", "level": "3"}))
    assert (given.args["level"], given.verdict.refusal) == ("3", None)
    assert values(given)["kind"] == "robot"


def test_a_choice_that_takes_any_value_can_be_typed():
    types = {e.name: e.type for e in form(table_after("game fallout"), Request("target")).entries}
    assert (types["network"], types["preset"]) == ("open", "choice")
