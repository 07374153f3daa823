"""The browser's Back, Forward and reload on the console."""

import pytest
from playwright.sync_api import expect

SCENE = ("clock A", "clock B", 'when A ends do="tick B"')
OWN_FILE = {"name": "mine.toml", "mimeType": "text/plain", "buffer": b'game="free"\ntitle="Mine"'}


@pytest.fixture
def phone(phone_after):
    return phone_after(*SCENE)


def back(phone):
    phone.page.evaluate("history.back()")


def escape(phone):
    phone.page.keyboard.press("Escape")


def is_on(phone, title):
    expect(phone.dialog).to_be_visible()
    expect(phone.dialog.locator("#dialog-title")).to_have_text(title)


def is_on_tab(phone, name):
    expect(phone.page.locator("nav [aria-current=true]")).to_have_text(name)
    expect(phone.page.locator(f"section[aria-label={name}]")).to_be_visible()


def one_back_leaves(phone):
    expect(phone.dialog).to_be_hidden()
    phone.page.wait_for_function("() => !history.state.sheets")
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def open_a_line(phone):
    phone.tab("Scene")
    phone.tap("Change", "#triggers")
    phone.fill(event="Reaches", reaches=3)
    phone.pick("Add a line", "Something else", "Add or change a timer")
    phone.fill(name="Cops")


@pytest.mark.parametrize("leave", [back, escape])
def test_back_closes_one_sheet_at_a_time_and_keeps_what_was_typed(phone, leave):
    open_a_line(phone)
    for title in ("What else happens?", "What happens?", "Change the trigger"):
        leave(phone)
        is_on(phone, title)
    expect(phone.field("reaches").locator("input")).to_have_value("3")
    leave(phone)
    expect(phone.dialog).to_be_hidden()
    is_on_tab(phone, "Scene")
    one_back_leaves(phone)


def test_a_form_that_is_shown_again_can_still_be_sent(phone):
    open_a_line(phone)
    phone.page.evaluate("history.go(-3)")
    is_on(phone, "Change the trigger")
    phone.submit()
    phone.shows("When A reaches 3", "#triggers")
    one_back_leaves(phone)


def test_keeping_a_line_closes_the_sheets_that_led_to_it(phone):
    open_a_line(phone)
    phone.fill(length="2m")
    phone.pick("Keep the line")
    is_on(phone, "Change the trigger")
    phone.pick("Close")
    one_back_leaves(phone)


def test_close_leaves_no_entry_of_any_sheet(phone):
    phone.tab("More")
    phone.tap("Saved games")
    phone.pick("Edit", "Close")
    one_back_leaves(phone)


def test_forward_opens_nothing(phone):
    phone.tap("Skip time")
    expect(phone.dialog).to_be_visible()
    back(phone)
    expect(phone.dialog).to_be_hidden()
    phone.page.evaluate("new Promise((done) => { onpopstate = done; history.forward(); })")
    one_back_leaves(phone)


def test_a_sheet_that_opens_just_as_another_closes_has_its_own_entry(phone):
    phone.page.evaluate("""async () => {
      const { closeDialog, openDialog } = await import("/static/gm/dialog.js");
      openDialog({ title: "First" });
      closeDialog();
      openDialog({ title: "Second" });
      await new Promise((done) => (onpopstate = done));
    }""")
    is_on(phone, "Second")
    back(phone)
    one_back_leaves(phone)


def test_back_never_shows_a_list_or_a_file_as_it_was_before_a_change(phone):
    phone.tab("More")
    phone.tap("Scenarios")
    phone.dialog.locator("input[type=file]").set_input_files(OWN_FILE)
    phone.shows("kept as mine.toml", "#dialog")
    back(phone)
    is_on(phone, "Scenarios")
    phone.pick("Mine", "Delete", "Delete it")
    is_on(phone, "Scenarios")
    expect(phone.dialog).not_to_contain_text("Mine")
    back(phone)
    one_back_leaves(phone)


def test_a_reload_keeps_the_tab_and_drops_the_entries_of_open_sheets(phone):
    open_a_line(phone)
    phone.page.reload()
    is_on_tab(phone, "Scene")
    phone.tab("Log")
    phone.page.reload()
    is_on_tab(phone, "Log")
    one_back_leaves(phone)


def test_a_new_game_begins_on_the_play_tab_even_across_a_reload(phone, served):
    phone.tab("Log")
    phone.page.goto("about:blank")
    served.run("game a5e")
    phone.page.go_back()
    is_on_tab(phone, "Play")


def test_a_draft_keeps_its_own_tab_and_one_back_returns_to_the_game(phone_after):
    phone = phone_after()
    phone.tab("Timers")
    phone.act("Begin")
    phone.button("Prepare a scenario", "#dialog").tap()
    phone.shows("Preparing", "header")
    is_on_tab(phone, "Scene")
    phone.tab("Cast")
    phone.page.reload()
    phone.shows("Preparing", "header")
    is_on_tab(phone, "Cast")
    back(phone)
    phone.shows("Round 1", "header")
    is_on_tab(phone, "Timers")
    one_back_leaves(phone)


def test_it_needs_no_abort_signal_timeout_which_older_browsers_lack(phone):
    phone.page.add_init_script("delete AbortSignal.timeout")
    phone.page.reload()
    phone.tap("End round")
    assert phone.reply()["clock"] == 6


def test_the_keyboard_stays_in_a_sheet_and_returns_to_the_button_that_opened_it(phone):
    opener = phone.button("Skip time")
    phone.wait_until_idle()
    opener.press("Enter")
    expect(phone.dialog.locator("h2")).to_be_focused()
    for key in ["Shift+Tab"] * 3 + ["Tab"] * 20:
        phone.page.keyboard.press(key)
        assert phone.page.locator(":is(header, main, footer) :focus").count() == 0
    phone.page.keyboard.press("Escape")
    expect(phone.dialog).to_be_hidden()
    expect(opener).to_be_focused()
