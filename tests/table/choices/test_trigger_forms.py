"""Triggers are made and changed by forms alone."""

import pytest

from hackdeck.rules.parser import Command
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import titles
from hackdeck.rules.triggers import Trigger
from hackdeck.table.choices.forms import Request, fill
from hackdeck.table.choices.trigger_forms import (
    LineRequest,
    TriggerRequest,
    line_form,
    trigger_form,
)
from hackdeck.table.session import Session
from hackdeck_sim.kit.panel_rows import COUNTDOWNS, ITEMS
from hackdeck_sim.kit.reports import lines_of
from tests.walks import WALKS


class Gm:
    def __init__(self, *lines):
        self.session = Session(seed=1)
        self.play(*lines)

    def play(self, *lines):
        for line in lines:
            assert (reply := self.session.run(line))["ok"], reply
        return self.session.run("show")

    @property
    def now(self):
        return self.session.situation(for_players=False)

    @property
    def triggers(self):
        return [trigger for _, trigger in self.now.scene.each(Trigger)]

    def line(self, verb, before=(), **typed):
        return line_form(self.now, LineRequest(verb, typed, before))

    def trigger(self, id_=0, **typed):
        return trigger_form(self.now, TriggerRequest(typed, id_))

    def keep(self, form):
        assert form.verdict.refusal is None
        self.play(Command("when", form.args))


@pytest.mark.parametrize("game", titles())
def test_every_verb_that_is_offered_makes_a_line_that_opens_again_unchanged(game):
    cast = lines_of(WALKS[game])[:2] if game in WALKS else []
    gm = Gm(f"game {game}", *cast, *lines_of(COUNTDOWNS), *lines_of(ITEMS))
    first = gm.trigger()
    for verb in (*first.usual_verbs, *first.other_verbs):
        entries = gm.line(verb).entries
        wanted = (entry for entry in entries if not entry.value and entry.type != "choice")
        typed = {e.name: "7" for e in wanted if e.unsaid is None or e.name in ("answer", "text")}
        form = gm.line(verb, **typed)
        assert form.verdict.refusal is None, (verb, form.text)
        gm.keep(gm.trigger(name="Alarm", do=form.text))
        (line,) = gm.trigger(gm.triggers[-1].id).lines
        assert (line.verb, line.args) == (verb, form.args)
        assert gm.line(verb, **line.args).args == form.args


def test_every_subject_and_event_that_is_offered_is_taken():
    gm = Gm("game a5e", "target Vault later=yes response=1m", *lines_of(ITEMS))
    subjects = gm.trigger().entries[0].options
    assert {"Vault", "Vault response", "Flood", "Doom"} <= subjects.keys()
    assert "Memo" not in subjects
    for name in subjects:
        for event in gm.trigger(name=name).entries[1].options:
            gm.keep(gm.trigger(name=name, event=event, do="end-round"))
            assert (gm.triggers[-1].name, gm.triggers[-1].event) == (name, event)


def test_a_tick_asks_only_what_its_tracker_takes():
    gm = Gm("clock Alarm", "pool Air size=2", "tension Dread", "clock Go size=1")
    asked = [[e.name for e in gm.line("tick", name=n).entries] for n in ("Alarm", "Air", "Dread")]
    assert asked == [["name", "by"], ["name"], ["name", "roll"]]
    lines = [gm.line("tick", name=name, by="2").text for name in ("Air", "Alarm")]
    gm.keep(gm.trigger(name="Go", do="\n".join(lines)))
    assert gm.play("tick Go")["trackers"]["Alarm"] == 2
    assert "refused" not in str(gm.session.run("log")["log"])


def test_a_line_can_name_what_an_earlier_line_makes():
    gm = Gm("clock Go size=1")
    making = gm.line("clock", name="Chase").text
    ticking = gm.line("tick", (making,), name="Chase")
    gm.keep(gm.trigger(do=f"{making}\n{ticking.text}"))
    assert gm.play("tick Go")["trackers"]["Chase"] == 1


def test_a_line_that_the_rules_would_refuse_now_is_warned_of_but_allowed():
    form = Gm("clock Alarm", "pause Alarm").line("tick")
    assert (form.verdict.refusal, "Alarm is paused" in form.summary) == (None, True)


def test_a_change_keeps_the_triggers_place_and_follows_it_as_others_fire():
    gm = Gm("clock A size=1", "clock B", *(f"when {name} ends do=end-round" for name in "ABB"))
    second = gm.triggers[1].id
    gm.play("tick A")
    gm.keep(gm.trigger(second, event="reaches", reaches="2"))
    assert gm.session.run("when")["triggers"] == [
        "1. When B reaches 2: end-round",
        "2. When B ends: end-round",
    ]
    gm.play("tick B by=2")
    with pytest.raises(Refusal, match="has fired"):
        gm.trigger(second)


def test_a_targets_own_trigger_is_not_replaced_by_number():
    gm = Gm("game a5e", "target Door reveal=Gold")
    assert "change that" in gm.session.run("when Door breached do=end-round number=1")["error"]


def test_a_files_form_can_take_it_out_of_its_target():
    gm = Gm("game a5e", "target Door", "file Memo text=Hello target=Door")
    gm.play(Command("file", fill(gm.now, Request("file", {"name": "Memo"}, {"target": ""})).args))
    assert gm.session.run("when")["triggers"] == []


def test_a_trigger_for_a_signal_is_made_and_opened_again_with_nothing_else_in_the_scene():
    gm = Gm()
    assert gm.trigger(do="finish won").verdict.refusal.startswith("name the signal")
    gm.keep(gm.trigger(signal="Reactor Key", do=gm.line("signal", name="Fog").text))
    assert gm.session.run("when")["triggers"] == ["1. When reactor-key is signalled: signal Fog"]
    again = gm.trigger(gm.triggers[0].id)
    assert [entry.value for entry in again.entries[1:]] == ["reactor-key", "no"]
