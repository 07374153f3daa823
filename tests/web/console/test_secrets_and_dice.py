"""The console changes only what a tap said, records only what was called, and tells the GM all."""

from playwright.sync_api import expect

from tests.web.console.phone import Phone
from tests.web.served import Served

HACKING = ("game a5e", "hacker Ada bonus=5 int=2", "target Door dc=15 contested=yes")


def on_the_tv(served):
    view = served.player.get("/api/state").json
    return view["hacker"], view["target"]


def test_changing_and_adding_neither_passes_the_turn_nor_moves_the_view(phone_after, served):
    phone = phone_after(*HACKING, "hacker Bo", "target Safe", "target Door", "hacker Ada")
    phone.tab("Cast")
    for name, values in (("Bo", {"bonus": 3}), ("Safe", {"dc": 20})):
        phone.tap(name)
        phone.pick("Change")
        phone.submit(**values)
    phone.tap("Add a target")
    phone.submit(name="Vault")
    phone.tap("Add a hacker")
    phone.submit(name="Cy")
    assert len(phone.reply()["facts"]) and on_the_tv(served) == ("Ada", "Door")
    assert served.run("log 4")["log"][0] == "Bo changes (Hack bonus: 3)"


def test_the_story_form_keeps_the_intro(phone_after, served):
    phone = phone_after('story title=Heist intro="The vault waits."')
    phone.tab("More")
    phone.tap("Title and hidden text")
    expect(phone.field("intro").locator("textarea")).to_have_value("The vault waits.")
    phone.submit(title="The Job")
    phone.wait_until_idle()
    assert served.player.get("/api/state").json["intro"] == "The vault waits."


def test_the_gms_overview_shows_a_secret_targets_numbers(phone_after, served):
    phone = phone_after("game a5e", "hacker Ada", "target Door dc=17 secret=yes")
    phone.shows("17", "#overview")
    assert served.player.get("/api/state").json["gauges"][0]["text"] == "?"


def test_the_main_move_shows_and_sends_a_remembered_bonus(phone_after, served):
    lines = ("target Door panel=yes", "open-panel bonus=10 dice=1", "end-round")
    phone = phone_after(*HACKING, *lines)
    phone.shows("Open panel +10", "#go")
    phone.shows("80%", "#go")
    phone.act("Open panel")
    phone.shows(" + 10 = ", "#latest")


def test_a_timer_starts_again_at_its_own_length(phone_after):
    phone = phone_after("timer Bomb length=2m runs=game", "extend Bomb by=30s")
    phone.tap("Bomb", "#countdowns")
    phone.pick("Start again")
    assert phone.reply()["timers"] == {"Bomb": 120}


def test_a_form_is_refused_in_its_own_words(phone_after):
    phone = phone_after("pool Air size=2")
    phone.tap("Skip time")
    phone.fill(by="")
    expect(phone.dialog.locator(".notice")).to_have_text("How long is missing")


def test_a_call_starts_empty_and_an_impossible_one_is_refused(phone_after):
    phone = phone_after(*HACKING, "hack dice=10", "setting dice=real", "counter bonus=5")
    phone.act("Call it")
    total, natural = (
        phone.action_bar.get_by_label(name, exact=True) for name in ("Total", "Natural")
    )
    expect(total).to_have_value("")
    expect(phone.button("Enter", "#action-bar")).to_be_disabled()
    total.fill("15")
    natural.fill("20")
    phone.act("Enter")
    phone.shows("A natural 20 at +5 gives 25, not 15", "#toast")
    assert phone.reply()["waiting"] == "1d20"


def test_the_next_call_starts_empty_too(phone_after):
    phone = phone_after("setting dice=real", "pool Air size=4", "end-round")
    phone.act("Call it")
    phone.action_bar.get_by_label("Sixes", exact=True).fill("0")
    phone.act("Enter")
    phone.act("End round")
    expect(phone.action_bar.get_by_label("Sixes", exact=True)).to_have_value("")


def test_the_tray_holds_what_the_deck_holds(phone_after):
    phone = phone_after("setting dice=real", "pool Air size=5", "end-round")
    phone.faces(6, 6, 6)
    expect(phone.button("Call it", "#action-bar")).to_have_count(0)
    for _ in range(2):
        phone.act("Rub out")
    expect(phone.action_bar.locator(".fallen")).to_have_text(["6"])
    phone.act("Rub out")
    phone.act("Call it")
    phone.act("Tap faces")
    phone.faces(6, 1, 1, 1, 1)
    assert phone.reply()["pools"] == {"Air": 4}


def test_a_hidden_timers_end_is_an_alert_on_any_tab(phone_after, served):
    phone = phone_after("timer Guards length=6s runs=game hidden=yes")
    phone.tab("Log")
    served.run("end-round")
    phone.shows("Guards has run out", "#warnings")
    phone.tap("OK", "#warnings")
    phone.page.reload()
    phone.shows("Round 2", "header")
    expect(phone.page.locator("#warnings")).to_be_empty()


def test_a_damaged_save_is_told_on_the_console_as_well_as_the_panel(browser, tmp_path):
    with Served(tmp_path) as served:
        served.run("pool Air size=3")
    (tmp_path / "games" / "1.db").write_bytes(b"not a database" * 100)
    with Served(tmp_path) as served, Phone(browser, served) as phone:
        phone.shows("1.db is damaged", "#warnings")
