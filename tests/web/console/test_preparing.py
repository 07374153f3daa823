"""Preparing a scenario with forms, saving it, and looking after the GM's own files."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.served import Served

HEIST = b'# Mine\ngame = "free"\ntitle = "Heist"\n[[timer]]\nname = "Vault"\nlength = "5m"\n'
NARROW = {"width": 360, "height": 740}


def post(served, path, **body):
    return served.gm.ask("POST", f"/api/{path}", json.dumps(body))


def draft(served, *lines):
    for line in lines:
        reply = post(served, "draft/command", line=line).json
        assert reply["ok"], reply
    return reply


def upload(served, name, content=HEIST):
    return served.gm.ask("POST", f"/api/gm/scenarios?name={name}", content).json["key"]


def kept(served):
    return {p.name: p.read_bytes() for p in served.daemon.session.scenario_folder.glob("*")}


def change_the_heist(phone):
    phone.pick("Heist")
    with phone.page.expect_navigation():
        phone.button("Change", "#dialog").tap()


def add_line(phone, *labels, **values):
    phone.pick("Add a line", *labels)
    phone.shows("Keep the line", "#dialog")
    phone.fill(**values)
    phone.pick("Keep the line")
    phone.shows("Add a line", "#dialog")


def test_a_heist_is_built_with_forms_unseen_and_then_played_to_both_endings(phone_after, served):
    phone = phone_after("pool Doom size=3", viewport=NARROW)
    before = served.player.get("/api/state").body, served.run("log")
    phone.tab("More")
    phone.button("Prepare a scenario").tap()
    phone.shows("Preparing", "header")
    phone.tap("Game")
    phone.pick("Level Up")
    phone.shows("Game: Level Up")
    phone.tap("Title and opening")
    phone.submit(title='The "Vault"', intro="Get in.")
    phone.tab("Cast")
    phone.tap("Add a hacker")
    phone.submit(name="Wren", bonus=6)
    for name, later in (("Lobby", "No"), ("Vault door", "Yes")):
        phone.tap("Add a target")
        phone.submit(name=name, contested="No", later=later)
    phone.tab("Timers")
    phone.tap("Round timer")
    phone.submit(name="Gas", later="Yes")
    phone.tab("Scene")
    phone.tap("Add a code")
    phone.submit(name="Safe", answer="0471")
    phone.tap("Add a file")
    phone.submit(name="Memo", text="The code:\n0471", target="Lobby")
    phone.act("Save as scenario")
    phone.shows("Nothing ever unveils the timer Gas", "#dialog .body")
    phone.pick("Close")

    phone.tap("Add a trigger")
    phone.fill(name="Lobby")
    add_line(phone, "Unveil", name="Gas")
    add_line(phone, "Unveil", name="Vault door")
    phone.submit()
    for name, event, ending in (("Gas", "Runs out", "Lost"), ("Safe", "passes", "Won")):
        phone.tap("Add a trigger")
        phone.fill(name=name)
        phone.shows(event.capitalize(), "#dialog")
        phone.fill(event=event)
        add_line(phone, "Finish", ending=ending, text=f'It is "{ending}"')
        phone.submit()
    phone.act("Save as scenario")
    phone.shows("When Safe passes", "#dialog")
    expect(phone.dialog.locator(".body .warning")).to_have_count(0)
    phone.pick("Save")
    phone.shows("kept as the-vault.toml", "#dialog")
    assert (served.player.get("/api/state").body, served.run("log")) == before
    assert b'length = "1d4 rounds"' in kept(served)["the-vault.toml"]

    phone.pick("Close")
    phone.page.get_by_role("link", name="To the game").tap()
    phone.shows("Doom")
    phone.tab("More")
    phone.tap("Scenarios")
    phone.pick('The "Vault"', "Play")
    assert phone.reply()["later"] == ["Vault door", "Gas"]
    assert served.run("hack dice=20")["later"] == []
    assert served.player.get("/api/state").json["files"] == ["Memo"]
    assert served.run("enter Safe 0471")["ending"] == "won"
    served.run("undo")
    assert served.run("advance 1m")["ending"] == "lost"


def test_a_blank_deck_offers_preparing(phone_after):
    phone = phone_after()
    phone.act("Begin")
    phone.button("Prepare a scenario", "#dialog").tap()
    phone.shows("Preparing", "header")


def test_a_triggers_lines_are_changed_moved_and_removed(phone_after, served):
    phone = phone_after("clock A", "clock B", 'when A ends do="tick B"', viewport=NARROW)
    phone.tab("Scene")
    phone.tap("Change", "#triggers")
    phone.fill(event="Reaches", reaches=3, repeat="Yes")
    phone.pick("Add a line", "Something else", "Back", "Show the table", "Back", "Back")
    add_line(phone, "Something else", "Add or change a timer", name="Cops", length="2m")
    add_line(phone, "Cancel", name="A")
    phone.pick("Tick B")
    phone.fill(by="1d4")
    phone.pick("Keep the line", "Move line 2 up")
    expect(phone.dialog.locator(".row .item").first).to_contain_text("Timer Cops")
    phone.pick("Remove line 3")
    expect(phone.button("Cancel A", "#dialog")).to_have_count(0)
    phone.submit()
    assert served.run("when")["triggers"] == [
        "1. Each time A reaches 3: timer Cops length=2m runs=live; tick B by=1d4"
    ]


def test_signals_are_prepared_with_forms_and_saved_in_the_scenario(phone_after, served):
    phone = phone_after("clock Power")
    phone.tab("Scene")
    phone.tap("Add a trigger")
    phone.fill(name="A prop's signal")
    phone.fill(signal="Reactor key")
    add_line(phone, "Send a signal", name="fog")
    phone.submit()
    phone.shows("When reactor-key is signalled", "#triggers")
    served.gm.ask("POST", "/api/gm/as-scenario", '{"name": "core"}')
    assert b'name = "reactor-key"\nevent = "signalled"' in kept(served)["core.toml"]


def test_a_scenario_is_opened_changed_and_saved_over_its_file(phone_after, served):
    upload(served, "mine")
    phone = phone_after("pool Doom size=3")
    phone.tab("More")
    phone.tap("Scenarios")
    change_the_heist(phone)
    phone.shows("Preparing", "header")
    phone.tab("Timers")
    phone.tap("Change", "[aria-label=Vault]")
    phone.submit(length="9m")
    phone.act("Save as scenario")
    phone.pick("Save", "Replace it")
    phone.shows("kept as mine.toml", "#dialog")
    assert [b'length = "9m"' in content for content in kept(served).values()] == [True]
    phone.pick("Close")
    phone.tab("More")
    phone.tap("New draft")
    phone.pick("Level Up")
    phone.shows("Game: Level Up")
    phone.tab("More")
    phone.tap("Earlier drafts")
    phone.shows("Heist", "#dialog")
    phone.pick("Close")
    phone.tap("Scenarios")
    change_the_heist(phone)
    phone.shows("Heist", "header")
    assert phone.reply()["pools"] == {"Doom": 3}


def test_the_game_in_play_is_saved_with_or_without_its_hackers_numbers(phone_after, served):
    lines = ("game a5e", "hacker Ada bonus=7", "clock A", "when A ends do=end-round", "cancel A")
    phone = phone_after(*lines)
    phone.tab("More")
    phone.tap("Save as scenario")
    phone.shows("“When A ends” is left out", "#dialog")
    phone.dialog.get_by_label("File name").fill("../Ada's")
    phone.pick("Write the hackers' numbers")
    phone.shows("bonus=7", "#dialog")
    phone.pick("Save")
    phone.shows("kept as ada-s.toml", "#dialog")
    assert b"bonus = 7" in kept(served)["ada-s.toml"]


def test_renaming_and_deleting_on_the_phone(phone_after, served):
    upload(served, "heist")
    upload(served, "other", HEIST.replace(b"Heist", b"Other"))
    phone = phone_after()
    phone.tab("More")
    phone.tap("Scenarios")
    phone.pick("Heist", "Rename")
    title = phone.dialog.get_by_label("Title")
    expect(title).to_have_value("Heist")
    title.fill("Other")
    phone.pick("Rename")
    phone.shows("called other.toml already", "#dialog")
    title.fill("In/Out")
    phone.pick("Rename", "In/Out", "Delete", "Back")
    assert kept(served)["in-out.toml"] == HEIST.replace(b"Heist", b"In/Out")
    phone.pick("Delete", "Delete it")
    phone.shows("Upload a file", "#dialog")
    assert list(kept(served)) == ["other.toml"]


@pytest.mark.parametrize(
    ("what", "body", "why"),
    [
        ("delete", {"key": "a5e/scenario.toml"}, "comes with its game"),
        ("rename", {"key": "a5e/scenario.toml", "title": "Mine"}, "comes with its game"),
        ("delete", {"key": "own/../deck.db"}, "there is no scenario"),
        ("rename", {"key": "own/heist.toml", "title": " "}, "needs a title"),
        ("rename", {"key": "own/heist.toml", "title": "x" * 61}, "limit of 60"),
    ],
)
def test_a_bad_rename_or_delete_changes_nothing(served, what, body, why):
    upload(served, "heist")
    assert why in post(served, f"gm/scenario/{what}", **body).json["error"]
    assert kept(served) == {"heist.toml": HEIST}


def test_a_file_with_errors_can_be_renamed_and_deleted(served):
    upload(served, "heist")
    (served.daemon.session.scenario_folder / "heist.toml").write_bytes(b"\xff = [")
    key = post(served, "gm/scenario/rename", key="own/heist.toml", title="Bad").json["key"]
    assert kept(served) == {"bad.toml": b"\xff = ["}
    assert post(served, "gm/scenario/delete", key=key).json["ok"]
    assert kept(served) == {}


def test_the_draft_survives_a_restart_and_no_time_passes_in_it(tmp_path):
    now = [0.0]
    with Served(tmp_path, clock=lambda: now[0]) as served:
        served.run("timer Real length=5m")
        draft(served, "timer Bomb length=5m", "clock Alarm")
        now[0] += 60
        assert served.run("show")["timers"] == {"Real": 240}
    with Served(tmp_path) as served:
        assert draft(served, "undo")["timers"] == {"Bomb": 300}
        assert [game["steps"] for game in served.run("games")["games"]] == [1]


def test_the_draft_reads_the_roster_and_never_changes_it(served):
    for line in ("game a5e", "hacker Ada bonus=7", "game a5e"):
        served.run(line)
    draft(served, "game a5e", "hacker Ada")
    assert served.gm.get("/api/draft/gm/as-scenario").json["from_roster"] == ["Ada"]
    draft(served, "hacker Ada bonus=1", "hacker Bo", "rename Ada to=Cy")
    roster = served.call(lambda: served.daemon.session.scene().roster())
    assert {name: values["bonus"] for name, values in roster.items()} == {"Ada": "7"}


@pytest.mark.parametrize("line", ["end-round", "hand-over", "setting mute=yes", "finish won"])
def test_a_draft_is_not_played(served, line):
    assert "not played" in post(served, "draft/command", line=line).json["error"]


def test_the_draft_is_the_gms_alone(served):
    draft(served, "clock Alarm")
    for path in ("state", "state?players", "events", "gm/waiting", "gm/as-scenario"):
        assert served.player.get(f"/api/draft/{path}").status == 401
    assert served.player.ask("POST", "/api/draft/command", '{"line": "undo"}').status == 401
    assert served.player.get("/gm?draft").headers["location"] == "/gm"
