"""Facts that are made from the fields of records, and the errors for declaring one wrongly."""

import pytest

from hackdeck.api import Flag, Number, Refusal, Selected, Several
from hackdeck.games.a5e.records import Hack as HackWithoutDefaults
from hackdeck.games.futurepath.records import Assumed, Hack, Hacker, Ship, Target
from hackdeck.rules.records import GameError
from hackdeck.table.session import Session
from hackdeck_sim.kit.cases import play

HACK = Selected(Hack, "hacker", "target")


def scene_after(script="hacker ada\nhacker bo\ntarget raider"):
    session = Session()
    play(session.run, f"game futurepath\n{script}")
    return session.scene()


@pytest.mark.parametrize(
    "owners", [(), ("hacker",), ("target",), ("hacker", "target"), ("target", "hacker")]
)
def test_a_fact_reads_and_writes_the_record_of_its_owners(owners):
    scene, fact = scene_after(), Selected(Hack, *owners).fact("bad_tries", Number(0, 3))
    ids = {"hacker": scene.named(Hacker, "bo").id, "target": scene.named(Target, "raider").id}
    assert (fact.name, fact.label, fact.get(scene)) == ("bad-tries", "Bad tries", 0)
    fact.set(scene, 2)
    assert fact.get(scene) == 2
    assert list(scene.each(Hack)) == [(tuple(ids[owner] for owner in owners), Hack(bad_tries=2))]


def test_a_field_of_the_hacker_can_be_a_fact():
    scene, fact = scene_after(), Selected(Hacker, "hacker").fact("int_", Number(0, 20))
    fact.set(scene, 18)
    assert (fact.name, [hacker.int_ for hacker in scene.every(Hacker)]) == ("int", [10, 18])


def test_several_values_are_stored_as_a_tuple_and_read_as_a_list():
    scene, fact = scene_after(), HACK.fact("consoles", Several(["helm"]))
    fact.set(scene, ("helm",))
    assert (HACK.get(scene).consoles, fact.get(scene)) == (("helm",), ["helm"])


def test_a_setter_is_called_instead_of_writing_the_field():
    scene, given = scene_after(), []
    fact = HACK.fact("harmed", Flag(), set=lambda scene, value: given.append(value))
    fact.set(scene, True)
    assert (given, fact.get(scene)) == ([True], False)


def test_a_record_whose_owner_is_missing_is_refused_or_blank():
    scene = scene_after("hacker ada")
    with pytest.raises(Refusal, match="there is no target yet"):
        HACK.update(scene, harmed=True)
    assert HACK.get_or_blank(scene) == Hack()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Selected(Ship(), "target"), "needs a class that is marked @record"),
        (lambda: Selected(Ship, "both"), 'Ship must belong to "hacker", "target", both or neither'),
        (lambda: Selected(HackWithoutDefaults, "hacker"), "Hack.target needs a default"),
        (lambda: Selected(Assumed).fact("help", Flag()), "its fields are critical_failure, assist"),
        (lambda: HACK.fact("status", Flag()), "Hack.status is a property, so its fact needs set="),
        (lambda: HACK.fact("harmed", Flag), "the fact for Hack.harmed needs a kind"),
        (lambda: HACK.update(scene_after(), hurt=True), "there is no Hack.hurt to update"),
        (lambda: Selected(Hacker, "target").get(scene_after()), "key of a Hacker is its own id"),
    ],
)
def test_a_mistake_names_its_cause(mistake, message):
    with pytest.raises(GameError, match=message):
        mistake()
