"""A scene that is written as a scenario file loads as the same scene."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hackdeck.rules import items, timers
from hackdeck.rules.fields import values_of
from hackdeck.rules.parser import Command
from hackdeck.rules.records import Story
from hackdeck.rules.registry import titles
from hackdeck.rules.triggers import Line, Trigger
from hackdeck.rules.verbs.timer_verbs import timer_values
from hackdeck.rules.verbs.turns import hackers
from hackdeck.table.scenario_writer import retitled, write_scenario
from hackdeck.table.scenarios import listing, read_scenario
from hackdeck.table.session import Session
from hackdeck_sim.kit.random_lines import RandomLines

AWKWARD = st.lists(
    st.sampled_from(
        [*"\"'\\#=,.[]{}“”’\n\t -_5aZé😀", '"""', "'''", "\\n", "none", "yes", "[[when]]", "a=b"]
    )
    | st.characters(),
    min_size=1,
    max_size=8,
).map("".join)


def described(scene):
    """All that a scenario says of a scene, without the ids and the rolled lengths."""
    rules, own = scene.rules, timers.every(scene, later=True)
    kinds = filter(None, (rules.target, *rules.entries))
    named = [*hackers(scene), *(one for kind in kinds for one in scene.every(kind, later=True))]
    return {
        "story": replace(scene.get(Story), revealed=()),
        "assumed": rules.assumed and scene.get(rules.assumed),
        "named": [(type(one), one.name, values_of(one)) for one in named],
        "items": {
            one.name: (type(one), values_of(one))
            for one in items.every(scene, items.Item, later=True)
        },
        "timers": [(t.name, timer_values(t)) for key, t in own if key[0] == timers.OWN],
        "triggers": [replace(trigger, id=0) for _, trigger in scene.each(Trigger)],
    }


def round_trip(session, **options):
    scene = session.scene()
    written = write_scenario(scene, session.game, **options)
    return written, read_scenario(written.content, "file", rosters=lambda _: scene.roster()).scene


def session_after(*lines):
    session = Session(seed=1)
    for line in lines:
        assert (reply := session.run(line))["ok"], reply
    return session


@pytest.mark.parametrize("found", listing(None), ids=lambda found: found.title)
def test_every_shipped_scenario(found):
    session = session_after(f'load "{found.path}"')
    written, loaded = round_trip(session)
    assert written.left_out == []
    assert described(loaded) == described(session.scene())
    assert write_scenario(loaded, session.game) == written


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", titles())
def test_random_scenes_at_any_point_of_play(game, seed):
    session = Session(seed=seed)
    lines = RandomLines(session, seed)
    for line in lines.opening(game):
        session.run(line)
    for step in range(150):
        session.run(lines.next())
        if step % 10:
            continue
        written, loaded = round_trip(session, use_roster=bool(seed % 2))
        before, after = described(session.scene()), described(loaded)
        for name, (_, values) in before["items"].items():
            # What has run out is filled again, and a file forgets a target that has gone.
            saved = after["items"][name][1]
            values |= {key: saved[key] for key in ("size", "die") if values.get(key) == "0"}
            if values.get("target") not in [name for _, name, _ in before["named"]]:
                values |= {"target": ""} if "target" in values else {}
        if written.left_out:
            every, kept = before.pop("triggers"), after.pop("triggers")
            lost = sum(len(one.lines) for one in every) - sum(len(one.lines) for one in kept)
            assert lost >= len(written.left_out)
            assert all("called" in why or " a " in why for why in written.left_out)
        assert after == before
        assert write_scenario(loaded, game, use_roster=bool(seed % 2)).left_out == []


@settings(max_examples=150, deadline=None)
@given(name=AWKWARD, text=AWKWARD)
@example(name="Morse", text=".-" * 40)
def test_awkward_names_and_texts(name, text):
    session, flat = session_after("game a5e", "clock Alarm"), " ".join(text.split())
    lines = (
        Line("reveal", {"text": flat}),
        Line("cancel", {"name": " ".join(name.split())}),
        Line("finish", {"ending": "won", "text": flat}),
    )
    for verb, args in (
        ("story", {"title": name, "intro": text, "reveal": text}),
        ("hacker", {"name": name, "tools": text, "bonus": "3"}),
        ("target", {"name": name, "reveal": text}),
        ("file", {"name": name, "text": text, "target": name}),
        ("code", {"name": "Safe", "answer": text}),
        ("timer", {"name": text, "length": "2d6 rounds"}),
        ("when", {"name": name, "event": "breached", "do": lines[0].text}),
        *(("when", {"name": "Alarm", "event": "ends", "do": line.text}) for line in lines),
    ):
        assert "bug" not in session.run(Command(verb, args)).get("error", "").split()
    written, loaded = round_trip(session, use_roster=False)
    assert written.left_out == []
    assert described(loaded) == described(session.scene())
    assert all(line in lines for one in described(loaded)["triggers"] for line in one.lines)


def test_the_file_reads_as_if_a_person_wrote_it():
    session = session_after(
        "game a5e",
        'story title="The Vault"',
        "target Gun preset=automated-turret save=9",
        'timer "Nerve gas" length="1d4 rounds" runs=game later=yes',
        "clock Alarm size=4 hidden=value",
        'when Alarm reaches=3 do="unveil ""Nerve gas"""',
    )
    assert (
        round_trip(session)[0].content.decode()
        == """\
game = "a5e"
title = "The Vault"

[[target]]
name = "Gun"
preset = "automated-turret"
save = 9

[[timer]]
name = "Nerve gas"
length = "1d4 rounds"
runs = "game"
later = true

[[clock]]
name = "Alarm"
size = 4
hidden = "value"

[[when]]
name = "Alarm"
event = "reaches"
reaches = 3
do = ['unveil "Nerve gas"']
"""
    )


def test_a_half_played_scene_keeps_its_trackers_and_restarts_its_timers():
    session = session_after(
        "clock Alarm",
        "tick Alarm by=2",
        "pool Air size=3",
        "set pools.Air=0",
        "code Safe answer=1",
        "enter Safe 2",
        "timer Gas length=1m runs=game",
        "advance 40s",
        "finish lost",
    )
    session.change(lambda: session.load(round_trip(session)[0].content, "file"))
    reply = session.run("show")
    assert (reply["trackers"], reply["pools"]) == ({"Alarm": 2, "Safe": 3}, {"Air": 3})
    assert (reply["timers"], reply["ending"]) == ({"Gas": 60}, None)


def test_what_names_something_that_has_gone_is_left_out_and_told():
    session = session_after("clock A", "clock B", "clock C", 'when B ends do="tick A"')
    session.do(Command("when", {"name": "A", "event": "ends", "do": "tick B\ntick C"}))
    session.run("cancel B")
    written, loaded = round_trip(session)
    assert [one.told(loaded) for one in described(loaded)["triggers"]] == ["When A ends: tick C"]
    assert [why.split(":")[0] for why in written.left_out] == [
        "“When B ends” is left out",
        "A line of “When A ends” is left out",
    ]


def test_a_hacker_of_the_roster_is_only_named_unless_the_numbers_are_asked_for():
    session = session_after("game a5e", "hacker Ada bonus=7")
    named, numbered = (round_trip(session, use_roster=use)[0] for use in (True, False))
    assert (named.from_roster, b"bonus" in named.content) == (["Ada"], False)
    assert (numbered.from_roster, b"bonus = 7" in numbered.content) == ([], True)


@pytest.mark.parametrize("old", [b"", b'Title = "Old"\r\n'])
def test_a_new_title_keeps_the_rest_of_the_file(old):
    content = b'\xef\xbb\xbf# Mine\r\ngame = "free"\r\n%b[[clock]]\r\nname = "A"  # why\r\n' % old
    new = retitled(content, 'A "new" one')
    assert read_scenario(new, "file").scene.get(Story).title == 'A "new" one'
    assert b"# Mine" in new
    assert b"# why" in new
