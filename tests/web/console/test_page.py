"""The console in Chromium, at a phone's size."""

import re

from playwright.sync_api import expect

from tests.web.console.phone import MISFITS

HACKING = ("game a5e", "hacker Ada bonus=5 int=2", "target Door dc=15 contested=yes")
HEIST = b'game = "free"\ntitle = "Heist"\n[[pool]]\nname = "Air"\nsize = 4\n'


def steps(served):
    return served.call(lambda: served.daemon.session.history.file.header.head)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_an_unpaired_phone_is_told_how_to_pair(phone_after):
    phone = phone_after("timer Guards length=1m hidden=yes", paired=False)
    phone.shows("Phone and TV", "#pairing")
    expect(phone.page.get_by_role("button")).to_have_count(0)


# Never twice


def test_a_double_tap_acts_once(phone_after, served):
    phone = phone_after("pool Doom size=50")
    before, go = steps(served), phone.button("End round", "#action-bar")
    go.dblclick(delay=30)
    phone.shows("Round 2", "header")
    phone.wait_until_idle()
    assert steps(served) == before + 1


def test_a_double_tap_never_falls_through_a_closing_form(phone_after):
    phone = phone_after("pool Doom size=50")
    phone.tap("Skip time")
    phone.wait_until_idle()
    under_the_thumb = """(close, [x, y]) => {
      close.click();
      return document.elementFromPoint(x, y).closest("button");
    }"""
    undo = middle(phone.button("Undo", "#action-bar"))
    assert phone.button("Close", "#dialog").evaluate(under_the_thumb, list(undo)) is None


def test_a_request_whose_answer_is_lost_acts_once(phone_after, served):
    phone, sent = phone_after("pool Doom size=50"), []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data)
        answer = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=answer)

    phone.page.route("**/api/command", lose_the_first_answer)
    phone.act("End round")
    assert phone.reply()["clock"] == 6
    assert sent == [sent[0]] * 2
    expect(phone.page.locator("#toast .warning")).to_have_count(0)


def test_a_tap_on_a_stale_page_does_nothing_and_brings_the_page_up_to_date(phone_after, served):
    phone = phone_after("pool Doom size=50")
    frozen = f"data: {served.gm.get('/api/state').body.decode()}\n\n"
    answers = [{"body": frozen, "content_type": "text/event-stream"}]
    phone.page.route("**/api/events", lambda route: answers and route.fulfill(**answers.pop()))
    phone.page.reload()
    phone.shows("No link", "#lost")
    served.run("end-round")
    phone.act("End round")
    phone.shows("nothing was done", "#toast")
    phone.shows("Round 2", "header")
    assert phone.reply()["clock"] == 6


# Buttons, pad and phone together


def test_a_form_keeps_its_text_and_caret_while_the_deck_is_played(phone_after, served):
    phone = phone_after("pool Doom size=50")
    phone.tab("Timers")
    phone.tap("Add a timer")
    phone.field("name").locator("input").tap()
    phone.page.keyboard.type("Gua")
    served.board.push("go")
    phone.shows("Round 2", "header")
    served.board.release("go")
    phone.page.keyboard.type("rds")
    phone.submit(runs="Game time")
    assert phone.reply()["timers"] == {"Guards": 300}


def test_faces_from_the_reader_and_the_phone_make_one_roll(phone_after, served):
    phone = phone_after("setting dice=real", "pool Doom size=4", "end-round")
    phone.faces(6, 2)
    phone.act("Rub out")
    expect(phone.action_bar.locator(".fallen")).to_have_text(["6"])
    served.board.port.send("d6 5")
    expect(phone.action_bar.locator(".fallen")).to_have_text(["6", "5"])
    phone.act("Deck rolls the rest")
    phone.shows("Doom, 6 5", "#latest")
    phone.act("End round")
    phone.act("Abandon")
    assert (phone.reply()["waiting"], phone.reply()["clock"]) == (None, 6)


def test_quick_faces_all_count_but_never_spill_into_the_next_roll(phone_after):
    phone = phone_after("setting dice=real", "pool A size=3", "pool B size=2", "end-round")
    phone.wait_until_idle()
    phone.button("6", "#action-bar").evaluate("key => [1, 2, 3, 4].forEach(() => key.click())")
    phone.shows("A, 6 6 6", "#latest")
    assert phone.reply()["waiting"] == "2d6"


# Forms


def test_odds_follow_the_form_and_a_refused_action_shows_its_rule(phone_after):
    phone = phone_after(*HACKING)
    phone.page.get_by_text("Not allowed now").tap()
    expect(phone.button("Power up")).to_contain_text("Door has power already")
    phone.tap("Hack")
    phone.shows("55%", "#dialog .foot")
    phone.fill(advantage="Yes")
    phone.shows("80%", "#dialog .foot")
    phone.pick("Close")
    phone.tap("Power up")
    phone.shows("Door has power already", "#dialog .notice")
    expect(phone.dialog.locator(".main")).to_be_disabled()


def test_overruling_undoing_and_redoing(phone_after):
    phone = phone_after(*HACKING, "hack dice=10")
    phone.tap("Pool", "#facts")
    phone.pick("Lower Pool", "Lower Pool")
    phone.submit()
    assert phone.reply()["facts"]["pool"] == 3
    phone.act("Undo")
    phone.shows("Undid: The GM sets Pool to 3", "#toast")
    assert phone.reply()["facts"]["pool"] == 5
    phone.act("Redo")
    assert phone.reply()["facts"]["pool"] == 3


def test_hackers_and_targets_are_added_changed_and_removed(phone_after, served):
    phone = phone_after("game a5e", "hacker Bo bonus=7", *HACKING)
    phone.tab("Cast")
    phone.tap("Add a hacker")
    phone.pick("Bo")
    for choice in ("Go earlier", "Rename"):
        phone.tap("Bo")
        phone.pick(choice)
    phone.submit(to="Zoë O'Hara")
    phone.tap("Zoë")
    phone.pick("Change")
    expect(phone.field("bonus").locator("input")).to_have_value("7")
    phone.submit(int_=3)
    assert [seat["name"] for seat in served.gm.get("/api/state").json["seats"]] == [
        "Zoë O'Hara",
        "Ada",
    ]
    phone.tap("Ada")
    phone.pick("Remove")
    phone.tap("Add a maneuver")
    phone.submit(name="Lights out", cost=1)
    phone.shows("Lights out")
    expect(phone.button("Ada")).to_have_count(0)


def test_assumed_values_and_settings(phone_after, served):
    phone = phone_after("game fallout")
    phone.tab("Cast")
    phone.tap("Assumed values")
    phone.submit(crit=19)
    assert served.run("log 1")["log"] == ["The assumed values change (CRIT from: 19)"]
    phone.tab("More")
    phone.tap("Settings")
    phone.submit(mute="Yes", brightness=2)
    assert (served.daemon.session.settings.mute, served.daemon.session.settings.brightness) == (
        True,
        2,
    )


def test_timers_and_pools(phone_after, served):
    phone = phone_after("pool Air size=2")
    phone.tab("Timers")
    phone.tap("Add a die")
    phone.tap("Add a timer")
    phone.submit(name="Guards", length="2m", runs="Game time", hidden="Yes")
    card = "[aria-label=Guards]"
    phone.shows("Hidden", card)
    assert served.player.get("/api/state").json["timers"] == []
    phone.tap("Extend", card)
    phone.pick("-30s")
    phone.submit()
    phone.tap("Skip time")
    phone.submit(by="20s")
    phone.shows("12 rounds", card)
    assert phone.reply()["timers"] == {"Guards": 70}
    for choice in ("Show to players", "Follow real time"):
        phone.tap("More", card)
        phone.pick(choice)
    expect(phone.page.locator(f"{card} time")).to_have_text(re.compile(r"^(1:0|0:\d)\d$"))
    phone.tap("Pause", card)
    assert phone.reply()["pools"] == {"Air": 3}
    (timer,) = served.player.get("/api/state").json["timers"]
    assert (timer["live"], timer["paused"]) == (True, True)


def test_a_break(phone_after, served):
    phone = phone_after("timer Bomb length=5m")
    phone.tap("Take a break")
    phone.shows("paused", "#countdowns")
    phone.act("Continue")
    phone.wait_until_idle()
    assert not served.player.get("/api/state").json["timers"][0]["paused"]


# The log, games and files


def test_the_log_marks_secrets_shows_markup_as_text_and_downloads(phone_after):
    name = "<img src=x onerror=alert(1)>*b*"
    phone = phone_after(f'timer "{name}" length=1h runs=game hidden=yes', *["end-round"] * 55)
    phone.tab("Log")
    phone.tap("Earlier")
    expect(phone.page.locator("#log .secret")).to_have_text(f"{name} counts down from 1 hourSecret")
    expect(phone.page.locator("img")).to_have_count(0)
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Download all").tap()
    assert r"**Secret:** \<img src=x onerror=alert(1)\>\*b\*" in download.value.path().read_text()


def test_uploading_playing_and_going_back_to_a_saved_game(phone_after):
    def upload(content):
        phone.tap("Scenarios")
        with phone.page.expect_file_chooser() as chooser:
            phone.pick("Upload a file")
        chooser.value.set_files({"name": "Heist.toml", "mimeType": "", "buffer": content})

    phone = phone_after("pool Doom size=2")
    phone.tab("More")
    upload(HEIST.replace(b"4", b'0\nspeed = "warp"'))
    expect(phone.dialog.locator(".warning p")).to_contain_text(["size", "warp"])
    phone.pick("Close")
    upload(HEIST)
    phone.shows("kept as heist.toml", "#dialog")
    phone.pick("Close")
    upload(HEIST.replace(b"4", b"5"))
    phone.pick("Keep both")
    with phone.page.expect_download() as download:
        phone.dialog.get_by_role("link", name="Download").tap()
    assert download.value.suggested_filename == "heist-2.toml"
    phone.pick("Play")
    assert phone.reply()["pools"] == {"Air": 5}
    phone.tab("More")
    phone.tap("Saved games")
    phone.pick("Pools and timers")
    assert phone.reply()["pools"] == {"Doom": 2}


def test_a_typed_line(phone_after):
    phone = phone_after()
    phone.tab("More")
    phone.tap("Type a line")
    box = phone.dialog.get_by_label("Line", exact=True)
    box.fill("pool Doom size=many")
    phone.pick("Send")
    phone.shows("not a whole number", "#dialog")
    expect(box).to_have_value("pool Doom size=many")
    phone.wait_until_idle()
    box.fill("pool Doom size=3")
    box.press("Enter")
    phone.shows("Doom is a slow pool of three dice", "#dialog")


def test_long_names_fit_the_smallest_phone_with_the_main_move_in_reach(phone_after):
    long = "W" * 38
    names = (f"hacker {long}1", f"hacker {long}2", f"target {long}", f"timer {long} length=9d")
    phone = phone_after("game a5e", *names, viewport={"width": 320, "height": 568})
    for tab in ("Cast", "Timers", "Log", "More", "Play"):
        phone.tab(tab)
        expect(phone.page.locator("#go")).to_be_in_viewport(ratio=1)
    assert middle(phone.page.locator("#go"))[1] > 568 * 2 / 3
    phone.served.run("setting dice=real")
    phone.served.run("hack")
    expect(phone.button("Deck rolls the rest", "#action-bar")).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate(MISFITS) == []
