"""Running a scene from the console: the players' hands, what waits, triggers and alerts."""

import json

import pytest
from playwright.sync_api import expect

from hackdeck.table.session import Session
from hackdeck.web.console.state import gm_state

HEIST = (
    "game a5e",
    "hacker Ada bonus=5",
    "target Door dc=15 contested=yes",
    "target Vault later=yes",
    "clock Alarm size=2 hidden=yes",
    "code Safe answer=0471",
    "timer Gas length=1m later=yes",
    "timer Guards length=9m hidden=yes",
    'when Alarm ends do="unveil Gas"',
)


def test_the_gm_hands_over_plays_on_and_takes_back(phone_after, served):
    phone = phone_after("clock Alarm")
    phone.shows("You have the deck", "header")
    phone.tap("Hand over", "header")
    phone.shows("Players have the deck", "header")
    assert served.player.get("/api/state").json["go"]["verb"] != "tick"
    phone.act("Tick Alarm")
    assert phone.reply()["trackers"] == {"Alarm": 1}
    phone.tap("Take back", "header")
    phone.shows("You have the deck", "header")
    assert not served.player.get("/api/state").json["handed_over"]


def test_the_gm_answers_a_choice_that_the_players_are_not_shown(phone_after, served):
    phone = phone_after(*HEIST, "hack dice=20", "hand-over")
    phone.tap("Counter hack")
    phone.submit(bonus=30)
    choice = phone.action_bar.locator(".pad button").first
    expect(choice).to_be_visible()
    assert served.player.get("/api/state").json["asking"]["options"] == {}
    choice.tap()
    assert "choices" not in phone.reply()


def test_hidden_things_are_played_with_one_tap_and_never_reach_the_players(phone_after, served):
    phone = phone_after(*HEIST, "check Climb roll=1d10 dc=7 secret=yes", "usage Oil die=4")
    phone.shows("Answer: 0471", "#things")
    expect(phone.button("Try Climb")).to_have_text("Try 40%")
    phone.tap("Tick Alarm")
    assert phone.reply()["trackers"]["Alarm"] == 1
    phone.tab("Timers")
    phone.shows("Ends on the next tick: 50%. Within 6: 98%.", "[aria-label=Oil]")
    phone.tab("Cast")
    expect(phone.button("Vault")).to_contain_text("For later")
    players = served.player.get("/api/state").body.decode()
    assert [word for word in ("Alarm", "0471", "Gas", "Guards", "Vault") if word in players] == []
    phone.tab("Scene")
    phone.tap("Enter Safe")
    phone.submit(answer="0471")
    phone.shows("opened", "[aria-label=Safe]")


def test_unveiling_firing_dropping_and_finishing(phone_after, served):
    phone = phone_after(*HEIST, 'when Gas ends do="finish lost"')
    phone.tab("Scene")
    phone.shows("Unveiled: When Alarm ends", "[aria-label=Gas]")
    phone.shows("No trigger unveils it", "[aria-label=Vault]")
    phone.tap("Unveil", "[aria-label=Vault]")
    assert phone.reply()["later"] == ["Gas"]
    phone.tap("Fire", "[aria-label='When Alarm ends']")
    assert phone.reply()["later"] == []
    phone.tap("Drop", "[aria-label='When Gas ends']")
    expect(phone.page.locator("#triggers")).to_be_empty()
    phone.tap("Finish won")
    phone.submit(text="Out by <b>dawn</b>")
    phone.tab("Play")
    phone.shows("Out by <b>dawn</b>", "#ending")
    phone.shows("Breached: nothing", "#ending")
    expect(phone.page.locator("#go")).to_be_disabled()
    phone.act("Undo")
    assert phone.reply()["ending"] is None


def test_a_list_that_is_out_of_date_drops_no_other_trigger(phone_after, served):
    lines = ("clock A size=1", "clock B", "when A ends do=end-round", "when B ends do=end-round")
    phone = phone_after(*lines)
    phone.tab("Scene")
    phone.shows("When A ends")
    phone.page.route("**/api/gm/waiting", lambda route: route.abort())
    served.run("tick A")
    phone.shows("Round 2", "header")
    phone.tap("Drop", "[aria-label='When A ends']")
    phone.shows("nothing was done", "#toast")
    assert len(served.run("when")["triggers"]) == 1


def test_a_refused_line_is_an_alert_on_any_tab(phone_after, served):
    phone = phone_after(*HEIST, "unveil Gas")
    phone.tab("Log")
    served.run("tick Alarm by=2")
    served.run("end-round")
    phone.shows("Gas is in play already", "#warnings")
    phone.shows("Alarm: 2 of 2", "#warnings")
    phone.tap("OK", "#warnings")
    phone.tap("OK", "#warnings")
    expect(phone.page.locator("#warnings")).to_be_empty()


@pytest.mark.parametrize("hidden", ["no", "value", "yes"])
@pytest.mark.parametrize(
    ("making", "ending"),
    [
        ("clock Doom size=1", ["tick Doom"]),
        ("pool Doom size=1 loses=1-6", ["end-round"]),
        ("usage Doom die=4", ["tick Doom"] * 20),
        ("tension Doom size=20 filled=19", ["tick Doom"]),
        ("code Doom answer=1 tries=1", ["enter Doom 2"]),
    ],
)
def test_the_end_of_a_tracker_is_an_alert_if_it_was_hidden_though_it_has_gone(
    making, ending, hidden
):
    session = Session(seed=1)
    for line in (f"{making} hidden={hidden}", 'when Doom ends do="cancel Doom"'):
        assert session.run(line)["ok"]
    assert gm_state(session)["alerts"] == []
    for line in ending:
        session.run(line)
    assert session.run("when")["triggers"] == []
    assert ["Doom" in one["text"] for one in gm_state(session)["alerts"]] == [True] * (
        hidden != "no"
    )


def test_undo_takes_an_alert_back():
    session, alerts = Session(seed=1), []
    for line in ("clock Doom size=1 hidden=yes", "tick Doom", "undo"):
        session.run(line)
        alerts.append(len(gm_state(session)["alerts"]))
    assert alerts == [0, 1, 0]


def test_a_chain_that_real_time_cannot_fire_is_an_alert():
    session = Session(seed=1)
    for line in (
        "clock A size=1",
        "timer Bomb length=1s",
        'when A ends repeat=yes do="set trackers.A=0"',
        'when A ends repeat=yes do="tick A"',
        'when Bomb ends do="tick A"',
    ):
        assert session.run(line)["ok"]
    session.pass_time(2)
    assert "1,000 firings" in gm_state(session)["alerts"][0]["text"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("line-form", {"verb": "undo"}),
        ("line-form", {"verb": "tick", "before": ['"']}),
        ("line-form", {"verb": "finish", "typed": {"colour": "red"}}),
        ("trigger-form", {"id": 99}),
        ("trigger-form", {"typed": {"do": "dance"}}),
    ],
)
def test_a_bad_request_for_a_triggers_form_is_refused(served, path, body):
    answer = served.gm.ask("POST", f"/api/gm/{path}", json.dumps(body))
    assert (answer.status, answer.json["ok"]) == (400, False)
